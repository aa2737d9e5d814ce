#include "passes/threads/joined_barriers.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/common/control_flow.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Stmt::Kind;

bool isPlainBarrier(const Stmt* stmt) {
  return stmt->is(Kind::Evaluate) && calls(*stmt->value, Role::Barrier) && stmt->value->operands.empty();
}

class Joiner {
 public:
  explicit Joiner(const Builder& build) : build_(build) {}

  bool run(Function& kernel) {
    for (Function* function : reachableFrom({&kernel})) {
      if (!reachesBarrier(function->body)) continue;
      withBarriers_.insert(function);
      rewriteStmts(function->body, [&](Stmt& stmt, Block& out) { out.push_back(joined(stmt)); });
    }
    return hasChanged_;
  }

 private:
  struct Arm {
    std::vector<Block> stretches{1};
    Block barriers;
  };

  bool reachesBarrier(const Block& block) const {
    bool found = false;
    forEachExpr(block, [&](const Expr* expr) {
      found |= expr->is(Expr::Kind::Call) &&
               (expr->callee->primitive == Primitive::Barrier || withBarriers_.contains(expr->callee));
    });
    return found;
  }

  /// Fails at a barrier that not all of the arm's threads need come to.
  bool split(const Block& block, Arm& arm) const {
    return llvm::all_of(block, [&](Stmt* stmt) {
      if (isPlainBarrier(stmt)) {
        arm.barriers.push_back(stmt);
        arm.stretches.emplace_back();
        return true;
      }
      if (!reachesBarrier({stmt})) {
        arm.stretches.back().push_back(stmt);
        return !stmt->is(Kind::Label) && !stmt->is(Kind::Case);
      }
      const Block* inner = stmt->is(Kind::Scope) ? &stmt->body : chosenArmOf(*stmt);
      return inner != nullptr && split(*inner, arm);
    });
  }

  /// A later stretch may use what an earlier one declares.
  void hoistDeclarations(Arm& arm, Block& out) const {
    for (Block& stretch : llvm::drop_end(arm.stretches)) {
      for (Stmt*& stmt : stretch) {
        if (!stmt->is(Kind::Declare)) continue;
        stmt->variable->isConst = false;
        out.push_back(build_.declare(stmt->variable));
        stmt = stmt->value != nullptr ? storeInitialValue(build_, *stmt) : nullptr;
      }
      std::erase(stretch, nullptr);
    }
  }

  Stmt* joined(Stmt& branch) {
    if (!branch.is(Kind::If) || branch.otherwise.empty() || branch.value->is(Expr::Kind::Literal)) return &branch;
    Arm first;
    Arm second;
    if (!split(branch.body, first) || first.barriers.empty() || !split(branch.otherwise, second)) return &branch;
    if (first.barriers.size() != second.barriers.size()) return &branch;

    Variable* isFirst = build_.variable("takes_first", branch.value->type);
    Block whole = {build_.declare(isFirst, branch.value)};
    hoistDeclarations(first, whole);
    hoistDeclarations(second, whole);
    for (const auto [body, otherwise, barrier] : llvm::zip_longest(first.stretches, second.stretches, first.barriers)) {
      Stmt* part = whole.emplace_back(build_.branch(build_.use(isFirst), *body));
      part->otherwise = *otherwise;
      part->location = branch.location;
      if (barrier) whole.push_back(*barrier);
    }
    hasChanged_ = true;
    return build_.stmt(Kind::Scope, nullptr, std::move(whole));
  }

  const Builder& build_;
  FunctionSet withBarriers_;
  bool hasChanged_ = false;
};

}  // namespace

bool joinBarriers(const Builder& build, Function& kernel) { return Joiner(build).run(kernel); }

}  // namespace cu2cl::passes
