#include "passes/uniformity.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "passes/call_hoisting.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

bool isThreadDependent(const Expr& expr) {
  if (expr.is(Kind::Call)) return expr.callee->isPrimitive() && expr.callee->primitive != Primitive::Pure;
  return isVolatile(expr);
}

/// A read of shared or global memory at one address gives all threads one value, unless the program has a race.
bool mayReadOwnMemory(const Type* type) {
  return type->isPointer() ? type->space == Space::Private || type->space == Space::Any : type->holdsPointers();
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

  bool run() {
    for (std::size_t known = SIZE_MAX; isUniform_ && known != varying_.size();) {
      known = varying_.size();
      awaited_.clear();
      passed_.clear();
      sweep(kernel_.body, false);
    }
    return isUniform_;
  }

 private:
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
    const bool differs = isDivergent || varies(stmt.value) || varying_.contains(&stmt);
    forEachRoot(stmt, [&](Expr*& root) {
      if (!differs && !varies(root)) return;
      forEachExpr(root, [&](Expr* expr) {
        if (isWrite(*expr)) markWritten(*expr->operands[0]);
      });
    });
    if (stmt.is(Stmt::Kind::Declare) && differs && stmt.variable->storage == Storage::Private)
      varying_.insert(stmt.variable);
    for (const Expr* operand : stmt.operands) markWritten(*operand);
    if (isDivergent) noteDivergent(stmt);

    const bool isTarget = stmt.isLoop() || stmt.is(Stmt::Kind::Switch);
    if (isTarget) enclosing_.push_back(&stmt);
    sweep(stmt.body, differs);
    sweep(stmt.otherwise, differs);
    if (isTarget) enclosing_.pop_back();
  }

  /// Some threads run the statement, and others do not.
  void noteDivergent(const Stmt& stmt) {
    const Expr* call = hoistedCall(stmt);
    if (call != nullptr && call->callee->primitive == Primitive::Barrier) isUniform_ = false;
    if (stmt.is(Stmt::Kind::Return) || stmt.is(Stmt::Kind::Goto)) {
      // A return awaits the null label, which never comes.
      if (passed_.contains(stmt.label)) isUniform_ = false;
      awaited_.insert(stmt.label);
      varying_.insert(enclosing_.begin(), enclosing_.end());
    } else if (stmt.is(Stmt::Kind::Break) || stmt.is(Stmt::Kind::Continue)) {
      for (const Stmt* target : llvm::reverse(enclosing_)) {
        varying_.insert(target);
        if (target->isLoop() || stmt.is(Stmt::Kind::Break)) break;
      }
    }
  }

  const Function& kernel_;
  const FunctionSet& threadDependent_;
  llvm::DenseSet<const void*> varying_;   ///< Variables, and the loops and switches that threads leave apart.
  llvm::DenseSet<const Label*> awaited_;  ///< Where some threads have jumped to.
  llvm::DenseSet<const Label*> passed_;
  std::vector<const Stmt*> enclosing_;
  bool isUniform_ = true;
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

bool barriersAreUniform(const Function& kernel, const FunctionSet& threadDependent) {
  return Analysis(kernel, threadDependent).run();
}

}  // namespace cu2cl::passes
