#pragma once

#include <clang/AST/Expr.h>

#include "reader/reading.h"

namespace cu2cl::reader {

/// A function that the source does not declare is a primitive.
ir::Expr* readCall(Reading& reading, const clang::CallExpr& call);

/// `as_float` and its kin.
ir::Expr* readReinterpretation(Reading& reading, const clang::AsTypeExpr& expr);

}  // namespace cu2cl::reader
