// Names for types and variables that are valid at the end of the source, in the global namespace.
#pragma once

#include <clang/AST/Decl.h>

#include <optional>
#include <string>

namespace cu2cl::host {

/// Nothing if the entity is local, unnamed, private or hidden, or has such a template argument.
std::optional<std::string> globalName(const clang::NamedDecl& decl);

/// The name with its scope and template arguments, for messages.
std::string displayName(const clang::NamedDecl& decl);

}  // namespace cu2cl::host
