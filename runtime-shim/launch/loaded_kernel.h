// A kernel on one device: its translation, and its builds, each made when first needed.
#pragma once

#include <atomic>
#include <bitset>
#include <map>
#include <mutex>
#include <utility>

#include "common/error.h"
#include "driver_types.h"
#include "launch/launch_plan.h"
#include "launch/traced_launches.h"
#include "memory/address_space.h"
#include "opencl/objects.h"
#include "programs/kernel_source.h"
#include "programs/module.h"

namespace cu2cl::runtime {

inline constexpr std::size_t kSharedAlignment = 16;

/// Whether it passes the variable behind `grid_group`, in include/cu2cl/groups/block_and_grid.h.
bool isGridState(const format::Parameter& parameter);

/// Thrown for a launch that needs the scheduled form, by a kernel that was translated or chosen to do without.
struct NeedsScheduledForm {};

class LoadedKernel {
 public:
  LoadedKernel(Context& context, const KernelRef& kernel, bool isScheduled = false);

  const format::Kernel& described() const { return described_; }
  const KernelCode& code() const { return kernel_; }
  bool needs(format::Feature feature) const { return features_[static_cast<std::size_t>(feature)]; }
  bool has(format::Parameter::Kind kind) const { return kindsOfParameters_[static_cast<std::size_t>(kind)]; }
  /// How many the program gives. They come first.
  std::size_t ownParameters() const { return ownParameters_; }
  bool usesGridState() const { return usesGridState_; }
  bool isInSubGroups() const { return !described_.subGroupEntry.empty(); }
  /// What runs such a kernel after `NeedsScheduledForm`.
  LoadedKernel& inScheduledForm();
  bool prefersScheduledForm(std::size_t dynamicSharedBytes) const;
  const std::vector<std::size_t>& bufferedParameters() const { return bufferedParameters_; }
  /// The largest block that may be launched.
  int maxThreads() const;

  /// Why this device cannot run the kernel, as a whole message; empty if it can.
  const std::string& obstacle() const { return obstacle_; }
  /// Reports that the kernel cannot run, sets a sticky error, and throws it.
  [[noreturn]] void refuse(const std::string& cause, cudaError_t code) const;

  /// Whether the host's atomics could undo the launch's system-wide ones, if it went on meanwhile. It needs the mutex.
  bool needsHostToWait(std::span<const Address> arguments);

  /// A thread's, in the first build that is asked about. Most drivers do not tell, and get a typical number.
  int registers(std::size_t dynamicSharedBytes = 0);
  /// The size of the array that must stand for this much dynamic shared memory; 0 if an argument can.
  std::size_t sharedArrayBytesFor(std::size_t dynamicSharedBytes) const;

  /// Held from `build` until the launch is queued, since arguments are set on the shared OpenCL kernel.
  std::mutex& mutex() { return mutex_; }
  /// Refuses the kernel if it cannot be built, or would need more shared memory than the device has.
  cl_kernel build(Variant variant, std::size_t dynamicSharedBytes);
  struct SvmList {
    cl_kernel build = nullptr;
    std::uint64_t slabChanges = 0;
    bool hasHostMemory = false;
    std::vector<void*> unmappedSlabs;

    bool operator==(const SvmList&) const = default;
  };
  /// Whether it differs from the list that was last given to the driver, which it then becomes.
  bool needsSvmList(const SvmList& list) { return std::exchange(svmList_, list) != list; }
  /// Sets an argument of a build, unless it still has that value from the last launch. It needs the mutex.
  void setValue(cl_kernel build, cl_uint index, const void* value, std::size_t size);
  /// Needs the mutex.
  Rehearsals& rehearsals() { return rehearsals_; }
  /// Null if the kernel is not to be specialised. It needs the mutex.
  Specializer* specializer();
  /// For the default variant, which must be built. Null if its launches may not join chains. It needs the mutex.
  const std::shared_ptr<Chainable>& chainable();
  /// Builds ahead of the first launch, and returns whether it is built. Any fault is left for that launch to report.
  bool preload(Variant variant, bool onlyIfCached);
  /// The same for what most launches need, unless that depends on their blocks.
  bool preload(bool onlyIfCached);

  /// After that: makes the special builds that earlier runs have left untried, if the kernel is small.
  void buildChallengers(std::chrono::steady_clock::time_point deadline);

  // Set by cudaFuncSetAttribute.
  std::atomic<int> maxDynamicSharedBytes;
  std::atomic<int> preferredCarveout = -1;

  /// Whether the variant is built, or few others are. It needs the mutex.
  bool mayAffordLanes(const Variant& variant) const;

  /// A larger block is known to need a build of its own. It needs the mutex.
  std::uint32_t mostThreadsInDefaultBuild;
  /// A larger block is run in parts. It needs the mutex.
  std::uint32_t mostWorkItems;
  /// It needs the mutex.
  std::optional<LaunchPlan> latestPlan;

 private:
  struct Built {
    opencl::Program program;
    opencl::Kernel kernel;
    std::string options;
    std::uint64_t localBytes = 0;
    bool wasLaunched = false;
  };

  struct Translated {
    KernelCode code;
    targets::Warps warps;
  };

  LoadedKernel(Context& context, KernelRef kernel, Translated translated);
  static Translated translate(Context& context, const KernelRef& kernel, bool isScheduled);
  std::string findObstacle() const;
  Target target() const;
  Built* findOrBuild(Variant variant, bool onlyIfCached);

  Context& context_;
  SvmList svmList_;
  KernelRef origin_;
  KernelCode kernel_;
  targets::Warps warps_;
  const format::Kernel described_;
  const std::vector<std::size_t> bufferedParameters_;
  std::bitset<32> features_;
  std::bitset<32> kindsOfParameters_;
  std::size_t ownParameters_ = 0;
  bool usesGridState_ = false;
  std::string obstacle_;
  std::mutex mutex_;
  std::unique_ptr<LoadedKernel> inScheduledForm_;
  bool failedInSubGroups_ = false;
  std::map<Variant, Built> builds_;
  std::optional<std::unique_ptr<Specializer>> specializer_;
  std::optional<std::shared_ptr<Chainable>> chainable_;
  std::optional<int> registers_;
  Rehearsals rehearsals_;
  bool hasWarned_ = false;
  cl_kernel lastBuild_ = nullptr;
  std::vector<std::string> lastValues_;
};

}  // namespace cu2cl::runtime
