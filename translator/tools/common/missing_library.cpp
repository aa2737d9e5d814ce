#include "tools/common/missing_library.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>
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
    {"cublasXt", "cuBLASXt"},
    {"cudnn", "cuDNN"},
    {"cufftw", "cuFFT's FFTW interface"},
    {"cufile", "cuFile"},
    {"cupti", "CUPTI"},
    {"curand_mtgp32", "cuRAND's MTGP32 generator"},
    {"cusolver", "cuSOLVER"},
    {"cusparseLt", "cuSPARSELt"},
    {"cutensor", "cuTENSOR"},
    {"nccl", "NCCL"},
    {"npp", "NPP"},
    {"nvjpeg", "nvJPEG"},
    {"nvml", "NVML"},
    {"nvtx3/|nvToolsExt", "NVTX"},
    {"optix", "OptiX"},
    {"cuda_[a-z0-9]+_interop|cudaE?GL", "graphics interoperability"},
});

/// Libraries of which we have only the types that other libraries' headers mention.
struct TypesOnly {
  const char* names;  ///< A pattern for the start of what it declares.
  const char* name;
};

constexpr auto kTypesOnly = std::to_array<TypesOnly>({
    {"cusolver|CUSOLVER_", "cuSOLVER"},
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

std::string adviceOnName(const std::string& undeclared) {
  for (const auto& [names, name] : kTypesOnly) {
    if (startsWith(undeclared, names))
      return "this name belongs to " + std::string(name) + ", which cu2cl does not provide";
  }
  return {};
}

}  // namespace

void noteMissingLibraries(diagnostics::Diagnostics& diagnostics) {
  using diagnostics::Kind;
  diagnostics::Diagnostics notes;
  llvm::StringSet<> saidOfNames;
  for (const diagnostics::Diagnostic& error : diagnostics) {
    if (error.kind == Kind::Other) continue;
    const std::string advice =
        error.kind == Kind::MissingHeader ? adviceOnHeader(error.subject) : adviceOnName(error.subject);
    // A program that uses a library has many of its names.
    const bool isRepeat = error.kind == Kind::UndeclaredName && !saidOfNames.insert(advice).second;
    if (!advice.empty() && !isRepeat) notes.push_back({diagnostics::Severity::Note, error.location, advice});
  }
  llvm::append_range(diagnostics, notes);
}

}  // namespace cu2cl::tools
