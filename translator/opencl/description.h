#pragma once

#include "ir/ir.h"
#include "module/description.h"
#include "opencl/printer.h"

namespace cu2cl::opencl {

/// Fills in what the shim must know to launch the kernel, once its names are final.
void describe(ir::Function& kernel, module::Kernel& description);

std::vector<module::LineOrigin> describeLines(const Source& source);

}  // namespace cu2cl::opencl
