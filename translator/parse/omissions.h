// Code that Clang rejects, and that nvcc's reading passes over or leaves to the host compiler. It is left out.
#pragma once

#include <clang/AST/Decl.h>

#include "parse/parse.h"
#include "parse/tokens.h"

namespace cu2cl::parse {

/// What to leave out for an error at the token `index` in `function`, if anything.
///
/// - The reading for the host does without a device function's body.
/// - A statement of a template for the device becomes one that fails only when it is instantiated.
/// - With `trustsHostCompiler`, a statement of a host function goes.
std::optional<Repair> findOmission(const Tokens& tokens, std::size_t index, const clang::FunctionDecl& function,
                                   Side side, bool trustsHostCompiler);

/// The tokens of the statement or declaration around the one at `index`, from the first up to the end.
std::pair<std::size_t, std::size_t> statementAround(const Tokens& tokens, std::size_t index);

}  // namespace cu2cl::parse
