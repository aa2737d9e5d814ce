// C's conversions, in the shapes that the front end gives them. The analyses know indices as 32-bit numbers, and the
// printer has hidden their casts wherever 64 bits give the same result; these put them back.
#pragma once

#include "ir/builder.h"

namespace cu2cl::reader {

ir::Expr* converted(const ir::Builder& build, const ir::Type* type, ir::Expr* value, bool isImplicit);
ir::Expr* operation(const ir::Builder& build, ir::Op op, ir::Expr* left, ir::Expr* right);
ir::Expr* assignment(const ir::Builder& build, ir::Expr* place, ir::Op op, ir::Expr* value);
ir::Expr* asSubscript(const ir::Builder& build, ir::Expr* value);

}  // namespace cu2cl::reader
