// Lowers casts and conversions.
#pragma once

#include "frontend/lowering.h"

namespace cu2cl::frontend {

class ConversionLowering : Lowering {
 public:
  explicit ConversionLowering(Frame& frame) : Lowering(frame) {}

  ir::Expr* castValue(const clang::CastExpr& expr);
  ir::Expr* convert(const ir::Type* type, ir::Expr* value, bool isImplicit = true);
  ir::Expr* toBase(ir::Expr* pointer, const clang::CastExpr& path);
  ir::Expr* toDerived(ir::Expr* pointer, const clang::CastExpr& path);
  ir::Expr* memberPointer(const clang::ValueDecl* member, clang::QualType type);
  ir::Expr* methodPointerPart(const ir::Expr* pointer, std::size_t field);
  ir::Expr* zero(clang::QualType type);

 private:
  ir::Expr* unlessNull(ir::Expr* pointer, llvm::function_ref<ir::Expr*(ir::Expr*)> adjust);
  ir::Expr* convertMemberPointer(const clang::CastExpr& expr);
};

}  // namespace cu2cl::frontend
