#include <llvm/ADT/STLExtras.h>

#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

bool isHidden(const Expr& expr) { return expr.is(Kind::Cast) && expr.isImplicit; }

/// The type in which C computes with the expression as it is printed.
const Type* promotedType(const Builder& build, const Expr& expr) {
  if (isHidden(expr)) return promotedType(build, *expr.operands[0]);
  return expr.type->isArithmetic() && expr.type->size() < 4 ? build.i32() : expr.type;
}

/// C's usual arithmetic conversions, for promoted types.
const Type* commonType(const Type* a, const Type* b) {
  auto rank = [](const Type* type) { return std::tuple(type->isFloat(), type->bits, !type->isSigned); };
  return rank(a) < rank(b) ? b : a;
}

bool keepsValue(const Type& from, const Type& to) {
  return from.isBool() || (from.kind == to.kind && from.bits < to.bits && (to.isSigned || !from.isSigned));
}

/// A conversion that C++ made unasked may have lost its context, as in `(true ? i : 0.5) / 2`. It stays hidden only if
/// C makes it too where it now stands.
void showConversions(const Builder& build, Expr& expr) {
  for (const auto [position, operand] : llvm::enumerate(expr.operands)) {
    if (!isHidden(*operand) || !operand->type->isArithmetic()) continue;
    const bool isInfix = expr.is(Kind::Binary) || (expr.is(Kind::Assign) && expr.op != Op::None);
    const bool isTested = isLogical(expr.op) || expr.op == Op::Not || (expr.is(Kind::Select) && position == 0);
    const bool isAssigned = expr.is(Kind::Call) || expr.is(Kind::Aggregate) || (expr.is(Kind::Assign) && !isInfix);
    if (isTested || isAssigned) continue;

    const Type* own = promotedType(build, *operand);
    const Expr& other =
        *(operand != expr.operands.back() || position == 0 ? expr.operands.back() : expr.operands[position - 1]);
    if (expr.is(Kind::Unary) || (isShift(expr.op) && position == 0) || expr.op == Op::Comma) {
      operand->isImplicit = own == operand->type;
    } else if ((isInfix && !isShift(expr.op) && other.type->isArithmetic()) || expr.is(Kind::Select)) {
      operand->isImplicit = commonType(own, promotedType(build, other)) == operand->type;
    } else {
      operand->isImplicit = keepsValue(*operand->operands[0]->type, *operand->type);
    }
  }
}

bool isWord(const Type* type) { return type->isInt() && type->bits <= 32; }

/// `(uint)get_local_id(0)` and its kin, whose value the cast does not change.
void hideIndexCast(Expr& expr) {
  if (!expr.is(Kind::Cast) || !isWord(expr.type) || !expr.operands[0]->is(Kind::Call)) return;
  if (isIndex(*expr.operands[0]->callee)) expr.isImplicit = true;
}

/// Only the low 32 bits of the expression are used, and those are the same if it is computed in 64.
void onlyLowBitsUsed(Expr& expr) {
  if (!isWord(expr.type)) return;
  hideIndexCast(expr);
  const bool passesThrough = expr.is(Kind::Cast) ? expr.isImplicit : expr.is(Kind::Binary) && keepsLowBits(expr.op);
  if (!passesThrough) return;
  for (Expr* operand : expr.operands) onlyLowBitsUsed(*operand);
}

bool isNatural(const Expr& expr) {
  return expr.is(Kind::Cast) ? isNatural(*expr.operands[0]) : expr.is(Kind::Literal) && expr.integer >= 0;
}

/// Makes C give the argument exactly its type.
Expr* exact(const Builder& build, Expr* argument) {
  const Type* type = argument->type;
  if (argument->is(Kind::Cast) && argument->isImplicit && !type->isPointer()) {
    const Expr& operand = *argument->operands[0];
    argument->isImplicit = false;
    if (!operand.is(Kind::Literal) || !operand.text.empty() || !operand.type->isInt() || !isNatural(operand) ||
        type->size() < 4)
      return argument;
    return type->isFloat() ? build.real(type, static_cast<double>(operand.integer))
                           : build.integer(type, operand.integer);
  }
  const bool isPromoted =
      type->isInt() && type->bits < 32 && (argument->is(Kind::Literal) || argument->is(Kind::Select));
  return isPromoted ? build.cast(type, argument) : argument;
}

/// `(uint)(int)x` is `x`, if that is a `uint`.
void dropCastsThatCancel(Expr*& expr) {
  if (!expr->is(Kind::Cast) || !expr->type->isInt() || !expr->operands[0]->is(Kind::Cast)) return;
  const Expr& inner = *expr->operands[0];
  Expr* value = inner.operands[0];
  if (inner.type->isInt() && inner.type->bits >= expr->type->bits && value->type == expr->type &&
      value->is(Kind::Variable))
    expr = value;
}

void tidy(const Builder& build, Expr& expr) {
  showConversions(build, expr);
  if (expr.is(Kind::Call)) {
    for (Expr*& argument : expr.operands) {
      if (expr.callee->isPrimitive()) {
        argument = exact(build, argument);
      } else {
        onlyLowBitsUsed(*argument);
      }
    }
  } else if (expr.is(Kind::Assign) && isWord(expr.type) && (expr.op == Op::None || keepsLowBits(expr.op))) {
    onlyLowBitsUsed(*expr.operands[1]);
  } else if (expr.is(Kind::Cast) && !expr.isImplicit && isWord(expr.type)) {
    onlyLowBitsUsed(*expr.operands[0]);
  } else if (expr.is(Kind::Index)) {
    hideIndexCast(*expr.operands[1]);
  } else if (expr.is(Kind::Binary) && isComparison(expr.op) && isNatural(*expr.operands[1])) {
    hideIndexCast(*expr.operands[0]);
  }
}

}  // namespace

void tidyCasts(Module& module) {
  const Builder build(module);
  for (const Function* function : functionsOf(module)) {
    forEachExpr(function->body, dropCastsThatCancel);
    forEachExpr(function->body, [&](Expr* expr) { tidy(build, *expr); });
    forEachStmt(function->body, [&](Stmt& stmt) {
      if (stmt.value != nullptr && (stmt.is(Stmt::Kind::Declare) || stmt.is(Stmt::Kind::Return)))
        onlyLowBitsUsed(*stmt.value);
      for (Expr*& operand : stmt.operands) operand = exact(build, operand);
    });
  }
}

}  // namespace cu2cl::passes
