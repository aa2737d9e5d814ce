// `cu2cl --run`.
#pragma once

#include "tools/cu2cl/project.h"

namespace cu2cl::tools {

/// Builds one program in a temporary directory, and becomes that program.
[[noreturn]] void buildAndRun(const Project& project, const Arguments& arguments);

}  // namespace cu2cl::tools
