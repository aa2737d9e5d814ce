// Intel's runtime for CPUs.
#include "targets/driver.h"

namespace cu2cl::targets {
namespace {

class IntelCpu final : public Driver {
  void describe(Profile& device) const override { device.quirks.waitingThreadIsComputeUnit = true; }

  std::string buildOptions(const Profile& /*device*/, std::uint32_t /*blockThreads*/) const override {
    return " -DCU2CL_INTEL_CPU";
  }
};

}  // namespace

const Driver& intelCpuDriver() {
  static constexpr IntelCpu kDriver;
  return kDriver;
}

}  // namespace cu2cl::targets
