#pragma once

#include "tools/common/system.h"

namespace cu2cl::tools {

bool definesMain(const Path& object);

/// What the sections of this name hold, in an object or in the members of an archive. Other files have none.
std::string readSections(const Path& file, std::string_view name);

}  // namespace cu2cl::tools
