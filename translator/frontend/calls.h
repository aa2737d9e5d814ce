// Lowers calls. Launches are in child_launches.cpp, what Clang knows by name in builtins.cpp, and `alloca` and
// `va_arg` in stack_memory.cpp.
#pragma once

#include "frontend/lowering.h"

namespace cu2cl::frontend {

class CallLowering : Lowering {
 public:
  explicit CallLowering(Frame& frame) : Lowering(frame) {}

  ir::Expr* lowerCall(const clang::CallExpr& expr, ir::Expr* destination = nullptr);
  std::vector<Operand> argumentsOf(llvm::ArrayRef<const clang::Expr*> arguments);
  ir::Expr* callFunction(const clang::FunctionDecl& callee, std::vector<ir::Expr*> arguments, Placement placement = {});
  ir::Expr* callWith(ir::Function* callee, std::vector<ir::Expr*> arguments);
  ir::Expr* callPrimitive(const clang::AnnotateAttr& primitive, const clang::FunctionDecl& callee,
                          std::vector<ir::Expr*> arguments);
  void exceptionHandling(const char* keyword);
  void lowerLaunch(const clang::BinaryOperator& launch);
  const clang::StringLiteral* literalOf(const clang::Expr& expr) const;
  ir::Expr* service(ir::Storage storage);
  ir::Expr* nextArgument(const clang::VAArgExpr& expr);

 private:
  ir::Expr* memberCall(const clang::CallExpr& expr, const clang::CXXMethodDecl& method, ir::Expr* destination);
  ir::Expr* trivialAssignment(const clang::Expr& object, const Operand& self, const clang::Expr& source,
                              clang::QualType type);
  std::vector<ir::Expr*> callOperands(const clang::CallExpr& expr, const std::vector<Operand>& operands);
  ir::Expr* indirectCall(const clang::CallExpr& expr, ir::Expr* destination);
  ir::Expr* hostOnly(const std::string& what, const ir::Type* type);
  const clang::FunctionDecl* deviceFormOf(const clang::FunctionDecl& callee);
  std::optional<ir::Expr*> builtinCall(const clang::CallExpr& expr, const clang::FunctionDecl& callee);
  ir::Expr* lowerPrintf(const clang::CallExpr& expr);
  ir::Expr* literalText(const clang::Expr& expr);
  ir::Expr* lowerAlloca(const clang::Expr& size);
  /// Gives the pointer through which a function reads what its `...` takes.
  ir::Expr* packArguments(llvm::ArrayRef<ir::Expr*> values);
  /// `va_copy`, or with no original `va_start`.
  void setArguments(const clang::Expr& list, const clang::Expr* original);
  ir::Expr* cursorOf(const clang::Expr& list);
};

}  // namespace cu2cl::frontend
