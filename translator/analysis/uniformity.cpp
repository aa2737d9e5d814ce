#include "analysis/uniformity.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"

namespace cu2cl::analysis {
namespace {

using namespace ir;
using Kind = Expr::Kind;

bool isThreadDependent(const Expr& expr) {
  if (expr.is(Kind::Call)) return expr.callee->isPrimitive() && expr.callee->primitive != Primitive::Pure;
  return isVolatile(expr);
}

/// A read of shared or global memory at one address gives all threads one value, unless the program has a race.
bool mayReadOwnMemory(const Type* type) {
  return type->isPointer() ? type->space != Space::Global && type->space != Space::Shared : type->holdsPointers();
}

/// Grows the sets of what may differ between threads until a sweep over the kernel adds nothing.
class Analysis {
 public:
  Analysis(const Function& kernel, const FunctionSet& threadDependent)
      : kernel_(kernel), threadDependent_(threadDependent) {
    for (const Variable* variable : addressedVariables(kernel.body)) {
      if (variable->storage == Storage::Private) varying_.insert(variable);
    }
  }

  Uniformity run() {
    for (std::size_t known = SIZE_MAX; known != varying_.size();) {
      known = varying_.size();
      deepestPaths_.clear();
      awaited_.clear();
      passed_.clear();
      sweep(kernel_.body, false);
    }
    return result_;
  }

 private:
  /// The arms that lead to a statement, of the branches and loops at which threads part.
  using Path = std::vector<const Block*>;

  bool varies(const Expr* expr) const {
    return expr != nullptr && anyExpr(*expr, [&](const Expr& part) {
             if (isThreadDependent(part) || varying_.contains(part.variable)) return true;
             if (!part.is(Kind::Call) || part.callee->isPrimitive())
               return isIndirect(part) && mayReadOwnMemory(part.operands[0]->type);
             return threadDependent_.contains(part.callee) ||
                    llvm::any_of(part.operands, [](const Expr* argument) { return mayReadOwnMemory(argument->type); });
           });
  }

  void markWritten(const Expr& place) {
    const Expr& root = rootOf(place);
    if (root.is(Kind::Variable) && root.variable->storage == Storage::Private) varying_.insert(root.variable);
  }

  void sweep(const Block& block, bool isDivergent) {
    for (Stmt* stmt : block) sweep(*stmt, isDivergent);
  }

  void sweep(Stmt& stmt, bool isDivergent) {
    if (stmt.is(Stmt::Kind::Label)) {
      awaited_.erase(stmt.label);
      passed_.insert(stmt.label);
    }
    isDivergent |= !awaited_.empty();
    sweep(stmt.setup, isDivergent);
    const bool partsThreads = varies(stmt.value) || varying_.contains(&stmt);
    const bool differs = isDivergent || partsThreads;
    forEachRoot(stmt, [&](Expr*& root) {
      if (!differs && !varies(root)) return;
      forEachExpr(root, [&](Expr* expr) {
        if (isWrite(*expr)) markWritten(*expr->operands[0]);
      });
    });
    if (stmt.is(Stmt::Kind::Declare) && differs && stmt.variable->storage == Storage::Private)
      varying_.insert(stmt.variable);
    if (stmt.is(Stmt::Kind::Asm)) {
      for (const Expr* output : llvm::ArrayRef(stmt.operands).take_front(stmt.assembly->outputs)) markWritten(*output);
    }
    if (isDivergent) noteDivergent(stmt);

    const bool isTarget = stmt.isLoop() || stmt.is(Stmt::Kind::Switch);
    if (isTarget) enclosing_.push_back(&stmt);
    for (const Block* arm : {&stmt.body, &stmt.otherwise}) {
      if (partsThreads) path_.push_back(arm);
      sweep(*arm, differs);
      if (partsThreads) path_.pop_back();
    }
    if (isTarget) enclosing_.pop_back();
  }

  /// Some threads run the statement, and others do not.
  void noteDivergent(const Stmt& stmt) {
    const Expr* call = hoistedCall(stmt);
    if (call != nullptr && call->callee->isWait()) noteDivergentWait(*call->callee);
    if (call != nullptr && isTrap(*call->callee)) result_.trapsAreUniform = false;
    if (stmt.is(Stmt::Kind::Return) || stmt.is(Stmt::Kind::Goto)) {
      // A return awaits the null label, which never comes.
      if (passed_.contains(stmt.label)) result_ = {false, false, false};
      awaited_.insert(stmt.label);
      varying_.insert(enclosing_.begin(), enclosing_.end());
    } else if (stmt.is(Stmt::Kind::Break) || stmt.is(Stmt::Kind::Continue)) {
      for (const Stmt* target : llvm::reverse(enclosing_)) {
        varying_.insert(target);
        if (target->isLoop() || stmt.is(Stmt::Kind::Break)) break;
      }
    }
  }

  void noteDivergentWait(const Function& wait) {
    if (wait.primitive == Primitive::Barrier) result_.barriersAreUniform = false;
    if (wait.role() == Role::Converge) return;
    Path path = path_;
    // What follows a jump that only some threads took is an arm too.
    if (!awaited_.empty()) path.insert(path.begin(), nullptr);
    Path& deepest = deepestPaths_[&wait];
    if (path.size() > deepest.size()) std::swap(path, deepest);
    if (!std::equal(path.begin(), path.end(), deepest.begin())) result_.waitsMeetInPlace = false;
  }

  const Function& kernel_;
  const FunctionSet& threadDependent_;
  llvm::DenseSet<const void*> varying_;   ///< Variables, and the loops and switches that threads leave apart.
  llvm::DenseSet<const Label*> awaited_;  ///< Where some threads have jumped to.
  llvm::DenseSet<const Label*> passed_;
  std::vector<const Stmt*> enclosing_;
  Path path_;
  llvm::DenseMap<const Function*, Path> deepestPaths_;  ///< Of the calls of each wait.
  Uniformity result_;
};

}  // namespace

FunctionSet threadDependentFunctions(const Module& module) {
  FunctionSet withAssembly;
  for (const Function* function : functionsOf(module)) {
    forEachStmt(function->body, [&](const Stmt& stmt) {
      if (stmt.is(Stmt::Kind::Asm)) withAssembly.insert(function);
    });
  }
  FunctionSet found = functionsReaching(
      module, [&](const Expr& expr) { return isThreadDependent(expr) || withAssembly.contains(expr.callee); });
  found.insert(withAssembly.begin(), withAssembly.end());
  return found;
}

Uniformity analyzeUniformity(const Function& kernel, const FunctionSet& threadDependent) {
  return Analysis(kernel, threadDependent).run();
}

}  // namespace cu2cl::analysis
