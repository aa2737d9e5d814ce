#include "parse/annotations.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Expr.h>

#include <array>

namespace cu2cl::parse {
namespace {

constexpr std::array<llvm::StringLiteral, 6> kAnnotations = {"cu2cl.global", "cu2cl.device",   "cu2cl.host",
                                                             "cu2cl.shared", "cu2cl.constant", "cu2cl.managed"};

const clang::Decl* patternOf(const clang::Decl& decl) {
  if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl)) {
    if (const auto* primary = function->getPrimaryTemplate()) return primary->getTemplatedDecl();
    return function->getInstantiatedFromMemberFunction();
  }
  if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl)) return variable->getTemplateInstantiationPattern();
  return nullptr;
}

const clang::FunctionDecl* enclosingFunction(const clang::Decl& decl) {
  return llvm::dyn_cast_or_null<clang::FunctionDecl>(decl.getParentFunctionOrMethod());
}

/// A `texture<...>` or `surface<...>` needs no qualifier to be a device variable.
bool isTextureReference(const clang::Decl& decl) {
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl);
  if (variable == nullptr || !variable->isFileVarDecl()) return false;
  const clang::CXXRecordDecl* record = variable->getType()->getAsCXXRecordDecl();
  return record != nullptr && findAnnotation(*record, "cu2cl.texture_reference") != nullptr;
}

}  // namespace

const clang::AnnotateAttr* findAnnotation(const clang::Decl& decl, llvm::StringRef name) {
  for (const clang::Decl* declaration : decl.redecls()) {
    for (const auto* annotation : declaration->specific_attrs<clang::AnnotateAttr>()) {
      if (annotation->getAnnotation() == name) return annotation;
    }
  }
  return nullptr;
}

bool hasQualifier(const clang::Decl& decl, Qualifier qualifier) {
  if (findAnnotation(decl, kAnnotations[static_cast<std::size_t>(qualifier)]) != nullptr) return true;
  if (qualifier == Qualifier::Constant && isTextureReference(decl)) return true;
  const clang::Decl* pattern = patternOf(decl);
  return pattern != nullptr && pattern != &decl && hasQualifier(*pattern, qualifier);
}

bool isDeviceVariable(const clang::Decl& decl) {
  return llvm::isa<clang::VarDecl>(decl) &&
         (hasQualifier(decl, Qualifier::Device) || hasQualifier(decl, Qualifier::Constant) ||
          hasQualifier(decl, Qualifier::Managed));
}

LaunchBounds launchBounds(const clang::FunctionDecl& kernel) {
  const clang::AnnotateAttr* bounds = findAnnotation(kernel, "cu2cl.launch_bounds");
  const auto argument = [&](unsigned index) -> unsigned {
    if (bounds == nullptr || index >= bounds->args_size()) return 0;
    const llvm::APSInt value = bounds->args_begin()[index]->EvaluateKnownConstInt(kernel.getASTContext());
    return value.isNegative() ? 0 : value.getZExtValue();
  };
  return {.maxThreads = argument(0), .minBlocks = argument(1)};
}

bool needsClusters(const clang::FunctionDecl& kernel) {
  const clang::AnnotateAttr* extents = findAnnotation(kernel, "cu2cl.cluster_dims");
  return extents != nullptr && llvm::any_of(extents->args(), [&](const clang::Expr* extent) {
           return extent->EvaluateKnownConstInt(kernel.getASTContext()) > 1;
         });
}

bool isLaunch(const clang::Expr& expr) {
  const auto* comma = llvm::dyn_cast<clang::BinaryOperator>(&expr);
  if (comma == nullptr || !comma->isCommaOp()) return false;
  const auto* call = llvm::dyn_cast<clang::CallExpr>(comma->getRHS()->IgnoreImplicit());
  const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  return callee != nullptr && callee->getIdentifier() != nullptr && callee->getName() == "__cu2cl_launch";
}

ExecutionSpace executionSpace(const clang::FunctionDecl& function) {
  if (hasQualifier(function, Qualifier::Global)) return ExecutionSpace::Kernel;
  const bool host = hasQualifier(function, Qualifier::Host);
  if (hasQualifier(function, Qualifier::Device)) return host ? ExecutionSpace::Both : ExecutionSpace::Device;
  const clang::FunctionDecl* enclosing = enclosingFunction(function);
  if (host || enclosing == nullptr) return ExecutionSpace::Host;
  const ExecutionSpace space = executionSpace(*enclosing);
  return space == ExecutionSpace::Kernel ? ExecutionSpace::Device : space;
}

bool isExtendedLambda(const clang::CXXRecordDecl& record) {
  if (!record.isLambda() || !hasQualifier(*record.getLambdaCallOperator(), Qualifier::Device)) return false;
  const clang::FunctionDecl* enclosing = enclosingFunction(record);
  if (enclosing == nullptr) return false;
  const ExecutionSpace space = executionSpace(*enclosing);
  return space == ExecutionSpace::Host || space == ExecutionSpace::Both;
}

}  // namespace cu2cl::parse
