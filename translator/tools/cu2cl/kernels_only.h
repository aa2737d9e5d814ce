// `cu2cl --kernels-only`.
#pragma once

#include "tools/cu2cl/project.h"

namespace cu2cl::tools {

/// Writes into `folder`, for each CUDA source, OpenCL C that needs nothing else and that says how to call its kernels.
void writeKernelsOnly(const Project& project, const Path& folder, bool force);

}  // namespace cu2cl::tools
