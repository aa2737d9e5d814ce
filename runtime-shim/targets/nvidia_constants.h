// OpenCL gives a kernel NVIDIA's constant bank only for a buffer that is its argument, which slows every launch.
#pragma once

#include "targets/driver.h"

namespace cu2cl::targets {

/// Builds the constants into the PTX of a single kernel, and makes its loads through those parameters read them.
/// One stays in global memory if its address is used for anything else, or if the bank is full.
std::string moveToConstantBank(std::string ptx, const Constants& constants);

}  // namespace cu2cl::targets
