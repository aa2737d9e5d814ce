#include "tools/cu2cl/kernels_only.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include "targets/names.h"
#include "tools/common/failure.h"
#include "tools/common/messages.h"
#include "tools/cu2cl/excerpt.h"
#include "tools/cu2cl/output_folder.h"
#include "tools/cu2cl/project_translation.h"

namespace cu2cl::tools {
namespace {

using format::Parameter;

constexpr const char* kPreface = R"(The kernels of {0}, translated by cu2cl.

Build options: -cl-std=CL1.2 {1}
{2}
Launch with a local size of blockDim and a global size of gridDim * blockDim.
)";

constexpr const char* kExactOptions = "-cl-fp32-correctly-rounded-divide-sqrt (if the device has it)";
constexpr const char* kFastOptions = "-DCU2CL_FAST_MATH -cl-mad-enable";

std::string describe(const Parameter& parameter, const format::Description& description) {
  switch (parameter.kind) {
  case Parameter::Kind::Value: return std::to_string(parameter.size) + " bytes by value";
  case Parameter::Kind::Pointer: return "a buffer";
  case Parameter::Kind::Variable: return "the buffer of variable " + description.variables[parameter.variable].name;
  case Parameter::Kind::DynamicShared: return "local memory, of the size of the dynamic shared memory";
  case Parameter::Kind::Heap: return "a zeroed buffer for malloc, whose first ulong is its size in bytes";
  case Parameter::Kind::Output: return "a zeroed buffer that starts with a cu_output, for printf and traps";
  case Parameter::Kind::Checks: break;
  }
  return {};
}

std::string describe(const format::Kernel& kernel, const format::Description& description) {
  if (!kernel.error.empty()) return '\n' + kernel.name + " could not be translated: " + kernel.error + '\n';
  std::string text = "\nKernel " + kernel.entry + " is " + kernel.name + " (" + kernel.location + ")\n";
  if (devicesFor(kernel) == Devices::WithPtx) text += llvm::formatv("  It exists only on {0}.\n", targets::kPtxDevices);
  if (devicesFor(kernel) == Devices::WithWarps)
    text += llvm::formatv("  It exists only on {0}.\n", targets::kWarpDevices);
  if (hasPortableScheduledForm(kernel)) {
    text += "  Elsewhere use " + kernel.scheduledEntry + ", with the same arguments.\n";
    for (const Parameter& added : kernel.scheduledParameters)
      text += "  After them it takes " + describe(added, description) + ".\n";
  }
  if (llvm::is_contained(kernel.features, format::Feature::StoredPointers)) {
    text += "  It follows pointers that are stored in memory, so use shared virtual memory.\n";
  }
  if (llvm::is_contained(kernel.features, format::Feature::DynamicSharedSize)) {
    text += "  Define CU2CL_DYNAMIC_SHARED as the size of its dynamic shared memory.\n";
  }
  for (const auto& [index, parameter] : llvm::enumerate(kernel.parameters)) {
    text += llvm::formatv("  {0}  {1}: {2}\n", index, parameter.name, describe(parameter, description));
  }
  return text;
}

std::string describe(const format::Variable& variable, const format::Description& description) {
  constexpr size_t kBytesPerLine = 48;
  std::string text = llvm::formatv("\nVariable {0} has {1} bytes, ", variable.name, variable.size);
  text += variable.initialBytes.empty() ? "at first all zero\n" : "at first these and then zeros:\n";
  for (llvm::ArrayRef bytes = variable.initialBytes; !bytes.empty();) {
    const size_t count = std::min(kBytesPerLine, bytes.size());
    text += "  " + llvm::toHex(bytes.take_front(count), /*LowerCase=*/true) + '\n';
    bytes = bytes.drop_front(count);
  }
  for (const format::Relocation& relocation : variable.relocations) {
    text += llvm::formatv("  At offset {0} is the address of {1}, plus {2}\n", relocation.offset,
                          description.variables[relocation.variable].name, relocation.addend);
  }
  return text;
}

std::string manual(const format::Description& description) {
  std::string options = description.fastMath ? kFastOptions : kExactOptions;
  if (description.fastMath || description.flushesDenormals) options.insert(0, "-cl-denorms-are-zero ");
  std::string text = llvm::formatv(kPreface, description.source, options, targets::kDriverOptions);
  for (const format::Kernel& kernel : description.kernels) text += describe(kernel, description);
  for (const format::Variable& variable : description.variables) text += describe(variable, description);
  std::string comment;
  for (const llvm::StringRef line : llvm::split(llvm::StringRef(text).rtrim(), '\n')) {
    comment += (line.empty() ? "//" : "// ") + line.str() + '\n';
  }
  return comment;
}

}  // namespace

void writeKernelsOnly(const Project& project, const Path& folder, bool force) {
  const std::vector<Translation> translations =
      translateProject(project, [](size_t) { return hostOptionsFor("unused"); });
  report(translations);

  Files files;
  const auto add = [&](const std::string& stem, const pipeline::OpenClCode& code) {
    const std::string text = manual(code.description) + '\n' + excerptOf(code);
    Path name = stem + ".cl";
    for (int count = 2; !files.emplace(name, text).second; ++count) name = stem + '-' + std::to_string(count) + ".cl";
  };
  std::vector<bool> isLinked(translations.size());
  for (const LinkedProgram& program : linkPrograms(project, translations)) {
    report(program.result.diagnostics, program.result.succeeded);
    add(Path(project.sources[program.main.value_or(program.sources.front())].file).stem() += ".linked",
        program.result.code);
    for (const size_t index : program.sources) isLinked[index] = true;
  }
  std::vector<Path> inputs;
  for (const auto [index, source] : llvm::enumerate(project.sources)) {
    inputs.emplace_back(source.file);
    if (source.language == Language::Cuda && !isLinked[index])
      add(Path(source.file).stem(), translations[index].device);
  }
  if (files.empty()) throw Failure("none of the sources is CUDA");
  writeFolder(folder, files, inputs, force);
  for (const Path& name : llvm::make_first_range(files)) llvm::outs() << "Wrote " << (folder / name).string() << '\n';
}

}  // namespace cu2cl::tools
