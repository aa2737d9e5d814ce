// An OpenCL device as CUDA would describe it.
#pragma once

#include "driver_types.h"
#include "opencl/device_info.h"

namespace cu2cl::core {

cudaDeviceProp propertiesOf(const opencl::DeviceInfo& device);

/// Whether kernels can use any of the program's memory at its host address.
inline bool sharesHostMemory(const opencl::DeviceInfo& device) {
  return device.isCpu && device.svm == opencl::Svm::Fine;
}

/// Whether a kernel can reach memory that its launch did not name.
inline bool keepsMemoryResident(const opencl::DeviceInfo& device) {
  return sharesHostMemory(device) || device.driver == opencl::Driver::Amd;
}

/// Whether a pointer means the same in a kernel as on the host, so that it can be stored in memory.
inline bool hasRealAddresses(const opencl::DeviceInfo& device) {
  return device.mayUseBufferAddresses || device.svm != opencl::Svm::None;
}

/// The most threads of a block that one work-group can hold.
std::uint32_t largestWorkGroup(const opencl::DeviceInfo& device);

}  // namespace cu2cl::core
