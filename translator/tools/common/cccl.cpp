#include "tools/common/cccl.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include "tools/common/installation.h"

namespace cu2cl::tools {
namespace {

bool isOfThrustOrCub(const std::string& header) {
  const std::filesystem::path folders = std::filesystem::path(header).parent_path();
  return llvm::is_contained(folders, "thrust") || llvm::is_contained(folders, "cub");
}

}  // namespace

bool isOfCccl(std::string_view header) { return llvm::Regex("^(thrust|cub|cuda|nv)/").match(header); }

std::string adviceOnMissingCccl() {
  if (std::filesystem::exists(Installation::locate().cccl() / "thrust")) return {};
  return "this header belongs to CCCL (Thrust, CUB and libcu++), which is not installed; run cu2cl's "
         "scripts/demo with micromamba or conda on the PATH, or get CCCL 3.2 or later and name it with -I";
}

bool isTooOldForCccl(std::string_view standard) { return llvm::Regex("\\+\\+(98|03|0x|11|1y|14)$").match(standard); }

bool mayBeForThrust1(const std::vector<std::string>& filesRead, const diagnostics::Diagnostics& diagnostics) {
  const auto missesOne = [](const diagnostics::Diagnostic& diagnostic) {
    return diagnostic.kind == diagnostics::Kind::MissingHeader && isOfThrustOrCub(diagnostic.subject);
  };
  return (llvm::any_of(filesRead, isOfThrustOrCub) || llvm::any_of(diagnostics, missesOne)) &&
         std::filesystem::exists(Installation::locate().thrust1());
}

diagnostics::Diagnostic noteOnThrust1(const diagnostics::Diagnostic& errorWithCccl) {
  return {diagnostics::Severity::Note, errorWithCccl.location,
          "this source is built with Thrust and CUB 1.x, because CCCL gives: " + errorWithCccl.message};
}

}  // namespace cu2cl::tools
