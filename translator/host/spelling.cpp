#include "host/spelling.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/StringExtras.h>

namespace cu2cl::host {
namespace {

using Spelling = std::optional<std::string>;

Spelling spellType(const clang::ASTContext& context, clang::QualType written) {
  const clang::QualType type = written.getCanonicalType();
  Spelling base;
  if (const clang::TagDecl* tag = type->getAsTagDecl()) {
    base = globalName(*tag);
  } else if (type->isPointerType()) {
    base = spellType(context, type->getPointeeType());
    if (base) *base += '*';
  } else if (type->isArithmeticType() || type->isVoidType()) {
    base = type.getUnqualifiedType().getAsString(context.getPrintingPolicy());
  }
  if (!base || type.isRestrictQualified()) return std::nullopt;
  return *base + (type.isConstQualified() ? " const" : "") + (type.isVolatileQualified() ? " volatile" : "");
}

Spelling spellArguments(const clang::ASTContext& context, llvm::ArrayRef<clang::TemplateArgument> arguments);

Spelling spellArgument(const clang::ASTContext& context, const clang::TemplateArgument& argument) {
  switch (argument.getKind()) {
  case clang::TemplateArgument::Type: return spellType(context, argument.getAsType());
  case clang::TemplateArgument::Pack: return spellArguments(context, argument.pack_elements());
  case clang::TemplateArgument::Template: return globalName(*argument.getAsTemplate().getAsTemplateDecl());
  case clang::TemplateArgument::Integral: {
    const llvm::APSInt value = argument.getAsIntegral();
    const Spelling type = spellType(context, argument.getIntegralType());
    if (!type || value.getBitWidth() > 64) return std::nullopt;
    if (type == "int" && !value.isNegative()) return llvm::toString(value, 10);
    return "static_cast<" + *type + ">(" + std::to_string(value.extend(65).trunc(64).getZExtValue()) + "u)";
  }
  default: return std::nullopt;
  }
}

Spelling spellArguments(const clang::ASTContext& context, llvm::ArrayRef<clang::TemplateArgument> arguments) {
  std::vector<std::string> spellings;
  for (const clang::TemplateArgument& argument : arguments) {
    Spelling spelling = spellArgument(context, argument);
    if (!spelling) return std::nullopt;
    if (!spelling->empty()) spellings.push_back(std::move(*spelling));
  }
  return llvm::join(spellings, ", ");
}

/// The prefix that finds `name` in `scope`, with its last `::`.
Spelling spellScope(const clang::DeclContext& written, clang::DeclarationName name) {
  const clang::DeclContext& scope = *written.getRedeclContext();
  if (scope.isTranslationUnit()) return "::";
  const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(&scope);
  if (space != nullptr && space->isAnonymousNamespace()) {
    const bool hidden = !scope.getParent()->getRedeclContext()->lookup(name).empty();
    return hidden ? std::nullopt : spellScope(*scope.getParent(), name);
  }
  if (space == nullptr && !scope.isRecord()) return std::nullopt;
  const Spelling prefix = globalName(llvm::cast<clang::NamedDecl>(scope));
  return prefix ? Spelling(*prefix + "::") : std::nullopt;
}

Spelling spellSpecialization(const clang::NamedDecl& generic, const clang::TemplateArgumentList& list) {
  const Spelling name = globalName(generic);
  const Spelling arguments = spellArguments(generic.getASTContext(), list.asArray());
  return name && arguments ? Spelling(*name + '<' + *arguments + '>') : std::nullopt;
}

}  // namespace

Spelling globalName(const clang::NamedDecl& decl) {
  if (const auto* record = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl)) {
    return spellSpecialization(*record->getSpecializedTemplate(), record->getTemplateArgs());
  }
  if (const auto* variable = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(&decl)) {
    return spellSpecialization(*variable->getSpecializedTemplate(), variable->getTemplateArgs());
  }
  if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(&decl)) {
    if (const clang::TypedefNameDecl* alias = tag->getTypedefNameForAnonDecl()) return globalName(*alias);
    const auto namesakes = tag->getDeclContext()->getRedeclContext()->lookup(tag->getDeclName());
    if (!llvm::all_of(namesakes, llvm::IsaPred<clang::TypeDecl>)) return std::nullopt;
  }
  if (decl.getIdentifier() == nullptr || decl.getAccessUnsafe() == clang::AS_private ||
      decl.getAccessUnsafe() == clang::AS_protected) {
    return std::nullopt;
  }
  const Spelling scope = spellScope(*decl.getDeclContext(), decl.getDeclName());
  return scope ? Spelling(*scope + decl.getName().str()) : std::nullopt;
}

std::string displayName(const clang::NamedDecl& decl) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  decl.getNameForDiagnostic(stream, decl.getASTContext().getPrintingPolicy(), /*Qualified=*/true);
  return name;
}

}  // namespace cu2cl::host
