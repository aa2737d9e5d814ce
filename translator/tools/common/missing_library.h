// Tells a CUDA library that we lack from a header that is merely missing.
#pragma once

#include "diagnostics/diagnostic.h"

namespace cu2cl::tools {

/// Adds a note that names the library to each error about one of its headers or names.
void noteMissingLibraries(diagnostics::Diagnostics& diagnostics);

}  // namespace cu2cl::tools
