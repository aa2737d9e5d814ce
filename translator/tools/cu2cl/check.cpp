#include "tools/cu2cl/check.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

#include "targets/names.h"
#include "tools/common/host_compiler.h"
#include "tools/common/installation.h"
#include "tools/common/messages.h"
#include "tools/common/missing_library.h"
#include "tools/cu2cl/chip_report.h"
#include "tools/cu2cl/json_text.h"
#include "tools/cu2cl/project_translation.h"

namespace cu2cl::tools {
namespace {

struct PresentDevice {
  std::uint64_t sharedBytes = 0;
  Arguments features;
  std::string name;
};
using Device = std::optional<PresentDevice>;

struct Need {
  const char* name;  ///< In JSON, and as cu2cl-devices writes it.
  const char* words;
};

struct Finding {
  std::string file;
  Translation translation;
  std::vector<ChipReport> onChip;  ///< Empty, or one for each kernel.
};

/// The runtime starts children, so they ask nothing more of the device.
std::vector<Need> needsOf(const format::Kernel& kernel) {
  static const std::map<format::Feature, Need> kNeeds = {
      {format::Feature::Double, {"double", "double precision, in hardware or software"}},
      {format::Feature::InlinePtx, {"inline-ptx", targets::kPtxNeed}},
      {format::Feature::StoredPointers, {"stored-pointers", "real device addresses, for pointers stored in memory"}},
  };
  std::vector<Need> needs;
  for (const auto& [feature, need] : kNeeds) {
    if (llvm::is_contained(kernel.features, feature)) needs.push_back(need);
  }
  return needs;
}

/// The one that a program would start on.
Device presentDevice() {
  const ScratchDirectory scratch;
  const Path answer = scratch.path() / "device";
  if (runProgram({Installation::locate().deviceQuery(), answer}) != 0) return {};
  const std::string text = readFile(answer);
  const auto [sharedBytes, rest] = llvm::StringRef(text).split('\n');
  const auto [features, name] = rest.split('\n');
  return PresentDevice{std::stoull(sharedBytes.str()), splitWords(features), name.str()};
}

bool runsOn(const Device& device, const format::Kernel& kernel) {
  return device && kernel.error.empty() && kernel.staticSharedBytes <= device->sharedBytes &&
         llvm::all_of(needsOf(kernel),
                      [&](const Need& need) { return llvm::is_contained(device->features, need.name); });
}

std::string fastDevicesFor(const format::Kernel& kernel) {
  const char* withoutSubGroups = kernel.suitsLockstep ? targets::kWarpDevices : targets::kPtxDevices;
  const std::string gpus = kernel.subGroupEntry.empty() ? withoutSubGroups : targets::kSubGroupDevices;
  return kernel.laneEntry.empty() ? gpus : gpus + " and on " + targets::kLaneDevices;
}

std::string verdictOn(const format::Kernel& kernel, const Device& device) {
  if (!kernel.error.empty()) return "cannot be translated: " + kernel.error;
  Arguments needs;
  for (const Need& need : needsOf(kernel)) needs.emplace_back(need.words);
  if (kernel.staticSharedBytes > 0)
    needs.push_back(std::to_string(kernel.staticSharedBytes) + " bytes of shared memory");
  std::string verdict = needs.empty() ? "runs on any device" : "needs " + llvm::join(needs, "; ");
  if (kernel.laneRaces == format::LaneRaces::Found)
    verdict += "; may count on a warp's lanes running in step at " + llvm::join(kernel.racingLines, ", ");
  if (kernel.laneRaces == format::LaneRaces::Unknown)
    verdict += "; is too tangled to tell whether it counts on a warp's lanes running in step";
  if (!kernel.scheduledEntry.empty())
    verdict += " (in the slower scheduled form, except on " + fastDevicesFor(kernel) + ")";
  if (device && !runsOn(device, kernel)) verdict += "; the present device cannot run it";
  return verdict;
}

std::string summaryOf(const ChipReport& report, const format::Kernel& kernel) {
  if (!report.cost) return "does not compile: " + report.error;
  const targets::KernelCost& cost = *report.cost;
  return llvm::formatv(
      "{0}; {1} vector and {2} scalar registers, {3} bytes of scratch, occupancy {4}, {5} instructions",
      report.isScheduled ? "scheduled form, because of " + kernel.lockstepObstacle : "readable form",
      cost.vectorRegisters, cost.scalarRegisters, cost.scratchBytes, cost.wavesPerUnit, cost.instructions);
}

llvm::json::Value toJson(const ChipReport& report, const format::Kernel& kernel) {
  if (!report.cost) return llvm::json::Object{{"error", jsonText(report.error)}};
  return llvm::json::Object{{"scheduled", report.isScheduled},
                            {"obstacle", jsonText(kernel.lockstepObstacle)},
                            {"vectorRegisters", report.cost->vectorRegisters},
                            {"scalarRegisters", report.cost->scalarRegisters},
                            {"scratchBytes", report.cost->scratchBytes},
                            {"occupancy", report.cost->wavesPerUnit},
                            {"instructions", report.cost->instructions}};
}

size_t countFailures(const std::vector<format::Kernel>& kernels) {
  return llvm::count_if(kernels, [](const format::Kernel& kernel) { return !kernel.error.empty(); });
}

void printText(const std::vector<Finding>& findings, const Device& device) {
  size_t total = 0;
  size_t failures = 0;
  size_t runnable = 0;
  for (const auto& [file, translation, onChip] : findings) {
    llvm::errs() << textOf(translation.diagnostics);
    const std::vector<format::Kernel>& kernels = translation.device.description.kernels;
    if (!translation.succeeded) llvm::outs() << file << ": has errors\n";
    for (const auto [index, kernel] : llvm::enumerate(kernels)) {
      llvm::outs() << kernel.location << ": " << kernel.name << ": " << verdictOn(kernel, device) << '\n';
      if (!onChip.empty()) llvm::outs() << "  " << summaryOf(onChip[index], kernel) << '\n';
      if (runsOn(device, kernel)) ++runnable;
    }
    total += kernels.size();
    failures += countFailures(kernels);
  }
  llvm::outs() << llvm::formatv("{0} of {1} kernels can be translated; ", total - failures, total)
               << (device ? std::to_string(runnable) + " can run on " + device->name : "there is no OpenCL device")
               << '\n';
}

llvm::json::Value toJson(const format::Kernel& kernel, const Device& device) {
  llvm::json::Array needs;
  for (const Need& need : needsOf(kernel)) needs.emplace_back(need.name);
  llvm::json::Array racingLines;
  for (const std::string& line : kernel.racingLines) racingLines.push_back(jsonText(line));
  return llvm::json::Object{{"name", jsonText(kernel.name)},
                            {"location", jsonText(kernel.location)},
                            {"needs", std::move(needs)},
                            {"sharedBytes", kernel.staticSharedBytes},
                            {"runsHere", runsOn(device, kernel)},
                            {"scheduled", !kernel.scheduledEntry.empty()},
                            {"laneForm", !kernel.laneEntry.empty()},
                            {"laneObstacle", jsonText(kernel.laneObstacle)},
                            {"laneRaces", std::string(format::nameOf(kernel.laneRaces))},
                            {"racingLines", std::move(racingLines)},
                            {"error", kernel.error.empty() ? llvm::json::Value(nullptr) : jsonText(kernel.error)}};
}

void printJson(const std::vector<Finding>& findings, const Device& device) {
  llvm::json::Array sources;
  for (const auto& [file, translation, onChip] : findings) {
    llvm::json::Array kernels;
    for (const auto [index, kernel] : llvm::enumerate(translation.device.description.kernels)) {
      kernels.push_back(toJson(kernel, device));
      if (!onChip.empty()) kernels.back().getAsObject()->try_emplace("chip", toJson(onChip[index], kernel));
    }
    sources.push_back(llvm::json::Object{{"file", jsonText(file)},
                                         {"hasErrors", !translation.succeeded},
                                         {"diagnostics", jsonText(textOf(translation.diagnostics))},
                                         {"kernels", std::move(kernels)}});
  }
  llvm::json::Object report{{"device", device ? jsonText(device->name) : llvm::json::Value(nullptr)},
                            {"sources", std::move(sources)}};
  llvm::outs() << llvm::formatv("{0:2}\n", llvm::json::Value(std::move(report)));
}

/// Gives each of the program's sources its own part of what the link found.
void distribute(const LinkedProgram& program, std::vector<Translation>& translations) {
  llvm::ArrayRef linked = program.result.code.description.kernels;
  for (const size_t index : program.sources) {
    std::vector<format::Kernel>& kernels = translations[index].device.description.kernels;
    kernels = linked.take_front(kernels.size());
    linked = linked.drop_front(kernels.size());
  }
  Translation& first = translations[program.sources.front()];
  llvm::append_range(first.diagnostics, program.result.diagnostics);
  first.succeeded &= program.result.succeeded;
}

/// C and C++ sources may use calls and libraries that we lack too.
Translation checkPlainSource(const ProjectSource& source) {
  const ScratchDirectory scratch;
  Arguments step = compileCommand(source.command, source.language);
  append(step, {"-w", "-fsyntax-only", source.file});
  const bool succeeded = runProgram(step, scratch.path() / "log") == 0;
  Translation checked{.succeeded = succeeded, .diagnostics = readCompilerLog(readFile(scratch.path() / "log"))};
  noteMissingLibraries(checked.diagnostics);
  return checked;
}

std::vector<Finding> examine(Project project) {
  project.command.keepGoing = true;
  for (ProjectSource& source : project.sources) source.command.keepGoing = source.command.reportsAllErrors = true;
  std::vector<Translation> translations = translateProject(project, [](size_t) { return hostOptionsFor("check"); });
  for (const LinkedProgram& program : linkPrograms(project, translations)) distribute(program, translations);
  forEachSource(project, [&](size_t index) {
    if (project.sources[index].language != Language::Cuda)
      translations[index] = checkPlainSource(project.sources[index]);
  });
  std::vector<Finding> findings;
  for (auto [source, translation] : llvm::zip(project.sources, translations)) {
    if (source.language == Language::Cuda || !translation.succeeded)
      findings.push_back({source.file, std::move(translation)});
  }
  return findings;
}

}  // namespace

bool checkProject(const Project& project, bool asJson, const std::string& chip) {
  const std::optional<targets::Chip> target = chip.empty() ? std::nullopt : std::optional(targets::Chip(chip));
  std::vector<Finding> findings = examine(project);
  for (Finding& finding : findings) {
    if (target) finding.onChip = compileFor(*target, finding.translation.device);
  }
  (asJson ? printJson : printText)(findings, presentDevice());
  return llvm::all_of(findings, [](const Finding& finding) {
    return finding.translation.succeeded && countFailures(finding.translation.device.description.kernels) == 0;
  });
}

}  // namespace cu2cl::tools
