// Mesa's rusticl, whoever made the card.
#include <cstdlib>
#include <thread>

#include "os/os.h"
#include "targets/advice.h"
#include "targets/driver.h"

namespace cu2cl::targets {
namespace {

using opencl::query;

constexpr const char* kCardsVariable = "RUSTICL_ENABLE";
/// No user would write this, so a child process can tell too.
constexpr const char* kCardsThatWeEnable = "radeonsi,iris,radeonsi";

/// OpenCL 2.0's headers lack it.
constexpr cl_device_info kMostSubGroups = 0x105C;

constexpr std::uint32_t kRadeonTimerMegahertz = 100;

bool isRadeon(const Profile& device) { return device.name.find("radeonsi") != std::string::npos; }

void describeSoftwareRenderer(Profile& device) {
  // llvmpipe reports 8 on any machine, and a cooperative launch needs a thread for each.
  device.computeUnits = std::min(device.computeUnits, std::max(std::thread::hardware_concurrency(), 1U));
  // It overwrites its stack with the result of a function that is not inlined.
  device.quirks.attributeOfFunctions = "always_inline";
  // Its `fma` rounds the product, which Mesa's maths library counts on it not to do.
  device.hasDouble = false;
}

void describeRadeon(Profile& device) {
  device.quirks.cachesAcrossFences = true;
  // From RDNA on, which has waves of 32, a block may take two compute units.
  if (query<cl_uint>(device.id, kMostSubGroups) * std::size_t{32} >= device.maxWorkGroup)
    device.computeUnits = std::max(device.computeUnits / 2, 1U);
  if (!device.has("cl_khr_subgroup_ballot") || !device.has("cl_khr_subgroup_shuffle")) return;
  device.warps = Warps::InSubGroups;
  device.warpsNeedProbe = true;
  device.subGroups.mostLanes = 64;
}

class Rusticl final : public Driver {
  /// It shows only the cards that it is asked for.
  void prepareToLoad() const override {
    if (hasGpuForMesa("/")) os::setVariable(kCardsVariable, kCardsThatWeEnable, /*overwrite=*/false);
  }

  void describe(Profile& device) const override {
    device.quirks.mostArgumentBytes = query<std::size_t>(device.id, CL_DEVICE_MAX_PARAMETER_SIZE);
    if (device.isCpu) return describeSoftwareRenderer(device);
    if (isRadeon(device)) describeRadeon(device);
    device.quirks.cachesVolatileData = !isRadeon(device);
    // Before Mesa 25.2 it would refuse kernels that a CPU runs.
    const char* cards = std::getenv(kCardsVariable);
    if (cards && std::string_view(cards) == kCardsThatWeEnable && !device.hasRealAddresses())
      device.preference = Preference::LastResort;
  }

  std::string buildOptions(const Profile& device, std::uint32_t /*blockThreads*/) const override {
    std::string options = " -DCU2CL_RUSTICL";
    if (isRadeon(device)) options += " -DCU2CL_RADEONSI";
    const std::uint32_t cyclesInTick =
        isRadeon(device) ? std::max(device.clockMegahertz / kRadeonTimerMegahertz, 1U) : 1;
    if (device.has("cl_khr_kernel_clock")) options += " -DCU2CL_KERNEL_CLOCK=" + std::to_string(cyclesInTick);
    if (device.isGpu && device.has("cl_khr_fp16")) options += " -DCU2CL_HALF_ARITHMETIC";
    if (device.isGpu && device.has("cl_khr_integer_dot_product")) options += " -DCU2CL_PACKED_DOTS";
    return options;
  }
};

}  // namespace

const Driver& rusticlDriver() {
  static constexpr Rusticl kDriver;
  return kDriver;
}

}  // namespace cu2cl::targets
