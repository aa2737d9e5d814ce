#include "host/linkage.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/MapVector.h>

namespace cu2cl::host {
namespace {

bool canBeStatic(const clang::VarDecl& variable) {
  const auto* linkage = llvm::dyn_cast<clang::LinkageSpecDecl>(variable.getLexicalDeclContext());
  return variable.isFirstDecl() && variable.getStorageClass() == clang::SC_None && variable.isExternallyVisible() &&
         !llvm::isa<clang::VarTemplateSpecializationDecl>(variable) && (linkage == nullptr || linkage->hasBraces());
}

/// A declaration with no body may be all that another source has of the template. It is trusted to be, unless the
/// source has variables, which would tell its instances from another's.
bool canBeStatic(const clang::FunctionTemplateDecl& generic, const SharedEntities& shared) {
  const clang::FunctionDecl& kernel = *generic.getTemplatedDecl();
  const clang::SourceManager& manager = generic.getASTContext().getSourceManager();
  const auto isImplicit = [](const clang::FunctionDecl* specialization) {
    return !clang::isTemplateExplicitInstantiationOrSpecialization(specialization->getTemplateSpecializationKind());
  };
  const bool isOwn = kernel.doesThisDeclarationHaveABody() || manager.isInMainFile(kernel.getLocation());
  return (isOwn || !shared.variables.empty()) && kernel.getStorageClass() == clang::SC_None &&
         kernel.getFriendObjectKind() == clang::Decl::FOK_None && !manager.isInSystemHeader(kernel.getLocation()) &&
         llvm::all_of(generic.specializations(), isImplicit);
}

bool wouldBeExported(const clang::NamedDecl& entity) {
  return entity.isExternallyVisible() && !entity.getLinkageAndVisibility().isVisibilityExplicit();
}

const clang::VarDecl& asWritten(const clang::VarDecl& variable) {
  const clang::VarDecl* pattern = variable.getTemplateInstantiationPattern();
  return pattern != nullptr ? *pattern : variable;
}

}  // namespace

void restrictLinkage(Editor& editor, const SharedEntities& shared, llvm::ArrayRef<const clang::FunctionDecl*> kernels,
                     const HostOptions& options) {
  constexpr const char* kStatic = "static ";
  constexpr const char* kHidden = "CU2CL_HIDDEN ";
  const parse::Source& source = editor.source();
  const bool isWhole = source.options.unit.empty() && !source.preprocessor.isMacroDefined("__CUDACC_RDC__");
  // One declaration may have several variables, and a template several instances.
  llvm::MapVector<clang::SourceLocation, const char*> specifiers;
  for (const clang::VarDecl* variable : shared.variables) {
    if (isWhole && canBeStatic(*variable)) {
      specifiers[variable->getTypeSpecStartLoc()] = kStatic;
    } else if (options.hidesDeviceEntities && wouldBeExported(*variable)) {
      specifiers.try_emplace(asWritten(*variable).getTypeSpecStartLoc(), kHidden);
    }
  }
  for (const clang::FunctionDecl* kernel : kernels) {
    const clang::FunctionTemplateDecl* generic = kernel->getCanonicalDecl()->getDescribedFunctionTemplate();
    const bool isUsed = generic != nullptr && !generic->specializations().empty();
    if (isWhole && isUsed && options.hasStaticTemplateStubs && canBeStatic(*generic, shared)) {
      specifiers[generic->getTemplatedDecl()->getTypeSpecStartLoc()] = kStatic;
    } else if (options.hidesDeviceEntities && wouldBeExported(*kernel)) {
      specifiers[kernel->getTypeSpecStartLoc()] = kHidden;
    }
  }
  for (const auto& [start, specifier] : specifiers) editor.insertBefore(editor.indexOf(start), specifier);
}

}  // namespace cu2cl::host
