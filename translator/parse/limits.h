// The largest and deepest source that is parsed. Clang and the passes recurse, and some of their work is quadratic in
// depth.
#pragma once

#include <clang/Basic/Diagnostic.h>

#include "parse/tokens.h"

namespace cu2cl::parse {

inline constexpr std::size_t kMostTokens = std::size_t{1} << 25;

/// Reports the first token that passes a limit. Clang has its own for brackets.
bool isWithinLimits(const Tokens& tokens, clang::DiagnosticsEngine& diagnostics);

}  // namespace cu2cl::parse
