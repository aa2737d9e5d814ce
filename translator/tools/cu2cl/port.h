// A port: translated sources, and the means to build them anywhere.
#pragma once

#include "tools/cu2cl/project.h"

namespace cu2cl::tools {

/// Writes the port of `project` into `folder`, or nothing, and returns the names of the files that building it gives.
/// `force` allows it to replace files that the user has edited.
Arguments writePort(const Project& project, const Path& folder, bool force);

}  // namespace cu2cl::tools
