// Printing diagnostics.
#pragma once

#include "diagnostics/diagnostic.h"

namespace cu2cl::tools {

/// Prints those that no other source has had, and throws `Reported` unless `succeeded`.
void report(const diagnostics::Diagnostics& diagnostics, bool succeeded);

/// What the host's compiler wrote, as one diagnostic for each line. It has no other way to tell.
diagnostics::Diagnostics readCompilerLog(const std::string& log);

}  // namespace cu2cl::tools
