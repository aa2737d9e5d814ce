#include <llvm/ADT/STLExtras.h>

#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;

bool callsWarpOperation(const Expr& expr) {
  return expr.is(Expr::Kind::Call) && expr.callee->primitive == Primitive::Warp;
}

void initializeIn(Function& function, const FunctionSet& exchanging, const Builder& build) {
  llvm::DenseSet<const Variable*> exchanged;
  llvm::DenseMap<const Variable*, const Expr*> firstValues;
  forEachExpr(function.body, [&](Expr* expr) {
    if (expr->is(Expr::Kind::Assign, Op::None)) firstValues.try_emplace(expr->operands[0]->variable, expr->operands[1]);
    if (callsWarpOperation(*expr) || exchanging.contains(expr->callee))
      forEachExpr(expr, [&](const Expr* part) { exchanged.insert(part->variable); });
  });
  forEachStmt(function.body, [&](Stmt& stmt) {
    const Variable* variable = stmt.variable;
    if (!stmt.is(Stmt::Kind::Declare) || stmt.value != nullptr || !exchanged.contains(variable)) return;
    const Expr* first = firstValues.lookup(variable);
    if (first == nullptr || variable->storage != Storage::Private || !variable->type->isArithmetic()) return;
    // nvcc gives the other lanes a value that costs nothing, and programs come to depend on it.
    const bool isAtHand = llvm::is_contained(function.parameters, uncast(*first).variable);
    stmt.value = isAtHand ? build.clone(first) : build.zero(variable->type);
  });
}

}  // namespace

void initializeShuffledVariables(Module& module) {
  const FunctionSet exchanging = functionsReaching(module, callsWarpOperation);
  for (Function* function : functionsOf(module)) {
    if (exchanging.contains(function)) initializeIn(*function, exchanging, Builder(module));
  }
}

}  // namespace cu2cl::passes
