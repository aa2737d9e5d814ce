// Lowers statements. Inline assembly is in assembly.cpp.
#pragma once

#include "frontend/lowering.h"

namespace cu2cl::frontend {

class StatementLowering : Lowering {
 public:
  explicit StatementLowering(Frame& frame) : Lowering(frame) {}

  void lowerStatement(const clang::Stmt* stmt);
  ir::Block lowerBody(const clang::Stmt* body, const clang::Stmt* first = nullptr);

 private:
  /// Where a `break` or a `continue` goes.
  struct JumpTarget {
    std::size_t cleanups = 0;
    bool needsLabel = false;
    ir::Label* label = nullptr;
  };
  struct LoopParts {
    ir::Stmt::Kind kind;
    const clang::VarDecl* variable = nullptr;
    const clang::Expr* condition = nullptr;
    const clang::Expr* step = nullptr;
    const clang::Stmt* first = nullptr;  ///< Runs before the body, in its scope.
    const clang::Stmt* body = nullptr;
  };

  void dispatchStatement(const clang::Stmt& stmt);
  void withSetup(const clang::Stmt& owner, Action setup, Action rest);
  void lowerIf(const clang::IfStmt& stmt);
  void lowerLoop(const clang::Stmt& owner, const LoopParts& parts);
  void lowerSwitch(const clang::SwitchStmt& stmt);
  void lowerCase(const clang::SwitchCase& stmt);
  void lowerAttributed(const clang::AttributedStmt& stmt);
  void lowerJump(JumpTarget& target, ir::Stmt::Kind kind);
  void lowerGoto(const clang::GotoStmt& stmt);
  void lowerReturn(const clang::ReturnStmt& stmt);
  void lowerVariable(const clang::VarDecl* decl);
  ir::Label* labelFor(const clang::LabelDecl& label);
  void lowerAssembly(const clang::GCCAsmStmt& stmt);

  llvm::DenseMap<const clang::LabelDecl*, ir::Label*> labels_;
  llvm::DenseMap<const clang::LabelDecl*, std::size_t> cleanupsAtLabel_;
  JumpTarget* breakTarget_ = nullptr;
  JumpTarget* continueTarget_ = nullptr;
};

}  // namespace cu2cl::frontend
