#include "passes/lanes/plan.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"

namespace cu2cl::passes {

using namespace analysis;
using namespace ir;
using Kind = Stmt::Kind;

namespace {

/// Up to this cost, it is quicker for all lanes to run a branch than to find out which should.
constexpr double kMostCostOfBranch = 10;
constexpr double kMostUnrolledCost = 150;
/// For each thread and round of a loop that runs for the block: its variables go through memory.
constexpr double kRoundCost = 0.4;

std::vector<const Stmt*> jumpsOutOf(Stmt& stmt) {
  std::vector<const Stmt*> jumps;
  forEachStmt({&stmt}, [&](const Stmt& inner) {
    if (inner.is(Kind::Goto)) jumps.push_back(&inner);
    if (inner.is(Kind::Label)) llvm::erase_if(jumps, [&](const Stmt* jump) { return jump->label == inner.label; });
  });
  return jumps;
}

/// The loop of a scope that `reduceToForwardJumps` made for one, or null.
Stmt* loopIn(const Stmt& scope) {
  const bool isLoop = scope.is(Kind::Scope) && scope.body.size() >= 2 && scope.body.end()[-2]->isLoop();
  return isLoop ? scope.body.end()[-2] : nullptr;
}

void addPartlyIndexed(const Expr& expr, bool isIndexed, VariableSet& found) {
  if (expr.is(Expr::Kind::Variable) && !expr.type->isScalar() && !isIndexed) found.insert(expr.variable);
  const bool indexesFirst = isPart(expr) && expr.is(Expr::Kind::Index) && (isIndexed || expr.type->isScalar());
  for (const Expr* operand : expr.operands) addPartlyIndexed(*operand, indexesFirst, found);
}

/// Those that cannot be laid out with the lanes of each element together.
VariableSet usedAsWhole(const Block& body) {
  VariableSet found = addressedVariables(body);
  forEachStmt(body, [&](Stmt& stmt) {
    if (stmt.is(Kind::Declare) && stmt.value != nullptr) found.insert(stmt.variable);
    forEachRoot(stmt, [&](const Expr* root) { addPartlyIndexed(*root, false, found); });
  });
  VariableSet composite;
  for (const Variable* variable : found) {
    if (!variable->type->isScalar()) composite.insert(variable);
  }
  return composite;
}

class Planner {
 public:
  Planner(const Block& body, bool wantsVectors)
      : wantsVectors_(wantsVectors),
        plan_{.keptByThread = usedAsWhole(body)},
        divergence_(body, plan_.whole),
        traits_(body, divergence_, plan_.keptByThread) {
    decide(body);
  }

  LanePlan result() {
    // Reading one from the kernel's arguments, or from a single copy, is no access of a thread's own.
    for (const Variable* variable : VariableSet(plan_.keptByThread)) {
      if (!divergence_.varies(variable)) plan_.keptByThread.erase(variable);
    }
    return std::move(plan_);
  }

 private:
  void decide(const Block& block) {
    for (Stmt* stmt : block) {
      if (stmt->body.empty() && stmt->otherwise.empty()) continue;
      if (!stmt->isLoop() && runsWhole(*stmt)) {
        plan_.whole.insert(stmt);
        continue;
      }
      if (stmt->isLoop()) stmt->unroll = 1;
      decide(stmt->body);
      decide(stmt->otherwise);
    }
  }

  bool runsWhole(Stmt& stmt) {
    const Traits traits = traits_.of(stmt);
    if (traits.waits || (!traits.varies && !stmt.is(Kind::Switch))) return false;
    const auto isTogether = [&](const Stmt* jump) { return !divergence_.partsThreads(*jump); };
    const bool decidesForAll = llvm::any_of(jumpsOutOf(stmt), isTogether) || writesCommonVariable(stmt);
    const bool isForced = stmt.is(Kind::Switch) || (!wantsVectors_ && !decidesForAll);
    const Stmt* loop = loopIn(stmt);
    if (isForced || (loop != nullptr && !decidesForAll && isQuickerByThread(*loop))) {
      runByThread(stmt);
      return true;
    }
    if (decidesForAll || traits.resistsVectors) return false;
    if (loop != nullptr) return traits.scalarCost <= kMostUnrolledCost && !hasCostlyBranch(loop->body);
    return !traits.accessesMemory() && !traits.loops && traits.scalarCost <= kMostCostOfBranch;
  }

  bool isQuickerByThread(const Stmt& loop) const {
    const Traits traits = traits_.of(loop);
    return traits.scalarCost < traits.vectorCost + (loop.unroll ? 0 : kRoundCost);
  }

  bool hasCostlyBranch(const Block& block) const {
    bool found = false;
    forEachStmt(block, [&](const Stmt& stmt) { found |= stmt.is(Kind::If) && traits_.of(stmt).accessesMemory(); });
    return found;
  }

  /// Whether it changes a variable from outside that is the same in all threads.
  bool writesCommonVariable(Stmt& stmt) const {
    VariableSet written = changeableVariables({&stmt});
    forEachStmt({&stmt}, [&](const Stmt& inner) { written.erase(inner.variable); });
    return llvm::any_of(written, [&](const Variable* variable) {
      return variable != nullptr && variable->storage == Storage::Private && !divergence_.varies(variable);
    });
  }

  void runByThread(Stmt& stmt) {
    bool loops = false;
    forEachStmt({&stmt}, [&](Stmt& inner) {
      loops |= inner.isLoop();
      inner.unroll.reset();
    });
    forEachExpr(loops ? Block{&stmt} : Block(), [&](const Expr* expr) {
      if (expr->is(Expr::Kind::Variable) && expr->type->isArray()) plan_.keptByThread.insert(expr->variable);
    });
  }

  bool wantsVectors_;
  LanePlan plan_;
  Divergence divergence_;
  TraitFinder traits_;
};

}  // namespace

bool jumpsOut(Stmt& stmt) { return !jumpsOutOf(stmt).empty(); }

LanePlan planLanes(const Block& body, bool wantsVectors) { return Planner(body, wantsVectors).result(); }

}  // namespace cu2cl::passes
