// PoCL, on a CPU.
#include "os/os.h"
#include "targets/driver.h"
#include "targets/pocl_cache.h"

namespace cu2cl::targets {
namespace {

constexpr int kFirstWithNewCompiler = 4;

class Pocl final : public Driver {
  void prepareToLoad() const override { providePoclCache(); }

  void describe(Profile& device) const override {
    device.runsLanes = device.isCpu;
    device.quirks.compilesAtLaunch = true;
    device.quirks.debugOptions = " -g -cl-opt-disable";
    // It would only loop over the work-items, and compiles a kernel with no barriers faster and with fewer faults.
    device.quirks.foldsScheduledBlocks = true;
    // Its compile time grows exponentially with their number.
    device.quirks.mostBranchesWithBarriers = 3;
    if (device.driverMajorVersion >= kFirstWithNewCompiler) return;
    device.quirks.prologueWithBarriers = " CU2CL_STOP_UNIFORMITY_ANALYSIS";
    // Or LLVM splits off an endless loop for the case that a stride is 0, and PoCL then misplaces later barriers.
    device.quirks.attributeWithBarriers = "minsize";
  }

  /// Turns off the steps of its compiler that give wrong results for legal kernels.
  void prepareToBuild(const Profile& device) const override {
    // For a group of one or two work-items it would copy the code, and abort at a loop that holds barriers.
    os::setVariable("POCL_FULL_REPLICATION_THRESHOLD", "0", /*overwrite=*/false);
    if (device.driverMajorVersion < kFirstWithNewCompiler) return;
    // These keep it from adding barriers to loops: the first in kernels that have barriers, the second in the rest.
    os::setVariable("POCL_WORK_GROUP_METHOD", "cbs", /*overwrite=*/false);
    os::setVariable("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", /*overwrite=*/false);
    // It would compute a private variable afresh from its one plain store, overlooking copies and stores to its parts.
    os::setVariable("POCL_PREGION_VALUE_REMAT", "0", /*overwrite=*/false);
  }

  std::string buildOptions(const Profile& device, std::uint32_t /*blockThreads*/) const override {
    return " -DCU2CL_POCL=" + std::to_string(device.driverMajorVersion);
  }

  /// It compiles a kernel once more to give its binary. For a large or scheduled one, its own cache must do.
  Build build(const opencl::Compiler& compiler, const ProgramSource& source, bool wantsBinary) const override {
    constexpr std::size_t kLargeSource = 104 << 10;  // The library's macros alone take over 80 KiB.
    checkWholePoclCache();
    return Driver::build(compiler, source, wantsBinary && !source.isScheduled && source.text.size() < kLargeSource);
  }

  opencl::Program load(const opencl::Compiler& compiler, std::string_view binary,
                       const std::string& options) const override {
    checkPoclCacheOf(binary);
    return Driver::load(compiler, binary, options);
  }
};

}  // namespace

const Driver& poclDriver() {
  static constexpr Pocl kDriver;
  return kDriver;
}

}  // namespace cu2cl::targets
