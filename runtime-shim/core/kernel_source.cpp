#include "core/kernel_source.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "core/access_checks.h"
#include "core/device_properties.h"
#include "core/error.h"
#include "core/kernel_definition.h"
#include "device/library.h"

namespace cu2cl::core {
namespace {

using module::Parameter;
using opencl::Driver;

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

/// NVIDIA's driver keeps the first bytes of shared memory. An array that then starts within a line of 128 bytes slows
/// asynchronous copies by a third, so it starts at the next line if there is room.
std::string sharedArray(const module::Kernel& kernel, const opencl::DeviceInfo& device, std::uint32_t bytes) {
  constexpr std::size_t kLine = 128;
  const bool hasRoom = kernel.staticSharedBytes + bytes + kLine <= propertiesOf(device).sharedMemPerBlockOptin;
  return " local uint4 cu_shared_array[" + std::to_string(bytes / 16) + "]" +
         (hasRoom ? " __attribute__((aligned(128)));" : ";");
}

Edits editsFor(const module::Kernel& kernel, const Target& target, Variant variant) {
  Edits edits{.exposesSharedScalars = target.device.driver == Driver::Nvidia && kernel.staticSharedBytes > 0};
  if (target.device.driver == Driver::Amd && variant.blockThreads)
    edits.attributes = "__attribute__((amdgpu_flat_work_group_size(1, " + std::to_string(variant.blockThreads) + "))) ";
  if (variant.parts > 1 && kernel.foldingEntry.empty()) edits.statements = " CU2CL_END_SPARE_ITEMS";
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
bool flushesDenormals(const KernelRef& kernel, const opencl::DeviceInfo& device) {
  const module::Description& description = kernel.module->description();
  if (device.isCpu && std::ranges::count(kernel.described().features, module::Feature::Double) > 0) return false;
  return description.fastMath || description.flushesDenormals;
}

std::string optionsFor(const Target& target, const module::Description& description, Variant variant) {
  const opencl::DeviceInfo& device = target.device;
  std::string options = "-cl-std=CL1.2 -w";
  if (device.driver == Driver::Nvidia) options += " -DCU2CL_NVIDIA=" + std::to_string(device.capability * 10);
  if (device.driver == Driver::Amd) options += " -DCU2CL_AMD";
  if (device.driver == Driver::Pocl) options += " -DCU2CL_POCL=" + std::to_string(device.driverMajorVersion);
  if (device.driver == Driver::IntelCpu) options += " -DCU2CL_INTEL_CPU";
  if (device.driver == Driver::Rusticl) options += " -DCU2CL_RUSTICL";
  if (target.portable) options += " -DCU2CL_PORTABLE";
  if (target.checkState) options += " -DCU2CL_CHECK_STATE=" + std::to_string(target.checkState) + "UL";
  // nvcc's fast maths keeps infinities and NaNs and does not reorder sums, unlike -cl-fast-relaxed-math.
  if (description.fastMath) options += " -DCU2CL_FAST_MATH -cl-mad-enable";
  if (!description.fastMath && device.roundsDivisionCorrectly) options += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (variant.extraStackBytes) options += " -DCU2CL_EXTRA_STACK=" + std::to_string(variant.extraStackBytes);
  if (variant.childSharedBytes) options += " -DCU2CL_CHILD_SHARED=" + std::to_string(variant.childSharedBytes);
  if (variant.dynamicSharedBytes) options += " -DCU2CL_DYNAMIC_SHARED=" + std::to_string(variant.dynamicSharedBytes);
  if (device.driver == Driver::Nvidia && variant.blockThreads) {
    constexpr std::uint32_t kRegistersPerBlock = 65536;
    constexpr std::uint32_t kAllocationUnit = 8;
    const std::uint32_t registers = kRegistersPerBlock / variant.blockThreads / kAllocationUnit * kAllocationUnit;
    options += " -cl-nv-maxrregcount=" + std::to_string(registers);
  }
  return options;
}

std::string optionsForParts(const module::Kernel& kernel, Variant variant) {
  std::string options = kernel.foldingEntry.empty() ? " -DCU2CL_GROUPS_PER_BLOCK=" : " -DCU2CL_THREADS_PER_ITEM=";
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

/// No line is added before the last, so lines keep their numbers.
void giveEveryFunction(const std::string& attribute, std::vector<std::string>& parts) {
  parts.front().insert(0, "_Pragma(\"clang attribute push(__attribute__((" + attribute + ")), apply_to = function)\")");
  parts.back() += "\n#pragma clang attribute pop\n";
}

/// What device/drivers.cl cannot do alone.
void avoidDriverFaults(const opencl::DeviceInfo& device, std::vector<std::string>& parts, Edits& edits) {
  if (device.driver == Driver::Pocl && device.driverMajorVersion < 4 && std::ranges::any_of(parts, callsBarrier)) {
    edits.statements += " CU2CL_STOP_UNIFORMITY_ANALYSIS";
    // Or LLVM splits off an endless loop for the case that a stride is 0, and PoCL then misplaces later barriers.
    giveEveryFunction("minsize", parts);
  }
  // llvmpipe overwrites its stack with the result of a function that is not inlined.
  if (device.driver == Driver::Rusticl && device.isCpu) giveEveryFunction("always_inline", parts);
}

/// A scheduled form that only large blocks use is not kept in step with edits, and a barrier spans one work-group.
void requireDivisible(const KernelRef& kernel, const module::Kernel& form, std::span<const std::string> parts) {
  const bool isDivisible = form.foldingEntry.empty() ? std::ranges::none_of(parts, callsBarrier)
                                                     : !form.scheduledEntry.empty() || kernel.module->isAsWritten();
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
  const module::Description& description = module.description();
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

/// The `file:line` that starts a compiler's `file:line:column`. Every driver has its own name for the file.
std::string_view findPlace(std::string_view message) {
  constexpr std::string_view kDigits = "0123456789";
  for (std::size_t colon = 0; (colon = message.find(':', colon + 1)) != std::string_view::npos;) {
    const std::size_t end = message.find_first_not_of(kDigits, colon + 1);
    if (end == std::string_view::npos || end == colon + 1 || message[end] != ':') continue;
    const std::size_t start = message.rfind(' ', colon) + 1;
    const bool isInDriversHeader = message.substr(0, colon).ends_with(".h");
    return isInDriversHeader ? std::string_view() : message.substr(start, end - start);
  }
  return {};
}

std::string originOf(std::uint32_t line, bool scheduled, const module::Description& description) {
  const std::vector<module::LineOrigin>& origins = scheduled ? description.scheduledLines : description.lines;
  const auto after = std::ranges::upper_bound(origins, line, {}, &module::LineOrigin::line);
  if (after == origins.begin()) return description.source;
  return description.files[(after - 1)->file] + ':' + std::to_string((after - 1)->sourceLine);
}

std::string describeLine(std::uint32_t line, const ProgramSource& source, const module::Description& description) {
  if (line <= source.libraryLines) return "cu2cl.cl:" + std::to_string(line);
  line -= source.libraryLines;
  const bool scheduled = line > source.plainLines;
  if (scheduled) line -= source.plainLines;
  return originOf(line, scheduled, description) + (scheduled ? ": scheduled OpenCL C:" : ": OpenCL C:") +
         std::to_string(line);
}

}  // namespace

module::Kernel formFor(module::Kernel kernel, Warps warps) {
  if (warps == Warps::Independent || (warps == Warps::InLockstep && kernel.suitsLockstep)) {
    kernel.scheduledEntry.clear();
  } else {
    kernel.parameters.insert(kernel.parameters.end(), kernel.scheduledParameters.begin(),
                             kernel.scheduledParameters.end());
  }
  return kernel;
}

Recipe amdWarpProbe(const opencl::DeviceInfo& device) {
  const SourceIndex probe(
      "kernel void probe(global uint* x) { cu_syncwarp(*x); *x = cu_ballot(*x, cu_shfl(*x, *x, *x, 32)); }");
  const std::vector<std::string> parts = SourceIndex::slice(std::array{&libraryIndex(), &probe}, "probe");
  return {.source = parts[0] + parts[1], .options = optionsFor({device}, {}, {})};
}

ProgramSource sourceOf(const KernelRef& kernel, const Target& target, Variant variant) {
  const module::Kernel described = formFor(kernel.described(), target.warps);
  const bool folds = variant.parts > 1 && !described.foldingEntry.empty();
  const std::string& scheduledEntry = folds ? described.foldingEntry : described.scheduledEntry;
  ProgramSource source{.entry = scheduledEntry.empty() ? described.entry : scheduledEntry};
  source.recipe.options = optionsFor(target, kernel.module->description(), variant);
  if (flushesDenormals(kernel, target.device)) source.recipe.options += " -cl-denorms-are-zero";
  source.recipe.isScheduled = !scheduledEntry.empty();
  if (variant.parts > 1) source.recipe.options += optionsForParts(described, variant);
  if (target.addressing == Addressing::BufferAddress || variant.takesAddresses)
    source.recipe.entryTakingAddresses = source.entry;

  const auto sliceOf = target.checkState ? checkedSlice : slice;
  std::vector<std::string> parts = sliceOf(*kernel.module, source.entry, !scheduledEntry.empty());
  if (variant.parts > 1) requireDivisible(kernel, described, parts);
  Edits edits = editsFor(described, target, variant);
  avoidDriverFaults(target.device, parts, edits);
  applyEdits(edits, source.entry, parts.back());

  // Some drivers ignore #line, so we count.
  source.libraryLines = linesIn(parts[0]);
  source.plainLines = linesIn(parts[1]);
  source.hasSystemAtomics =
      std::ranges::any_of(std::span(parts).subspan(1), [](auto& part) { return part.find("cu_system_") != part.npos; });
  for (const std::string& part : parts) source.recipe.source += part;
  return source;
}

std::string describeCheckedLine(std::uint32_t line, Module& module) {
  const std::uint32_t plainLines = linesIn(module.plainText());
  return originOf(line > plainLines ? line - plainLines : line, line > plainLines, module.description());
}

std::string mapBuildLog(std::string_view log, const ProgramSource& source, const module::Description& description) {
  std::string mapped;
  while (!log.empty()) {
    std::string_view message = log.substr(0, log.find('\n'));
    log.remove_prefix(std::min(message.size() + 1, log.size()));
    if (message.empty()) continue;
    mapped += '\n';
    if (const std::string_view place = findPlace(message); !place.empty()) {
      std::uint32_t line = 0;
      std::from_chars(place.data() + place.rfind(':') + 1, place.data() + place.size(), line);
      const auto start = static_cast<std::size_t>(place.data() - message.data());
      mapped += std::string(message.substr(0, start)) + describeLine(line, source, description);
      message.remove_prefix(start + place.size());
    }
    mapped += message;
  }
  return mapped;
}

}  // namespace cu2cl::core
