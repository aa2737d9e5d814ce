#include <llvm/ADT/STLExtras.h>

#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

/// The expression that is all that the function does, if no effect in it comes before it has read its parameters.
Expr* wrappedBy(const Function& function) {
  if (!function.isLibrary || function.body.size() != 1 || !addressedVariables(function.body).empty()) return nullptr;
  const Stmt& only = *function.body[0];
  if (only.value == nullptr || !only.is(function.result->isVoid() ? Stmt::Kind::Evaluate : Stmt::Kind::Return))
    return nullptr;
  const Expr* core = only.value;
  while (core->is(Kind::Cast)) core = core->operands[0];
  const bool callsItself = core->is(Kind::Call) && core->callee == &function;
  const bool writesParameter = isWrite(*core) && rootOf(*core->operands[0]).is(Kind::Variable);
  const bool hasInnerEffects = llvm::any_of(core->operands, [](const Expr* operand) { return hasEffects(*operand); });
  return callsItself || writesParameter || hasInnerEffects ? nullptr : only.value;
}

bool isTrivial(const Expr& expr) {
  if (isVolatile(expr)) return false;
  return expr.is(Kind::Variable) || expr.is(Kind::Literal) ||
         ((expr.is(Kind::Cast) || expr.is(Kind::AddressOf) || expr.is(Kind::Member)) && isTrivial(*expr.operands[0]));
}

/// Substitution must not repeat work, nor move, repeat or drop an effect.
bool canSubstitute(Expr* body, const Expr& call) {
  const auto& parameters = call.callee->parameters;
  std::vector<const Variable*> uses;
  bool isStraight = true;
  forEachExpr(body, [&](Expr* expr) {
    if (expr->is(Kind::Variable)) uses.push_back(expr->variable);
    isStraight &= !expr->is(Kind::Select) && !isLogical(expr->op) && !isIndirect(*expr) && !isWrite(*expr);
  });
  if (llvm::any_of(call.operands, [](const Expr* argument) { return hasEffects(*argument); })) {
    return isStraight && llvm::equal(uses, parameters);
  }
  return llvm::all_of(llvm::zip(parameters, call.operands), [&](auto pair) {
    return llvm::count(uses, std::get<0>(pair)) <= 1 || isTrivial(*std::get<1>(pair));
  });
}

/// The conversions that a call and a return made unasked must now be written.
Expr* madeExplicit(const Builder& build, Expr* expr) {
  if (expr->is(Kind::Cast)) expr->isImplicit = false;
  const bool isPromoted = expr->type->isInt() && expr->type->bits < 32 && expr->is(Kind::Select);
  return isPromoted ? build.cast(expr->type, expr) : expr;
}

Expr* substitute(const Builder& build, const Expr* body, const Expr& call) {
  const auto& parameters = call.callee->parameters;
  Expr* result = build.clone(body);
  forEachExpr(result, [&](Expr*& expr) {
    const auto parameter = llvm::find(parameters, expr->variable);
    if (parameter != parameters.end()) {
      expr = madeExplicit(build, build.clone(call.operands[parameter - parameters.begin()]));
    } else if (expr->is(Kind::Deref)) {
      expr = build.deref(expr->operands[0]);
    }
  });
  return madeExplicit(build, result);
}

}  // namespace

void inlineWrappers(Module& module) {
  const Builder build(module);
  for (const Function* function : functionsOf(module)) {
    forEachExpr(function->body, [&](Expr*& expr) {
      Expr* body = expr->is(Kind::Call) ? wrappedBy(*expr->callee) : nullptr;
      if (body != nullptr && canSubstitute(body, *expr)) expr = substitute(build, body, *expr);
    });
  }
}

}  // namespace cu2cl::passes
