// AMD's own driver, from ROCm or for Windows.
#include "targets/driver.h"

namespace cu2cl::targets {
namespace {

class Amd final : public Driver {
  void describe(Profile& device) const override {
    device.preference = Preference::MakersOwn;
    device.warps = Warps::InLockstep;
    device.warpsNeedProbe = true;
    device.memoryBusBits = 32 * opencl::query<cl_uint>(device.id, CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD);
    // It reports 256, which is only what its compiler assumes unless it is told otherwise.
    device.maxWorkGroup = kMostThreadsPerBlock;
    device.quirks.mostThreadsInDefaultBuild = 256;
    device.quirks.largeBlocks = LargeBlocks::Nothing;
    device.quirks.keepsMemoryResident = true;
  }

  std::string buildOptions(const Profile& /*device*/, std::uint32_t /*blockThreads*/) const override {
    return " -DCU2CL_AMD";
  }

  std::string kernelAttributes(std::uint32_t blockThreads) const override {
    if (blockThreads == 0) return {};
    return "__attribute__((amdgpu_flat_work_group_size(1, " + std::to_string(blockThreads) + "))) ";
  }
};

}  // namespace

const Driver& amdDriver() {
  static constexpr Amd kDriver;
  return kDriver;
}

}  // namespace cu2cl::targets
