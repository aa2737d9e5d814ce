#include "analysis/unset_variables.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetOperations.h>

#include "analysis/filled_arrays.h"
#include "ir/queries.h"

namespace cu2cl::analysis {
namespace {

using namespace ir;
using Kind = Stmt::Kind;
using Variables = llvm::DenseSet<const Variable*>;

class Walker {
 public:
  Variables run(const Block& body) {
    walk(body);
    return std::move(usedUnset_);
  }

 private:
  void walk(const Block& block) {
    for (const Stmt* stmt : block) walk(*stmt);
    for (const Stmt* stmt : block) {
      unset_.erase(stmt->variable);
      inScope_.erase(stmt->variable);
    }
  }

  void walk(const Stmt& stmt) {
    switch (stmt.kind) {
    case Kind::Scope: return walk(stmt.body);
    case Kind::If: return walkBranch(stmt);
    case Kind::For:
    case Kind::While:
    case Kind::DoWhile: return walkLoop(stmt);
    case Kind::Asm: return walkAssembly(stmt);
    case Kind::Switch:
      evaluate(stmt.value);
      undoAfter([&] { walkCases(stmt.body); });
      return;
    case Kind::Goto:
      // It may pass any assignment by.
      llvm::set_union(usedUnset_, std::exchange(unset_, {}));
      return;
    default:
      evaluate(stmt.value);
      if (!stmt.is(Kind::Declare) || stmt.value != nullptr) return;
      unset_.insert(stmt.variable);
      inScope_.insert(stmt.variable);
    }
  }

  void walkBranch(const Stmt& branch) {
    evaluate(branch.value);
    const Variables first = undoAfter([&] { walk(branch.body); });
    const Variables second = undoAfter([&] { walk(branch.otherwise); });
    for (const Variable* variable : first) {
      if (second.contains(variable) || endsInJump(branch.otherwise)) set(variable);
    }
    if (endsInJump(branch.body)) llvm::for_each(second, [&](const Variable* variable) { set(variable); });
  }

  void walkLoop(const Stmt& loop) {
    for (const Stmt* stmt : loop.setup) walk(*stmt);
    const std::vector<const Expr*> filled = placesFilledBy(loop);
    filledPlaces_.insert(filled.begin(), filled.end());
    undoAfter([&] { walk(loop.body); });
    undoAfter([&] { evaluate(loop.value); });
    undoAfter([&] { evaluate(loop.step); });
    for (const Expr* place : filled) set(rootOf(*place).variable);
  }

  /// Each case may be the first to run.
  void walkCases(const Block& body) {
    for (const Stmt* stmt : body) undoAfter([&] { walk(*stmt); });
  }

  void walkAssembly(const Stmt& stmt) {
    for (const auto [constraint, operand] : llvm::reverse(llvm::zip(stmt.assembly->constraints, stmt.operands))) {
      if (constraint.starts_with('=') && operand->is(Expr::Kind::Variable)) {
        set(operand->variable);
      } else {
        use(*operand);
      }
    }
  }

  void evaluate(const Expr* expr) {
    if (expr == nullptr) return;
    if (!expr->is(Expr::Kind::Assign, Op::None) || !expr->operands[0]->is(Expr::Kind::Variable)) return use(*expr);
    evaluate(expr->operands[1]);
    set(expr->operands[0]->variable);
  }

  void use(const Expr& expr) {
    if (filledPlaces_.contains(&expr)) return;
    if (unset_.contains(expr.variable)) usedUnset_.insert(expr.variable);
    for (const Expr* operand : expr.operands) use(*operand);
  }

  void set(const Variable* variable) {
    if (unset_.erase(variable)) settings_.push_back(variable);
  }

  /// For code that may not run. Returns what it would set.
  Variables undoAfter(llvm::function_ref<void()> code) {
    const std::size_t earlier = settings_.size();
    code();
    Variables made;
    for (const Variable* variable : llvm::drop_begin(settings_, earlier)) {
      if (inScope_.contains(variable)) made.insert(variable);
    }
    settings_.resize(earlier);
    llvm::set_union(unset_, made);
    return made;
  }

  Variables inScope_;
  Variables unset_;
  std::vector<const Variable*> settings_;
  Variables usedUnset_;
  llvm::DenseSet<const Expr*> filledPlaces_;
};

}  // namespace

Variables variablesUsedUnset(const Block& body) { return Walker().run(body); }

}  // namespace cu2cl::analysis
