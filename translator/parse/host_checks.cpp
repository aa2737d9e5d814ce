#include "parse/host_checks.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

#include "parse/annotations.h"
#include "parse/tokens.h"
#include "parse/walk.h"

namespace cu2cl::parse {
namespace {

class Checker {
 public:
  explicit Checker(const Source& source) : source_(source) {
    for (const Launch& launch : source.tokens.launches) {
      launchEnds_.insert(source.tokens.expanded[launch.end].getLocation());
    }
  }

  void check(const clang::FunctionDecl& function) {
    if (source_.context.getSourceManager().isInSystemHeader(function.getLocation())) return;
    const ExecutionSpace space = executionSpace(function);
    if (space == ExecutionSpace::Kernel) checkKernel(function);
    if (function.isDependentContext() || space == ExecutionSpace::Device || space == ExecutionSpace::Kernel) return;
    const bool hostOnly = space == ExecutionSpace::Host && !function.isConstexpr() && !function.isDefaulted();
    forEachStmtOf(function, [&](const clang::Stmt& stmt) {
      if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&stmt)) checkCall(*call, function, hostOnly);
      return !llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr>(stmt);
    });
  }

 private:
  template <unsigned N>
  void error(clang::SourceLocation location, const char (&message)[N], const clang::FunctionDecl& subject) {
    clang::DiagnosticsEngine& diagnostics = source_.context.getDiagnostics();
    diagnostics.Report(location, diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, message)) << &subject;
  }

  void checkKernel(const clang::FunctionDecl& kernel) {
    const clang::QualType result = kernel.getReturnType();
    if (llvm::isa<clang::CXXMethodDecl>(kernel)) {
      if (!kernel.isTemplateInstantiation()) error(kernel.getLocation(), "kernel %0 cannot be a member", kernel);
    } else if (!result->isDependentType() && !result->isVoidType()) {
      error(kernel.getLocation(), "kernel %0 must return 'void'", kernel);
    } else if (kernel.isVariadic()) {
      error(kernel.getLocation(), "kernel %0 cannot take a variable argument list", kernel);
    }
  }

  void checkCall(const clang::CallExpr& call, const clang::FunctionDecl& caller, bool hostOnly) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (callee == nullptr) return;
    const ExecutionSpace space = executionSpace(*callee);
    const bool launched = launchEnds_.contains(call.getRParenLoc());
    if (launched && space != ExecutionSpace::Kernel) {
      error(call.getBeginLoc(), "%0 cannot be launched, because it is not '__global__'", *callee);
    } else if (!launched && space == ExecutionSpace::Kernel) {
      error(call.getBeginLoc(), "kernel %0 must be launched with '<<<...>>>'", *callee);
    } else if (hostOnly && space == ExecutionSpace::Device && !runsOnHostAnyway(*callee)) {
      error(call.getBeginLoc(), "host code cannot call the '__device__' function %0", *callee);
    } else {
      return;
    }
    if (caller.isTemplateInstantiation() && caller.getPointOfInstantiation().isValid()) {
      clang::DiagnosticsEngine& diagnostics = source_.context.getDiagnostics();
      diagnostics.Report(caller.getPointOfInstantiation(),
                         diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Note, "in %0, instantiated here"))
          << &caller;
    }
  }

  /// The C library's functions stay the host's when something declares them again as `__device__`.
  bool runsOnHostAnyway(const clang::FunctionDecl& callee) const {
    const clang::FunctionDecl* first = callee.getFirstDecl();
    return callee.isConstexpr() || callee.isDefaulted() || callee.getBuiltinID() != 0 ||
           (!first->hasAttr<clang::AnnotateAttr>() && !callee.isTemplateInstantiation() &&
            source_.context.getSourceManager().isInSystemHeader(first->getLocation()));
  }

  const Source& source_;
  llvm::DenseSet<clang::SourceLocation> launchEnds_;
};

}  // namespace

void checkHostCode(const Source& source) {
  Checker checker(source);
  forEachDecl(*source.context.getTranslationUnitDecl(), [&](const clang::Decl& decl) {
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl)) checker.check(*function);
  });
}

}  // namespace cu2cl::parse
