#include "programs/kernel_source.h"

#include <algorithm>
#include <stdexcept>

#include "common/error.h"
#include "device/library.h"
#include "programs/kernel_definition.h"
#include "programs/marked_places.h"
#include "programs/source_lines.h"
#include "tracing/trace.h"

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
  std::vector<std::string> bufferedParameters;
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
  if (variant.parts == variant.block[0] * variant.block[1] * variant.block[2])
    edits.attributes += target.device.quirks.attributeOfLoneWorkItem;
  if (!kernel.scheduledEntry.empty() && !variant.isInLanes)
    edits.attributes += target.device.quirks.attributeOfStateMachine;
  if (!kernel.subGroupEntry.empty()) edits.attributes += target.device.subGroups.attribute;
  for (const std::size_t index : bufferedParameters(kernel, target.device))
    edits.bufferedParameters.push_back(kernel.parameters[index].name);
  if (variant.parts > 1 && !variant.isInLanes && kernel.foldingEntry.empty())
    edits.statements = " CU2CL_END_SPARE_ITEMS";
  for (const Parameter& parameter : kernel.parameters) {
    const std::string& name = parameter.name;
    if (parameter.kind == Parameter::Kind::DynamicShared) {
      if (variant.isInLanes && target.device.sharedMargin() != 0)
        edits.statements += " CU2CL_SKIP_MARGIN(" + name + ')';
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

/// Turns `T name` into a pointer, from which a variable of that name takes its value.
void readFromBuffer(KernelDefinition& definition, const std::string& name) {
  const std::string_view declaration = definition.parameter(name);
  const std::string type(declaration.substr(0, declaration.size() - name.size()));
  definition.replace(declaration, "global const " + type + "*restrict cu_buffer_of_" + name);
  definition.addStatements(' ' + type + name + " = *cu_buffer_of_" + name + ';');
}

void applyEdits(const Edits& edits, const std::string& entry, std::string& text) {
  if (edits.attributes.empty() && edits.statements.empty() && !edits.exposesSharedScalars &&
      edits.bufferedParameters.empty())
    return;
  KernelDefinition definition(text, entry);
  for (const std::string& name : edits.bufferedParameters) readFromBuffer(definition, name);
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
bool flushesDenormals(const KernelCode& kernel, const targets::Profile& device) {
  const format::Description& description = kernel.code->description();
  if (device.isCpu && std::ranges::count(kernel.described().features, format::Feature::Double) > 0) return false;
  return description.fastMath || description.flushesDenormals;
}

std::string optionsFor(const Target& target, const format::Description& description, Variant variant) {
  const targets::Profile& device = target.device;
  std::string options = "-cl-std=CL1.2 -w" + device.driver->buildOptions(device, variant.blockThreads);
  if (target.portable) options += " -DCU2CL_PORTABLE";
  if (target.checkState) options += " -DCU2CL_CHECKS";
  // nvcc's fast maths keeps infinities and NaNs and does not reorder sums, unlike -cl-fast-relaxed-math.
  if (description.fastMath) options += " -DCU2CL_FAST_MATH -cl-mad-enable";
  if (!description.fastMath && device.roundsDivisionCorrectly) options += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (!description.fastMath && device.dividesInexactly()) options += " -DCU2CL_INEXACT_DIVISION";
  if (device.quirks.cachesVolatileData) options += " -DCU2CL_CACHES_VOLATILE_DATA";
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

std::string optionsForSubGroups(const Target& target) {
  const targets::SubGroups& subGroups = target.device.subGroups;
  return " -DCU2CL_SUB_GROUPS=" + std::to_string(subGroups.mostLanes) +
         (target.usesMatrixCores ? subGroups.matrixOptions : "");
}

std::string optionsForShape(Variant variant) {
  std::string options;
  for (const char axis : {'X', 'Y', 'Z'})
    options += std::string(" -DCU2CL_BLOCK_") + axis + '=' + std::to_string(variant.block.at(axis - 'X'));
  return options;
}

std::string optionsForParts(const format::Kernel& kernel, Variant variant) {
  std::string options = kernel.foldingEntry.empty() ? " -DCU2CL_GROUPS_PER_BLOCK=" : " -DCU2CL_THREADS_PER_ITEM=";
  if (variant.isInLanes)
    options = kernel.hidesFragments ? " -DCU2CL_HIDDEN_FRAGMENTS -DCU2CL_LANES=" : " -DCU2CL_LANES=";
  return options + std::to_string(variant.parts) + optionsForShape(variant);
}

bool editsChecksIn(const KernelCode& kernel, const Target& target) {
  return target.checkState != 0 && kernel.described().checkedLines.empty();
}

/// What the form needs, on top of `optionsFor`.
std::string optionsForForm(const KernelCode& kernel, const format::Kernel& form, const Target& target,
                           Variant variant) {
  const targets::Profile& device = target.device;
  std::string options;
  if (editsChecksIn(kernel, target)) options += " -DCU2CL_CHECK_STATE=" + std::to_string(target.checkState) + "UL";
  if (isDebugged(kernel, device)) options += device.quirks.debugOptions;
  if (flushesDenormals(kernel, device)) options += " -cl-denorms-are-zero";
  if (!device.hasDouble && kernel.code->isAsWritten()) options += " -DCU2CL_SOFT_DOUBLE";
  if (!device.mayUseGenericSpace && std::ranges::count(form.features, format::Feature::TaggedPointers) != 0)
    options += " -DCU2CL_NO_GENERIC_SPACE";
  if (device.quirks.addsRealsOnlyInDeviceMemory && !variant.reachesHostMemory) options += " -DCU2CL_DEVICE_MEMORY";
  if (variant.isInLanes && device.sharedMargin() != 0)
    options += " -DCU2CL_MARGIN=" + std::to_string(device.sharedMargin());
  if (variant.parts > 1 || variant.isInLanes) return options + optionsForParts(form, variant);
  if (variant.isFlat) options += optionsForShape(variant);
  if (!form.subGroupEntry.empty()) options += optionsForSubGroups(target);
  const bool isInStep =
      !form.subGroupEntry.empty() || (target.warps == Warps::InLockstep && form.scheduledEntry.empty());
  if (isInStep && kernel.code->isAsWritten()) options += optionsForLockstep(form, variant);
  return options;
}

bool callsBarrier(std::string_view text) {
  const std::vector<Token> tokens = tokenize(text);
  return std::ranges::adjacent_find(tokens, [](const Token& name, const Token& next) {
           return (name == "barrier" || name == "work_group_barrier") && next == "(";
         }) != tokens.end();
}

/// The description cannot speak for OpenCL C that the user has edited.
bool hasBarriers(const KernelCode& kernel, std::span<const std::string> parts) {
  if (kernel.code->isAsWritten()) return !kernel.described().foldingEntry.empty();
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
  edits.statements.insert(0, quirks.prologue);
  if (!withBarriers) return;
  edits.statements += quirks.prologueWithBarriers;
  giveEveryFunction(quirks.attributeWithBarriers, parts);
}

/// A scheduled form that only large blocks use is not kept in step with edits, and a barrier spans one work-group.
void requireDivisible(const KernelCode& kernel, const format::Kernel& form, bool withBarriers) {
  const bool isDivisible =
      form.foldingEntry.empty() ? !withBarriers : !form.scheduledEntry.empty() || kernel.code->isAsWritten();
  if (isDivisible) return;
  throw std::runtime_error(
      "its block is larger than the device's work-groups, "
      "and OpenCL C that was edited, or written by an earlier cu2cl, has no form for that");
}

/// A launch with this last argument set does nothing, so its time is that of compiling.
void allowRehearsal(Edits& edits) {
  edits.parameters += ", int cu_rehearses";
  edits.statements += " if (cu_rehearses) return;";
}

std::uint32_t linesIn(std::string_view text) { return std::ranges::count(text, '\n'); }

void warnOfUneditedPlaces(const std::string& entry, PlaceEdits edits, std::string_view text) {
  const std::string cause = "': its OpenCL C was edited, or written by an earlier cu2cl";
  if (edits.checks) report("CU2CL_CHECK cannot check '" + entry + cause);
  if (edits.globalAccesses || (edits.volatileAccesses && text.find("volatile") != std::string_view::npos))
    report("warning: blocks may not see each other's writes in '" + entry + cause);
}

/// The support library, the plain source and any scheduled source, each with only what the entry reaches.
std::vector<std::string> slice(DeviceCode& code, const std::string& entry, bool isScheduled, PlaceEdits edits) {
  std::vector<const SourceIndex*> indices = {&libraryIndex(), &code.plainIndex()};
  if (isScheduled) indices.push_back(&code.scheduledIndex());
  std::vector<std::string> parts = SourceIndex::slice(indices, entry);
  if (!edits.any()) return parts;
  if (!code.isAsWritten()) {
    warnOfUneditedPlaces(entry, edits, parts[1]);
    return parts;
  }
  const format::Description& description = code.description();
  const std::string plain = withEdits(parts[1], description.accesses, edits, 0);
  const std::string scheduled =
      isScheduled ? withEdits(parts[2], description.scheduledAccesses, edits, linesIn(code.plainText())) : "";
  // The edits reach more of the library.
  const SourceIndex plainIndex(plain);
  const SourceIndex scheduledIndex(scheduled);
  indices[1] = &plainIndex;
  if (isScheduled) indices[2] = &scheduledIndex;
  return SourceIndex::slice(indices, entry);
}

PlaceEdits placeEditsFor(const KernelCode& kernel, const Target& target) {
  const bool hasFences = std::ranges::count(kernel.described().features, format::Feature::Fences) != 0;
  return {.checks = editsChecksIn(kernel, target),
          .volatileAccesses = target.device.quirks.cachesVolatileData,
          .globalAccesses = target.device.quirks.cachesAcrossFences && hasFences,
          .divisions = target.device.dividesInexactly() && !kernel.code->description().fastMath};
}

std::string entryOf(const KernelCode& kernel, const format::Kernel& form, const Target& target, Variant variant) {
  std::string entry = form.scheduledEntry.empty() ? form.entry : form.scheduledEntry;
  if (variant.parts > 1 && !form.foldingEntry.empty()) entry = form.foldingEntry;
  if (variant.isInLanes) entry = form.laneEntry;
  return runsInSoftDouble(kernel, target.device) ? softEntryOf(form, entry) : entry;
}

}  // namespace

ProgramSource withSupportLibrary(std::string_view kernel, const std::string& entry, const Target& target) {
  const bool isInSubGroups = target.warps == Warps::InSubGroups;
  const SourceIndex index(kernel);
  std::vector<std::string> parts = SourceIndex::slice(std::array{&libraryIndex(), &index}, entry);
  applyEdits({.attributes = isInSubGroups ? target.device.subGroups.attribute : ""}, entry, parts[1]);
  return {.text = parts[0] + parts[1],
          .options = optionsFor(target, {}, {}) + (isInSubGroups ? optionsForSubGroups(target) : "")};
}

KernelSource sourceOf(const KernelCode& kernel, const Target& target, Variant variant) {
  const format::Description& description = kernel.code->description();
  const format::Kernel described = formFor(kernel, target.device, target.warps);
  KernelSource source{.entry = entryOf(kernel, described, target, variant)};
  source.program.options =
      optionsFor(target, description, variant) + optionsForForm(kernel, described, target, variant);
  source.program.isScheduled =
      variant.isInLanes || !described.scheduledEntry.empty() || (variant.parts > 1 && !described.foldingEntry.empty());
  if (target.addressing == Addressing::BufferAddress || variant.takesAddresses)
    source.program.entryTakingAddresses = source.entry;
  // A build for a given size of block has its own limit of registers, which these would override.
  if (!source.program.isScheduled && variant.blockThreads == 0)
    source.program.bounds = {.maxThreads = described.maxThreads, .minBlocks = described.minBlocks};

  std::vector<std::string> parts =
      slice(*kernel.code, source.entry, source.entry != kernel.described().entry, placeEditsFor(kernel, target));
  const bool withBarriers = !variant.isInLanes && hasBarriers(kernel, parts);
  if (variant.parts > 1) requireDivisible(kernel, described, withBarriers);
  Edits edits = editsFor(described, target, variant);
  avoidDriverFaults(target.device.quirks, withBarriers && !isDebugged(kernel, target.device), parts, edits);
  if (trace() && target.device.quirks.compilesAtLaunch && (!withBarriers || variant.parts > 1)) allowRehearsal(edits);
  applyEdits(edits, source.entry, parts.back());
  if (isDebugged(kernel, target.device)) addSourceLines(std::span(parts).subspan(1), description);

  // Some drivers ignore #line, so we count.
  source.libraryLines = linesIn(parts[0]);
  source.plainLines = linesIn(parts[1]);
  for (const std::string& part : parts) source.program.text += part;
  return source;
}

}  // namespace cu2cl::runtime
