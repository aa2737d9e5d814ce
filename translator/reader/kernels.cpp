#include "reader/kernels.h"

#include <clang/AST/Attr.h>
#include <llvm/ADT/StringExtras.h>

#include "parse/diagnostics.h"
#include "pipeline/description.h"
#include "reader/functions.h"

namespace cu2cl::reader {
namespace {

using namespace clang;
using format::Parameter;

class KernelReader {
 public:
  KernelReader(Reading& reading, const format::Description& original) : reading_(reading), original_(original) {}

  void run() {
    for (const Decl* decl : reading_.context.getTranslationUnitDecl()->decls()) {
      const auto* function = dyn_cast<FunctionDecl>(decl);
      if (function && function->hasAttr<OpenCLKernelAttr>() && function->doesThisDeclarationHaveABody())
        read(*function);
    }
    for (ir::Function* kernel : program_.code.kernels) kernel->aliasing = reading_.aliasing;
    for (const format::Kernel& kernel : original_.kernels) {
      if (std::ranges::count(program_.description.kernels, kernel.key, &format::Kernel::key) == 0) addMissing(kernel);
    }
  }

 private:
  void read(const FunctionDecl& decl) {
    ir::Function& kernel = *readFunction(reading_, decl, decl.getLocation());
    const auto found = std::ranges::find(original_.kernels, kernel.name, &format::Kernel::entry);
    const format::Kernel isNew = {.key = kernel.name, .name = kernel.name};
    const format::Kernel& before = found != original_.kernels.end() ? *found : isNew;
    kernel.maxThreads = before.maxThreads;
    kernel.minBlocks = before.minBlocks;
    findSuppliedParameters(decl, kernel, before);
    program_.code.kernels.push_back(&kernel);
    program_.entries.push_back(&kernel);
    program_.description.kernels.push_back(
        {.key = before.key, .name = before.name, .location = reading_.notes.describe(decl.getLocation())});

    if (&before == &isNew) {
      note(decl.getLocation(), "kernel '" + kernel.name + "' is new; to launch it, the port's host code needs: void " +
                                   kernel.name + "(...) { CU2CL_STUB(" + llvm::join(namesIn(kernel), ", ") + "); }");
    } else if (before.signature && before.signature != pipeline::signatureOf(kernel)) {
      note(decl.getLocation(), "kernel '" + kernel.name +
                                   "' has new parameters; its stub in the port's host code needs "
                                   "the same, and must pass each on");
    }
  }

  static std::vector<std::string> namesIn(const ir::Function& kernel) {
    std::vector<std::string> names = {kernel.name};
    for (const Parameter& parameter : pipeline::describeOwnParameters(kernel)) names.push_back(parameter.name);
    return names;
  }

  /// Its stub may be gone too. If not, its launch says this.
  void addMissing(const format::Kernel& kernel) {
    const std::string cause = "the port's OpenCL C no longer has the kernel '" + kernel.entry + "'";
    const SourceManager& sources = reading_.context.getSourceManager();
    if (kernel.error.empty()) note(sources.getLocForStartOfFile(sources.getMainFileID()), cause);
    program_.entries.push_back(nullptr);
    program_.description.kernels.push_back({.key = kernel.key,
                                            .name = kernel.name,
                                            .location = kernel.location,
                                            .error = kernel.error.empty() ? cause : kernel.error});
  }

  void findSuppliedParameters(const FunctionDecl& decl, const ir::Function& kernel, const format::Kernel& before) {
    const ir::Variable* supplied = nullptr;
    bool hasDynamicShared = false;
    for (auto [source, parameter] : llvm::zip_equal(decl.parameters(), kernel.parameters)) {
      parameter->standsFor = suppliedFor(*parameter, before);
      if (parameter->standsFor == nullptr && supplied != nullptr) {
        throw Unsupported("put this parameter before '" + supplied->name + "', which the runtime supplies",
                          source->getLocation());
      }
      if (parameter->standsFor != nullptr && supplied == nullptr) supplied = parameter;
      if (parameter->type->space == ir::Space::Shared && std::exchange(hasDynamicShared, true))
        throw Unsupported("a launch has one block of dynamic shared memory; divide it in the kernel",
                          source->getLocation());
    }
  }

  /// Null for one that the host passes.
  const ir::Variable* suppliedFor(const ir::Variable& parameter, const format::Kernel& before) {
    const ir::Type& type = *parameter.type;
    if (!type.isPointer()) return nullptr;
    ir::Module& module = program_.code;
    if (type.space == ir::Space::Shared)
      return module.add(
          ir::Variable{.name = parameter.name, .type = type.element, .storage = ir::Storage::DynamicShared});
    for (const ir::Storage service : {ir::Storage::Output, ir::Storage::Heap}) {
      if (type.element == module.service(service)->type) return module.service(service);
    }
    const std::optional<std::uint32_t> index = variableFor(parameter.name, before);
    if (!index) return nullptr;
    return module.add(ir::Variable{.name = parameter.name,
                                   .type = type.element,
                                   .storage = type.toConst ? ir::Storage::ReadOnly : ir::Storage::Device,
                                   .dataIndex = *index});
  }

  /// A parameter that is new stands for the device variable whose name it has.
  std::optional<std::uint32_t> variableFor(llvm::StringRef name, const format::Kernel& before) const {
    const auto known = std::ranges::find(before.parameters, name, &Parameter::name);
    if (known != before.parameters.end())
      return known->kind == Parameter::Kind::Variable ? std::optional(known->variable) : std::nullopt;
    const auto isNamed = [&](const format::Variable& variable) {
      return name == variable.name || name == variable.name + "_ptr";
    };
    const auto found = llvm::find_if(original_.variables, isNamed);
    return found != original_.variables.end() ? std::optional<std::uint32_t>(found - original_.variables.begin())
                                              : std::nullopt;
  }

  void note(SourceLocation place, const std::string& message) const {
    parse::report(reading_.context.getDiagnostics(), DiagnosticsEngine::Warning, place, message);
  }

  Reading& reading_;
  const format::Description& original_;
  pipeline::Program& program_ = reading_.program;
};

}  // namespace

void readKernels(Reading& reading, const format::Description& original) { KernelReader(reading, original).run(); }

}  // namespace cu2cl::reader
