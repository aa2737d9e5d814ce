// What the classes that lower one function have in common. They call each other as the parts of C++'s grammar do.
//
// Lowering an expression may append statements to the current block, which run before the expression that it returns.
// An `ir::Expr` that is handed in as a destination has no effects, and is copied for each use.
#pragma once

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

#include "frontend/module_lowering.h"
#include "frontend/sequencing.h"

namespace cu2cl::frontend {

class CallLowering;
class ConversionLowering;
class HeapLowering;
class ObjectLowering;
class PlaceLowering;
class StatementLowering;
class ValueLowering;

/// The function that is being lowered.
struct Frame {
  ModuleLowering& owner;
  const clang::FunctionDecl& decl;
  ir::Function& function;

  StatementLowering& statements;
  ValueLowering& values;
  ConversionLowering& conversions;
  PlaceLowering& places;
  ObjectLowering& objects;
  HeapLowering& heap;
  CallLowering& calls;

  clang::SourceLocation location = decl.getLocation();  ///< How far lowering has come.
  ir::Expr* result = nullptr;                           ///< The caller's object, if the function returns by address.
  ir::Expr* self = nullptr;
  ir::Expr* thisObject = nullptr;  ///< Not `self` in a lambda, nor in an aggregate's default member initialisers.
  ir::Expr* arrayIndex = nullptr;
  ir::Variable* stack = nullptr;  ///< The memory of `alloca`, if the function calls it.
  ir::Variable* stackUsed = nullptr;
  Interference::Places variables{};
  llvm::DenseMap<const clang::OpaqueValueExpr*, ir::Expr*> opaqueValues{};
  Interference interference{decl, variables};
  Sequencer sequencer{owner.module(), interference, function.body};
};

class Lowering {
 protected:
  explicit Lowering(Frame& frame) : frame_(frame) {}

  const ir::Type* typeOf(const clang::Expr& expr) { return types_.lower(expr.getType()); }

  Frame& frame_;
  ModuleLowering& owner_ = frame_.owner;
  clang::ASTContext& context_ = owner_.context();
  Types& types_ = owner_.types();
  ir::Builder build_{owner_.module()};
  Sequencer& sequencer_ = frame_.sequencer;
  StatementLowering& statements_ = frame_.statements;
  ValueLowering& values_ = frame_.values;
  ConversionLowering& conversions_ = frame_.conversions;
  PlaceLowering& places_ = frame_.places;
  ObjectLowering& objects_ = frame_.objects;
  HeapLowering& heap_ = frame_.heap;
  CallLowering& calls_ = frame_.calls;
};

}  // namespace cu2cl::frontend
