#include "host/kernels.h"

#include <clang/AST/ASTContext.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include "host/keys.h"
#include "host/spelling.h"
#include "host/token_text.h"

namespace cu2cl::host {
namespace {

std::string expansionOf(ParameterSpeller& speller, const clang::NamedDecl& parameter) {
  return speller.name(parameter) + (parameter.isParameterPack() ? "..." : "");
}

/// The template arguments that, with its signature, select the kernel from among its overloads.
std::string ownArguments(Editor& editor, ParameterSpeller& speller, const clang::FunctionDecl& kernel) {
  if (const clang::ASTTemplateArgumentListInfo* written = kernel.getTemplateSpecializationArgsAsWritten()) {
    const std::size_t begin = editor.indexOf(written->LAngleLoc);
    return editor.spell(begin, editor.indexOf(kernel.getFunctionTypeLoc().getLParenLoc()));
  }
  if (kernel.isFunctionTemplateSpecialization()) return "<>";
  const clang::FunctionTemplateDecl* generic = kernel.getDescribedFunctionTemplate();
  if (generic == nullptr) return {};
  std::vector<std::string> arguments;
  for (const clang::NamedDecl* parameter : *generic->getTemplateParameters()) {
    if (parameter->isImplicit()) break;
    arguments.push_back(expansionOf(speller, *parameter));
    if (parameter->isParameterPack()) break;  // What follows a pack can only be deduced.
  }
  return '<' + llvm::join(arguments, ", ") + '>';
}

std::string keyDeclaration(Editor& editor, ParameterSpeller& speller, const clang::FunctionDecl& kernel) {
  if (kernel.getDescribedFunctionTemplate() == nullptr) {
    return "CU2CL_KEY(" + stringLiteral(kernelKey(editor.source(), kernel)) + ')';
  }
  return llvm::formatv("CU2CL_TEMPLATE_KEY({0}, {1})", stringLiteral(templateKeyPrefix(editor.source(), kernel)),
                       llvm::join(speller.argumentTypes(kernel), ", "));
}

}  // namespace

void writeStub(Editor& editor, ParameterSpeller& speller, const clang::FunctionDecl& kernel, bool onOneLine) {
  const std::string key = keyDeclaration(editor, speller, kernel);
  const std::string signature = speller.signature(kernel);
  // The name is qualified where it can be, because a parameter may hide it.
  const std::string self = globalName(kernel).value_or(kernel.getName().str()) + ownArguments(editor, speller, kernel);
  std::vector<std::string> arguments;
  for (const clang::ParmVarDecl* parameter : kernel.parameters()) arguments.push_back(expansionOf(speller, *parameter));

  const clang::Stmt& body = *kernel.getBody();
  std::string stub = llvm::formatv("{{\n  {0};\n  ::cu2cl::Stub<cu2cl_key, {1}, &{2}>::launch({3});\n}", key, signature,
                                   self, llvm::join(arguments, ", "));
  if (onOneLine) std::ranges::replace(stub, '\n', ' ');
  editor.replace(editor.indexOf(body.getBeginLoc()), editor.indexOf(body.getEndLoc()) + 1, std::move(stub));
}

void rewriteLaunch(Editor& editor, const parse::Launch& launch, const clang::CallExpr& call) {
  const std::size_t callee = editor.indexOf(call.getBeginLoc());
  editor.replace(callee, launch.config, "(cu2clPushConfiguration(");
  editor.replace(launch.close, launch.arguments,
                 std::string(launch.templateClosers, '>') + "), " + editor.spell(callee, launch.open));
  editor.insertAfter(launch.end, ")");
}

}  // namespace cu2cl::host
