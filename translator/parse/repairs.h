// Some of what nvcc accepts cannot be told from tokens alone. Clang's errors show where, and the source is read again.
#pragma once

#include <clang/AST/Decl.h>
#include <clang/Basic/Diagnostic.h>

#include <vector>

#include "parse/parse.h"
#include "parse/tokens.h"

namespace cu2cl::parse {

/// The changes that make Clang accept the code that it has given `error`, or a note on one, for; none if nvcc rejects
/// it too. `context` is what Clang was reading or instantiating.
std::vector<Repair> findRepairs(const clang::Diagnostic& error, const Tokens& tokens, Side side,
                                const clang::DeclContext& context);

/// The innermost one, or null.
const clang::FunctionDecl* functionAround(const clang::DeclContext& context);

/// Whether `error` is for want of `texture<...>` or `surface<...>`, which CUDA 12 removed.
bool asksForTextureReferences(const clang::Diagnostic& error, const Tokens& tokens);

}  // namespace cu2cl::parse
