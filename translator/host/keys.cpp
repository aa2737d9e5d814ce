#include "host/keys.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Mangle.h>
#include <llvm/ADT/StringExtras.h>

#include "host/lambdas.h"
#include "host/spelling.h"
#include "host/template_arguments.h"

namespace cu2cl::host {

std::string templateKeyPrefix(const clang::FunctionDecl& pattern) {
  const auto namesakes = pattern.getDeclContext()->getRedeclContext()->lookup(pattern.getDeclName());
  const bool overloaded = llvm::count_if(namesakes, llvm::IsaPred<clang::FunctionTemplateDecl>) > 1;
  const std::string name = pattern.getQualifiedNameAsString();
  return overloaded ? name + '#' + llvm::utohexstr(signatureHash(pattern), /*LowerCase=*/true) : name;
}

std::string kernelKey(parse::Source& source, const clang::FunctionDecl& kernel) {
  const clang::FunctionDecl* pattern = kernel.getTemplateInstantiationPattern();
  // A stub that is no template holds its key as a literal, so no other compiler need agree with this name.
  if (pattern == nullptr) return clang::ASTNameGenerator(source.context).getName(&kernel);
  const clang::CXXRecordDecl& arguments = supportClass(source, "Arguments", {}, argumentTypes(source, kernel));
  return templateKeyPrefix(*pattern) + ' ' + hostTypeName(source, source.context.getRecordType(&arguments));
}

std::string variableKey(parse::Source& source, const clang::VarDecl& variable) {
  if (!variable.isFileVarDecl() || variable.isStaticDataMember() || !globalName(variable)) return {};
  return clang::ASTNameGenerator(source.context).getName(&variable);
}

}  // namespace cu2cl::host
