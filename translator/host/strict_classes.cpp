#include "host/strict_classes.h"

#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>

#include "host/spelling.h"

namespace cu2cl::host {
namespace {

namespace tok = clang::tok;

bool inherits(const clang::CXXRecordDecl& record, clang::DeclarationName name) {
  return llvm::any_of(record.bases(), [&](const clang::CXXBaseSpecifier& base) {
    const clang::CXXRecordDecl* parent = base.getType()->getAsCXXRecordDecl();
    return parent != nullptr && parent->hasDefinition() && (!parent->lookup(name).empty() || inherits(*parent, name));
  });
}

/// The type or template of a namespace that `name` means in the class until a member takes the name.
const clang::NamedDecl* outerMeaning(const clang::CXXRecordDecl& record, clang::DeclarationName name) {
  for (const clang::DeclContext* scope = &record; scope != nullptr; scope = scope->getParent()) {
    const auto* outer = llvm::dyn_cast<clang::CXXRecordDecl>(scope);
    if (scope->isFunctionOrMethod() || (outer != nullptr && inherits(*outer, name))) return nullptr;
    if (scope == &record || scope->isTransparentContext()) continue;
    const clang::DeclContextLookupResult found = scope->lookup(name);
    if (found.empty()) continue;
    const bool isType =
        llvm::isa<clang::TypeDecl, clang::ClassTemplateDecl, clang::TypeAliasTemplateDecl>(found.front());
    return isType && scope->isFileContext() ? found.front() : nullptr;
  }
  return nullptr;
}

bool isUnqualifiedUse(const Editor& editor, std::size_t index, const clang::NamedDecl& meaning) {
  const clang::Token& token = editor.token(index);
  if (token.isNot(tok::identifier) || token.getIdentifierInfo() != meaning.getIdentifier() ||
      editor.token(index - 1).isOneOf(tok::coloncolon, tok::period, tok::arrow, tok::kw_template, tok::kw_struct,
                                      tok::kw_class)) {
    return false;
  }
  const clang::Token& next = editor.token(index + 1);
  if (llvm::isa<clang::TemplateDecl>(meaning)) return next.is(tok::less);
  return next.isOneOf(tok::identifier, tok::star, tok::amp, tok::coloncolon, tok::kw_const);
}

/// Whether a parameter of a member template hides the name at that token.
bool isHidden(const Editor& editor, std::size_t index, const clang::CXXRecordDecl& record,
              clang::DeclarationName name) {
  const auto hasName = [&](const clang::NamedDecl* parameter) { return parameter->getDeclName() == name; };
  return llvm::any_of(record.decls(), [&](const clang::Decl* decl) {
    if (const auto* befriended = llvm::dyn_cast<clang::FriendDecl>(decl)) decl = befriended->getFriendDecl();
    const auto* generic = llvm::dyn_cast_or_null<clang::TemplateDecl>(decl);
    return generic != nullptr && !generic->isImplicit() && llvm::any_of(*generic->getTemplateParameters(), hasName) &&
           editor.indexOf(decl->getBeginLoc()) <= index && index <= editor.indexOf(decl->getEndLoc());
  });
}

void qualifyEarlierUses(Editor& editor, const clang::CXXRecordDecl& record, const clang::NamedDecl& member) {
  const clang::NamedDecl* meaning = outerMeaning(record, member.getDeclName());
  const std::optional<std::string> name = meaning != nullptr ? globalName(*meaning) : std::nullopt;
  if (!name) return;
  std::size_t end = editor.indexOf(member.getLocation());
  if (llvm::isa<clang::TypeAliasDecl, clang::TypeAliasTemplateDecl>(member)) {
    while (!editor.token(end).isOneOf(tok::semi, tok::eof)) ++end;
  }
  for (std::size_t i = editor.indexOf(record.getBraceRange().getBegin()) + 1; i < end; ++i) {
    if (editor.token(i).is(tok::l_brace)) {
      i = editor.source().tokens.partner(i);
    } else if (isUnqualifiedUse(editor, i, *meaning) && !isHidden(editor, i, record, member.getDeclName())) {
      editor.replace(i, i + 1, *name);
    }
  }
}

}  // namespace

void makeClassStrict(Editor& editor, const clang::CXXRecordDecl& record) {
  if (!record.isThisDeclarationADefinition() || record.getBraceRange().isInvalid()) return;
  if (record.getQualifier() != nullptr) {
    const std::size_t start = editor.indexOf(record.getQualifierLoc().getBeginLoc());
    if (editor.token(start).is(tok::coloncolon)) editor.replace(start, start + 1, " ");
  }
  llvm::DenseSet<const clang::IdentifierInfo*> seen = {record.getIdentifier()};
  for (const clang::Decl* decl : record.decls()) {
    const auto* member = llvm::dyn_cast<clang::NamedDecl>(decl);
    if (member != nullptr && !member->isImplicit() && member->getIdentifier() != nullptr &&
        seen.insert(member->getIdentifier()).second) {
      qualifyEarlierUses(editor, record, *member);
    }
  }
}

}  // namespace cu2cl::host
