#include "host/rewriter.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "host/device_functions.h"
#include "host/epilogue.h"
#include "host/headers.h"
#include "host/kernels.h"
#include "host/lambdas.h"
#include "host/linkage.h"
#include "host/strict_classes.h"
#include "parse/annotations.h"
#include "parse/walk.h"

namespace cu2cl::host {
namespace {

using parse::ExecutionSpace;

std::string realPath(const llvm::Twine& path) {
  llvm::SmallString<256> real;
  return llvm::sys::fs::real_path(path, real) ? path.str() : real.str().str();
}

bool isInstantiated(const clang::Decl& decl) {
  for (const clang::Decl* part = &decl; part != nullptr;
       part = llvm::cast_or_null<clang::Decl>(part->getLexicalDeclContext())) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(part);
    const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(part);
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(part);
    if ((function != nullptr && function->isTemplateInstantiation()) ||
        (record != nullptr && clang::isTemplateInstantiation(record->getTemplateSpecializationKind())) ||
        (variable != nullptr && clang::isTemplateInstantiation(variable->getTemplateSpecializationKind()))) {
      return true;
    }
  }
  return false;
}

class Rewriter {
 public:
  Rewriter(parse::Source& source, const HostOptions& options)
      : source_(source),
        options_(options),
        editor_(source),
        speller_(editor_),
        ourHeaders_(llvm::sys::path::parent_path(realPath(source.options.headerDirectory + "/cuda_runtime.h"))) {}

  HostCode run() && {
    parse::forEachDecl(*source_.context.getTranslationUnitDecl(), [&](const clang::Decl& decl) { visit(decl); });
    rewriteLaunches();
    rewriteLambdas();
    for (const parse::Repair& repair : source_.tokens.repairs) {
      if (repair.kind == parse::Repair::Kind::ForAll) editor_.replace(repair.begin, repair.end, repair.text);
    }
    const SharedEntities shared = findSharedEntities(source_);
    restrictLinkage(editor_, shared, kernels_, options_);
    if (source_.context.getDiagnostics().hasErrorOccurred()) return {};

    writeFiles(source_, options_, editor_.finish(), code_);
    code_.source += '\n' + includeLine(options_.moduleFile) + '\n' + epilogue(source_, shared);
    code_.interface = describeInterface(source_);
    return std::move(code_);
  }

 private:
  void visit(const clang::Decl& decl) {
    const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&decl);
    if (record != nullptr && !record->isDependentContext() && parse::isExtendedLambda(*record)) {
      closures_[record->getLocation()].push_back(record);
    }
    if (isInstantiated(decl)) return;
    if (record != nullptr && !record->isLambda()) makeClassStrict(editor_, *record);
    parse::forEachStmtOf(decl, [&](const clang::Stmt& stmt) {
      if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&stmt)) calls_[call->getRParenLoc()] = call;
      if (const auto* lambda = llvm::dyn_cast<clang::LambdaExpr>(&stmt)) lambdas_.push_back(lambda);
      return true;
    });
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl)) visitFunction(*function);
  }

  void visitFunction(const clang::FunctionDecl& function) {
    if (!function.doesThisDeclarationHaveABody() || function.isDefaulted()) return;
    if (function.isImplicit() && !clang::isLambdaCallOperator(&function)) return;
    code_.definesMain |= function.isMain();
    const ExecutionSpace space = parse::executionSpace(function);
    if (space == ExecutionSpace::Kernel) {
      writeStub(editor_, speller_, function, options_.isForDebugger);
      kernels_.push_back(&function);
    } else if (space == ExecutionSpace::Device && !isInOurHeaders(function.getLocation())) {
      removeDeviceBody(editor_, function);
    }
  }

  /// Our own headers are written to suit the host compiler.
  bool isInOurHeaders(clang::SourceLocation location) {
    const clang::SourceManager& manager = source_.context.getSourceManager();
    const clang::SourceLocation origin = manager.getExpansionLoc(location);
    const auto [entry, isNew] = ourFiles_.try_emplace(manager.getFileID(origin));
    if (isNew) entry->second = realPath(manager.getFilename(origin)).starts_with(ourHeaders_ + '/');
    return entry->second;
  }

  void rewriteLaunches() {
    for (const parse::Launch& launch : source_.tokens.launches) {
      if (const clang::CallExpr* call = calls_.lookup(editor_.token(launch.end).getLocation())) {
        rewriteLaunch(editor_, launch, *call);
      } else if (!editor_.isReplaced(launch.open)) {
        editor_.error(editor_.token(launch.open).getLocation(), "a kernel cannot be launched here");
      }
    }
  }

  void rewriteLambdas() {
    for (const clang::LambdaExpr* lambda : lambdas_) {
      const auto closures = closures_.find(lambda->getLambdaClass()->getLocation());
      if (closures == closures_.end()) continue;
      rewriteLambda(editor_, speller_, closures->second, *lambda);
      closures_.erase(closures);
      code_.needsCxx14 = true;
    }
  }

  parse::Source& source_;
  const HostOptions& options_;
  Editor editor_;
  ParameterSpeller speller_;
  std::string ourHeaders_;
  llvm::DenseMap<clang::FileID, bool> ourFiles_;
  llvm::DenseMap<clang::SourceLocation, const clang::CallExpr*> calls_;  ///< By their closing parentheses.
  std::vector<const clang::FunctionDecl*> kernels_;
  std::vector<const clang::LambdaExpr*> lambdas_;
  llvm::DenseMap<clang::SourceLocation, std::vector<const clang::CXXRecordDecl*>> closures_;
  HostCode code_;
};

}  // namespace

HostCode rewriteHostCode(parse::Source& source, const HostOptions& options) { return Rewriter(source, options).run(); }

}  // namespace cu2cl::host
