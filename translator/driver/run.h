// `cu2cl --run`.
#pragma once

#include "driver/project.h"

namespace cu2cl::driver {

/// Builds one program in a temporary directory, and becomes that program.
[[noreturn]] void buildAndRun(const Project& project, const Arguments& arguments);

}  // namespace cu2cl::driver
