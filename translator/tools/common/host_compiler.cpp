#include "tools/common/host_compiler.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "parse/host_macros.h"
#include "targets/names.h"
#include "tools/common/cccl.h"
#include "tools/common/failure.h"
#include "tools/common/installation.h"
#include "tools/common/language_options.h"

namespace cu2cl::tools {
namespace {

/// nvcc takes a directory, or a C compiler such as `gcc-12`, and still links C++.
std::string compiler(const NvccCommand& command) {
  const std::string chosen =
      command.hostCompiler.empty() ? llvm::sys::Process::GetEnv("NVCC_CCBIN").value_or("") : command.hostCompiler;
  if (chosen.empty()) return llvm::sys::findProgramByName("g++") ? "g++" : "c++";
  return std::filesystem::is_directory(chosen) ? (Path(chosen) / "g++").string() : chosen;
}

bool isCxxDriver(const std::string& compiler) {
  return Path(compiler).filename().native().find("++") != std::string::npos;
}

bool linksSharedLibraryOfOurs(const Arguments& inputs) {
  return std::ranges::any_of(inputs, [libraries = Installation::locate().libraries()](const std::string& input) {
    return input.starts_with("-l") && std::filesystem::exists(libraries / ("lib" + input.substr(2) + ".so"));
  });
}

void refuseToolkitLibrary(const std::string& input) {
  static const llvm::Regex kName(
      "^lib(cudart|cublas|cublasLt|cufft|curand|cusolver|cusparse)(_static)?\\.(a|so[.0-9]*)$");
  const Path file = input;
  if (!kName.match(file.filename().string()) || !exists(file)) return;
  if (exists(canonical(file).parent_path() / "libcu2cl_runtime.a")) return;
  throw Failure("'" + input + "' is " + targets::kToolkitLibrary +
                ", which cannot be linked beside cu2cl's runtime: name it with -l");
}

/// With the static runtime, what is linked needs no file beside it, and exports nothing of ours.
Arguments withArchives(const Arguments& inputs) {
  Arguments words;
  for (const std::string& input : inputs) {
    if (namesLibraryOfOurs(input)) {
      append(words, {input + "_static", "-Wl,--exclude-libs,lib" + input.substr(2) + "_static.a"});
    } else {
      words.push_back(input);
    }
  }
  return words;
}

/// What a wrapper such as `mpicxx` adds is all that is left without the standard folders.
Arguments foldersOfWrapper(const NvccCommand& command, const Path& scratch) {
  writeFile(scratch / "empty", "");
  const Path log = scratch / "search";
  if (runProgram({compiler(command), "-nostdinc", "-E", "-v", "-x", "c++", scratch / "empty"}, log) != 0) return {};
  const std::string text = readFile(log);
  // The words around the list are translated, and the folders alone are indented.
  const llvm::StringRef list = llvm::StringRef(text).split("#include <...>").second.split('\n').second;
  Arguments options;
  for (llvm::StringRef line : llvm::split(list, '\n')) {
    if (!line.consume_front(" ")) break;
    append(options, {"-isystem", line.str()});
  }
  return options;
}

}  // namespace

bool namesLibraryOfOurs(const std::string& option) {
  if (!option.starts_with("-l") || option == "-lcudart") return false;
  const std::string stem = Installation::locate().libraries() / ("lib" + option.substr(2));
  return std::filesystem::exists(stem + ".so") && std::filesystem::exists(stem + "_static.a");
}

Arguments compileCommand(const NvccCommand& command, Language language) {
  const LanguageOptions options(command, language);
  Arguments words = {compiler(command), "-x", language == Language::C ? "c" : "c++"};
  if (command.optimizesByDefault) words.emplace_back("-O2");  // First, so that the user's own level wins.
  if (!options.standard.empty()) words.push_back("-std=" + options.standard);
  append(words, hostMacros(command, language));
  append(words, {"-isystem", Installation::locate().headers()});
  append(words, options.searchPath);
  if (language == Language::Cxx && isTooOldForCccl(options.standard))
    append(words, {"-isystem", Installation::locate().thrust1()});
  append(words, {"-isystem", Installation::locate().cccl()});
  if (language != Language::Cuda) {
    for (const std::string& header : options.preincludes) append(words, {"-include", header});
  }
  append(words, options.dialect);
  append(words, options.rest);
  return words;
}

Arguments questionCommand(const NvccCommand& command) {
  Arguments words = {compiler(command)};
  append(words, command.hostOptions);
  return words;
}

Arguments hostCompilerHeaders(const NvccCommand& command) {
  if (!llvm::sys::findProgramByName(compiler(command))) return {};
  const ScratchDirectory scratch;
  if (runProgram({compiler(command), "-print-file-name=include"}, scratch.path() / "answer") != 0) return {};
  Arguments options = foldersOfWrapper(command, scratch.path());
  // GCC's headers give the malloc attribute arguments, which Clang does not take.
  append(options,
         {"-idirafter", llvm::StringRef(readFile(scratch.path() / "answer")).trim().str(), "-D__malloc__(...)="});
  return options;
}

std::string hostCompilerMacros(const NvccCommand& command) {
  if (!llvm::sys::findProgramByName(compiler(command))) return {};
  const ScratchDirectory scratch;
  const Path probe = scratch.path() / "probe";
  const Path macros = scratch.path() / "macros";
  const Path log = scratch.path() / "log";
  writeFile(probe, parse::hostMacroProbe());
  Arguments step = compileCommand(command, Language::Cuda);
  append(step, {"-w", "-E", "-dM", probe, "-o", macros});
  if (const int status = runProgram(step, log)) {
    llvm::errs() << readFile(log);
    throw Reported(status);
  }
  return readFile(macros);
}

Arguments linkCommand(const NvccCommand& command, const Arguments& inputs, const std::string& output) {
  const Installation installation = Installation::locate();
  const LanguageOptions options(command, Language::Cxx);
  std::ranges::for_each(inputs, refuseToolkitLibrary);
  Arguments libraries = command.runtimeLibrary == "-lcudart_static" ? withArchives(inputs) : inputs;
  if (!command.runtimeLibrary.empty()) libraries.push_back(command.runtimeLibrary);

  // Our directory comes first, so that a build that names the toolkit's still gets our libraries.
  Arguments words = {compiler(command), "-o", output};
  if (linksSharedLibraryOfOurs(libraries)) words.push_back("-L" + (installation.toolkit() / "lib64").string());
  words.push_back("-L" + installation.staticLibraries().string());
  append(words, options.dialect);
  words.emplace_back("-Wl,--start-group");
  append(words, libraries);
  append(words, options.rest);
  if (!isCxxDriver(words.front())) append(words, {"-lstdc++", "-lm"});
  append(words, {"-lrt", "-lpthread", "-ldl", "-Wl,--end-group"});
  if (linksSharedLibraryOfOurs(libraries)) append(words, {"-Xlinker", "-rpath", "-Xlinker", installation.libraries()});
  return words;
}

}  // namespace cu2cl::tools
