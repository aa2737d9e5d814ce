// Describes translated kernels to the runtime.
#pragma once

#include "format/description.h"
#include "ir/ir.h"
#include "opencl/printer.h"

namespace cu2cl::pipeline {

/// Of a kernel as the front end leaves it, before a pass gives its parameters types that OpenCL accepts.
std::vector<format::Parameter> describeOwnParameters(const ir::Function& kernel);

/// Fills in what the shim must know to launch the kernel, once its names are final.
void describe(ir::Function& kernel, format::Kernel& description);

/// Adds what the analysis of lanes found.
void describeLanes(const ir::Function& kernel, const std::vector<std::string>& files, format::Kernel& description);

/// Must follow `describe`.
void describeChecks(const ir::Function& kernel, const std::vector<std::string>& files, format::Kernel& description);

/// See `format::Kernel::signature`.
std::string signatureOf(const ir::Function& kernel);

std::vector<format::LineOrigin> describeLines(const opencl::Source& source);

}  // namespace cu2cl::pipeline
