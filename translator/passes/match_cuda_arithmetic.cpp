#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

/// As on NVIDIA's hardware, a narrow integer is cut from a saturated 32-bit one.
Expr* saturated(const Builder& build, Expr* cast) {
  const Type* wide = build.intType(std::max(cast->type->bits, 32U), cast->type->isSigned);
  const std::string name = std::string("cu_to_") + (wide->isSigned ? "" : "u") + (wide->bits == 64 ? "long" : "int");
  Expr* call = build.callPrimitive(name, Primitive::Pure, wide, {cast->operands[0]});
  return wide == cast->type ? call : build.cast(cast->type, call, cast->isImplicit);
}

bool staysBelow(const Expr& count, std::uint64_t width) {
  if (count.is(Kind::Literal)) return static_cast<std::uint64_t>(count.integer) < width;
  if (count.is(Kind::Binary, Op::Remainder)) return staysBelow(uncast(*count.operands[1]), width + 1);
  return count.is(Kind::Binary, Op::And) &&
         (staysBelow(uncast(*count.operands[0]), width) || staysBelow(uncast(*count.operands[1]), width));
}

/// `(1 << n) - 1` and `~0u >> n` are the shifts that programs let reach the whole width.
bool makesMask(const Expr& shift) {
  const Expr& shifted = uncast(*shift.operands[0]);
  const bool isConstant =
      shifted.is(Kind::Literal) || (shifted.is(Kind::Unary) && shifted.operands[0]->is(Kind::Literal));
  return isConstant && !staysBelow(uncast(*shift.operands[1]), shift.type->bits) &&
         (shift.op == Op::ShiftLeft || !shift.type->isSigned);
}

}  // namespace

void matchCudaArithmetic(Module& module) {
  const Builder build(module);
  for (const Function* function : functionsOf(module)) {
    forEachExpr(function->body, [&](Expr*& expr) {
      if (expr->is(Kind::Cast) && expr->type->isInt() && expr->operands[0]->type->isFloat()) {
        expr = saturated(build, expr);
      } else if (expr->is(Kind::Binary) && isShift(expr->op) && makesMask(*expr)) {
        expr = build.callPrimitive(expr->op == Op::ShiftLeft ? "cu_shift_left" : "cu_shift_right", Primitive::Pure,
                                   expr->type, expr->operands);
      }
    });
  }
}

}  // namespace cu2cl::passes
