#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/lanes/scalars.h"

namespace cu2cl::passes {
namespace {

using namespace ir;

class Remover {
 public:
  Remover(const Builder& build, const Block& body) : build_(build) {
    forEachExpr(body, [&](const Expr* expr) { ++reads_[expr->variable]; });
    forEachStmt(body, [&](const Stmt& stmt) {
      if (stmt.is(Stmt::Kind::Declare) && stmt.variable->storage == Storage::Private) own_.insert(stmt.variable);
      if (const Variable* variable = assignedBy(stmt)) {
        --reads_[variable];
        ++assignments_[variable];
      }
    });
  }

  /// Going backward, it also finds the variables that only unused ones read.
  bool run(Block& block) {
    for (Stmt*& stmt : llvm::reverse(block)) {
      run(stmt->otherwise);
      run(stmt->body);
      const Variable* assigned = assignedBy(*stmt);
      if (assigned != nullptr && isUnread(assigned)) {
        --assignments_[assigned];
        stmt = effectsOf(stmt->value->operands[1]);
      } else if (isUnread(stmt->variable) && assignments_[stmt->variable] == 0) {
        stmt = effectsOf(stmt->value);
      }
    }
    std::erase(block, nullptr);
    return hasChanged_;
  }

 private:
  static const Variable* assignedBy(const Stmt& stmt) {
    return hoistedResult(stmt) != nullptr ? hoistedResult(stmt)->variable : nullptr;
  }

  bool isUnread(const Variable* variable) { return own_.contains(variable) && reads_[variable] == 0; }

  Stmt* effectsOf(Expr* value) {
    hasChanged_ = true;
    if (value == nullptr) return nullptr;
    if (hasEffects(*value)) return build_.evaluate(value);
    forEachExpr(value, [&](const Expr* expr) { --reads_[expr->variable]; });
    return nullptr;
  }

  const Builder& build_;
  llvm::DenseSet<const Variable*> own_;
  llvm::DenseMap<const Variable*, int> reads_;
  llvm::DenseMap<const Variable*, int> assignments_;
  bool hasChanged_ = false;
};

}  // namespace

bool removeUnusedVariables(const Builder& build, Block& body) { return Remover(build, body).run(body); }

}  // namespace cu2cl::passes
