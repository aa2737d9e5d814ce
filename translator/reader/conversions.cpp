#include "reader/conversions.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "passes/common/saturation.h"

namespace cu2cl::reader {
namespace {

using namespace ir;
using Kind = Expr::Kind;

/// The operand of a conversion from fewer bits that C made unasked, or null.
Expr* beforeWidening(const Expr& expr) {
  if (!expr.is(Kind::Cast) || !expr.isImplicit || !expr.type->isInt()) return nullptr;
  const Type& from = *expr.operands[0]->type;
  return from.isBool() || (from.isInt() && from.bits < expr.type->bits) ? expr.operands[0] : nullptr;
}

Expr* lowWordOf(const Builder& build, Expr* wide) {
  if (wide->is(Kind::Literal)) return build.integer(build.u32(), wide->integer);
  if (Expr* narrow = beforeWidening(*wide); narrow != nullptr && narrow->type->bits <= 32)
    return narrow->type == build.u32() ? narrow : build.cast(build.u32(), narrow, /*isImplicit=*/true);
  if (wide->is(Kind::Binary) && keepsLowBits(wide->op) && wide->operands[0]->type->isInt())
    return build.binary(wide->op, lowWordOf(build, wide->operands[0]), lowWordOf(build, wide->operands[1]));
  return build.cast(build.u32(), wide);
}

bool isWidenedWord(const Builder& build, const Expr& expr) {
  const Expr* narrow = beforeWidening(expr);
  return narrow != nullptr && narrow->type == build.u32();
}

/// Whether it is computed in 64 bits from a number that has only 32.
bool isWideFromWord(const Builder& build, const Expr& expr) {
  if (!expr.type->isInt() || expr.type->bits != 64) return false;
  const auto isSuch = [&](const Expr* operand) { return isWideFromWord(build, *operand); };
  return isWidenedWord(build, expr) ||
         (expr.is(Kind::Binary) && keepsLowBits(expr.op) && llvm::any_of(expr.operands, isSuch));
}

bool isSmallNumber(const Expr& expr) {
  const Expr* narrow = beforeWidening(expr);
  const Expr& number = narrow != nullptr ? *narrow : expr;
  return number.is(Kind::Literal) && number.integer >= 0 && number.integer <= UINT32_MAX;
}

}  // namespace

Expr* converted(const Builder& build, const Type* type, Expr* value, bool isImplicit) {
  if (type->isPointer() && value->type->space == Space::Generic) type = build.withSpace(type, Space::Generic);
  if (type == value->type) return value;
  if (Expr* narrow = beforeWidening(*value); narrow != nullptr && narrow->type == type) return narrow;
  if (type->isInt() && value->type->isFloat()) return passes::saturated(build, build.cast(type, value, isImplicit));
  if (type->isInt() && type->bits <= 32 && isWideFromWord(build, *value)) value = lowWordOf(build, value);
  return type == value->type ? value : build.cast(type, value, isImplicit);
}

Expr* operation(const Builder& build, Op op, Expr* left, Expr* right) {
  if (isComparison(op) && isWidenedWord(build, *left) && (isSmallNumber(*right) || isWidenedWord(build, *right)))
    return build.binary(op, lowWordOf(build, left), lowWordOf(build, right));
  return build.binary(op, left, left->type->isPointer() && right->type->isInt() ? asSubscript(build, right) : right);
}

Expr* assignment(const Builder& build, Expr* place, Op op, Expr* value) {
  const bool takesLowBits = place->type->isInt() && place->type->bits <= 32 && keepsLowBits(op);
  return build.assign(place, takesLowBits && isWideFromWord(build, *value) ? lowWordOf(build, value) : value, op);
}

Expr* asSubscript(const Builder& build, Expr* value) {
  if (value->type->isBool()) return build.cast(build.i32(), value);
  return isWidenedWord(build, *value) ? value->operands[0] : value;
}

}  // namespace cu2cl::reader
