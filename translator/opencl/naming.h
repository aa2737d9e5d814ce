#pragma once

#include "ir/ir.h"

namespace cu2cl::opencl {

/// Renames whatever OpenCL C reserves or C's scopes would confuse, and leaves all other names as the user wrote them.
/// Kernels choose first, in the order of the source, so their names are stable.
void chooseNames(ir::Module& module);

}  // namespace cu2cl::opencl
