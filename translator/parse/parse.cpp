#include "parse/parse.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/EnterExpressionEvaluationContext.h>

#include "parse/annotations.h"
#include "parse/collector.h"
#include "parse/crash_note.h"
#include "parse/dialect.h"
#include "parse/host_checks.h"
#include "parse/host_macros.h"
#include "parse/lambda_traits.h"
#include "parse/reading.h"
#include "parse/target.h"
#include "parse/tokens.h"
#include "parse/type_limits.h"

namespace cu2cl::parse {
namespace {

std::vector<std::string> commandLine(const Options& options, Side side) {
  std::vector<std::string> line = {clangDriver(), "--no-default-config", "-fsyntax-only", "-std=gnu++17", "-w",
                                   "-Wno-everything", "-ferror-limit=20", "-fsized-deallocation",
                                   "-fbracket-depth=1024", "-fconstexpr-steps=33554432",
                                   // Keys hold mangled types, and this is the mangling that g++ agrees with.
                                   "-fclang-abi-compat=17", "-frelaxed-template-template-args", "-D__CU2CL_PARSER__"};
  for (const std::string& macro : compilerMacros(options)) line.push_back("-D" + macro);
  if (side == Side::Device) line.push_back("-D__CUDA_ARCH__=" + std::to_string(options.architecture));
  line.insert(line.end(), {"-isystem", options.headerDirectory, "-include", "cu2cl/host_support.h"});
  llvm::append_range(line, options.arguments);
  line.insert(line.end(), {"-x", "c++", "--", options.file});
  return line;
}

/// The host needs only the signatures of a kernel template's instances, and their bodies are most of a library's cost.
void skipKernelInstances(const clang::DeclContext& context) {
  for (clang::Decl* decl : context.decls()) {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(decl)) {
      skipKernelInstances(*llvm::cast<clang::DeclContext>(decl));
    } else if (const auto* generic = llvm::dyn_cast<clang::FunctionTemplateDecl>(decl)) {
      clang::FunctionDecl& pattern = *generic->getTemplatedDecl();
      if (pattern.doesThisDeclarationHaveABody() && hasQualifier(pattern, Qualifier::Global))
        pattern.setHasSkippedBody();
    }
  }
}

class ParseAction : public clang::ASTFrontendAction {
 public:
  ParseAction(const Options& options, Side side, Tokens& tokens, Reading& reading,
              llvm::function_ref<void(Source&)> use)
      : options_(options), side_(side), tokens_(tokens), reading_(reading), use_(use) {}

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&, llvm::StringRef) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(makeLambdaTraitsConsumer(tokens_));
    consumers.push_back(makeTypeLimitsConsumer());
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  bool BeginSourceFileAction(clang::CompilerInstance& compiler) override {
    compiler.setTarget(withPtxConstraints(compiler.getTarget()).get());
    return true;
  }

  void ExecuteAction() override {
    clang::CompilerInstance& compiler = getCompilerInstance();
    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    compiler.createSema(clang::TU_Complete, nullptr);
    // The parser comes first, because its pragma handlers put tokens into the stream.
    clang::Parser parser(preprocessor, compiler.getSema(), /*SkipFunctionBodies=*/false);
    // Comments and some pragmas reach Sema at once, before the parser has given it a context.
    compiler.getSema().CurContext = compiler.getASTContext().getTranslationUnitDecl();
    showHostMacros(preprocessor, options_.hostMacros);
    if (!readTokens(preprocessor, tokens_)) return;
    if (compiler.getDiagnostics().hasErrorOccurred() && !reading_.wantsAllErrors()) return;

    const std::vector<clang::Token> stream = normalizeDialect(tokens_, preprocessor);
    preprocessor.EnterTokenStream(stream, /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
    reading_.sema = &compiler.getSema();
    parseDeclarations(parser);
    reading_.sema = nullptr;
    if (compiler.getDiagnostics().hasErrorOccurred()) return;

    Source source{compiler.getASTContext(), compiler.getSema(), preprocessor, options_, tokens_};
    use_(source);
  }

 private:
  void parseDeclarations(clang::Parser& parser) {
    const CrashNote note(parser.getActions().getSourceManager(), "parsing",
                         [&] { return parser.getCurToken().getLocation(); });
    parser.Initialize();
    const clang::EnterExpressionEvaluationContext evaluated(
        parser.getActions(), clang::Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    clang::Parser::DeclGroupPtrTy group;
    auto imports = clang::Sema::ModuleImportState::NotACXX20Module;
    bool done = parser.ParseFirstTopLevelDecl(group, imports);
    while (!done) {
      // The step that meets the end instantiates the templates.
      if (side_ == Side::Host && parser.getCurToken().is(clang::tok::eof))
        skipKernelInstances(*parser.getActions().getASTContext().getTranslationUnitDecl());
      done = parser.ParseTopLevelDecl(group, imports);
    }
  }

  const Options& options_;
  Side side_;
  Tokens& tokens_;
  Reading& reading_;
  llvm::function_ref<void(Source&)> use_;
};

/// Puts the header of `texture<...>` right after our implicit one. Returns false if it is there already.
bool includeTextureReferences(clang::PreprocessorOptions& options) {
  constexpr const char* kHeader = "cu2cl/texture_references.h";
  if (llvm::is_contained(options.Includes, kHeader)) return false;
  options.Includes.insert(options.Includes.begin() + 1, kHeader);
  return true;
}

std::unique_ptr<clang::CompilerInvocation> createInvocation(const Options& options, Side side,
                                                            diagnostics::Diagnostics& diagnostics) {
  const std::vector<std::string> line = commandLine(options, side);
  std::vector<const char*> arguments;
  arguments.reserve(line.size());
  for (const std::string& argument : line) arguments.push_back(argument.c_str());

  const auto printing = llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
  printing->IgnoreWarnings = true;
  Collector collector(printing.get());
  clang::CreateInvocationOptions creation;
  creation.Diags = clang::CompilerInstance::createDiagnostics(printing.get(), &collector, /*ShouldOwnClient=*/false);
  std::unique_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(arguments, creation);
  diagnostics = std::move(collector.collected);
  if (invocation == nullptr || creation.Diags->hasErrorOccurred()) return nullptr;
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getDiagnosticOpts().ShowColors = false;
  return invocation;
}

std::vector<std::string> filesReadBy(const clang::CompilerInstance& compiler) {
  if (!compiler.hasSourceManager()) return {};
  const clang::SourceManager& sources = compiler.getSourceManager();
  std::vector<std::string> files;
  for (const auto& [file, content] : llvm::make_range(sources.fileinfo_begin(), sources.fileinfo_end()))
    files.push_back(file.getName().str());
  return files;
}

}  // namespace

std::string clangDriver() { return std::string(CU2CL_LLVM_PREFIX) + "/bin/clang++"; }

std::vector<std::string> compilerMacros(const Options& options) {
  return {"__NVCC__=1",
          "__CUDACC__=1",
          "__CUDACC_VER_MAJOR__=13",
          "__CUDACC_VER_MINOR__=0",
          "__CUDACC_VER_BUILD__=88",
          "__CUDA_API_VER_MAJOR__=13",
          "__CUDA_API_VER_MINOR__=0",
          "__CUDA_ARCH_LIST__=" + std::to_string(options.architecture)};
}

Outcome parseSource(const Options& options, Side side, llvm::function_ref<void(Source&)> use) {
  Outcome outcome;
  const std::shared_ptr<clang::CompilerInvocation> invocation = createInvocation(options, side, outcome.diagnostics);
  if (invocation == nullptr) return outcome;

  for (Lessons lessons;;) {
    Tokens tokens;
    tokens.repairs = lessons.repairs;
    Reading reading(&invocation->getDiagnosticOpts(), tokens, side, options.trustsHostCompiler, lessons);

    clang::CompilerInstance compiler;
    compiler.setInvocation(std::make_shared<clang::CompilerInvocation>(*invocation));
    compiler.createDiagnostics(&reading, /*ShouldOwnClient=*/false);
    // The limit is on the errors that are shown. Clang must go on, to find all that needs repair.
    compiler.getDiagnostics().setErrorLimit(0);
    compiler.getDiagnostics().setFatalsAsError(reading.wantsAllErrors());
    compiler.setVerboseOutputStream(llvm::nulls());
    const auto checkAndUse = [&](Source& source) {
      if (side == Side::Host) checkHostCode(source);
      if (!source.context.getDiagnostics().hasErrorOccurred()) use(source);
    };
    ParseAction action(options, side, tokens, reading, checkAndUse);
    outcome.succeeded = compiler.ExecuteAction(action);
    if (reading.lacksTextureReferences && includeTextureReferences(invocation->getPreprocessorOpts())) {
      lessons = {};  // The tokens are about to move.
      continue;
    }
    if (!reading.teach()) {
      outcome.failedInHostCode = reading.failedInHostCode();
      llvm::append_range(outcome.diagnostics, reading.collected);
      outcome.filesRead = filesReadBy(compiler);
      return outcome;
    }
  }
}

}  // namespace cu2cl::parse
