#include "passes/threads/deferred_returns.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"

namespace cu2cl::passes {

using namespace ir;
using Kind = Stmt::Kind;

namespace {

bool isBarrier(const Expr& expr) { return expr.is(Expr::Kind::Call) && expr.callee->primitive == Primitive::Barrier; }

bool isSeenByOthers(const Expr& expr) {
  if (isWrite(expr)) return spaceOfPlace(*expr.operands[0]) != Space::Private;
  return expr.is(Expr::Kind::Call) && (isTrap(*expr.callee) || expr.callee->primitive == Primitive::Atomic);
}

bool holds(const Block& block, bool (*test)(const Expr&), const FunctionSet& callers) {
  bool found = false;
  forEachExpr(block, [&](const Expr* expr) { found |= test(*expr) || callers.contains(expr->callee); });
  return found;
}

bool mayReturn(Stmt* stmt) {
  bool found = false;
  forEachStmt({stmt}, [&](const Stmt& inner) { found |= inner.is(Kind::Return); });
  return found && !stmt->is(Kind::Return);
}

}  // namespace

DeferredReturns::DeferredReturns(Module& module, Function& kernel) : build_(module) {
  for (const Function* function : reachableFrom({&kernel})) {
    if (holds(function->body, isSeenByOthers, acting_)) acting_.insert(function);
    if (reachesBarrier(function->body)) withBarriers_.insert(function);
  }
}

bool DeferredReturns::acts(Stmt* stmt) const { return holds({stmt}, isSeenByOthers, acting_); }

bool DeferredReturns::reachesBarrier(const Block& block) const { return holds(block, isBarrier, withBarriers_); }

/// An earlier statement counts too, since the compiler may join its branches to the one that returns.
std::vector<Stmt*> DeferredReturns::earlyExitsIn(const Block& block, bool repeats) const {
  std::vector<Stmt*> exits;
  std::vector<Stmt*> awaitingBarrier;
  bool hasActed = false;
  for (Stmt* stmt : block) {
    if (reachesBarrier({stmt})) llvm::append_range(exits, std::exchange(awaitingBarrier, {}));
    const Expr* call = hoistedCall(*stmt);
    hasActed = (hasActed || acts(stmt)) && !(call != nullptr && isBarrier(*call));
    if (hasActed && mayReturn(stmt)) awaitingBarrier.push_back(stmt);
  }
  if (repeats && reachesBarrier(block)) llvm::append_range(exits, awaitingBarrier);
  return exits;
}

bool DeferredReturns::areNeededIn(const Function& function) const {
  if (!withBarriers_.contains(&function)) return false;
  bool found = !earlyExitsIn(function.body, false).empty();
  forEachStmt(function.body, [&](const Stmt& stmt) {
    found = found || !earlyExitsIn(stmt.body, stmt.isLoop()).empty() || !earlyExitsIn(stmt.otherwise, false).empty();
  });
  return found;
}

void DeferredReturns::addTo(Function& function) const { defer(function.body, false, function.result); }

void DeferredReturns::defer(Block& block, bool repeats, const Type* result) const {
  for (Stmt* stmt : block) {
    defer(stmt->body, stmt->isLoop(), result);
    defer(stmt->otherwise, false, result);
  }
  for (Stmt* exit : earlyExitsIn(block, repeats)) {
    Variable* ends = build_.variable("ends", build_.boolType());
    Variable* value = result->isVoid() ? nullptr : build_.variable("result", result);
    Label* meeting = build_.label("meeting");
    Block deferred = {exit};
    rewriteStmts(deferred, [&](Stmt& stmt, Block& out) {
      if (!stmt.is(Kind::Return)) return out.push_back(&stmt);
      if (value != nullptr) out.push_back(build_.store(build_.use(value), stmt.value));
      out.push_back(build_.store(build_.use(ends), build_.integer(build_.boolType(), 1)));
      out.push_back(build_.jump(meeting));
    });
    if (value != nullptr) deferred.insert(deferred.begin(), build_.declare(value));
    deferred.insert(deferred.begin(), build_.declare(ends, build_.integer(build_.boolType(), 0)));
    deferred.push_back(build_.mark(meeting));
    deferred.push_back(build_.evaluate(build_.callPrimitive("cu_converge", Primitive::Warp, build_.voidType(), {})));
    Stmt* leave = build_.stmt(Kind::Return, value != nullptr ? build_.use(value) : nullptr);
    deferred.push_back(build_.branch(build_.use(ends), {leave}));
    *llvm::find(block, exit) = build_.stmt(Kind::Scope, nullptr, std::move(deferred));
  }
}

}  // namespace cu2cl::passes
