// A port: translated sources, and the means to build them anywhere.
#pragma once

#include "driver/project.h"

namespace cu2cl::driver {

/// Writes the port of `project` into `folder`, or nothing, and returns the names of the files that building it gives.
/// `force` allows it to replace files that the user has edited.
Arguments writePort(const Project& project, const Path& folder, bool force);

}  // namespace cu2cl::driver
