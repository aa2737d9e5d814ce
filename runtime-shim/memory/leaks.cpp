#include "memory/leaks.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "common/error.h"
#include "common/settings.h"
#include "memory/address_space.h"
#include "os/callers.h"

namespace cu2cl::runtime {
namespace {

/// Each takes a run of another program to name.
constexpr std::size_t kMostReports = 20;

struct Owed {
  std::mutex mutex;
  std::map<const void*, os::CallStack> byPointer;
};

Owed& owed() {
  static Owed& instance = *new Owed;
  return instance;
}

struct Leak {
  std::size_t allocations = 0;
  std::size_t bytes = 0;
};

bool isOfApi(const os::Caller& caller) {
  return caller.function.starts_with("cudaMalloc") || caller.function.starts_with("cudaHostAlloc") ||
         caller.function.starts_with("cuMem") || caller.function.find(" cudaMalloc") != std::string::npos ||
         caller.function.find("cu2cl::loader") != std::string::npos;
}

void reportLeak(const os::CallStack& stack, const Leak& leak) {
  const std::vector<os::Caller> callers = os::describe(stack);
  const auto caller = std::ranges::find_if_not(callers, isOfApi);
  // Our libraries keep what their handles need.
  if (caller != callers.end() && caller->function.find("cu2cl::") != std::string::npos) return;
  const std::string place =
      caller == callers.end() ? "" : (caller->line.empty() ? caller->function : caller->line) + ": ";
  report(place + "leaked " + std::to_string(leak.bytes) + " bytes in " + std::to_string(leak.allocations) +
         (leak.allocations == 1 ? " allocation" : " allocations"));
}

/// It runs after the program's static destructors. A reset of the device has freed what it held.
__attribute__((destructor)) void reportLeaks() {
  std::map<os::CallStack, Leak> leaks;
  const std::lock_guard lock(owed().mutex);
  for (const auto& [pointer, stack] : owed().byPointer) {
    const std::optional<Allocation> memory = addressSpace().containing(addressOf(pointer));
    if (!memory || memory->address != addressOf(pointer) || memory->kind == Allocation::Kind::Internal) continue;
    ++leaks[stack].allocations;
    leaks[stack].bytes += memory->size;
  }
  std::size_t count = 0;
  for (const auto& [stack, leak] : leaks) {
    if (++count > kMostReports)
      return report("leaked memory at " + std::to_string(leaks.size() - kMostReports) + " more places");
    reportLeak(stack, leak);
  }
}

}  // namespace

void noteProgramsAllocation(const void* pointer) {
  if (!settings().reportsLeaks) return;
  os::CallStack stack = os::callersOutsideRuntime();
  const std::lock_guard lock(owed().mutex);
  owed().byPointer[pointer] = std::move(stack);
}

void noteProgramsFree(const void* pointer) {
  if (!settings().reportsLeaks) return;
  const std::lock_guard lock(owed().mutex);
  owed().byPointer.erase(pointer);
}

}  // namespace cu2cl::runtime
