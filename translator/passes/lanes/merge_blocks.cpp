#include "passes/lanes/merge_blocks.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"

namespace cu2cl::passes {
namespace {

using namespace ir;

constexpr std::int64_t kX = 0;
constexpr std::int64_t kZ = 2;

bool asks(const Expr& expr, Role role, std::int64_t axis) {
  return calls(expr, role) && uncast(*expr.operands[0]).is(Expr::Kind::Literal) &&
         uncast(*expr.operands[0]).integer == axis;
}

/// Whether its result may depend on where the thread is.
bool knowsPlace(const Function& callee) { return isIndex(callee) || callee.role() == Role::Assert; }

bool mayNotice(const Expr& expr) {
  if (!expr.is(Expr::Kind::Call)) return false;
  if (!expr.callee->isPrimitive()) {
    return llvm::any_of(reachableFrom({expr.callee}), [](const Function* function) {
      return llvm::any_of(calleesOf(*function), [](const Function* callee) { return knowsPlace(*callee); });
    });
  }
  if (!isIndex(*expr.callee)) return knowsPlace(*expr.callee);
  const bool hasFixedAxis = uncast(*expr.operands[0]).is(Expr::Kind::Literal);
  return !hasFixedAxis || asks(expr, Role::ThreadIndex, kZ) || asks(expr, Role::BlockSize, kZ);
}

bool hasSharedMemory(const Function& form) {
  const auto isShared = [](const Variable* variable) {
    return variable != nullptr && (variable->storage == Storage::Shared || variable->type->space == Space::Shared);
  };
  return llvm::any_of(form.parameters, isShared) ||
         llvm::any_of(form.body, [&](const Stmt* stmt) { return isShared(stmt->variable); });
}

/// Whether a loop writes a value that comes from the width of the grid, such as its next index.
bool stridesByGrid(const Block& body) {
  llvm::DenseSet<const Variable*> fromGrid;
  const auto comesFromGrid = [&](const Expr* value) {
    return value != nullptr && anyExpr(*value, [&](const Expr& expr) {
             return asks(expr, Role::GridSize, kX) || fromGrid.contains(expr.variable);
           });
  };
  bool found = false;
  forEachStmt(body, [&](Stmt& stmt) {
    if (stmt.is(Stmt::Kind::Declare) && comesFromGrid(stmt.value)) fromGrid.insert(stmt.variable);
    if (hoistedResult(stmt) != nullptr && comesFromGrid(stmt.value)) fromGrid.insert(hoistedResult(stmt)->variable);
    if (!stmt.isLoop() || found) return;
    forEachExpr(Block{&stmt}, [&](const Expr* expr) { found |= isWrite(*expr) && comesFromGrid(expr); });
  });
  return found;
}

}  // namespace

bool mergeBlocks(const Builder& build, Function& form) {
  if (hasSharedMemory(form) || !stridesByGrid(form.body)) return false;
  bool isNoticed = false;
  forEachExpr(form.body, [&](const Expr* expr) { isNoticed = isNoticed || mayNotice(*expr); });
  if (isNoticed) return false;

  forEachExpr(form.body, [&](Expr*& expr) {
    const bool isBlockIndex = asks(*expr, Role::BlockIndex, kX);
    if (!isBlockIndex && !asks(*expr, Role::GridSize, kX)) return;
    const auto alongZ = [&](const char* name, Primitive kind) {
      return build.callPrimitive(name, kind, expr->type, {build.integer(expr->operands[0]->type, kZ)});
    };
    Expr* scaled = build.binary(Op::Multiply, expr, alongZ("get_local_size", Primitive::Pure));
    expr = isBlockIndex ? build.binary(Op::Add, scaled, alongZ("get_local_id", Primitive::ThreadIndex)) : scaled;
  });
  return true;
}

}  // namespace cu2cl::passes
