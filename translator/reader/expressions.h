#pragma once

#include <clang/AST/Expr.h>

#include "reader/reading.h"

namespace cu2cl::reader {

/// Gives an expression of the type that C gives it, or an object for an lvalue.
ir::Expr* readExpr(Reading& reading, const clang::Expr& source);

/// Gives a `bool`.
ir::Expr* readCondition(Reading& reading, const clang::Expr& source);

}  // namespace cu2cl::reader
