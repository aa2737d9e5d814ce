#include "targets/chips.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/TargetParser/TargetParser.h>

#include <stdexcept>

namespace cu2cl::targets {
namespace {

std::string rocmPath() { return llvm::sys::Process::GetEnv("ROCM_PATH").value_or("/opt/rocm"); }

std::string findCompiler() {
  if (const auto own = llvm::sys::findProgramByName("clang", {rocmPath() + "/llvm/bin"})) return *own;
  for (const char* name : {"clang-" LLVM_MAJOR_TEXT, "clang"}) {
    if (const auto found = llvm::sys::findProgramByName(name)) return *found;
  }
  throw std::runtime_error("--chip needs Clang: install clang-" LLVM_MAJOR_TEXT ", or set ROCM_PATH");
}

std::string findLibraries() {
  for (const std::string& prefix :
       {rocmPath(), std::string("/usr/lib/" LIBRARY_ARCHITECTURE), std::string("/usr/lib64")}) {
    if (llvm::sys::fs::exists(prefix + "/amdgcn/bitcode/ocml.bc")) return prefix + "/amdgcn/bitcode/";
  }
  throw std::runtime_error("--chip needs ROCm's device libraries: install rocm-device-libs, or set ROCM_PATH");
}

}  // namespace

Chip::Chip(std::string name) : name_(std::move(name)) {
  if (llvm::AMDGPU::parseArchAMDGCN(name_) == llvm::AMDGPU::GK_NONE)
    throw std::runtime_error("'" + name_ + "' is no AMD GPU that LLVM knows: name one such as gfx1100");
  compiler_ = findCompiler();
  libraries_ = findLibraries();
}

/// The device libraries read these. Their own modules for them may be older than the chip.
std::string Chip::epilogue() const {
  const auto [major, minor, stepping] = llvm::AMDGPU::getIsaVersion(name_);
  return "\nconst constant int __oclc_ISA_version = " + std::to_string(1000 * major + 100 * minor + stepping) +
         ";\nconst constant bool __oclc_wavefrontsize64 = " + (major < 10 ? "1" : "0") +
         ", __oclc_daz_opt = 0, __oclc_unsafe_math_opt = 0, __oclc_finite_only_opt = 0, "
         "__oclc_correctly_rounded_sqrt32 = 1;\n";
}

std::vector<std::string> Chip::command(const format::Kernel& kernel, bool isScheduled, const std::string& source,
                                       const std::string& assembly) const {
  std::vector<std::string> words = {compiler_,
                                    "-xcl",
                                    "-cl-std=CL1.2",
                                    "--target=amdgcn-amd-amdhsa",
                                    "-mcpu=" + name_,
                                    "-O3",
                                    "-w",
                                    "-S",
                                    "-nogpulib",
                                    "-mllvm",
                                    "-amdgpu-internalize-symbols",
                                    "-cl-fp32-correctly-rounded-divide-sqrt",
                                    "-DCU2CL_AMD",
                                    "-DCU2CL_MOST_THREADS=256",
                                    "-DCU2CL_DEVICE_MEMORY",
                                    source,
                                    "-o",
                                    assembly};
  if (kernel.multipliesInUnison && !isScheduled) words.emplace_back("-DCU2CL_UNISON");
  if (kernel.hidesFragments && !isScheduled) words.emplace_back("-DCU2CL_HIDDEN_FRAGMENTS");
  for (const char* library : {"opencl.bc", "ocml.bc", "ockl.bc"})
    words.insert(words.end(), {"-Xclang", "-mlink-builtin-bitcode", "-Xclang", libraries_ + library});
  return words;
}

KernelCost Chip::costIn(llvm::StringRef assembly) {
  KernelCost cost;
  const std::pair<const char*, unsigned*> remarks[] = {
      {"; NumVgprs: ", &cost.vectorRegisters}, {"; TotalNumVgprs: ", &cost.vectorRegisters},
      {"; NumSgprs: ", &cost.scalarRegisters}, {"; TotalNumSgprs: ", &cost.scalarRegisters},
      {"; ScratchSize: ", &cost.scratchBytes}, {"; Occupancy: ", &cost.wavesPerUnit}};
  for (const llvm::StringRef line : llvm::split(assembly, '\n')) {
    if (line.size() > 1 && line[0] == '\t' && llvm::isLower(line[1])) ++cost.instructions;
    // The kernel's remarks come after those of the functions that it calls.
    for (const auto& [start, figure] : remarks) {
      if (llvm::StringRef rest = line; rest.consume_front(start)) rest.consumeInteger(10, *figure);
    }
  }
  return cost;
}

}  // namespace cu2cl::targets
