#include "programs/kernel_source.h"

#include <algorithm>
#include <stdexcept>

#include "common/error.h"
#include "common/settings.h"
#include "device/library.h"
#include "programs/checked_source.h"
#include "programs/kernel_definition.h"

namespace cu2cl::runtime {
namespace {

using format::Parameter;
using targets::Warps;

const SourceIndex& libraryIndex() {
  static const SourceIndex& index = *new SourceIndex(device::librarySource());
  return index;
}

/// Text to add to a kernel's definition. None of it has a line break, so that lines keep their numbers.
struct Edits {
  std::string attributes;
  std::string parameters;
  std::string statements;
  std::string unusedParameter;  ///< The name of one to replace with an `int`.
  bool exposesSharedScalars = false;
};

/// A driver may keep the first bytes of shared memory. An array that then starts within a line of 128 bytes slows
/// asynchronous copies by a third, so it starts at the next line if there is room.
std::string sharedArray(const format::Kernel& kernel, const targets::Profile& device, std::uint32_t bytes) {
  constexpr std::size_t kLine = 128;
  const bool hasRoom =
      kernel.staticSharedBytes + bytes + kLine <= device.driver->multiprocessor(device).sharedBytesPerBlock;
  return " local uint4 cu_shared_array[" + std::to_string(bytes / 16) + "]" +
         (hasRoom ? " __attribute__((aligned(128)));" : ";");
}

Edits editsFor(const format::Kernel& kernel, const Target& target, Variant variant) {
  Edits edits{.attributes = target.device.driver->kernelAttributes(variant.blockThreads),
              .exposesSharedScalars = target.device.quirks.dropsStoresToSharedScalars && kernel.staticSharedBytes > 0};
  if (variant.parts > 1 && !variant.isInLanes && kernel.foldingEntry.empty())
    edits.statements = " CU2CL_END_SPARE_ITEMS";
  for (const Parameter& parameter : kernel.parameters) {
    const std::string& name = parameter.name;
    if (parameter.kind == Parameter::Kind::DynamicShared) {
      if (variant.sharedArrayBytes == 0) continue;
      edits.unusedParameter = name;
      edits.statements += sharedArray(kernel, target.device, variant.sharedArrayBytes) + " local uint4 *" + name +
                          " = cu_shared_array;";
    } else if (parameter.kind != Parameter::Kind::Value && target.addressing == Addressing::BufferOffset) {
      edits.parameters += ", long cu_offset_of_" + name;
      edits.statements += " " + name + " = (global void *)((global char *)" + name + " + cu_offset_of_" + name + ");";
    }
  }
  return edits;
}

void applyEdits(const Edits& edits, const std::string& entry, std::string& text) {
  if (edits.attributes.empty() && edits.statements.empty() && !edits.exposesSharedScalars) return;
  KernelDefinition definition(text, entry);
  if (edits.exposesSharedScalars) {
    for (const auto& [name, end] : definition.sharedScalars())
      definition.insert(end, " CU2CL_EXPOSE(" + std::string(name) + ")");
  }
  definition.addAttribute(edits.attributes);
  definition.addParameters(edits.parameters);
  definition.addStatements(edits.statements);
  if (const std::string_view unused = definition.parameter(edits.unusedParameter); !unused.empty())
    definition.replace(unused, "int cu_unused");
  text = definition.editedText();
}

/// A CPU has one switch for both precisions, and CUDA never flushes a `double`.
bool flushesDenormals(const KernelRef& kernel, const targets::Profile& device) {
  const format::Description& description = kernel.module->description();
  if (device.isCpu && std::ranges::count(kernel.described().features, format::Feature::Double) > 0) return false;
  return description.fastMath || description.flushesDenormals;
}

std::string optionsFor(const Target& target, const format::Description& description, Variant variant) {
  const targets::Profile& device = target.device;
  std::string options = "-cl-std=CL1.2 -w" + device.driver->buildOptions(device, variant.blockThreads);
  if (target.portable) options += " -DCU2CL_PORTABLE";
  if (target.checkState) options += " -DCU2CL_CHECK_STATE=" + std::to_string(target.checkState) + "UL";
  // nvcc's fast maths keeps infinities and NaNs and does not reorder sums, unlike -cl-fast-relaxed-math.
  if (description.fastMath) options += " -DCU2CL_FAST_MATH -cl-mad-enable";
  if (!description.fastMath && device.roundsDivisionCorrectly) options += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (variant.extraStackBytes) options += " -DCU2CL_EXTRA_STACK=" + std::to_string(variant.extraStackBytes);
  if (variant.childSharedBytes) options += " -DCU2CL_CHILD_SHARED=" + std::to_string(variant.childSharedBytes);
  if (variant.dynamicSharedBytes) options += " -DCU2CL_DYNAMIC_SHARED=" + std::to_string(variant.dynamicSharedBytes);
  return options;
}

/// What a device whose lanes run in step may do in a kernel's plain form.
std::string optionsForLockstep(const format::Kernel& kernel, Variant variant) {
  std::string options;
  if (kernel.multipliesInUnison) options += " -DCU2CL_UNISON";
  if (kernel.hidesFragments) options += " -DCU2CL_HIDDEN_FRAGMENTS";
  if (variant.hasOddWarp) options += " -DCU2CL_ODD_WARP";
  return options;
}

std::string optionsForParts(const format::Kernel& kernel, Variant variant) {
  std::string options = kernel.foldingEntry.empty() ? " -DCU2CL_GROUPS_PER_BLOCK=" : " -DCU2CL_THREADS_PER_ITEM=";
  if (variant.isInLanes)
    options = kernel.hidesFragments ? " -DCU2CL_HIDDEN_FRAGMENTS -DCU2CL_LANES=" : " -DCU2CL_LANES=";
  options += std::to_string(variant.parts);
  for (const char axis : {'X', 'Y', 'Z'})
    options += std::string(" -DCU2CL_BLOCK_") + axis + '=' + std::to_string(variant.block.at(axis - 'X'));
  return options;
}

bool callsBarrier(std::string_view text) {
  const std::vector<Token> tokens = tokenize(text);
  return std::ranges::adjacent_find(tokens, [](const Token& name, const Token& next) {
           return (name == "barrier" || name == "work_group_barrier") && next == "(";
         }) != tokens.end();
}

/// The description cannot speak for OpenCL C that the user has edited.
bool hasBarriers(const KernelRef& kernel, std::span<const std::string> parts) {
  if (kernel.module->isAsWritten()) return !kernel.described().foldingEntry.empty();
  return std::ranges::any_of(parts, callsBarrier);
}

/// No line is added before the last, so lines keep their numbers.
void giveEveryFunction(const std::string& attribute, std::vector<std::string>& parts) {
  if (attribute.empty()) return;
  parts.front().insert(0, "_Pragma(\"clang attribute push(__attribute__((" + attribute + ")), apply_to = function)\")");
  parts.back() += "\n#pragma clang attribute pop\n";
}

/// What device/drivers.cl cannot do alone.
void avoidDriverFaults(const targets::Quirks& quirks, bool withBarriers, std::vector<std::string>& parts,
                       Edits& edits) {
  giveEveryFunction(quirks.attributeOfFunctions, parts);
  if (!withBarriers) return;
  edits.statements += quirks.prologueWithBarriers;
  giveEveryFunction(quirks.attributeWithBarriers, parts);
}

/// A scheduled form that only large blocks use is not kept in step with edits, and a barrier spans one work-group.
void requireDivisible(const KernelRef& kernel, const format::Kernel& form, bool withBarriers) {
  const bool isDivisible =
      form.foldingEntry.empty() ? !withBarriers : !form.scheduledEntry.empty() || kernel.module->isAsWritten();
  if (isDivisible) return;
  throw std::runtime_error(
      "its block is larger than the device's work-groups, "
      "and OpenCL C that was edited, or written by an earlier cu2cl, has no form for that");
}

std::vector<std::string> slice(Module& module, const std::string& entry, bool isScheduled) {
  std::vector<const SourceIndex*> indices = {&libraryIndex(), &module.plainIndex()};
  if (isScheduled) indices.push_back(&module.scheduledIndex());
  return SourceIndex::slice(indices, entry);
}

std::uint32_t linesIn(std::string_view text) { return std::ranges::count(text, '\n'); }

std::vector<std::string> checkedSlice(Module& module, const std::string& entry, bool isScheduled) {
  const format::Description& description = module.description();
  if (!module.isAsWritten()) {
    report("CU2CL_CHECK cannot check '" + entry + "': its OpenCL C was edited, or written by an earlier cu2cl");
    return slice(module, entry, isScheduled);
  }
  const std::string plain = withChecks(module.plainText(), description.accesses, 0);
  const std::string scheduled = withChecks(module.scheduledText(), description.scheduledAccesses, linesIn(plain));
  const SourceIndex plainIndex(plain);
  const SourceIndex scheduledIndex(scheduled);
  const std::array indices = {&libraryIndex(), &plainIndex, &scheduledIndex};
  return SourceIndex::slice(std::span(indices).first(isScheduled ? 3 : 2), entry);
}

/// Checks must know which thread makes an access, and edits reach only the other forms.
bool runsInLanes(const KernelRef& kernel, const targets::Profile& device) {
  return device.runsLanes && !settings().portable && !settings().check && kernel.module->isAsWritten();
}

}  // namespace

format::Kernel formFor(const KernelRef& kernel, const targets::Profile& device, Warps warps) {
  format::Kernel form = kernel.described();
  if (warps == Warps::Independent || (warps == Warps::InLockstep && form.suitsLockstep)) form.scheduledEntry.clear();
  if (warps == Warps::InLockstep && !form.lockstepEntry.empty() && kernel.module->isAsWritten())
    form.entry = form.lockstepEntry;
  if (form.branchesWithBarriers > device.quirks.mostBranchesWithBarriers && kernel.module->isAsWritten())
    form.scheduledEntry = form.foldingEntry;
  if (!runsInLanes(kernel, device)) form.laneEntry.clear();
  if (!form.scheduledEntry.empty())
    form.parameters.insert(form.parameters.end(), form.scheduledParameters.begin(), form.scheduledParameters.end());
  return form;
}

ProgramSource withSupportLibrary(std::string_view kernel, const std::string& entry, const targets::Profile& device) {
  const SourceIndex index(kernel);
  const std::vector<std::string> parts = SourceIndex::slice(std::array{&libraryIndex(), &index}, entry);
  return {.text = parts[0] + parts[1], .options = optionsFor({device}, {}, {})};
}

KernelSource sourceOf(const KernelRef& kernel, const Target& target, Variant variant) {
  const format::Kernel described = formFor(kernel, target.device, target.warps);
  const bool folds = variant.parts > 1 && !described.foldingEntry.empty();
  std::string scheduledEntry = folds ? described.foldingEntry : described.scheduledEntry;
  if (variant.isInLanes) scheduledEntry = described.laneEntry;
  KernelSource source{.entry = scheduledEntry.empty() ? described.entry : scheduledEntry};
  source.program.options = optionsFor(target, kernel.module->description(), variant);
  if (flushesDenormals(kernel, target.device)) source.program.options += " -cl-denorms-are-zero";
  if (!target.device.mayUseGenericSpace && std::ranges::count(described.features, format::Feature::TaggedPointers) != 0)
    source.program.options += " -DCU2CL_NO_GENERIC_SPACE";
  if (target.device.quirks.addsRealsOnlyInDeviceMemory && !variant.reachesHostMemory)
    source.program.options += " -DCU2CL_DEVICE_MEMORY";
  if (target.warps == Warps::InLockstep && scheduledEntry.empty() && kernel.module->isAsWritten())
    source.program.options += optionsForLockstep(described, variant);
  source.program.isScheduled = !scheduledEntry.empty();
  if (variant.parts > 1 || variant.isInLanes) source.program.options += optionsForParts(described, variant);
  if (target.addressing == Addressing::BufferAddress || variant.takesAddresses)
    source.program.entryTakingAddresses = source.entry;

  const auto sliceOf = target.checkState ? checkedSlice : slice;
  std::vector<std::string> parts = sliceOf(*kernel.module, source.entry, source.entry != kernel.described().entry);
  const bool withBarriers = !variant.isInLanes && hasBarriers(kernel, parts);
  if (variant.parts > 1) requireDivisible(kernel, described, withBarriers);
  Edits edits = editsFor(described, target, variant);
  avoidDriverFaults(target.device.quirks, withBarriers, parts, edits);
  applyEdits(edits, source.entry, parts.back());

  // Some drivers ignore #line, so we count.
  source.libraryLines = linesIn(parts[0]);
  source.plainLines = linesIn(parts[1]);
  for (const std::string& part : parts) source.program.text += part;
  return source;
}

}  // namespace cu2cl::runtime
