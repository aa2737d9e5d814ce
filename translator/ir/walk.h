// Traversal and copying.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include "ir/ir.h"

namespace cu2cl::ir {

/// May replace the expression that it is given.
using ExprVisitor = llvm::function_ref<void(Expr*&)>;

/// Visits parents before their children, in program order.
void forEachStmt(const Block& block, llvm::function_ref<void(Stmt&)> visit);

/// Visits the expressions that the statement itself holds, and not their operands.
void forEachRoot(Stmt& stmt, ExprVisitor visit);

/// Visits operands before their parent.
void forEachExpr(Expr*& expr, ExprVisitor visit);
void forEachExpr(const Block& block, ExprVisitor visit);

bool anyExpr(const Expr& expr, llvm::function_ref<bool(const Expr&)> test);

bool usesVariable(const Expr& expr, const Variable* variable);

/// Replaces each statement, children first, by what `rewrite` appends to its second argument.
void rewriteStmts(Block& block, llvm::function_ref<void(Stmt&, Block&)> rewrite);

/// The functions that it calls directly, primitives too, each once.
std::vector<Function*> calleesOf(const Function& function);

/// The functions with bodies that the roots reach, callees before their callers.
std::vector<Function*> reachableFrom(const std::vector<Function*>& roots);

/// Everything that the kernels and their scheduled forms reach, callees before their callers.
std::vector<Function*> functionsOf(const Module& module);

using FunctionSet = llvm::DenseSet<const Function*>;

/// The functions that hold a matching expression, or call one that does. Needs a module without recursion.
FunctionSet functionsReaching(const Module& module, llvm::function_ref<bool(const Expr&)> test);

/// The variables whose address, or the address of a part, is taken.
llvm::DenseSet<const Variable*> addressedVariables(const Block& block);

/// Those, and the variables that are written by name.
llvm::DenseSet<const Variable*> changeableVariables(const Block& block);

/// The `goto`s to labels that come before them.
std::vector<Stmt*> backwardJumps(const Block& block);

/// Copies code, giving the copy its own private variables and labels.
class Cloner {
 public:
  explicit Cloner(Module& module) : module_(&module) {}

  Function* clone(const Function& function);
  Block clone(const Block& block);
  Variable* clone(Variable* variable);

  /// The copy that was made of an expression.
  Expr* copyOf(const Expr* original) const { return exprs_.lookup(original); }
  /// What an expression or a statement is a copy of, or null.
  template <class Node>
  const Node* originalOf(const Node* copy) const {
    return static_cast<const Node*>(originals_.lookup(copy));
  }

 private:
  Expr* clone(const Expr* expr);
  Label* clone(Label* label);

  Module* module_;
  llvm::DenseMap<const Variable*, Variable*> variables_;
  llvm::DenseMap<const Label*, Label*> labels_;
  llvm::DenseMap<const Expr*, Expr*> exprs_;
  llvm::DenseMap<const void*, const void*> originals_;
};

}  // namespace cu2cl::ir
