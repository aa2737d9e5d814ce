// An OpenCL device as CUDA would describe it.
#pragma once

#include "driver_types.h"
#include "targets/profile.h"

namespace cu2cl::runtime {

cudaDeviceProp propertiesOf(const targets::Profile& device);

}  // namespace cu2cl::runtime
