#include "ir/walk.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

#include <algorithm>

#include "ir/crash_note.h"
#include "ir/queries.h"

namespace cu2cl::ir {

void forEachStmt(const Block& block, llvm::function_ref<void(Stmt&)> visit) {
  for (Stmt* stmt : block) {
    CrashNote::cameTo(*stmt);
    visit(*stmt);
    for (const Block* child : {&stmt->setup, &stmt->body, &stmt->otherwise}) forEachStmt(*child, visit);
  }
}

void forEachRoot(Stmt& stmt, ExprVisitor visit) {
  if (stmt.value != nullptr) visit(stmt.value);
  if (stmt.step != nullptr) visit(stmt.step);
  for (Expr*& operand : stmt.operands) visit(operand);
}

void forEachExpr(Expr*& expr, ExprVisitor visit) {
  for (Expr*& operand : expr->operands) forEachExpr(operand, visit);
  visit(expr);
}

void forEachExpr(const Block& block, ExprVisitor visit) {
  forEachStmt(block, [&](Stmt& stmt) { forEachRoot(stmt, [&](Expr*& root) { forEachExpr(root, visit); }); });
}

bool anyExpr(const Expr& expr, llvm::function_ref<bool(const Expr&)> test) {
  return test(expr) || std::ranges::any_of(expr.operands, [&](const Expr* operand) { return anyExpr(*operand, test); });
}

bool usesVariable(const Expr& expr, const Variable* variable) {
  return anyExpr(expr, [&](const Expr& part) { return part.variable == variable; });
}

void rewriteStmts(Block& block, llvm::function_ref<void(Stmt&, Block&)> rewrite) {
  Block result;
  for (Stmt* stmt : block) {
    rewriteStmts(stmt->body, rewrite);
    rewriteStmts(stmt->otherwise, rewrite);
    CrashNote::cameTo(*stmt);
    rewrite(*stmt, result);
  }
  block = std::move(result);
}

std::vector<Function*> calleesOf(const Function& function) {
  llvm::SetVector<Function*, std::vector<Function*>> callees;
  forEachExpr(function.body, [&](Expr* expr) {
    if (expr->is(Expr::Kind::Call)) callees.insert(expr->callee);
  });
  return callees.takeVector();
}

namespace {

void appendReachable(Function* function, FunctionSet& seen, std::vector<Function*>& order) {
  if (function->isPrimitive() || !seen.insert(function).second) return;
  for (Function* callee : calleesOf(*function)) appendReachable(callee, seen, order);
  order.push_back(function);
}

}  // namespace

std::vector<Function*> reachableFrom(const std::vector<Function*>& roots) {
  FunctionSet seen;
  std::vector<Function*> order;
  for (Function* root : roots) appendReachable(root, seen, order);
  return order;
}

std::vector<Function*> functionsOf(const Module& module) {
  std::vector<Function*> roots = module.kernels;
  for (const Function* kernel : module.kernels) llvm::append_range(roots, kernel->twins());
  return reachableFrom(roots);
}

FunctionSet functionsReaching(const Module& module, llvm::function_ref<bool(const Expr&)> test) {
  FunctionSet found;
  for (const Function* function : functionsOf(module)) {
    forEachExpr(function->body, [&](Expr* expr) {
      if (test(*expr) || (expr->is(Expr::Kind::Call) && found.contains(expr->callee))) found.insert(function);
    });
  }
  return found;
}

llvm::DenseSet<const Variable*> addressedVariables(const Block& block) {
  llvm::DenseSet<const Variable*> variables;
  forEachExpr(block, [&](Expr* expr) {
    if (!expr->is(Expr::Kind::AddressOf)) return;
    const Expr& root = rootOf(*expr->operands[0]);
    if (root.is(Expr::Kind::Variable)) variables.insert(root.variable);
  });
  return variables;
}

llvm::DenseSet<const Variable*> changeableVariables(const Block& block) {
  llvm::DenseSet<const Variable*> variables = addressedVariables(block);
  forEachExpr(block, [&](Expr* expr) {
    if (isWrite(*expr)) variables.insert(rootOf(*expr->operands[0]).variable);
  });
  forEachStmt(block, [&](const Stmt& stmt) {
    if (!stmt.is(Stmt::Kind::Asm)) return;
    for (unsigned i = 0; i < stmt.assembly->outputs; ++i) variables.insert(rootOf(*stmt.operands[i]).variable);
  });
  return variables;
}

std::vector<Stmt*> backwardJumps(const Block& block) {
  llvm::DenseSet<const Label*> passed;
  std::vector<Stmt*> jumps;
  forEachStmt(block, [&](Stmt& stmt) {
    if (stmt.is(Stmt::Kind::Label)) passed.insert(stmt.label);
    if (stmt.is(Stmt::Kind::Goto) && passed.contains(stmt.label)) jumps.push_back(&stmt);
  });
  return jumps;
}

Function* Cloner::clone(const Function& function) {
  Function* copy = module_->add(function);
  for (Variable*& parameter : copy->parameters) parameter = clone(parameter);
  copy->body = clone(function.body);
  return copy;
}

Block Cloner::clone(const Block& block) {
  Block result;
  for (const Stmt* stmt : block) {
    Stmt* copy = result.emplace_back(module_->add(*stmt));
    originals_[copy] = stmt;
    if (copy->variable != nullptr) copy->variable = clone(copy->variable);
    if (copy->label != nullptr) copy->label = clone(copy->label);
    forEachRoot(*copy, [&](Expr*& root) { root = clone(root); });
    for (Block* child : {&copy->setup, &copy->body, &copy->otherwise}) *child = clone(*child);
  }
  return result;
}

Variable* Cloner::clone(Variable* variable) {
  if (variable->storage != Storage::Private) return variable;
  Variable*& copy = variables_[variable];
  if (copy == nullptr) copy = module_->add(*variable);
  return copy;
}

Expr* Cloner::clone(const Expr* expr) {
  Expr* copy = module_->add(*expr);
  exprs_[expr] = copy;
  originals_[copy] = expr;
  if (copy->variable != nullptr) copy->variable = clone(copy->variable);
  for (Expr*& operand : copy->operands) operand = clone(operand);
  return copy;
}

Label* Cloner::clone(Label* label) {
  Label*& copy = labels_[label];
  if (copy == nullptr) copy = module_->add(*label);
  return copy;
}

}  // namespace cu2cl::ir
