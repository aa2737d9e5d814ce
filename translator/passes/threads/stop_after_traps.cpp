#include <llvm/ADT/STLExtras.h>

#include "analysis/spin_loops.h"
#include "analysis/uniformity.h"
#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/thread_state.h"
#include "ir/walk.h"
#include "passes/common/call_hoisting.h"
#include "passes/passes.h"

namespace cu2cl::passes {

using namespace analysis;
using namespace ir;
using Kind = Stmt::Kind;

namespace {

/// Sees the traps of the threads that a barrier has joined.
constexpr const char* kBlockHasTrapped = "cu_block_has_trapped";
/// Sees every trap in the end.
constexpr const char* kGridHasTrapped = "cu_grid_has_trapped";

bool callsTrap(const Expr& expr) { return expr.is(Expr::Kind::Call) && isTrap(*expr.callee); }

bool endsThread(const Function& callee) { return isTrap(callee) || callee.role() == Role::Exit; }

/// Shuffles and votes only move values, and a test after each would double their cost.
bool isRendezvous(const Function& callee) {
  if (endsThread(callee)) return false;
  return callee.primitive == Primitive::Barrier || (callee.primitive == Primitive::Warp && callee.result->isVoid());
}

/// Makes `T value; value = f();` one statement again.
void rejoinDeclaration(Stmt& stmt, Block& out) {
  const Expr* result = hoistedCall(stmt) ? hoistedResult(stmt) : nullptr;
  Stmt* previous = out.empty() ? nullptr : out.back();
  const bool isBare = previous && previous->is(Kind::Declare) && !previous->value;
  if (result && isBare && previous->variable == result->variable && result->variable->storage == Storage::Private) {
    previous->value = stmt.value->operands[1];
  } else {
    out.push_back(&stmt);
  }
}

class Stopper {
 public:
  explicit Stopper(Module& module) : module_(module), build_(module), spins_(module) {}

  void run() {
    watchKernels();
    const FunctionSet stopping = functionsReaching(module_, [](const Expr& expr) {
      return callsTrap(expr) || calls(expr, Role::Exit) || calls(expr, Role::TrapQuery);
    });
    for (Function* function : functionsOf(module_)) {
      if (stopping.contains(function)) returnAfterTraps(*function, stopping);
    }
  }

 private:
  void watchKernels() {
    const FunctionSet trapping = functionsReaching(module_, callsTrap);
    if (trapping.empty()) return;
    findWaitingFunctions();
    const FunctionSet threadDependent = threadDependentFunctions(module_);
    for (Function* kernel : module_.kernels) {
      if (!trapping.contains(kernel) || !waiting_.contains(kernel)) continue;
      const bool trapsInHelper =
          llvm::any_of(calleesOf(*kernel), [&](auto* callee) { return trapping.contains(callee); });
      if (trapsInHelper || !analyzeUniformity(*kernel, threadDependent).trapsAreUniform) watchForTraps(*kernel);
    }
  }

  void findWaitingFunctions() {
    for (const Function* function : functionsOf(module_)) {
      const auto waits = [&](const Function* callee) { return isRendezvous(*callee) || waiting_.contains(callee); };
      if (!spins_.in(*function).empty() || llvm::any_of(calleesOf(*function), waits)) waiting_.insert(function);
    }
  }

  /// A thread that waits for a trapped one must stop too.
  void watchForTraps(Function& function) {
    const std::vector<Spin> spins = spins_.in(function);
    hoistCalls(build_, function.body, isRendezvous);
    rewriteStmts(function.body, [&](Stmt& stmt, Block& out) {
      if (std::ranges::count(spins, &stmt, &Spin::stmt) != 0) {
        Block& block = stmt.isLoop() ? stmt.body : out;
        block.insert(stmt.isLoop() ? block.begin() : block.end(), stopIf(kGridHasTrapped, function));
      }
      rejoinDeclaration(stmt, out);
      const Expr* call = hoistedCall(stmt);
      if (call != nullptr && isRendezvous(*call->callee)) out.push_back(stopIf(kBlockHasTrapped, function));
    });
    forEachExpr(function.body, [&](Expr* expr) {
      if (waiting_.contains(expr->callee)) expr->callee = watchingCopyOf(*expr->callee);
    });
  }

  /// Kernels that cannot trap keep the original.
  Function* watchingCopyOf(const Function& function) {
    if (Function* known = copies_.lookup(&function)) return known;
    Function* copy = copies_[&function] = Cloner(module_).clone(function);
    watchForTraps(*copy);
    return copy;
  }

  void returnAfterTraps(Function& function, const FunctionSet& stopping) const {
    const auto mayStop = [&](const Function& callee) { return endsThread(callee) || stopping.contains(&callee); };
    hoistCalls(build_, function.body, mayStop);
    rewriteStmts(function.body, [&](Stmt& stmt, Block& out) {
      if (stmt.is(Kind::Return) && !out.empty() && out.back()->is(Kind::Return)) return;
      const Expr* call = hoistedCall(stmt);
      if (call == nullptr || !calls(*call, Role::Exit)) rejoinDeclaration(stmt, out);
      if (call == nullptr || !mayStop(*call->callee)) return;
      if (endsThread(*call->callee)) return llvm::append_range(out, stop(function));
      out.push_back(build_.branch(hasTrapped(), leave(function)));
    });
  }

  Expr* hasTrapped() const {
    const Type* pointer = build_.pointerTo(build_.boolType());
    return build_.deref(build_.callPrimitive(kTrapFlag, Primitive::ThreadIndex, pointer, {}));
  }

  Stmt* stopIf(const char* question, const Function& function) const {
    Expr* output = build_.addressOf(build_.use(module_.service(Storage::Output)));
    return build_.branch(build_.callPrimitive(question, Primitive::Effect, build_.boolType(), {output}),
                         stop(function));
  }

  Block stop(const Function& function) const {
    Block block = leave(function);
    if (!function.isKernel)
      block.insert(block.begin(), build_.store(hasTrapped(), build_.integer(build_.boolType(), 1)));
    return block;
  }

  /// No caller looks at the result.
  Block leave(const Function& function) const {
    if (function.result->isVoid()) return {build_.stmt(Kind::Return)};
    if (!function.result->holdsPointers()) return {build_.stmt(Kind::Return, build_.zero(function.result))};
    // Null would be one more space that the result may lie in.
    Variable* unused = build_.variable("unused", function.result);
    return {build_.declare(unused), build_.stmt(Kind::Return, build_.use(unused))};
  }

  Module& module_;
  Builder build_;
  SpinLoops spins_;
  FunctionSet waiting_;
  llvm::DenseMap<const Function*, Function*> copies_;
};

}  // namespace

void stopAfterTraps(Module& module) { Stopper(module).run(); }

}  // namespace cu2cl::passes
