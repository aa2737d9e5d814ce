#include "reader/read_module.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>

#include "parse/collector.h"
#include "parse/diagnostics.h"
#include "parse/parse.h"
#include "passes/passes.h"
#include "reader/directives.h"
#include "reader/functions.h"
#include "reader/kernels.h"
#include "reader/prelude.h"

namespace cu2cl::reader {
namespace {

using namespace clang;

constexpr const char* kPreludePath = "/cu2cl.cl";

/// A packed argument buffer follows the alignments of the host's types, which the OpenCL C need not have.
void keepArgumentLayout(const format::Description& original, format::Description& derived) {
  for (format::Kernel& kernel : derived.kernels) {
    const auto earlier = std::ranges::find(original.kernels, kernel.key, &format::Kernel::key);
    if (earlier == original.kernels.end()) continue;
    for (auto [now, before] : llvm::zip(kernel.parameters, earlier->parameters)) {
      if (now.kind == before.kind && now.size == before.size) now.alignment = before.alignment;
    }
  }
}

class Deriver : public ASTConsumer {
 public:
  Deriver(const Input& input, bool contracts, Result& result) : input_(input), result_(result) {
    program_.description = {.source = input.original.source,
                            .fastMath = input.original.fastMath,
                            .flushesDenormals = input.original.flushesDenormals,
                            .isForDebugger = input.original.isForDebugger,
                            .isLowered = true,
                            .architecture = input.original.architecture,
                            .variables = input.original.variables};
    program_.contract = contracts;
  }

  bool shouldSkipFunctionBody(Decl* decl) override {
    return decl->getASTContext().getSourceManager().isInSystemHeader(decl->getLocation());
  }

  void HandleTranslationUnit(ASTContext& context) override {
    DiagnosticsEngine& diagnostics = context.getDiagnostics();
    if (diagnostics.hasErrorOccurred()) return;
    try {
      Reading reading(context, program_);
      readKernels(reading, input_.original);
      if (!reading.constants.empty()) passes::passModuleVariables(program_.code);
    } catch (const Unsupported& fault) {
      return parse::report(diagnostics, DiagnosticsEngine::Error, fault.location, fault.what());
    }
    pipeline::OpenClCode code = pipeline::generateCode(
        program_, {.carriesArchive = true}, [&](const ir::Location& at, const std::string& cause) {
          parse::report(diagnostics, DiagnosticsEngine::Error, SourceLocation::getFromRawEncoding(at.handle), cause);
          return cause;
        });
    keepArgumentLayout(input_.original, code.description);
    if (!diagnostics.hasErrorOccurred()) result_.code = std::move(code);
  }

 private:
  const Input& input_;
  Result& result_;
  pipeline::Program program_;
};

class DeriveAction : public ASTFrontendAction {
 public:
  explicit DeriveAction(std::unique_ptr<Deriver> deriver) : deriver_(std::move(deriver)) {}

 protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance&, llvm::StringRef) override {
    return std::move(deriver_);
  }

 private:
  std::unique_ptr<Deriver> deriver_;
};

/// This target also takes the constraints of inline PTX.
std::shared_ptr<CompilerInvocation> invocationFor(const std::string& path) {
  const std::string driver = parse::clangDriver();
  std::shared_ptr<CompilerInvocation> invocation =
      createInvocation({driver.c_str(), "--no-default-config", "--target=nvptx64-unknown-nvcl", "-nogpulib",
                        "-fsyntax-only", "-cl-std=CL1.2", "-Xclang", "-cl-ext=+all", "-Wno-everything",
                        "-fbracket-depth=1024", "-include", kPreludePath, "-x", "cl", "-"});
  FrontendOptions& frontend = invocation->getFrontendOpts();
  frontend.Inputs = {FrontendInputFile(path, frontend.Inputs.front().getKind())};
  frontend.DisableFree = false;
  frontend.SkipFunctionBodies = true;
  invocation->getDiagnosticOpts().ShowColors = false;
  return invocation;
}

}  // namespace

Result readModule(const Input& input) {
  Directives directives = readDirectives(input.source, input.path);
  Result result{.diagnostics = std::move(directives.errors)};
  if (!result.diagnostics.empty()) return result;

  CompilerInstance compiler;
  compiler.setInvocation(invocationFor(input.path));
  const auto provide = [&](llvm::StringRef path, llvm::StringRef text) {
    compiler.getPreprocessorOpts().addRemappedFile(path, llvm::MemoryBuffer::getMemBufferCopy(text, path).release());
  };
  provide(kPreludePath, preludeWith(input.supportLibrary));
  provide(input.path, directives.source);
  parse::Collector collector(&compiler.getDiagnosticOpts());
  compiler.createDiagnostics(&collector, /*ShouldOwnClient=*/false);
  compiler.setVerboseOutputStream(llvm::nulls());
  DeriveAction action(std::make_unique<Deriver>(input, directives.contracts, result));
  compiler.ExecuteAction(action);
  result.diagnostics = std::move(collector.collected);
  return result;
}

}  // namespace cu2cl::reader
