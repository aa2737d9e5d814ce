// Lowers the making, copying and ending of objects.
#pragma once

#include "frontend/lowering.h"

namespace cu2cl::frontend {

class ObjectLowering : Lowering {
 public:
  explicit ObjectLowering(Frame& frame) : Lowering(frame) {}

  bool isDirect(const clang::Expr& expr);
  ir::Expr* objectValue(const clang::Expr& expr);
  ir::Expr* initialValue(const clang::Expr& expr, const ir::Type* type);
  void initialize(ir::Expr* destination, const clang::Expr& expr, Placement placement = {});
  void initializeField(ir::Expr* object, const clang::FieldDecl& field, const clang::Expr& expr);
  void initializeArray(ir::Expr* destination, const clang::Expr& list, ir::Expr* count);
  ir::Expr* objectCopy(const clang::Expr& source);
  void copyObject(ir::Expr* destination, ir::Expr* source, clang::QualType type);
  void destroy(ir::Expr* object, clang::QualType type, Placement placement = {});
  void destroyElements(ir::Expr* elements, ir::Expr* count, clang::QualType type);
  void destroyLater(ir::Expr* object, clang::QualType type, bool atEndOfScope);

 private:
  ir::Expr* threeWayComparison(const clang::BinaryOperator& expr);
  ir::Expr* aggregateValue(const clang::Expr& expr);
  void initializeRecord(ir::Expr* destination, const clang::Expr& list);
  void construct(ir::Expr* destination, const clang::CXXConstructExpr& expr, Placement placement);
  bool ownsTailPadding(const ir::Expr& object, const clang::CXXRecordDecl& type);
  void zeroObject(ir::Expr* destination, clang::QualType type);
};

}  // namespace cu2cl::frontend
