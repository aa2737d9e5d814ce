// What nvcc takes as a constant, and Clang 19 does not.
#pragma once

#include "parse/tokens.h"

namespace cu2cl::parse {

/// Makes `constexpr` the `const float` and `const double` variables that the statement around the token names; with
/// `inArgumentsOnly`, those that it names between angle brackets.
std::vector<Repair> makeRealsConstant(const Tokens& tokens, std::size_t index, bool inArgumentsOnly);

/// `shape.rank()` with a reference `shape`, where the result does not depend on the object.
std::vector<Repair> forgetReference(const Tokens& tokens, std::size_t name);

}  // namespace cu2cl::parse
