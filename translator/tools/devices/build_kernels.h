// cu2cl --build-kernels: fills the cache, so that a program's first run need not.
#pragma once

#include <span>

namespace cu2cl::tools {

/// Takes programs, libraries and objects. With 0 `threads`, there is one for each processor. Returns whether it
/// succeeded.
bool buildKernels(std::span<char* const> files, unsigned threads);

}  // namespace cu2cl::tools
