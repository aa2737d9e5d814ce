#include "host/device_functions.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/DeclCXX.h>

#include "parse/annotations.h"
#include "parse/walk.h"

namespace cu2cl::host {
namespace {

bool deducesResult(const clang::FunctionDecl& function) {
  // In C++11 a lambda's result is deduced with no `auto` in its type.
  const bool isBareLambda =
      clang::isLambdaCallOperator(&function) &&
      !function.getTypeSourceInfo()->getType()->castAs<clang::FunctionProtoType>()->hasTrailingReturn();
  return isBareLambda || function.getDeclaredReturnType()->getContainedAutoType() != nullptr;
}

void removeAsm(Editor& editor, const clang::Stmt& body) {
  parse::forEachStmt(&body, [&](const clang::Stmt& stmt) {
    if (llvm::isa<clang::AsmStmt>(stmt)) {
      editor.replace(editor.indexOf(stmt.getBeginLoc()), editor.indexOf(stmt.getEndLoc()) + 1, "(void)0");
    }
    return true;
  });
}

bool isInDeviceCode(const clang::FunctionDecl& function) {
  const auto* enclosing = llvm::dyn_cast_or_null<clang::FunctionDecl>(function.getParentFunctionOrMethod());
  return enclosing != nullptr && parse::executionSpace(*enclosing) == parse::ExecutionSpace::Device;
}

/// Member initialisers stay, and may use the device's built-ins. No code is made for an inline function that is unused.
void inlineConstructor(Editor& editor, const clang::CXXConstructorDecl& constructor) {
  const auto isUsersCode = [](const clang::CXXCtorInitializer* initializer) {
    return initializer->isWritten() || initializer->isInClassMemberInitializer();
  };
  if (!constructor.isInlined() && !constructor.isTemplated() && llvm::any_of(constructor.inits(), isUsersCode)) {
    editor.insertBefore(editor.indexOf(constructor.getQualifierLoc().getBeginLoc()), "inline ");
  }
}

}  // namespace

void removeDeviceBody(Editor& editor, const clang::FunctionDecl& function) {
  const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function);
  if (constructor != nullptr && constructor->getQualifier() != nullptr) inlineConstructor(editor, *constructor);
  const auto* body = llvm::dyn_cast<clang::CompoundStmt>(function.getBody());
  if (body == nullptr || body->body_empty()) return;
  const std::size_t open = editor.indexOf(body->getLBracLoc());
  const bool mayBeConstant = clang::isLambdaCallOperator(&function) ? isInDeviceCode(function) : function.isConstexpr();
  if (mayBeConstant || deducesResult(function)) {
    removeAsm(editor, *body);
    // No code is made for what follows, so the program links without the device's built-ins.
    if (!mayBeConstant) editor.insertAfter(open, " ::cu2cl::deviceOnly();");
    return;
  }
  // The shadow of a device variable is constructed and destroyed like any other variable.
  const bool runsForShadows = llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function);
  editor.replace(open, editor.indexOf(body->getRBracLoc()) + 1, runsForShadows ? "{}" : "{ ::cu2cl::deviceOnly(); }");
}

}  // namespace cu2cl::host
