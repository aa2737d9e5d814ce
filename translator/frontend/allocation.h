// Lowers `new` and `delete`.
#pragma once

#include "frontend/lowering.h"

namespace cu2cl::frontend {

class HeapLowering : Lowering {
 public:
  explicit HeapLowering(Frame& frame) : Lowering(frame) {}

  ir::Expr* callHeap(bool allocates, ir::Expr* argument);
  ir::Expr* lowerNew(const clang::CXXNewExpr& expr);
  void lowerDelete(const clang::CXXDeleteExpr& expr);
  void lowerDeletingDestructor(const clang::CXXDestructorDecl& destructor);
  ir::Expr* callAllocator(const clang::FunctionDecl& allocator, std::vector<ir::Expr*> arguments);

 private:
  void deallocate(const clang::FunctionDecl& deallocator, ir::Expr* memory, clang::QualType type,
                  const ir::Expr* count = nullptr);
};

}  // namespace cu2cl::frontend
