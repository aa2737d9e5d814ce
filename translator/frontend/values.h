// Lowers the expressions whose value is wanted.
#pragma once

#include "frontend/lowering.h"

namespace cu2cl::frontend {

class ValueLowering : Lowering {
 public:
  explicit ValueLowering(Frame& frame) : Lowering(frame) {}

  const clang::Expr& strip(const clang::Expr& expr);
  ir::Expr* value(const clang::Expr& expr);
  ir::Expr* valueOrAddress(const clang::Expr& expr);
  void discard(const clang::Expr& expr);
  ir::Expr* constant(const clang::Expr& expr);
  /// The device function that a constant pointer leads to, or null.
  const clang::FunctionDecl* knownFunction(const clang::Expr& expr) const;
  std::optional<bool> knownCondition(const clang::Expr& condition) const;
  ir::Expr* unaryValue(const clang::UnaryOperator& expr, bool isDiscarded = false);
  ir::Expr* binaryValue(const clang::BinaryOperator& expr);
  ir::Expr* assignment(const clang::BinaryOperator& expr);
  ir::Expr* statementExpression(const clang::StmtExpr& expr);
  const clang::Expr& conditionOf(const clang::AbstractConditionalOperator& expr);
  void bind(const clang::OpaqueValueExpr& opaque);
  ir::Expr* choose(const clang::Expr& condition, const Operand& ifTrue, const Operand& ifFalse);
  void branch(const clang::Expr& condition, Action ifTrue, Action ifFalse);

 private:
  ir::Expr* valueOfExpansion(const clang::Expr& source);
  ir::Expr* knownConstant(const clang::Expr& expr);
  ir::Expr* logicalValue(const clang::BinaryOperator& expr);
  ir::Expr* update(const clang::Expr& target, clang::QualType computation, ir::Op op, ir::Expr* operand,
                   bool givesOldValue);
};

}  // namespace cu2cl::frontend
