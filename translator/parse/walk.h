// Plain walks over the AST. Clang's RecursiveASTVisitor takes longer to compile than all that uses these.
#pragma once

#include <clang/AST/DeclBase.h>
#include <clang/AST/Stmt.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace cu2cl::parse {

/// Visits the declarations in `context` at any depth: templates' patterns and instantiations, local declarations, and
/// the methods of closure types too. A declaration is visited once, and before those that it holds.
void forEachDecl(const clang::DeclContext& context, llvm::function_ref<void(const clang::Decl&)> visit);

/// Visits `root` and, wherever `visit` returns true, the children. A lambda's body is not among them.
void forEachStmt(const clang::Stmt* root, llvm::function_ref<bool(const clang::Stmt&)> visit);

/// Calls `forEachStmt` on the code that belongs to `decl`: a body, member initialisers or an initial value.
void forEachStmtOf(const clang::Decl& decl, llvm::function_ref<bool(const clang::Stmt&)> visit);

}  // namespace cu2cl::parse
