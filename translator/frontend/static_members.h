// Constants that are named through an object, as in `tile.size`.
#pragma once

#include <clang/AST/Expr.h>

namespace cu2cl::frontend {

/// The value of a constant static member, or of a part of one, or null. Clang's evaluator gives up on such an
/// expression if the object is a reference or is behind a pointer, although the object plays no part in it.
const clang::APValue* staticMemberValue(const clang::Expr& expr, const clang::ASTContext& context);

}  // namespace cu2cl::frontend
