// Tries whether a driver has what the support library's warp operations and products need.
#pragma once

#include "programs/cl_context.h"

namespace cu2cl::runtime {

// Each is empty if the device's profile holds. Otherwise it is the cause, with a line break before each line.
std::string probeWarps(const ClContext& clContext);
std::string probeMatrixCores(const ClContext& clContext);

}  // namespace cu2cl::runtime
