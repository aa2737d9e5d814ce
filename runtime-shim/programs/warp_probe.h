// Tries whether a driver has the builtins that the support library's warp operations need.
#pragma once

#include "programs/cl_context.h"

namespace cu2cl::runtime {

/// Empty if the device's profile holds. Otherwise the cause, with a line break before each line.
std::string probeWarps(const ClContext& clContext);

}  // namespace cu2cl::runtime
