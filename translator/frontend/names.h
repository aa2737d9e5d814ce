// Readable C names for C++ entities, such as `reduce_float_256`. They need not be unique.
#pragma once

#include <clang/AST/Decl.h>

#include <string>

#include "host/spelling.h"

namespace cu2cl::frontend {

std::string nameOf(clang::QualType type);
std::string nameOf(const clang::TagDecl& tag);
std::string nameOf(const clang::FunctionDecl& function);
/// The start of that, without the types that tell overloads and instances apart.
std::string stemOf(const clang::FunctionDecl& function);

/// Drops the leading underscores of the implementation's names, and uses the fallback if nothing is left.
std::string plainName(const clang::NamedDecl& decl, llvm::StringRef fallback);

using host::displayName;

}  // namespace cu2cl::frontend
