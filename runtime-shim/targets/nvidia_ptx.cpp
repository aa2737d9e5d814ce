#include "targets/nvidia_ptx.h"

#include <algorithm>

#include "opencl/api.h"

namespace cu2cl::targets {
namespace {

constexpr std::string_view kHiddenStart = "/*cu2cl<";
constexpr std::string_view kHiddenEnd = ">cu2cl*/";

/// The last quote of the adjacent string literals that start at `quote`.
std::size_t endOfStrings(const std::string& source, std::size_t quote) {
  for (std::size_t at = quote + 1; at < source.size(); ++at) {
    if (source[at] == '\\') {
      ++at;
    } else if (source[at] == '"') {
      const std::size_t next = source.find_first_not_of(" \t\r\n", at + 1);
      if (next == std::string::npos || source[next] != '"') return at;
      at = next;
    }
  }
  return source.size();
}

bool hasOwnInstructions(std::string_view text) {
  constexpr std::string_view kInstructions[] = {"wgmma.", "setmaxnreg.", "tensormap.replace.", "tcgen05."};
  return std::ranges::any_of(kInstructions, [&](auto name) { return text.find(name) != std::string::npos; });
}

}  // namespace

std::string_view headOfOnlyEntry(std::string_view ptx) {
  constexpr std::string_view kEntry = ".entry ";
  const std::size_t start = ptx.find(kEntry);
  const std::size_t body = ptx.find('{', start);
  if (body == std::string::npos || start != ptx.rfind(kEntry)) return {};
  return ptx.substr(start, body - start);
}

bool removeRefusedKernel(std::string& ptx) {
  const std::size_t entry = ptx.find(".entry cu_refused(");
  const std::size_t end = ptx.find('}', entry);
  if (end == std::string::npos) return false;
  const std::size_t start = ptx.rfind('\n', entry) + 1;
  ptx.erase(start, end + 1 - start);
  return true;
}

std::string hidePointerParameters(std::string ptx, const std::string& entry) {
  constexpr std::string_view kAnnotation = ".ptr .global .align ";
  const std::size_t start = ptx.find(".entry " + entry + '(');
  const auto findParameter = [&](std::string_view text) {
    const std::size_t found = ptx.find(text, start);
    return found < ptx.find(')', start) ? found : std::string::npos;
  };
  for (std::size_t found = 0; (found = findParameter(kAnnotation)) != std::string::npos;)
    ptx.erase(found, ptx.find_first_not_of("0123456789 ", found + kAnnotation.size()) - found);
  if (start == std::string::npos || findParameter(".global") != std::string::npos)
    throw opencl::Error("editing the kernel's PTX", CL_INVALID_BINARY);
  return ptx;
}

std::string placeDynamicShared(std::string ptx, const std::string& entry) {
  constexpr std::string_view kParameter = ".ptr .shared .align 16 ";
  constexpr std::string_view kLoad = "ld.param.";
  const std::size_t start = ptx.find(".entry " + entry + '(');
  const std::size_t end = ptx.find(')', start);
  const std::size_t parameter = ptx.find(".ptr .shared", start);
  const std::size_t heading = ptx.find(kLastHeading);
  if (parameter >= end || heading > start || ptx.compare(parameter, kParameter.size(), kParameter) != 0) return ptx;

  const std::size_t name = parameter + kParameter.size();
  const std::string operand = '[' + ptx.substr(name, ptx.find_first_of(", \t\n)", name) - name) + ']';
  for (std::size_t at = end; (at = ptx.find(operand, at)) != std::string::npos;) {
    ptx.replace(at, operand.size(), "cu_dynamic_shared");
    ptx.replace(ptx.rfind(kLoad, at), kLoad.size(), "mov.");
  }
  return ptx.insert(heading + kLastHeading.size(), kDynamicShared);
}

std::string addLaunchBounds(std::string ptx, LaunchBounds bounds) {
  const std::string_view head = headOfOnlyEntry(ptx);
  if (bounds.maxThreads == 0 || head.empty()) return ptx;

  // The assembler refuses a largest size beside an exact one.
  const bool hasSize = std::min(head.find(".reqntid"), head.find(".maxntid")) != std::string::npos;
  std::string directives;
  if (!hasSize)
    directives = ".maxntid " + std::to_string(std::min(bounds.maxThreads, kMostThreadsPerBlock)) + ", 1, 1\n";
  if (bounds.minBlocks != 0) directives += ".minnctapersm " + std::to_string(bounds.minBlocks) + '\n';
  return ptx.insert(head.data() + head.size() - ptx.data(), directives);
}

std::optional<std::string> limitRegisters(std::string ptx, int registers) {
  const std::string_view head = headOfOnlyEntry(ptx);
  if (head.empty() || head.find(".minnctapersm") != std::string::npos || hasOwnInstructions(ptx)) return std::nullopt;
  return ptx.insert(head.data() + head.size() - ptx.data(), ".maxnreg " + std::to_string(registers) + '\n');
}

std::string hideOwnInstructions(std::string source) {
  for (std::size_t at = 0; (at = source.find("__asm__", at)) != std::string::npos; ++at) {
    const std::size_t open = source.find('"', at);
    if (open == std::string::npos) break;
    const std::size_t close = endOfStrings(source, open);
    if (!hasOwnInstructions(std::string_view(source).substr(open, close - open))) continue;
    source.insert(close, kHiddenEnd);
    source.insert(open + 1, kHiddenStart);
    at = close;
  }
  return source;
}

std::string targetOwnArchitecture(std::string ptx) {
  constexpr std::string_view kTarget = ".target sm_";
  const std::size_t target = ptx.find(kTarget);
  if (target == std::string::npos || ptx.find(kHiddenStart) == std::string::npos) return ptx;
  const std::size_t end = std::min(ptx.find_first_not_of("0123456789", target + kTarget.size()), ptx.size());
  if (ptx[end] != 'a') ptx.insert(end, "a");
  for (const std::string_view mark : {kHiddenStart, kHiddenEnd}) {
    for (std::size_t at = 0; (at = ptx.find(mark, at)) != std::string::npos;)
      ptx.replace(at, mark.size(), mark.size(), ' ');
  }
  return ptx;
}

}  // namespace cu2cl::targets
