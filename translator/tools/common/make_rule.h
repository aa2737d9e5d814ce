// Dependency files, in make's syntax as GCC writes it.
#pragma once

#include <string>
#include <string_view>

#include "tools/common/system.h"

namespace cu2cl::tools {

/// The first of `files` is the source. With `phonyTargets`, each of the others gets an empty rule.
std::string writeMakeRule(const std::string& target, const Arguments& files, bool phonyTargets);

/// The prerequisites of a rule whose target holds no colon.
Arguments readMakeRule(std::string_view text);

std::string escapeForMake(std::string_view name);

}  // namespace cu2cl::tools
