// Turns nvcc's dialect into C++ that Clang parses without its CUDA mode.
#pragma once

#include <vector>

#include "parse/tokens.h"

namespace cu2cl::parse {

/// Returns the tokens to parse. Qualifiers become annotations, local `__shared__` variables become static,
/// `k<<<config>>>(arguments)` becomes `k(arguments), __cu2cl_launch(config)`, `#pragma unroll` is dropped where no loop
/// follows, a lone `%` in an `asm` is doubled, and `tokens.repairs` are applied. The result refers to `tokens`.
std::vector<clang::Token> normalizeDialect(const Tokens& tokens, clang::Preprocessor& preprocessor);

}  // namespace cu2cl::parse
