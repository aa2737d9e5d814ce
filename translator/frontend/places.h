// Lowers the expressions that name an object.
#pragma once

#include "frontend/lowering.h"

namespace cu2cl::frontend {

class PlaceLowering : Lowering {
 public:
  explicit PlaceLowering(Frame& frame) : Lowering(frame) {}

  ir::Expr* place(const clang::Expr& expr);
  ir::Expr* address(const clang::Expr& expr);
  ir::Expr* load(const clang::Expr& expr);
  ir::Expr* accessedPlace(const clang::Expr& expr);
  ir::Expr* ownerOf(const clang::MemberExpr& expr);
  ir::Expr* subobject(ir::Expr* object, const ir::Field& field);
  ir::Expr* memberPlace(ir::Expr* object, const clang::FieldDecl& field);
  ir::Expr* complexPart(const clang::UnaryOperator& expr);
  ir::Expr* materialize(const clang::Expr& expr, bool isExtended);

 private:
  ir::Expr* placeOfExpansion(const clang::Expr& source);
  ir::Expr* namedPlace(const clang::ValueDecl& decl);
  ir::Expr* castPlace(const clang::CastExpr& expr);
  ir::Expr* binaryPlace(const clang::BinaryOperator& expr);
  ir::Expr* builtinVariable(const clang::ValueDecl& variable, std::optional<unsigned> axis);
};

}  // namespace cu2cl::frontend
