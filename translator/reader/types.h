#pragma once

#include "reader/reading.h"

namespace cu2cl::reader {

/// A vector is a record of the support library, and the `constant` space is read-only global memory.
const ir::Type* readType(Reading& reading, clang::QualType type, clang::SourceLocation place);

/// The length of a stack for recursion, which the prelude spells as a choice to keep both of its operands.
ir::Expr* readStackFrames(Reading& reading, const clang::ChooseExpr& choice);

/// A private or shared variable, or a parameter.
ir::Variable* readVariable(Reading& reading, const clang::VarDecl& decl);

}  // namespace cu2cl::reader
