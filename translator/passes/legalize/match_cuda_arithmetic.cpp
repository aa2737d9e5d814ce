#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/common/saturation.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

bool staysBelow(const Expr& count, std::uint64_t width) {
  if (count.is(Kind::Literal)) return static_cast<std::uint64_t>(count.integer) < width;
  if (count.is(Kind::Binary, Op::Remainder)) return staysBelow(uncast(*count.operands[1]), width + 1);
  return count.is(Kind::Binary, Op::And) &&
         (staysBelow(uncast(*count.operands[0]), width) || staysBelow(uncast(*count.operands[1]), width));
}

/// C shifts a narrow integer as an `int`.
const Type* promoted(const Builder& build, const Type* type) { return type->bits < 32 ? build.i32() : type; }

Expr* clamped(const Builder& build, Op op, Expr* value, Expr* count) {
  const Type* type = promoted(build, value->type);
  const char* name = op == Op::ShiftLeft ? "cu_shift_left" : "cu_shift_right";
  return build.convert(value->type,
                       build.callPrimitive(name, Primitive::Pure, type, {build.convert(type, value), count}));
}

/// `place <<= count` names its place twice, so one with effects goes through a pointer.
Expr* clampedInPlace(const Builder& build, const Expr& shift, Block& declarations) {
  Expr* place = shift.operands[0];
  auto assignTo = [&](Expr* target) {
    return build.assign(target, clamped(build, shift.op, build.clone(target), shift.operands[1]));
  };
  if (!hasEffects(*place)) return assignTo(place);
  Expr* address = build.addressOf(place);
  Variable* pointer = declarations.emplace_back(build.declare(build.variable("shifted", address->type)))->variable;
  return build.binary(Op::Comma, build.assign(build.use(pointer), address), assignTo(build.deref(build.use(pointer))));
}

}  // namespace

void matchCudaArithmetic(Module& module) {
  const Builder build(module);
  for (Function* function : functionsOf(module)) {
    Block declarations;
    forEachExpr(function->body, [&](Expr*& expr) {
      if (expr->is(Kind::Cast) && expr->type->isInt() && expr->operands[0]->type->isFloat()) {
        expr = saturated(build, expr);
      } else if (isShift(expr->op) && !staysBelow(uncast(*expr->operands[1]), promoted(build, expr->type)->bits)) {
        expr = expr->is(Kind::Assign) ? clampedInPlace(build, *expr, declarations)
                                      : clamped(build, expr->op, expr->operands[0], expr->operands[1]);
      }
    });
    function->body.insert(function->body.begin(), declarations.begin(), declarations.end());
  }
}

}  // namespace cu2cl::passes
