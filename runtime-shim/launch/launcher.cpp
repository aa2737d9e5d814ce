#include "launch/launcher.h"

#include <algorithm>
#include <utility>

#include "programs/warp_probe.h"

namespace cu2cl::runtime {

std::shared_ptr<LoadedModule> Launcher::load(const std::shared_ptr<Module>& module) {
  const std::lock_guard lock(modulesMutex_);
  if (const auto found = modules_.find(module.get()); found != modules_.end()) return found->second;

  // Unloaded libraries are cleared away here, since a module is also unregistered at exit, when the driver may be gone.
  const auto isUnregistered = [](const auto& entry) { return !registry().contains(entry.first); };
  if (std::ranges::any_of(modules_, isUnregistered)) {
    for (const std::shared_ptr<Stream>& stream : context_.streams().all()) stream->finish();
    std::erase_if(modules_, isUnregistered);
  }
  auto loaded = std::make_shared<LoadedModule>(context_, module);
  modules_.emplace(module.get(), loaded);
  return loaded;
}

Function Launcher::functionAt(const void* stub) {
  const std::uint64_t removals = registry().removals();
  std::unique_lock lock(modulesMutex_);
  if (std::exchange(removalsSeen_, removals) != removals) functions_.clear();
  if (const auto found = functions_.find(stub); found != functions_.end()) return found->second;
  lock.unlock();

  const KernelRef kernel = registry().kernelAt(stub);
  const std::shared_ptr<LoadedModule> module = load(kernel.module);
  Function function = {module, module->kernel(kernel.index)};
  lock.lock();
  if (removalsSeen_ == removals) functions_.emplace(stub, function);
  return function;
}

targets::Warps Launcher::warps() {
  std::call_once(warpsProbed_, [&] {
    if (probeWarps(context_.clContext()).empty()) warps_ = context_.clContext().device().warps;
  });
  return warps_;
}

bool Launcher::usesMatrixCores() {
  std::call_once(matrixCoresProbed_, [&] {
    const ClContext& clContext = context_.clContext();
    usesMatrixCores_ = clContext.device().hasMatrixCores && warps() != targets::Warps::Scheduled &&
                       probeMatrixCores(clContext).empty();
  });
  return usesMatrixCores_;
}

}  // namespace cu2cl::runtime
