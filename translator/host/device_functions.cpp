#include "host/device_functions.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/DeclCXX.h>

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

}  // namespace

void removeDeviceBody(Editor& editor, const clang::FunctionDecl& function) {
  const auto* body = llvm::dyn_cast<clang::CompoundStmt>(function.getBody());
  if (body == nullptr || body->body_empty()) return;
  const std::size_t open = editor.indexOf(body->getLBracLoc());
  const bool isConstexpr = function.isConstexpr() && !clang::isLambdaCallOperator(&function);
  if (isConstexpr || deducesResult(function)) {
    removeAsm(editor, *body);
    // No code is made for what follows, so the program links without the device's built-ins.
    if (!isConstexpr) editor.insertAfter(open, " ::cu2cl::deviceOnly();");
    return;
  }
  // The shadow of a device variable is constructed and destroyed like any other variable.
  const bool runsForShadows = llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function);
  editor.replace(open, editor.indexOf(body->getRBracLoc()) + 1, runsForShadows ? "{}" : "{ ::cu2cl::deviceOnly(); }");
}

}  // namespace cu2cl::host
