// Mesa's rusticl, whoever made the card.
#include <thread>

#include "targets/driver.h"

namespace cu2cl::targets {
namespace {

class Rusticl final : public Driver {
  void describe(Profile& device) const override {
    if (!device.isCpu) return;
    // llvmpipe reports 8 on any machine, and a cooperative launch needs a thread for each.
    device.computeUnits = std::min(device.computeUnits, std::max(std::thread::hardware_concurrency(), 1U));
    // It overwrites its stack with the result of a function that is not inlined.
    device.quirks.attributeOfFunctions = "always_inline";
  }

  std::string buildOptions(const Profile& /*device*/, std::uint32_t /*blockThreads*/) const override {
    return " -DCU2CL_RUSTICL";
  }
};

}  // namespace

const Driver& rusticlDriver() {
  static constexpr Rusticl kDriver;
  return kDriver;
}

}  // namespace cu2cl::targets
