// cu2cl-cc: a compiler driver with nvcc's command line.
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Process.h>

#include <array>

#include "parse/parse.h"
#include "targets/names.h"
#include "tools/common/compilation.h"
#include "tools/common/installation.h"

namespace cu2cl::tools {
namespace {

constexpr std::array kArchitectures = {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90};

Arguments environmentOptions(const char* variable) {
  return splitWords(llvm::sys::Process::GetEnv(variable).value_or(""));
}

/// Build tools match the first and last lines, and take the release from the last.
void printVersion() {
  llvm::StringMap<std::string> macros;
  for (const llvm::StringRef macro : parse::compilerMacros({}))
    macros[macro.split('=').first] = macro.split('=').second;
  llvm::outs() << llvm::formatv("cu2cl-cc " CU2CL_VERSION
                                ", {3}\n"
                                "Cuda compilation tools, release {0}.{1}, V{0}.{1}.{2}\n",
                                macros["__CUDACC_VER_MAJOR__"], macros["__CUDACC_VER_MINOR__"],
                                macros["__CUDACC_VER_BUILD__"], targets::kCompilerBanner);
}

/// CMake finds the toolkit by these lines, and the link command by the text of `LIBRARIES`.
void printToolkit() {
  const Path toolkit = Installation::locate().toolkit();
  llvm::errs() << "#$ TOP=" << toolkit.string() << '\n'
               << "#$ NVVMIR_LIBRARY_DIR=" << (toolkit / "nvvm/libdevice").string() << '\n'
               << "#$ PATH=" << llvm::sys::Process::GetEnv("PATH").value_or("") << '\n'
               << "#$ INCLUDES=" << quoteCommand(Arguments{"-I" + (toolkit / "include").string()}) << '\n'
               << "#$ LIBRARIES=" << quoteCommand(Arguments{"-L" + Installation::locate().staticLibraries().string()})
               << '\n';
}

void listArchitectures(const char* prefix) {
  for (const int architecture : kArchitectures) llvm::outs() << prefix << architecture << '\n';
}

/// Some `configure` scripts take the architectures from this text.
void printHelp() {
  llvm::outs() << "usage: cu2cl-cc [OPTION...] FILE...\n\n"
               << describeNvccOptions() << "\nArchitectures, among others:\n";
  for (const int architecture : kArchitectures) llvm::outs() << llvm::formatv("  sm_{0}, compute_{0}\n", architecture);
}

int run(const Arguments& arguments) {
  Arguments words = environmentOptions("NVCC_PREPEND_FLAGS");
  append(words, arguments);
  append(words, environmentOptions("NVCC_APPEND_FLAGS"));
  const NvccCommand command = parseNvccCommand(words);
  switch (command.goal) {
  case Goal::Help: printHelp(); break;
  case Goal::Version: printVersion(); break;
  case Goal::RealArchitectures: listArchitectures("sm_"); break;
  case Goal::VirtualArchitectures: listArchitectures("compute_"); break;
  default:
    if (command.verbose || command.dryRun) printToolkit();
    return compile(command);
  }
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace cu2cl::tools

int main(int argc, char** argv) { return cu2cl::tools::runCommand("cu2cl-cc", argc, argv, cu2cl::tools::run); }
