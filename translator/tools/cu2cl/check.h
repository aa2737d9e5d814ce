// `cu2cl --check`.
#pragma once

#include "tools/cu2cl/project.h"

namespace cu2cl::tools {

/// Prints, for each kernel, what it needs of a device or why it cannot be translated. Returns whether all can be.
/// With a chip's name, it also compiles each for that chip.
bool checkProject(const Project& project, bool asJson, const std::string& chip);

}  // namespace cu2cl::tools
