// `cu2cl --run`.
#pragma once

#include "driver/project.h"

namespace cu2cl::driver {

/// Builds one program in a temporary directory, runs it in the current one, and returns its exit status.
int buildAndRun(const Project& project, const Arguments& arguments);

}  // namespace cu2cl::driver
