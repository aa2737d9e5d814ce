// Notes which expressions are uses of the user's macros, so that the printer can keep those.
#pragma once

#include <clang/AST/Expr.h>
#include <clang/Lex/Preprocessor.h>

#include "ir/ir.h"

namespace cu2cl::frontend {

/// Sets the span of `lowered` if `source` is all of such a use or lies in its arguments, and returns `lowered`.
ir::Expr* noteMacroUse(clang::Preprocessor& preprocessor, ir::Module& module, const clang::Expr& source,
                       ir::Expr* lowered);

}  // namespace cu2cl::frontend
