#include "host/lambdas.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/Mangle.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/xxhash.h>

#include "parse/annotations.h"
#include "parse/lambda_traits.h"

namespace cu2cl::host {
namespace {

using clang::CXXRecordDecl;

/// The function that holds a closure, looking through other lambdas and local classes.
const clang::FunctionDecl& outermostFunction(const CXXRecordDecl& closure) {
  const auto* function = llvm::cast<clang::FunctionDecl>(closure.getParentFunctionOrMethod());
  while (const auto* outer = llvm::dyn_cast_or_null<clang::FunctionDecl>(function->getParentFunctionOrMethod())) {
    function = outer;
  }
  return *function;
}

/// The class of a member function that is instantiated with its class.
const CXXRecordDecl* templatedClassOf(const clang::FunctionDecl& function) {
  const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  const auto* written = llvm::dyn_cast<clang::CXXMethodDecl>(pattern != nullptr ? pattern : &function);
  if (written == nullptr || !written->getParent()->isDependentContext()) return nullptr;
  return llvm::cast<clang::CXXMethodDecl>(function).getParent();
}

/// Comes from the lambda's place, since the sides may see different sets of lambdas. One use of a macro may hold
/// several.
std::uint64_t siteNumber(const parse::Source& source, const CXXRecordDecl& closure) {
  const clang::SourceManager& manager = source.context.getSourceManager();
  const clang::SourceLocation origin = manager.getExpansionLoc(closure.getLocation());
  unsigned ordinal = 0;
  for (std::size_t i = source.tokens.indexOf(closure.getLocation()).value_or(0); i > 0; --i) {
    const clang::Token& token = source.tokens.expanded[i - 1];
    if (manager.getExpansionLoc(token.getLocation()) != origin) break;
    if (token.is(clang::tok::identifier) && token.getIdentifierInfo()->isStr("__device__")) ++ordinal;
  }
  const std::string place =
      llvm::formatv("{0}:{1}:{2}:{3}", signatureHash(outermostFunction(closure)),
                    manager.getExpansionLineNumber(origin), manager.getExpansionColumnNumber(origin), ordinal);
  return llvm::xxh3_64bits(place);
}

CXXRecordDecl& siteOf(parse::Source& source, const CXXRecordDecl& closure) {
  clang::ASTContext& context = source.context;
  const clang::FunctionDecl& function = outermostFunction(closure);
  std::vector<clang::QualType> scope = argumentTypes(source, function);
  if (const CXXRecordDecl* owner = templatedClassOf(function)) scope.push_back(context.getRecordType(owner));
  const llvm::APSInt number = llvm::APSInt::getUnsigned(siteNumber(source, closure));
  return supportClass(source, "Site", {{context, number, context.UnsignedLongLongTy}}, scope);
}

llvm::SetVector<CXXRecordDecl*> extendedClosures(const clang::ASTContext& context) {
  llvm::SetVector<CXXRecordDecl*> closures;
  for (const clang::Type* type : context.getTypes()) {
    CXXRecordDecl* record = llvm::isa<clang::RecordType>(type) ? type->getAsCXXRecordDecl() : nullptr;
    if (record != nullptr && record->isLambda() && !record->isDependentContext() && parse::isExtendedLambda(*record)) {
      closures.insert(record);
    }
  }
  return closures;
}

std::string mangle(clang::ASTContext& context, clang::QualType type) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  std::unique_ptr<clang::MangleContext>(context.createMangleContext())->mangleCXXRTTIName(type, stream);
  return name.substr(llvm::StringRef("_ZTS").size());
}

std::vector<std::string> implicitCaptures(const CXXRecordDecl& closure) {
  std::vector<std::string> captures;
  for (const clang::LambdaCapture& capture : closure.captures()) {
    if (capture.isExplicit() || capture.capturesVLAType()) continue;
    const char* prefix = capture.getCaptureKind() == clang::LCK_ByRef ? "&" : "";
    captures.push_back(capture.capturesThis() ? "this" : prefix + capture.getCapturedVar()->getName().str());
  }
  return captures;
}

void listCaptures(Editor& editor, llvm::ArrayRef<const CXXRecordDecl*> closures, const clang::LambdaExpr& lambda) {
  if (lambda.getCaptureDefault() == clang::LCD_None) return;
  const std::vector<std::string> captures = implicitCaptures(*closures.front());
  if (llvm::any_of(closures, [&](const CXXRecordDecl* other) { return implicitCaptures(*other) != captures; })) {
    editor.error(lambda.getBeginLoc(), "an extended lambda must capture the same variables in every instantiation");
  }
  const std::size_t marker = editor.indexOf(lambda.getCaptureDefaultLoc());
  if (editor.token(marker + 1).isNot(clang::tok::comma)) {
    editor.replace(marker, marker + 1, llvm::join(captures, ", "));
    return;
  }
  editor.replace(marker, marker + 2, "");
  for (const std::string& capture : captures) {
    editor.insertBefore(editor.indexOf(lambda.getIntroducerRange().getEnd()), ", " + capture);
  }
}

bool isInGenericLambda(const CXXRecordDecl& closure) {
  for (const clang::DeclContext* scope = closure.getParent(); scope != nullptr; scope = scope->getParent()) {
    const auto* record = llvm::dyn_cast<CXXRecordDecl>(scope);
    if (record != nullptr && record->isGenericLambda()) return true;
  }
  return false;
}

}  // namespace

void rewriteLambda(Editor& editor, ParameterSpeller& speller, llvm::ArrayRef<const CXXRecordDecl*> closures,
                   const clang::LambdaExpr& lambda) {
  const CXXRecordDecl& closure = *lambda.getLambdaClass();
  if (isInGenericLambda(closure)) {
    editor.error(lambda.getBeginLoc(), "an extended lambda cannot be defined inside a generic lambda");
    return;
  }
  const clang::FunctionDecl& function = outermostFunction(closure);
  std::vector<std::string> site = {llvm::formatv("{0:x}", siteNumber(editor.source(), closure))};
  llvm::append_range(site, speller.argumentTypes(function));
  if (const CXXRecordDecl* owner = templatedClassOf(function)) site.push_back(owner->getName().str());
  editor.insertBefore(editor.indexOf(lambda.getBeginLoc()), "cu2cl::Site<" + llvm::join(site, ", ") + ">::wrap(");
  static constexpr std::array kKinds = {"kNotExtended", "kDevice", "kDeviceWithResultType", "kHostAndDevice"};
  const char* kind =
      kKinds.at(static_cast<std::size_t>(parse::kindOfLambda(*closures.front(), editor.source().tokens)));
  editor.insertAfter(editor.indexOf(lambda.getEndLoc()), llvm::formatv(", cu2cl::LambdaTag<cu2cl::{0}>())", kind));
  listCaptures(editor, closures, lambda);
}

std::string hostTypeName(parse::Source& source, clang::QualType type) {
  clang::ASTContext& context = source.context;
  std::string name = mangle(context, type);
  const bool mayHoldClosure = llvm::StringRef(name).contains("Ul") || llvm::StringRef(name).contains("$_");
  if (!mayHoldClosure) return name;

  struct Disguise {
    CXXRecordDecl* closure;
    clang::DeclContext* scope;
    clang::DeclarationName name;
  };
  std::vector<Disguise> disguises;
  for (CXXRecordDecl* closure : extendedClosures(context)) {
    disguises.push_back({closure, &siteOf(source, *closure), &context.Idents.get("Lambda")});
  }

  // Clang cannot substitute one type for another, so each closure takes its wrapper's name and scope for a moment.
  const auto exchange = [&] {
    for (auto& [closure, scope, identifier] : disguises) {
      closure->setDeclContext(std::exchange(scope, closure->getDeclContext()));
      closure->setDeclName(std::exchange(identifier, closure->getDeclName()));
    }
  };
  exchange();
  name = mangle(context, type);
  exchange();
  return name;
}

}  // namespace cu2cl::host
