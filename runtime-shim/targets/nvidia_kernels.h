// The kernels that every context needs. As PTX they take the driver a fifth of the time that OpenCL C would.
#pragma once

#include "targets/driver.h"

namespace cu2cl::targets {

Driver::AddressKernels nvidiaAddressKernels();

}  // namespace cu2cl::targets
