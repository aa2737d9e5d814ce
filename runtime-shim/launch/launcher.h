// What the launches in one context have in common.
#pragma once

#include "context/context.h"
#include "context/registry.h"
#include "launch/access_checks.h"
#include "launch/cooperation.h"
#include "launch/loaded_module.h"
#include "launch/preloading.h"

namespace cu2cl::runtime {

class Launcher {
 public:
  explicit Launcher(Context& context) : context_(context) {}

  std::shared_ptr<LoadedModule> load(const std::shared_ptr<Module>& module);
  Function functionAt(const void* stub);

  /// What the device's profile says, if that passes its probe.
  targets::Warps warps();
  bool usesMatrixCores();

  CooperativeLaunches& cooperativeLaunches() { return cooperativeLaunches_; }
  AccessChecks& accessChecks() { return accessChecks_; }
  Preloader& preloader() { return preloader_; }
  /// Held by a launch that maps host memory to the device.
  std::mutex& mappingMutex() { return mappingMutex_; }

 private:
  Context& context_;
  std::once_flag warpsProbed_;
  targets::Warps warps_ = targets::Warps::Scheduled;
  std::once_flag matrixCoresProbed_;
  bool usesMatrixCores_ = false;
  std::mutex mappingMutex_;
  std::mutex modulesMutex_;
  std::map<Module*, std::shared_ptr<LoadedModule>> modules_;
  std::map<const void*, Function> functions_;  ///< By stub, as of `removalsSeen_`.
  std::uint64_t removalsSeen_ = 0;
  CooperativeLaunches cooperativeLaunches_;
  AccessChecks accessChecks_{context_};
  Preloader preloader_{context_};
};

}  // namespace cu2cl::runtime
