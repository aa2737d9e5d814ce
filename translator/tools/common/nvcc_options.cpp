#include "tools/common/nvcc_options.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <array>

#include "targets/names.h"
#include "tools/common/failure.h"

namespace cu2cl::tools {
namespace {

using enum NvccOption::Takes;
using Command = NvccCommand;
using Text = const std::string&;

constexpr bool kJoins = true;

template <class Result>
Result choose(Text value, std::initializer_list<std::pair<llvm::StringRef, Result>> choices) {
  for (const auto& [name, result] : choices) {
    if (name == value) return result;
  }
  throw Failure("'" + value + "' is not one of: " + llvm::join(llvm::make_first_range(choices), ", "));
}

bool truth(Text value) { return choose<bool>(value, {{"true", true}, {"false", false}}); }

template <Goal goal>
void aimAt(Command& command, Text /*value*/) {
  command.goal = std::max(command.goal, goal);
}

template <std::string Command::* field>
void store(Command& command, Text value) {
  command.*field = value;
}

template <bool Command::* field>
void enable(Command& command, Text /*value*/) {
  command.*field = true;
}

template <Goal goal, bool systemHeaders>
void listDependencies(Command& command, Text value) {
  aimAt<goal>(command, value);
  command.dependencies.wanted = true;
  command.dependencies.systemHeaders = systemHeaders;
}

void writeModule(Command& command, Text suffix) {
  aimAt<Goal::Module>(command, {});
  command.moduleSuffix = suffix;
}

void relocate(Command& command, Text value) { command.relocatable = truth(value); }

void compileRelocatable(Command& command, Text /*value*/) {
  aimAt<Goal::Object>(command, {});
  relocate(command, "true");
}

void debugDeviceCode(Command& command, Text /*value*/) {
  command.cudaMacros.emplace_back("-D__CUDACC_DEBUG__");
  command.contract = false;
  command.debugsDeviceCode = true;
}

void allowExtendedLambdas(Command& command, Text /*value*/) {
  command.cudaMacros.emplace_back("-D__CUDACC_EXTENDED_LAMBDA__");
}

void setLanguage(Command& command, Text value) {
  command.language = choose<Language>(value, {{"cu", Language::Cuda}, {"c++", Language::Cxx}, {"c", Language::C}});
}

void addArchitecture(Command& command, Text value) {
  command.architectures.push_back(parseArchitecture(value));
  if (value.ends_with("_90a")) command.cudaMacros.emplace_back("-D__CU2CL_SM_90A__");
}

void generateCode(Command& command, Text value) {
  llvm::SmallVector<llvm::StringRef> match;
  if (!llvm::Regex(R"(arch=\\?"?([a-z0-9_]+))").match(value, &match)) {
    throw Failure("'" + value + "' is not of the form arch=compute_NN,code=sm_NN");
  }
  addArchitecture(command, match[1].str());
}

void setDefaultStream(Command& command, Text value) {
  if (choose<bool>(value, {{"per-thread", true}, {"legacy", false}, {"null", false}})) {
    command.preprocessorOptions.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  }
}

void setRuntime(Command& command, Text value) {
  command.runtimeLibrary =
      choose<const char*>(value, {{"static", "-lcudart_static"}, {"shared", "-lcudart"}, {"none", ""}});
}

void addLinkerOptions(Command& command, Text value) {
  for (const std::string& word : splitWords(value)) {
    command.inputs.push_back({"-Xlinker", false});
    command.inputs.push_back({word, false});
  }
}

/// It follows the words of the command that printed this step.
void translateOnly(Command& command, Text value) {
  command.onlyTranslated = value;
  command.dryRun = false;
}

void requireWordSize(Command& /*command*/, Text value) { choose<bool>(value, {{"64", true}}); }

// clang-format off
constexpr auto kActive = std::to_array<NvccOption>({
    {"compile", "c", Nothing, aimAt<Goal::Object>, "compile to object files"},
    {"device-c", "dc", Nothing, compileRelocatable, "the same as -c -rdc=true"},
    {"device-w", "dw", Nothing, aimAt<Goal::Object>, "the same as -c"},
    {"device-link", "dlink", Nothing, aimAt<Goal::DeviceLink>,
     "link the device code of objects and static libraries into one more object"},
    {"link", "link", Nothing, aimAt<Goal::Program>, "compile and link (the default)"},
    {"lib", "lib", Nothing, aimAt<Goal::Archive>, "make a static library"},
    {"run", "run", Nothing, aimAt<Goal::Run>, "link and run"},
    {"run-args", "run-args", List, [](Command& c, Text v) { append(c.runArguments, splitWords(v)); },
     "arguments for -run"},
    {"preprocess", "E", Nothing, aimAt<Goal::Preprocessed>, "preprocess only"},
    {"cuda", "cuda", Nothing, aimAt<Goal::HostSource>, "write plain C++ with the device code embedded"},
    {"ptx", "ptx", Nothing, [](Command& c, Text) { writeModule(c, ".ptx"); }, "write the module: OpenCL C, not PTX"},
    {"cubin", "cubin", Nothing, [](Command& c, Text) { writeModule(c, ".cubin"); }, "likewise"},
    {"fatbin", "fatbin", Nothing, [](Command& c, Text) { writeModule(c, ".fatbin"); }, "likewise"},
    {"output-file", "o", Value, store<&Command::output>, "name the output"},
    {"output-directory", "odir", Value, store<&Command::outputDirectory>, "put outputs in this directory"},
    {"x", "x", Value, setLanguage, "the language of all sources: cu, c++ or c", kJoins},

    {"generate-dependencies", "M", Nothing, listDependencies<Goal::Dependencies, true>, "write a make rule only"},
    {"generate-nonsystem-dependencies", "MM", Nothing, listDependencies<Goal::Dependencies, false>,
     "likewise, without system headers"},
    {"generate-dependencies-with-compile", "MD", Nothing, listDependencies<Goal::Program, true>,
     "also write a make rule"},
    {"generate-nonsystem-dependencies-with-compile", "MMD", Nothing, listDependencies<Goal::Program, false>,
     "likewise, without system headers"},
    {"dependency-output", "MF", Value, [](Command& c, Text v) { c.dependencies.file = v; }, "the rule's file", kJoins},
    {"dependency-target-name", "MT", Value, [](Command& c, Text v) { c.dependencies.target = v; },
     "the rule's target", kJoins},
    {"generate-dependency-targets", "MP", Nothing, [](Command& c, Text) { c.dependencies.phonyTargets = true; },
     "add an empty rule for each header"},

    {"include-path", "I", List, [](Command& c, Text v) { c.preprocessorOptions.push_back("-I" + v); },
     "search this directory for headers", kJoins},
    {"system-include", "isystem", List, [](Command& c, Text v) { c.preprocessorOptions.push_back("-isystem" + v); },
     "likewise, for system headers", kJoins},
    {"pre-include", "include", List, [](Command& c, Text v) { c.preprocessorOptions.push_back("-include" + v); },
     "include this header first"},
    {"define-macro", "D", List, [](Command& c, Text v) { c.preprocessorOptions.push_back("-D" + v); },
     "define a macro", kJoins},
    {"undefine-macro", "U", List, [](Command& c, Text v) { c.preprocessorOptions.push_back("-U" + v); },
     "undefine a macro", kJoins},
    {"std", "std", Value, store<&Command::standard>, "the C++ dialect"},

    {"gpu-architecture", "arch", Value, addArchitecture, "set __CUDA_ARCH__; the program still runs on every device"},
    {"generate-code", "gencode", Value, generateCode, "likewise"},
    {"relocatable-device-code", "rdc", Value, relocate, "let device code use that of other sources"},
    {"device-entity-has-hidden-visibility", "device-entity-has-hidden-visibility", Value,
     [](Command& c, Text v) { c.hidesDeviceEntities = truth(v); }, "false exports kernels from a shared library"},
    {"static-global-template-stub", "static-global-template-stub", Value,
     [](Command& c, Text v) { c.hasStaticTemplateStubs = truth(v); },
     "false lets other sources launch any instance of a kernel template"},
    {"no-device-link", "nodlink", Nothing, [](Command& c, Text) { c.linksDeviceCode = false; },
     "link without a device link"},
    {"use_fast_math", "use_fast_math", Nothing, enable<&Command::fastMath>, "use the fast, less exact maths functions"},
    {"ftz", "ftz", Value, [](Command& c, Text v) { c.flushDenormals = truth(v); },
     "flush denormal floats to zero"},
    {"fmad", "fmad", Value, [](Command& c, Text v) { c.contract = truth(v); }, "allow fusing a product with a sum"},
    {"default-stream", "default-stream", Value, setDefaultStream, "legacy, null or per-thread"},
    {"extended-lambda", "extended-lambda", Nothing, allowExtendedLambdas, "define __CUDACC_EXTENDED_LAMBDA__"},
    {"expt-extended-lambda", "expt-extended-lambda", Nothing, allowExtendedLambdas, "likewise"},
    {"expt-relaxed-constexpr", "expt-relaxed-constexpr", Nothing,
     [](Command& c, Text) { c.cudaMacros.emplace_back("-D__CUDACC_RELAXED_CONSTEXPR__"); },
     "define __CUDACC_RELAXED_CONSTEXPR__"},
    {"device-debug", "G", Nothing, debugDeviceCode, "let gdb stop in kernels on a CPU, and fuse no product with a sum"},
    {"machine", "m", Value, requireWordSize, "64"},

    {"compiler-bindir", "ccbin", Value, store<&Command::hostCompiler>, "the host compiler, or its directory"},
    {"compiler-options", "Xcompiler", List, [](Command& c, Text v) { append(c.hostOptions, splitWords(v)); },
     "options for the host compiler"},
    {"optimize", "O", Value, [](Command& c, Text v) { c.hostOptions.push_back("-O" + v); }, "optimise host code",
     kJoins},
    {"debug", "g", Nothing, [](Command& c, Text) { c.hostOptions.emplace_back("-g"); }, "debug host code"},
    {"profile", "pg", Nothing, [](Command& c, Text) { c.hostOptions.emplace_back("-pg"); }, "profile host code"},
    {"disable-warnings", "w", Nothing, [](Command& c, Text) { c.hostOptions.emplace_back("-w"); },
     "hide warnings, except of kernels that cannot be translated"},
    {"no-exceptions", "noeh", Nothing, [](Command& c, Text) { c.hostOptions.emplace_back("-fno-exceptions"); },
     "disable C++ exceptions"},
    {"ftemplate-depth", "ftemplate-depth", Value,
     [](Command& c, Text v) { c.hostOptions.push_back("-ftemplate-depth=" + v); }, "limit nested instantiations"},
    {"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler", Nothing, enable<&Command::forwardUnknown>,
     "give unknown options to the host compiler"},
    {"forward-unknown-to-host-linker", "forward-unknown-to-host-linker", Nothing, enable<&Command::forwardUnknown>,
     "likewise"},
    {"forward-unknown-opts", "forward-unknown-opts", Nothing, enable<&Command::forwardUnknown>, "likewise"},

    {"library", "l", List, [](Command& c, Text v) { c.inputs.push_back({"-l" + v, false}); }, "link this library",
     kJoins},
    {"library-path", "L", List, [](Command& c, Text v) { c.inputs.push_back({"-L" + v, false}); },
     "search this directory for libraries", kJoins},
    {"linker-options", "Xlinker", List, addLinkerOptions, "options for the linker"},
    {"shared", "shared", Nothing, [](Command& c, Text) { c.inputs.push_back({"-shared", false}); },
     "link a shared library"},
    {"cudart", "cudart", Value, setRuntime, "the runtime library: static (the default), shared or none"},
    {"archiver-binary", "arbin", Value, store<&Command::archiver>, "the archiver for -lib"},
    {"archive-options", "Xarchive", List, [](Command& c, Text v) { append(c.archiverOptions, splitWords(v)); },
     "options for the archiver"},

    {"keep", "keep", Nothing, enable<&Command::keep>, "keep the OpenCL C and the host C++"},
    {"save-temps", "save-temps", Nothing, enable<&Command::keep>, "likewise"},
    {"keep-dir", "keep-dir", Value, store<&Command::keepDirectory>, "where to keep them"},
    {"dump-after", "dump-after", Value, store<&Command::dumpAfter>, "print the IR after this pass, or after `frontend`"},
    {"verbose", "v", Nothing, enable<&Command::verbose>, "print each step"},
    {"dryrun", "dryrun", Nothing, enable<&Command::dryRun>, "print each step and take none"},
    {"translate", "translate", Value, translateOnly,
     "take only the step that translates this source into the directory for kept files"},
    {"list-gpu-code", "code-ls", Nothing, aimAt<Goal::RealArchitectures>, "list the sm_NN names"},
    {"list-gpu-arch", "arch-ls", Nothing, aimAt<Goal::VirtualArchitectures>, "list the compute_NN names"},
    {"version", "V", Nothing, aimAt<Goal::Version>, "print the version"},
    {"help", "h", Nothing, aimAt<Goal::Help>, "print this text"},
});

constexpr auto kIgnored = std::to_array<NvccOption>({
    {"m64", "m64", Nothing},
    {"gpu-code", "code", Value},
    {"ptxas-options", "Xptxas", Value},
    {"nvlink-options", "Xnvlink", Value},
    {"cudafe-options", "Xcudafe", Value},
    {"fatbin-options", "Xfatbin", Value},
    {"opencc-options", "Xopencc", Value},
    {"cicc-options", "Xcicc", Value},
    {"maxrregcount", "maxrregcount", Value},
    {"prec-div", "prec-div", Value},
    {"prec-sqrt", "prec-sqrt", Value},
    {"restrict", "restrict", Nothing},
    {"generate-line-info", "lineinfo", Nothing},
    {"source-in-ptx", "src-in-ptx", Nothing},
    {"resource-usage", "res-usage", Nothing},
    {"optimization-info", "opt-info", Value},
    {"Ofast-compile", "Ofc", Value},
    {"dopt", "dopt", Value},
    {"dlink-time-opt", "dlto", Nothing},
    {"lto", "lto", Nothing},
    {"gen-opt-lto", "gen-opt-lto", Nothing},
    {"extra-device-vectorization", "extra-device-vectorization", Nothing},
    {"extensible-whole-program", "ewp", Nothing},
    {"keep-device-functions", "keep-device-functions", Nothing},
    {"jump-table-density", "jtd", Value},
    {"entries", "e", Value},
    {"no-compress", "no-compress", Nothing},
    {"compress-mode", "compress-mode", Value},
    {"cudadevrt", "cudadevrt", Value},
    {"libdevice-directory", "ldir", Value},
    {"target-directory", "target-dir", Value},
    {"threads", "t", Value, nullptr, {}, kJoins},
    {"split-compile", "split-compile", Value},
    {"split-compile-extended", "split-compile-extended", Value},
    {"time", "time", Value},
    {"jobserver", "jobserver", Nothing},
    {"objdir-as-tempdir", "objtemp", Nothing},
    {"frandom-seed", "frandom-seed", Value},
    {"dont-use-profile", "noprof", Nothing},
    {"use-local-env", "use-local-env", Nothing},
    {"allow-unsupported-compiler", "allow-unsupported-compiler", Nothing},
    {"no-host-device-initializer-list", "nohdinitlist", Nothing},
    {"no-host-device-move-forward", "nohdmoveforward", Nothing},
    {"device-stack-protector", "device-stack-protector", Value},
    {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit", Value},
    {"Werror", "Werror", Value},
    {"Wreorder", "Wreorder", Nothing},
    {"Wdefault-stream-launch", "Wdefault-stream-launch", Nothing},
    {"Wmissing-launch-bounds", "Wmissing-launch-bounds", Nothing},
    {"Wext-lambda-captures-this", "Wext-lambda-captures-this", Nothing},
    {"Wno-deprecated-declarations", "Wno-deprecated-declarations", Nothing},
    {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets", Nothing},
    {"display-error-number", "err-no", Nothing},
    {"no-display-error-number", "no-err-no", Nothing},
    {"brief-diagnostics", "brief-diag", Value},
    {"diag-error", "diag-error", Value},
    {"diag-suppress", "diag-suppress", Value},
    {"diag-warn", "diag-warn", Value},
});

constexpr auto kRefused = std::to_array<NvccOption>({
    {"m32", "m32", Nothing, nullptr, "device pointers have 64 bits"},
    {"no-align-double", "no-align-double", Nothing, nullptr, "structs have the 64-bit host's layout"},
    {"optix-ir", "optix-ir", Nothing, nullptr, "the output is OpenCL C"},
    {"ltoir", "ltoir", Nothing, nullptr, "the output is OpenCL C"},
    {"relocatable-ptx", "reloc-ptx", Nothing, nullptr, "the output is OpenCL C"},
    {"compile-as-tools-patch", "astoolspatch", Nothing, nullptr, "it is for the CUDA toolkit's own tools"},
    {"sanitize", "sanitize", Value, nullptr, targets::kSanitizerAdvice},
    {"relocatable-link", "r", Nothing, nullptr, "link the objects with `ld -r`"},
    {"host-linker-script", "hls", Value, nullptr, "the objects need no linker script"},
    {"augment-host-linker-script", "aug-hls", Nothing, nullptr, "the objects need no linker script"},
    {"clean-targets", "clean", Nothing, nullptr, "remove the files by name"},
});
// clang-format on

}  // namespace

std::span<const NvccOption> activeNvccOptions() { return kActive; }
std::span<const NvccOption> ignoredNvccOptions() { return kIgnored; }
std::span<const NvccOption> refusedNvccOptions() { return kRefused; }

}  // namespace cu2cl::tools
