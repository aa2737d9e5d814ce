// Tells the driver's compiler, and through it a debugger, where each line of OpenCL C came from.
#pragma once

#include <span>
#include <string>

#include "format/description.h"

namespace cu2cl::runtime {

/// Takes the plain source, and then any scheduled one. Puts a `#line` before each of their lines of code.
void addSourceLines(std::span<std::string> sources, const format::Description& description);

}  // namespace cu2cl::runtime
