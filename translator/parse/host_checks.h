// CUDA's rules for host code, which plain C++ knows nothing of.
#pragma once

#include "parse/parse.h"

namespace cu2cl::parse {

/// Reports kernels that are declared wrongly or called with no launch, launches of other functions, and host functions
/// that call `__device__` ones.
void checkHostCode(const Source& source);

}  // namespace cu2cl::parse
