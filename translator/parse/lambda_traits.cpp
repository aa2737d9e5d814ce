#include "parse/lambda_traits.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/TypeLoc.h>

#include "parse/annotations.h"

namespace cu2cl::parse {
namespace {

/// Whether the result type is written out, and names no parameter.
bool hasOwnResultType(const clang::CXXMethodDecl& call, const Tokens& tokens) {
  if (call.getDeclaredReturnType()->getContainedAutoType() != nullptr) return false;
  const clang::SourceRange written = call.getFunctionTypeLoc().getReturnLoc().getSourceRange();
  const std::optional<std::size_t> first = tokens.indexOf(written.getBegin());
  if (!first) return false;
  const std::size_t last = tokens.indexOf(written.getEnd()).value_or(*first);
  return llvm::none_of(llvm::ArrayRef(tokens.expanded).slice(*first, last + 1 - *first),
                       [&](const clang::Token& token) {
                         return token.is(clang::tok::identifier) &&
                                llvm::any_of(call.parameters(), [&](const clang::ParmVarDecl* parameter) {
                                  return parameter->getIdentifier() == token.getIdentifierInfo();
                                });
                       });
}

class LambdaTraitsConsumer : public clang::ASTConsumer {
 public:
  explicit LambdaTraitsConsumer(const Tokens& tokens) : tokens_(tokens) {}

  void HandleTagDeclDefinition(clang::TagDecl* tag) override {
    const auto* question = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(tag);
    if (question == nullptr || findAnnotation(*question, "cu2cl.kind_of_lambda") == nullptr) return;
    const clang::CXXRecordDecl* subject = question->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl();
    if (subject == nullptr) return;
    clang::ASTContext& context = tag->getASTContext();
    auto* answer = question->lookup(&context.Idents.get("value")).find_first<clang::EnumConstantDecl>();
    llvm::APSInt value = answer->getInitVal();
    value = static_cast<std::uint64_t>(kindOfLambda(*subject, tokens_));
    answer->setInitVal(context, value);
  }

 private:
  const Tokens& tokens_;
};

}  // namespace

LambdaKind kindOfLambda(const clang::CXXRecordDecl& record, const Tokens& tokens) {
  if (!isExtendedLambda(record)) return LambdaKind::NotExtended;
  const clang::CXXMethodDecl& call = *record.getLambdaCallOperator();
  if (hasQualifier(call, Qualifier::Host)) return LambdaKind::HostAndDevice;
  return hasOwnResultType(call, tokens) ? LambdaKind::DeviceWithResultType : LambdaKind::Device;
}

std::unique_ptr<clang::ASTConsumer> makeLambdaTraitsConsumer(const Tokens& tokens) {
  return std::make_unique<LambdaTraitsConsumer>(tokens);
}

}  // namespace cu2cl::parse
