#include "tools/common/missing_library.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <array>

#include "tools/common/cccl.h"

namespace cu2cl::tools {
namespace {

struct Library {
  const char* headers;  ///< A pattern for the start of their names.
  const char* name;
};

/// The first that matches. One that we have is never looked up.
constexpr auto kLibraries = std::to_array<Library>({
    {"cudnn", "cuDNN"},
    {"cufile", "cuFile"},
    {"cupti", "CUPTI"},
    {"cusolver", "cuSOLVER's sparse and multi-GPU parts"},
    {"cusparseLt", "cuSPARSELt"},
    {"cutensor", "cuTENSOR"},
    {"nccl", "NCCL"},
    {"npp", "NPP"},
    {"nvjpeg", "nvJPEG"},
    {"nvtx3/|nvToolsExt", "NVTX"},
    {"optix", "OptiX"},
    {"cuda_[a-z0-9]+_interop|cudaE?GL", "graphics interoperability"},
});

bool startsWith(const std::string& text, const char* pattern) {
  return llvm::Regex("^(" + std::string(pattern) + ")").match(text);
}

std::string adviceOnHeader(const std::string& header) {
  if (isOfCccl(header)) return adviceOnMissingCccl();
  for (const auto& [headers, name] : kLibraries) {
    if (startsWith(header, headers))
      return "this header belongs to " + std::string(name) + ", which cu2cl does not provide";
  }
  return {};
}

}  // namespace

void noteMissingLibraries(diagnostics::Diagnostics& diagnostics) {
  diagnostics::Diagnostics notes;
  for (const diagnostics::Diagnostic& error : diagnostics) {
    if (error.kind != diagnostics::Kind::MissingHeader) continue;
    const std::string advice = adviceOnHeader(error.subject);
    if (!advice.empty()) notes.push_back({diagnostics::Severity::Note, error.location, advice});
  }
  llvm::append_range(diagnostics, notes);
}

}  // namespace cu2cl::tools
