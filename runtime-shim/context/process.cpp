#include "context/process.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <mutex>

#include "common/error.h"
#include "common/forks.h"
#include "os/loaded_files.h"
#include "os/os.h"
#include "targets/toolkit.h"

namespace cu2cl::runtime {
namespace {

using os::LoadedFile;

constexpr std::string_view kOfEveryRuntime = "cu2clRegisterModule";
constexpr std::string_view kOfSharedRuntimes = "cu2clAttach";

std::atomic<bool> hasRival = false;

/// Ours end in `.so.cu2cl`, and the toolkit's in a number.
bool isToolkitLibrary(const std::string& name) {
  const std::size_t suffix = name.find(".so.");
  return suffix != std::string::npos && !name.ends_with(".cu2cl") &&
         std::ranges::count(targets::kToolkitLibraries, std::string_view(name).substr(0, suffix)) > 0;
}

std::string shown(const LoadedFile& file) { return file.path.empty() ? "this program" : file.path; }

/// Only a file that is linked with both can pass our pointers to the toolkit's code. Python may load both side by side.
std::string findToolkitLibrary(const std::vector<LoadedFile>& files, const void* client) {
  const auto holdsClient = [&](const LoadedFile* file) { return file->holds(client); };
  for (const LoadedFile& file : files) {
    const auto library = std::ranges::find_if(file.needed, isToolkitLibrary);
    if (library == file.needed.end() || std::ranges::none_of(os::withDependencies(file, files), holdsClient)) continue;
    const std::string makers = std::string(targets::kToolkitMaker) + "'s ";
    return shown(file) + " is linked with " + makers + *library +
           ", which cannot use cu2cl's memory or streams: link it without " + makers + "libraries";
  }
  return {};
}

/// Before the runtime had a loader, each shared library had a runtime of its own, and exported it.
std::string findEarlierRuntime(const std::vector<LoadedFile>& files) {
  for (const LoadedFile& file : files) {
    if (!file.exported.contains(kOfEveryRuntime) || file.exported.contains(kOfSharedRuntimes)) continue;
    return shown(file) + " has the runtime of an earlier cu2cl, which cannot share a process with this one: rebuild it";
  }
  return {};
}

void refuse(const std::string& cause) {
  if (!cause.empty() && !hasRival.exchange(true)) report(cause);
}

/// Also finds the client's file, if it has one.
void lookForRivals(const void* client, LoadedFile& clientsFile) {
  const std::vector<LoadedFile> files = os::loadedFiles({kOfEveryRuntime, kOfSharedRuntimes});
  refuse(findEarlierRuntime(files));
  refuse(findToolkitLibrary(files, client));
  for (const LoadedFile& file : files) {
    if (file.holds(client)) clientsFile = file;
  }
}

/// Under nvcc a program's first arrays from `malloc` happen to be zero, and programs count on it. So what has been used
/// before `main` stays taken.
void coverUsedHeap() {
  static std::array<void* volatile, 8> covers{};
  const auto unused = std::ranges::find_if(covers, [](void* cover) { return cover == nullptr; });
  if (unused != covers.end()) *unused = std::malloc(std::size_t{32} << 10);
}

}  // namespace

void requireUsableProcess() {
  const bool isChild = isForkedChild();
  if (isChild) {
    static std::atomic<bool> hasTold = false;
    if (!hasTold.exchange(true)) report("CUDA cannot be used in a process that was forked after its first CUDA call");
  }
  require(!isChild && !hasRival, cudaErrorInitializationError);
}

void admitClient(const void* client) {
  // A large library registers hundreds of modules, one after another.
  static std::mutex mutex;
  static LoadedFile& latest = *new LoadedFile;
  const std::lock_guard lock(mutex);
  if (latest.holds(client)) return;

  if (!os::claimProcess()) refuse("two files of this process hold the static runtime: link them with cu2cl::cudart");
  lookForRivals(client, latest);
  coverUsedHeap();
}

}  // namespace cu2cl::runtime
