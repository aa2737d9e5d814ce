#include "frontend/device_code.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Mangle.h>
#include <llvm/ADT/SetVector.h>

#include "format/image.h"
#include "frontend/module_lowering.h"
#include "frontend/names.h"
#include "host/keys.h"
#include "ir/text.h"
#include "ir/walk.h"
#include "parse/annotations.h"
#include "parse/diagnostics.h"

namespace cu2cl::frontend {
namespace {

using namespace clang;
using parse::hasQualifier;
using parse::Qualifier;

/// What the host can name: the kernels and the device variables that a source defines.
struct Roots {
  llvm::SetVector<const FunctionDecl*> kernels;
  llvm::SetVector<const VarDecl*> variables;
  std::vector<const VarDecl*> undefinedVariables;  ///< Those that it only declares, and that its host code may use.

  void add(const Decl* decl) {
    if (const auto* function = dyn_cast<FunctionDecl>(decl)) {
      if (function->doesThisDeclarationHaveABody() && !function->isTemplated() &&
          hasQualifier(*decl, Qualifier::Global))
        kernels.insert(function);
    } else if (const auto* variable = dyn_cast<VarDecl>(decl)) {
      const bool isOnDevice = parse::isDeviceVariable(*variable);
      if (isOnDevice && variable->getDefinition() == variable && !variable->isTemplated()) variables.insert(variable);
      if (isOnDevice && variable->getDefinition() == nullptr && variable->isUsed())
        undefinedVariables.push_back(variable);
    } else if (const auto* functions = dyn_cast<FunctionTemplateDecl>(decl)) {
      if (!hasQualifier(*functions->getTemplatedDecl(), Qualifier::Global)) return;
      for (const FunctionDecl* instance : functions->specializations())
        add(instance->getDefinition() != nullptr ? instance->getDefinition() : instance);
    } else if (const auto* family = dyn_cast<VarTemplateDecl>(decl)) {
      for (const VarDecl* instance : family->specializations()) add(instance);
    } else if (isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl>(decl)) {
      for (const Decl* member : cast<DeclContext>(decl)->decls()) add(member);
    }
  }
};

class Translation {
 public:
  Translation(parse::Source& source, const DeviceOptions& options)
      : source_(source), options_(options), lowering_(source, program_.code) {}

  DeviceCode run() {
    program_.code.audience = options_.request.audience;
    lowerRoots();
    const SourceManager& files = source_.context.getSourceManager();
    format::Description& description = program_.description;
    description.source = files.getFileEntryRefForID(files.getMainFileID())->getName();
    description.fastMath = options_.fastMath;
    description.flushesDenormals = options_.flushesDenormals;
    description.isForDebugger = options_.isForDebugger;
    description.architecture = source_.options.architecture;
    description.variables = lowering_.staticData().describe();
    program_.contract = options_.contract;

    auto lines = linesForDebugger();
    std::optional<linker::Unit> unit;
    if (lowering_.symbols().isRelocatable()) unit = describeUnit();
    pipeline::OpenClCode code =
        unit && unit->needsLink() ? pipeline::OpenClCode{.description = description} : generate();
    return {std::move(code), std::move(unit), lowering_.symbols().lacksDefinitions(), lowerNameExpressions(),
            std::move(lines)};
  }

 private:
  std::string mangledName(const Decl& decl) const { return ASTNameGenerator(source_.context).getName(&decl); }

  decltype(DeviceCode::lines) linesForDebugger() {
    decltype(DeviceCode::lines) lines;
    if (!options_.isForDebugger) return lines;
    std::vector<ir::Function*> roots = program_.code.kernels;
    llvm::append_range(roots, lowering_.symbols().entities().functions);
    for (const ir::Function* function : ir::reachableFrom(roots)) {
      ir::forEachStmt(function->body, [&](const ir::Stmt& stmt) {
        if (!function->isLibrary && stmt.location.line != 0)
          lines.emplace(program_.code.files[stmt.location.file], stmt.location.line);
      });
    }
    return lines;
  }

  std::vector<std::string> lowerNameExpressions() {
    std::vector<std::string> names;
    for (ASTContext& context = source_.context; options_.isModule;) {
      IdentifierInfo& name =
          context.Idents.get(std::string(format::kNameExpressionPrefix) + std::to_string(names.size()));
      const auto* holder = context.getTranslationUnitDecl()->lookup(&name).find_first<VarDecl>();
      if (holder == nullptr || holder->getInit() == nullptr) break;
      const APValue* address = holder->evaluateValue();
      const auto* named =
          address != nullptr && address->isLValue() ? address->getLValueBase().dyn_cast<const ValueDecl*>() : nullptr;
      const bool isValid =
          named != nullptr && (hasQualifier(*named, Qualifier::Global) || parse::isDeviceVariable(*named));
      if (!isValid)
        report(DiagnosticsEngine::Error, holder->getInit()->getBeginLoc(),
               "a name expression must be the address of a kernel or of a device variable");
      names.push_back(isValid ? mangledName(*named) : "");
    }
    return names;
  }

  pipeline::OpenClCode generate() {
    return pipeline::generateCode(program_, options_.request, [&](const ir::Location& at, const std::string& cause) {
      return reportFailure(Unsupported(cause, SourceLocation::getFromRawEncoding(at.handle)), {});
    });
  }

  linker::Unit describeUnit() {
    const ir::Entities& entities = lowering_.symbols().entities();
    linker::Unit unit{.description = program_.description,
                      .contract = program_.contract,
                      .symbols = lowering_.symbols().table(),
                      .code = ir::toStoredText(program_.code, entities)};
    for (auto [entry, kernel] : llvm::zip_equal(program_.entries, unit.description.kernels)) {
      if (entry != nullptr) kernel.entry = entry->symbol;
    }
    for (const ir::Function* function : entities.functions) {
      if (const Unsupported* failure = lowering_.failureOf(*function))
        unit.obstacles.push_back(
            {function->symbol, lowering_.notes().describe(failure->location, true), failure->what()});
    }
    unit.digest = linker::digestOf(unit);
    return unit;
  }

  void lowerRoots() {
    Roots roots;
    roots.add(source_.context.getTranslationUnitDecl());
    for (const VarDecl* variable : roots.variables) {
      try {
        lowering_.staticData().variableFor(*variable);
      } catch (const Unsupported& failure) {
        report(DiagnosticsEngine::Error, failure.location.isValid() ? failure.location : variable->getLocation(),
               failure.what());
      }
    }
    for (const VarDecl* variable : roots.undefinedVariables) lowering_.symbols().canImport(*variable);
    for (const FunctionDecl* kernel : roots.kernels) request(*kernel);
    for (const FunctionDecl* function : lowering_.symbols().exportedFunctions())
      ifSupported([&] { lowering_.request(*function); });
    lowering_.finish();
    for (const ir::Function* kernel : std::vector(program_.code.kernels)) {
      std::vector<const ir::Function*> chain;
      ir::FunctionSet seen;
      if (findFailure(*kernel, chain, seen))
        program_.reject(kernel, reportFailure(*lowering_.failureOf(*chain.back()), chain));
    }
  }

  void request(const FunctionDecl& decl) {
    format::Kernel& described = program_.description.kernels.emplace_back(
        format::Kernel{.key = options_.isModule ? mangledName(decl) : host::kernelKey(source_, decl),
                       .name = displayName(decl),
                       .location = lowering_.notes().describe(decl.getLocation())});
    ir::Function*& kernel = program_.entries.emplace_back();
    try {
      if (parse::needsClusters(decl)) throw Unsupported("there is no support for thread-block clusters");
      kernel = program_.code.kernels.emplace_back(lowering_.request(decl));
      const parse::LaunchBounds bounds = parse::launchBounds(decl);
      kernel->maxThreads = bounds.maxThreads;
      kernel->minBlocks = bounds.minBlocks;
    } catch (const Unsupported& failure) {
      described.error = reportFailure(Unsupported(failure.what(), decl.getLocation()), {});
    }
  }

  /// Leaves the calls that lead to a function that could not be lowered in `chain`.
  bool findFailure(const ir::Function& function, std::vector<const ir::Function*>& chain, ir::FunctionSet& seen) const {
    if (!seen.insert(&function).second) return false;
    chain.push_back(&function);
    if (lowering_.failureOf(function) != nullptr) return true;
    if (llvm::any_of(ir::calleesOf(function),
                     [&](const ir::Function* callee) { return findFailure(*callee, chain, seen); }))
      return true;
    chain.pop_back();
    return false;
  }

  /// Returns the text for the kernel's description.
  std::string reportFailure(const Unsupported& failure, llvm::ArrayRef<const ir::Function*> chain) {
    report(options_.keepGoing ? DiagnosticsEngine::Warning : DiagnosticsEngine::Error, failure.location,
           failure.what());
    const ir::Function* callee = nullptr;
    for (const ir::Function* function : llvm::reverse(chain)) explain(*function, std::exchange(callee, function));
    return lowering_.notes().describe(failure.location, true) + ": " + failure.what();
  }

  /// One link of the chain from a failure to its kernel.
  void explain(const ir::Function& function, const ir::Function* callee) {
    const FunctionDecl* decl = lowering_.sourceOf(function);
    if (decl == nullptr) return;
    const std::string name = (function.isKernel ? "the kernel '" : "'") + displayName(*decl) + "'";
    if (callee == nullptr) {
      report(DiagnosticsEngine::Note, decl->getLocation(), "in " + name);
    } else {
      report(DiagnosticsEngine::Note, lowering_.placeOfCall(function, *callee), "called from " + name);
    }
    if (function.isKernel && decl->getPointOfInstantiation().isValid())
      report(DiagnosticsEngine::Note, decl->getPointOfInstantiation(), "instantiated here");
  }

  void report(DiagnosticsEngine::Level level, SourceLocation location, const std::string& message) {
    parse::report(source_.context.getDiagnostics(), level, location, message);
  }

  parse::Source& source_;
  const DeviceOptions& options_;
  pipeline::Program program_;
  ModuleLowering lowering_;
};

}  // namespace

DeviceCode translateDeviceCode(parse::Source& source, const DeviceOptions& options) {
  return Translation(source, options).run();
}

}  // namespace cu2cl::frontend
