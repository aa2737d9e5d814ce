// The way back from a line of OpenCL C to the CUDA source.
#pragma once

#include "programs/kernel_source.h"

namespace cu2cl::runtime {

/// The CUDA file and line for a line of the plain source, or of the scheduled one counted on after it.
std::string describeCheckedLine(std::uint32_t line, const DeviceCode& code);

/// Names the CUDA file and line in each message about `source`. Each line of the result starts with a line break.
std::string mapBuildLog(std::string_view log, const KernelSource& source, const format::Description& description);

}  // namespace cu2cl::runtime
