#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>

#include <array>
#include <fstream>
#include <span>
#include <sstream>

#include "os/callers.h"
#include "os/process.h"

namespace cu2cl::os {
namespace {

constexpr std::size_t kMostCallers = 4;

const link_map* loadedFileOf(const void* address) {
  Dl_info symbol{};
  void* file = nullptr;
  return dladdr1(address, &symbol, &file, RTLD_DL_LINKMAP) != 0 ? static_cast<const link_map*>(file) : nullptr;
}

void addCallersAt(const void* returnAddress, const std::filesystem::path& log, std::vector<Caller>& callers) {
  const link_map* file = loadedFileOf(returnAddress);
  if (file == nullptr) return;
  const std::uintptr_t call = reinterpret_cast<std::uintptr_t>(returnAddress) - 1 - file->l_addr;
  const std::string path = *file->l_name != '\0' ? file->l_name : std::filesystem::read_symlink("/proc/self/exe");
  const std::string offset = (std::ostringstream() << std::hex << call).str();
  if (!runProgram({"addr2line", "-fiC", "-e", path, offset}, log).value_or(false)) return;
  std::ifstream answer(log);
  for (Caller caller; std::getline(answer, caller.function) && std::getline(answer, caller.line);) {
    caller.line = caller.line.substr(0, caller.line.find(" (discriminator"));
    if (caller.line.ends_with('?') || caller.line.ends_with(":0")) caller.line.clear();
    if (caller.function != "??") callers.push_back(caller);
  }
}

}  // namespace

CallStack callersOutsideRuntime() {
  std::array<void*, 16> frames{};
  const std::span found(frames.data(), backtrace(frames.data(), frames.size()));
  const link_map* runtime = loadedFileOf(reinterpret_cast<const void*>(&callersOutsideRuntime));
  CallStack stack;
  for (const void* frame : found) {
    if (loadedFileOf(frame) != runtime && stack.size() < kMostCallers) stack.push_back(frame);
  }
  return stack;
}

std::vector<Caller> describe(const CallStack& stack) {
  std::vector<Caller> callers;
  try {
    const std::filesystem::path folder = makeTemporaryDirectory();
    for (const void* frame : stack) addCallersAt(frame, folder / "answer", callers);
    std::filesystem::remove_all(folder);
  } catch (const std::system_error&) {
    return {};
  }
  return callers;
}

}  // namespace cu2cl::os
