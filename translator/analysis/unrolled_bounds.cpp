#include "analysis/unrolled_bounds.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::analysis {
namespace {

using namespace ir;

/// The variables whose values may come from one, wherever and whenever they are set.
class Dependents {
 public:
  Dependents(const std::vector<Function*>& functions, const Variable& source) : variables_({&source}) {
    for (std::size_t count = 0; std::exchange(count, variables_.size()) != variables_.size();) {
      for (const Function* function : functions) spreadIn(function->body);
    }
  }

  bool areIn(const Expr* value) const {
    return value != nullptr && anyExpr(*value, [&](const Expr& expr) { return variables_.contains(expr.variable); });
  }

 private:
  void spreadIn(const Block& body) {
    forEachStmt(body, [&](const Stmt& stmt) {
      if (stmt.is(Stmt::Kind::Declare) && areIn(stmt.value)) variables_.insert(stmt.variable);
    });
    forEachExpr(body, [&](const Expr* expr) {
      const Variable* target = isWrite(*expr) ? rootOf(*expr->operands.front()).variable : nullptr;
      if (target != nullptr && areIn(expr)) variables_.insert(target);
      if (!expr->is(Expr::Kind::Call) || expr->callee->isPrimitive()) return;
      for (const auto [argument, parameter] : llvm::zip(expr->operands, expr->callee->parameters)) {
        if (areIn(argument)) variables_.insert(parameter);
      }
    });
  }

  llvm::DenseSet<const Variable*> variables_;
};

}  // namespace

bool mayBoundUnrolledLoop(Function& kernel, const Variable& parameter) {
  const std::vector<Function*> functions = reachableFrom({&kernel});
  std::vector<const Expr*> conditions;
  for (const Function* function : functions) {
    forEachStmt(function->body, [&](const Stmt& stmt) {
      if (stmt.unroll == 0U) conditions.push_back(stmt.value);
    });
  }
  if (conditions.empty()) return false;
  const Dependents dependents(functions, parameter);
  return llvm::any_of(conditions, [&](const Expr* condition) { return dependents.areIn(condition); });
}

}  // namespace cu2cl::analysis
