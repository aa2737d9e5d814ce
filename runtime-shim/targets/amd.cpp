// AMD's own driver, from ROCm or for Windows.
#include <algorithm>

#include "targets/driver.h"

namespace cu2cl::targets {
namespace {

struct Chip {
  std::string_view name;         ///< Or the start of it.
  std::uint32_t cacheMebibytes;  ///< Of the second level, which the driver does not tell.
  bool hasMatrixCores = false;
};

/// The first that matches.
constexpr Chip kChips[] = {
    {"gfx900", 4},        {"gfx906", 4},      {"gfx908", 8, true},  {"gfx90a", 8, true}, {"gfx94", 4, true},
    {"gfx95", 4, true},   {"gfx1010", 4},     {"gfx1030", 4},       {"gfx1031", 3},      {"gfx1100", 6, true},
    {"gfx1101", 4, true}, {"gfx11", 2, true}, {"gfx1201", 8, true}, {"gfx12", 4, true},  {"", 2},
};

/// Its version ends in such as `(HSA1.1,LC)` on ROCm, and `(PAL,LC)` or `(PAL,HSAIL)` on Windows.
bool versionHas(const Profile& device, std::string_view word) {
  return device.driverVersion.find(word) != std::string::npos;
}
bool compilesWithLlvm(const Profile& device) { return versionHas(device, ",LC)"); }
bool isRocm(const Profile& device) { return versionHas(device, "(HSA"); }

constexpr std::uint32_t kThreadsInDefaultBuild = 256;

class Amd final : public Driver {
  void describe(Profile& device) const override {
    const Chip& chip =
        *std::ranges::find_if(kChips, [&](const Chip& row) { return device.name.starts_with(row.name); });
    const std::string board = opencl::queryOptionalText(device.id, CL_DEVICE_BOARD_NAME_AMD);
    if (!board.empty()) device.name = board + " (" + device.name + ')';
    device.cacheSize = std::uint64_t{chip.cacheMebibytes} << 20;
    device.hasMatrixCores = chip.hasMatrixCores;
    device.preference = Preference::MakersOwn;
    device.warps = Warps::InLockstep;
    device.warpsNeedProbe = true;
    device.memoryBusBits = 32 * opencl::query<cl_uint>(device.id, CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD);

    Quirks& quirks = device.quirks;
    quirks.copiesBuffersOverSvm = true;
    quirks.cachesFineSvm = true;
    quirks.mostPrivateBytes = 128 << 10;
    quirks.addsRealsOnlyInDeviceMemory = true;
    quirks.abortsAtFault = isRocm(device);
    quirks.needsFlush = !isRocm(device);
    if (!compilesWithLlvm(device)) return;
    // It reports 256, which is only what this compiler assumes unless it is told otherwise.
    device.maxWorkGroup = kMostThreadsPerBlock;
    quirks.mostThreadsInDefaultBuild = kThreadsInDefaultBuild;
    quirks.largeBlocks = LargeBlocks::Nothing;
  }

  Multiprocessor multiprocessor(const Profile& device) const override {
    Multiprocessor unit = Driver::multiprocessor(device);
    // From RDNA on, its compute unit is a pair of the chip's, and a block may use half of their shared memory.
    if (device.name.find("gfx1") != std::string::npos) unit.sharedBytes *= 2;
    return unit;
  }

  std::string buildOptions(const Profile& device, std::uint32_t blockThreads) const override {
    const std::uint32_t threads =
        compilesWithLlvm(device) ? std::max(blockThreads, kThreadsInDefaultBuild) : device.largestWorkGroup();
    return " -DCU2CL_AMD -DCU2CL_MEGAHERTZ=" + std::to_string(device.clockMegahertz) +
           " -DCU2CL_MOST_THREADS=" + std::to_string(threads);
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
