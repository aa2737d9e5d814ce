#include "host/linkage.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>

namespace cu2cl::host {
namespace {

bool canBeStatic(const clang::VarDecl& variable) {
  const auto* linkage = llvm::dyn_cast<clang::LinkageSpecDecl>(variable.getLexicalDeclContext());
  return variable.isFirstDecl() && variable.getStorageClass() == clang::SC_None && variable.isExternallyVisible() &&
         !llvm::isa<clang::VarTemplateSpecializationDecl>(variable) && (linkage == nullptr || linkage->hasBraces());
}

bool canBeStatic(const clang::FunctionTemplateDecl& generic) {
  const clang::FunctionDecl& kernel = *generic.getTemplatedDecl();
  const clang::SourceManager& manager = generic.getASTContext().getSourceManager();
  const auto isImplicit = [](const clang::FunctionDecl* specialization) {
    return !clang::isTemplateExplicitInstantiationOrSpecialization(specialization->getTemplateSpecializationKind());
  };
  return kernel.getStorageClass() == clang::SC_None && kernel.getFriendObjectKind() == clang::Decl::FOK_None &&
         !manager.isInMainFile(kernel.getLocation()) && !manager.isInSystemHeader(kernel.getLocation()) &&
         llvm::all_of(generic.specializations(), isImplicit);
}

}  // namespace

void keepToThisSource(Editor& editor, const SharedEntities& shared) {
  if (shared.variables.empty()) return;
  llvm::SetVector<clang::SourceLocation> declarations;
  for (const clang::VarDecl* variable : shared.variables) {
    if (canBeStatic(*variable)) declarations.insert(variable->getTypeSpecStartLoc());
  }
  for (const clang::FunctionDecl* kernel : shared.kernels) {
    const clang::FunctionTemplateDecl* generic = kernel->getPrimaryTemplate();
    if (generic != nullptr && canBeStatic(*generic->getCanonicalDecl())) {
      declarations.insert(generic->getCanonicalDecl()->getTemplatedDecl()->getTypeSpecStartLoc());
    }
  }
  for (const clang::SourceLocation start : declarations) editor.insertBefore(editor.indexOf(start), "static ");
}

}  // namespace cu2cl::host
