#include <llvm/ADT/STLExtras.h>

#include "analysis/fragments.h"
#include "analysis/unset_variables.h"
#include "ir/builder.h"
#include "ir/queries.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Variables = llvm::DenseSet<const Variable*>;

/// No GPU has more for one thread.
constexpr std::uint64_t kMostBytesInRegisters = 1024;

/// Those with a subscript that unrolling cannot make a constant, such as a stack's.
Variables arraysInMemory(const Block& body) {
  Variables changing = changeableVariables(body);
  forEachStmt(body, [&](Stmt& loop) {
    if (loop.step != nullptr) forEachExpr(loop.step, [&](const Expr* counter) { changing.erase(counter->variable); });
  });
  const auto varies = [&](const Expr& expr) {
    return isIndirect(expr) || (expr.is(Expr::Kind::Variable) && changing.contains(expr.variable));
  };
  Variables arrays;
  forEachExpr(body, [&](const Expr* expr) {
    const bool isElement = expr->is(Expr::Kind::Index) && expr->operands[0]->is(Expr::Kind::Variable) && isPart(*expr);
    if (isElement && anyExpr(*expr->operands[1], varies)) arrays.insert(expr->operands[0]->variable);
  });
  return arrays;
}

bool mayBeInRegisters(const Variable& variable) {
  const auto isChosenByRuntime = [](const Expr* extent) {
    return anyExpr(*extent, [](const Expr& expr) { return expr.is(Expr::Kind::Call); });
  };
  const Type& element = *variable.type->innermost();
  const bool isEmpty = variable.type->size() == 0 || (element.isRecord() && storedFields(*element.record).empty());
  return variable.storage == Storage::Private && !variable.isVolatile && !isEmpty &&
         variable.type->size() <= kMostBytesInRegisters && llvm::none_of(variable.extents, isChosenByRuntime);
}

}  // namespace

void zeroUnsetVariables(Module& module) {
  const Builder build(module);
  // Only whole warps set these, by calls that no compiler moves.
  llvm::DenseSet<const Type*> fragments;
  for (const Function* function : functionsOf(module)) analysis::addFragmentTypes(*function, fragments);
  for (const Function* function : functionsOf(module)) {
    const Variables usedUnset = analysis::variablesUsedUnset(function->body);
    if (usedUnset.empty()) continue;
    const Variables inMemory = arraysInMemory(function->body);
    forEachStmt(function->body, [&](Stmt& stmt) {
      const Variable* variable = stmt.variable;
      if (!usedUnset.contains(variable) || inMemory.contains(variable)) return;
      if (mayBeInRegisters(*variable) && !fragments.contains(variable->type->innermost()))
        stmt.value = build.zero(variable->type);
    });
  }
}

}  // namespace cu2cl::passes
