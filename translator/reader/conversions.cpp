#include "reader/conversions.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "passes/common/saturation.h"

namespace cu2cl::reader {
namespace {

/// The operand of a conversion from fewer bits that C made unasked, or null.
ir::Expr* beforeWidening(const ir::Expr& expr) {
  if (!expr.is(ir::Expr::Kind::Cast) || !expr.isImplicit || !expr.type->isInt()) return nullptr;
  const ir::Type& from = *expr.operands[0]->type;
  return from.isBool() || (from.isInt() && from.bits < expr.type->bits) ? expr.operands[0] : nullptr;
}

ir::Expr* lowWordOf(const ir::Builder& build, ir::Expr* wide) {
  if (wide->is(ir::Expr::Kind::Literal)) return build.integer(build.u32(), wide->integer);
  if (ir::Expr* narrow = beforeWidening(*wide); narrow != nullptr && narrow->type->bits <= 32)
    return narrow->type == build.u32() ? narrow : build.cast(build.u32(), narrow, /*isImplicit=*/true);
  if (wide->is(ir::Expr::Kind::Binary) && keepsLowBits(wide->op) && wide->operands[0]->type->isInt())
    return build.binary(wide->op, lowWordOf(build, wide->operands[0]), lowWordOf(build, wide->operands[1]));
  return build.cast(build.u32(), wide);
}

bool isWidenedWord(const ir::Builder& build, const ir::Expr& expr) {
  const ir::Expr* narrow = beforeWidening(expr);
  return narrow != nullptr && narrow->type == build.u32();
}

/// Whether it is computed in 64 bits from a number that has only 32.
bool isWideFromWord(const ir::Builder& build, const ir::Expr& expr) {
  if (!expr.type->isInt() || expr.type->bits != 64) return false;
  const auto isSuch = [&](const ir::Expr* operand) { return isWideFromWord(build, *operand); };
  return isWidenedWord(build, expr) ||
         (expr.is(ir::Expr::Kind::Binary) && keepsLowBits(expr.op) && llvm::any_of(expr.operands, isSuch));
}

bool isSmallNumber(const ir::Expr& expr) {
  const ir::Expr* narrow = beforeWidening(expr);
  const ir::Expr& number = narrow != nullptr ? *narrow : expr;
  return number.is(ir::Expr::Kind::Literal) && number.integer >= 0 && number.integer <= UINT32_MAX;
}

}  // namespace

ir::Expr* converted(const ir::Builder& build, const ir::Type* type, ir::Expr* value, bool isImplicit) {
  if (type->isPointer() && value->type->space == ir::Space::Generic) type = build.withSpace(type, ir::Space::Generic);
  if (type == value->type) return value;
  if (ir::Expr* narrow = beforeWidening(*value); narrow != nullptr && narrow->type == type) return narrow;
  if (type->isInt() && value->type->isFloat()) return passes::saturated(build, build.cast(type, value, isImplicit));
  if (type->isInt() && type->bits <= 32 && isWideFromWord(build, *value)) value = lowWordOf(build, value);
  return type == value->type ? value : build.cast(type, value, isImplicit);
}

ir::Expr* operation(const ir::Builder& build, ir::Op op, ir::Expr* left, ir::Expr* right) {
  if (isComparison(op) && isWidenedWord(build, *left) && (isSmallNumber(*right) || isWidenedWord(build, *right)))
    return build.binary(op, lowWordOf(build, left), lowWordOf(build, right));
  return build.binary(op, left, left->type->isPointer() && right->type->isInt() ? asSubscript(build, right) : right);
}

ir::Expr* assignment(const ir::Builder& build, ir::Expr* place, ir::Op op, ir::Expr* value) {
  const bool takesLowBits = place->type->isInt() && place->type->bits <= 32 && keepsLowBits(op);
  return build.assign(place, takesLowBits && isWideFromWord(build, *value) ? lowWordOf(build, value) : value, op);
}

ir::Expr* asSubscript(const ir::Builder& build, ir::Expr* value) {
  if (value->type->isBool()) return build.cast(build.i32(), value);
  return isWidenedWord(build, *value) ? value->operands[0] : value;
}

}  // namespace cu2cl::reader
