#include "analysis/spin_loops.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

#include "ir/queries.h"

namespace cu2cl::analysis {
namespace {

using namespace ir;
using ExprSet = llvm::DenseSet<const Expr*>;

bool isPublicPlace(const Expr& expr) { return isPlace(expr) && spaceOfPlace(expr) != Space::Private; }
bool isAtomic(const Expr& expr) { return expr.is(Expr::Kind::Call) && expr.callee->primitive == Primitive::Atomic; }

bool doesWork(const Expr& expr) {
  return calls(expr, Role::Clock) || (isWrite(expr) && isPublicPlace(*expr.operands[0]));
}

/// Visits what runs in each round.
void forEachExprInRound(Stmt& loop, ExprVisitor visit) {
  forEachRoot(loop, [&](Expr*& root) { forEachExpr(root, visit); });
  forEachExpr(loop.body, visit);
}

/// The compare-and-swaps in a loop that expect a copy of their last result.
void addRetries(Stmt& loop, ExprSet& retries) {
  llvm::DenseMap<const Variable*, llvm::SmallVector<const Expr*>> sources;
  std::vector<const Expr*> swaps;
  forEachExprInRound(loop, [&](const Expr* expr) {
    if (expr->is(Expr::Kind::Assign, Op::None)) sources[expr->operands[0]->variable].push_back(expr->operands[1]);
    if (calls(*expr, Role::CompareExchange)) swaps.push_back(expr);
  });
  forEachStmt(loop.body, [&](const Stmt& stmt) {
    if (stmt.is(Stmt::Kind::Declare) && stmt.value != nullptr) sources[stmt.variable].push_back(stmt.value);
  });
  for (const Expr* swap : swaps) {
    ExprSet seen;
    for (llvm::SmallVector<const Expr*> pending = {swap->operands[1]}; !pending.empty();) {
      const Expr& value = uncast(*pending.pop_back_val());
      if (!seen.insert(&value).second) continue;
      if (&value == swap) retries.insert(swap);
      if (value.is(Expr::Kind::Variable)) llvm::append_range(pending, sources.lookup(value.variable));
      const bool reinterprets = value.is(Expr::Kind::Call) && value.operands.size() == 1;
      if (reinterprets) pending.push_back(value.operands[0]);
    }
  }
}

/// The expressions of a function or a loop that may see what another thread has just done.
class Polls {
 public:
  Polls(const Function& function, const FunctionSet& polling) : polling_(polling) {
    forEachStmt(function.body, [&](Stmt& stmt) {
      if (stmt.isLoop()) addRetries(stmt, retries_);
    });
  }

  /// Looks at one expression of the code in question. All must be seen before the first question.
  void see(const Expr& expr) {
    pauses_ |= calls(expr, Role::Pause);
    atomics_ += isAtomic(expr) ? 1 : 0;
  }

  void restart() {
    pauses_ = false;
    atomics_ = 0;
  }

  int atomics() const { return atomics_; }

  bool contains(const Expr& expr) const {
    if (!expr.is(Expr::Kind::Call)) return isPublicPlace(expr) && (pauses_ || isVolatile(expr));
    if (!expr.callee->isPrimitive()) return polling_.contains(expr.callee);
    if (!isAtomic(expr)) return expr.callee->row->useOf(0) == format::Use::Poll;
    const Expr& operand = uncast(*expr.operands[1]);
    const bool isCounter = calls(expr, Role::Count) && operand.is(Expr::Kind::Literal) && !isZero(operand);
    return !retries_.contains(&expr) && !(isCounter && atomics_ == 1);
  }

 private:
  const FunctionSet& polling_;
  ExprSet retries_;
  bool pauses_ = false;
  int atomics_ = 0;
};

/// Follows the polls of a loop through its variables and branches, to the statements that leave it.
class Taint {
 public:
  Taint(Stmt& loop, const Polls& polls) : polls_(polls) {
    for (std::size_t known = SIZE_MAX; known != tainted_.size();) {
      known = tainted_.size();
      exitTests_.clear();
      followsTaintedJump_ = false;
      sweep(loop.body, false, true);
      forEachRoot(loop, [&](Expr* root) { spread(root, false); });
    }
    if (loop.value != nullptr) exitTests_.push_back(loop.value);
    reachesExit_ |= loop.value != nullptr && isTainted(*loop.value);
  }

  bool reachesExit() const { return reachesExit_; }
  /// The conditions under which the loop is left.
  llvm::ArrayRef<const Expr*> exitTests() const { return exitTests_; }

 private:
  bool isTainted(const Expr& expr) const {
    return anyExpr(expr, [&](const Expr& part) { return polls_.contains(part) || tainted_.contains(part.variable); });
  }

  /// A place behind a pointer goes by the pointer's name.
  void taint(const Expr& place) {
    const Expr& root = rootOf(uncast(place));
    if (root.is(Expr::Kind::Variable)) tainted_.insert(root.variable);
    if (!root.operands.empty()) taint(*root.operands[0]);
  }

  void spread(Expr* root, bool isControlled) {
    if (!isControlled && !isTainted(*root)) return;
    forEachExpr(root, [&](const Expr* expr) {
      if (isWrite(*expr) && (isControlled || !expr->is(Expr::Kind::Unary))) taint(*expr->operands[0]);
      if (!expr->is(Expr::Kind::Call) || isAtomic(*expr)) return;
      for (const Expr* argument : expr->operands) {
        if (argument->type->isPointer() && !argument->type->toConst) taint(*argument);
      }
    });
  }

  void sweep(const Block& block, bool isControlled, bool breakLeaves) {
    for (Stmt* stmt : block) {
      isControlled |= followsTaintedJump_;
      sweep(stmt->setup, isControlled, false);
      const bool differs = isControlled || (stmt->value != nullptr && isTainted(*stmt->value));
      forEachRoot(*stmt, [&](Expr* root) { spread(root, stmt->isLoop() ? differs : isControlled); });
      if (stmt->is(Stmt::Kind::Declare) && differs) tainted_.insert(stmt->variable);
      noteJump(*stmt, isControlled, breakLeaves);

      const bool takesBreak = stmt->isLoop() || stmt->is(Stmt::Kind::Switch);
      tests_.push_back(stmt->value);
      for (const Block* arm : {&stmt->body, &stmt->otherwise}) sweep(*arm, differs, breakLeaves && !takesBreak);
      tests_.pop_back();
    }
  }

  void noteJump(const Stmt& stmt, bool isControlled, bool breakLeaves) {
    const bool leaves =
        stmt.is(Stmt::Kind::Return) || stmt.is(Stmt::Kind::Goto) || (stmt.is(Stmt::Kind::Break) && breakLeaves);
    const bool jumps = leaves || stmt.is(Stmt::Kind::Break) || stmt.is(Stmt::Kind::Continue);
    followsTaintedJump_ |= jumps && isControlled;
    reachesExit_ |= leaves && isControlled;
    if (leaves) llvm::copy_if(tests_, std::back_inserter(exitTests_), [](const Expr* test) { return test != nullptr; });
  }

  const Polls& polls_;
  llvm::DenseSet<const Variable*> tainted_;
  std::vector<const Expr*> tests_;
  std::vector<const Expr*> exitTests_;
  bool followsTaintedJump_ = false;
  bool reachesExit_ = false;
};

/// Whether the loop steps a variable that decides when it ends or what it polls.
bool advances(Stmt& loop, const Polls& polls, llvm::ArrayRef<const Expr*> exitTests) {
  std::vector<const Expr*> deciding = exitTests;
  llvm::DenseSet<const Variable*> stepped;
  forEachExprInRound(loop, [&](const Expr* expr) {
    if (polls.contains(*expr)) deciding.push_back(expr);
    if (!isWrite(*expr)) return;
    const Variable* variable = rootOf(*expr->operands[0]).variable;
    if (variable != nullptr && (expr->op != Op::None || usesVariable(*expr->operands[1], variable)))
      stepped.insert(variable);
  });
  const auto isStepped = [&](const Expr& part) { return stepped.contains(part.variable); };
  return llvm::any_of(deciding, [&](const Expr* expr) { return anyExpr(*expr, isStepped); });
}

bool polls(const Function& function, const FunctionSet& polling) {
  Polls polls(function, polling);
  forEachExpr(function.body, [&](const Expr* expr) { polls.see(*expr); });
  bool found = false;
  forEachExpr(function.body, [&](const Expr* expr) { found = found || polls.contains(*expr); });
  return found;
}

}  // namespace

SpinLoops::SpinLoops(const Module& module) : working_(functionsReaching(module, doesWork)) {
  for (const Function* function : functionsOf(module)) {
    if (polls(*function, polling_)) polling_.insert(function);
  }
}

std::vector<Spin> SpinLoops::in(const Function& function) const {
  std::vector<Spin> spins;
  if (!polls(function, polling_)) return spins;
  for (Stmt* jump : backwardJumps(function.body)) spins.push_back({jump});

  Polls polls(function, polling_);
  forEachStmt(function.body, [&](Stmt& loop) {
    if (!loop.isLoop() || (loop.value != nullptr && isZero(uncast(*loop.value)))) return;
    polls.restart();
    bool works = false;
    forEachExprInRound(loop, [&](const Expr* expr) {
      polls.see(*expr);
      works = works || doesWork(*expr) || working_.contains(expr->callee);
    });
    const Taint taint(loop, polls);
    if (!taint.reachesExit()) return;
    spins.push_back({&loop, !works && polls.atomics() <= 1 && !advances(loop, polls, taint.exitTests())});
  });
  return spins;
}

}  // namespace cu2cl::analysis
