// Intel's drivers: for its GPUs, and for CPUs.
#include <algorithm>

#include "targets/driver.h"

namespace cu2cl::targets {
namespace {

using opencl::query;

/// The headers lack these.
constexpr cl_mem_properties_intel kMemoryFlags = 0x10001;
constexpr cl_mem_properties_intel kAllowUnrestrictedSize = 1 << 23;
constexpr cl_device_info kFloatAtomicAbilities = 0x4231;
constexpr cl_bitfield kAddsInGlobalMemory = 1 << 1;

/// In ascending order, and then zeros.
auto subGroupSizesOf(const Profile& device) {
  return query<std::array<std::size_t, 8>>(device.id, CL_DEVICE_SUB_GROUP_SIZES_INTEL);
}

void describeCommonParts(Profile& device) {
  device.quirks.mostArgumentBytes = query<std::size_t>(device.id, CL_DEVICE_MAX_PARAMETER_SIZE);
  const auto ofHostMemory = query<cl_bitfield>(device.id, CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL);
  if (ofHostMemory & CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL)
    device.usm = ofHostMemory & CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL ? Usm::Coherent : Usm::BetweenKernels;
  if (!device.has("cl_khr_subgroup_ballot") || std::ranges::count(subGroupSizesOf(device), 32) == 0) return;
  device.warps = Warps::InSubGroups;
  device.warpsNeedProbe = true;
  device.subGroups = {.mostLanes = 32, .attribute = "__attribute__((intel_reqd_sub_group_size(32))) "};
}

class IntelCpu final : public Driver {
  void describe(Profile& device) const override {
    describeCommonParts(device);
    device.runsLanes = true;
    device.quirks.vectorizesWorkItems = true;
    // Under a mask, it misplaces what a function that is not inlined stores to private memory.
    device.quirks.attributeOfFunctions = "always_inline";
    // It turns a kernel's first branch into bounds of its loop over work-items, and loses their numbers on the way.
    // It does not look past a side effect.
    device.quirks.prologue = " volatile char cu_side_effect = 0;";
    // Its compiler may crash on the scheduler's barriers, and when it copies the paths of a state machine.
    device.quirks.foldsScheduledBlocks = true;
    device.quirks.attributeOfStateMachine = "__attribute__((minsize)) ";
    // Or it makes vectors across work-items all the same, and gets their masks wrong.
    device.quirks.attributeOfLoneWorkItem = "__attribute__((reqd_work_group_size(1, 1, 1))) ";
    device.quirks.waitingThreadIsComputeUnit = true;
  }

  std::string buildOptions(const Profile& device, std::uint32_t /*blockThreads*/) const override {
    return std::string(" -DCU2CL_INTEL_CPU") + (device.has("cl_khr_kernel_clock") ? " -DCU2CL_KERNEL_CLOCK=1" : "");
  }
};

class IntelGpu final : public Driver {
  void describe(Profile& device) const override {
    describeCommonParts(device);
    // The narrowest sub-group is as wide as the registers: 8 lanes up to Arc A, and 16 since.
    const std::size_t width = subGroupSizesOf(device).front();
    // It counts execution units, but a block takes a whole core.
    const cl_uint unitsInCore =
        std::max<cl_uint>(query<cl_uint>(device.id, CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL), width == 8 ? 16 : 8);
    device.computeUnits = std::max(device.computeUnits / unitsInCore, 1U);
    device.preference = Preference::MakersOwn;
    device.largeAllocationProperties = {kMemoryFlags, kAllowUnrestrictedSize, 0};
    device.quirks.cachesVolatileData = true;
    device.quirks.addsRealsOnlyInDeviceMemory = true;
    device.hasMatrixCores =
        device.warps == Warps::InSubGroups && device.has("cl_intel_subgroup_matrix_multiply_accumulate");
    if (device.hasMatrixCores) device.subGroups.matrixOptions = " -DCU2CL_DPAS=" + std::to_string(width);
  }

  std::string buildOptions(const Profile& device, std::uint32_t /*blockThreads*/) const override {
    // Without that option it adds 32-bit offsets to the start of an argument's buffer.
    std::string options = " -DCU2CL_INTEL_GPU -cl-intel-greater-than-4GB-buffer-required";
    if (device.has("cl_khr_fp16")) options += " -DCU2CL_HALF_ARITHMETIC";
    if (device.has("cl_khr_integer_dot_product")) options += " -DCU2CL_PACKED_DOTS";
    if (query<cl_bitfield>(device.id, kFloatAtomicAbilities) & kAddsInGlobalMemory) options += " -DCU2CL_FLOAT_ATOMICS";
    return options;
  }
};

}  // namespace

const Driver& intelCpuDriver() {
  static constexpr IntelCpu kDriver;
  return kDriver;
}

const Driver& intelGpuDriver() {
  static constexpr IntelGpu kDriver;
  return kDriver;
}

}  // namespace cu2cl::targets
