#include "tools/cu2cl/chip_report.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Parallel.h>

#include "device/library.h"
#include "programs/source_index.h"
#include "tools/common/system.h"

namespace cu2cl::tools {

std::vector<ChipReport> compileFor(const targets::Chip& chip, const pipeline::OpenClCode& code) {
  const runtime::SourceIndex library(device::librarySource());
  const runtime::SourceIndex plain(code.source);
  const runtime::SourceIndex scheduled(code.scheduledSource);
  const ScratchDirectory scratch;
  std::vector<ChipReport> reports(code.description.kernels.size());
  llvm::parallelFor(0, reports.size(), [&](std::size_t index) {
    const format::Kernel& kernel = code.description.kernels[index];
    ChipReport& report = reports[index];
    if (!kernel.error.empty() || llvm::is_contained(kernel.features, format::Feature::InlinePtx)) {
      report.error = "it has no form for this chip";
      return;
    }
    report.isScheduled = !kernel.scheduledEntry.empty() && !kernel.suitsLockstep;
    const std::string& inStep = kernel.lockstepEntry.empty() ? kernel.entry : kernel.lockstepEntry;
    const std::vector<std::string> parts = runtime::SourceIndex::slice(
        std::array{&library, &plain, &scheduled}, report.isScheduled ? kernel.scheduledEntry : inStep);
    const std::string stem = scratch.path() / std::to_string(index);
    writeFile(stem + ".cl", llvm::join(parts, "") + chip.epilogue());
    if (runProgram(chip.command(kernel, report.isScheduled, stem + ".cl", stem + ".s"), stem + ".log") == 0) {
      report.cost = targets::Chip::costIn(readFile(stem + ".s"));
    } else {
      report.error = llvm::StringRef(readFile(stem + ".log")).split("error: ").second.split('\n').first;
    }
  });
  return reports;
}

}  // namespace cu2cl::tools
