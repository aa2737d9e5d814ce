#include "tools/common/compilation.h"

#include <llvm/ADT/STLExtras.h>

#include "tools/common/device_link.h"
#include "tools/common/embedding.h"
#include "tools/common/failure.h"
#include "tools/common/host_compiler.h"
#include "tools/common/installation.h"
#include "tools/common/language_options.h"
#include "tools/common/make_rule.h"
#include "tools/common/translation.h"

namespace cu2cl::tools {
namespace {

constexpr const char* kStandardOutput = "/dev/stdout";
constexpr std::array kQuestions = {"--version",        "--help",       "-dumpversion",
                                   "-dumpfullversion", "-dumpmachine", "-dumpspecs"};

/// Scripts take the libraries from the link step by removing `-o "a.out"` and the objects, which nvcc quotes so.
std::string describeStep(const Arguments& step) {
  std::string line = "#$";
  for (const std::string& word : step) {
    const std::string quoted = quoteCommand({&word, 1});
    const bool isFile = word.ends_with(".o") || word.ends_with(".out");
    line += ' ' + (isFile && quoted == word ? '"' + word + '"' : quoted);
  }
  return line + '\n';
}

/// `-o`, or else the source's name with `suffix`.
Path outputFor(const NvccCommand& command, const Path& source, const std::string& suffix) {
  if (!command.output.empty()) return command.output;
  return Path(command.outputDirectory) / source.filename().replace_extension(suffix);
}

void writeOutput(const Path& output, const std::string& text) {
  if (output == "-" || output == kStandardOutput) {
    llvm::outs() << text;
  } else {
    writeFile(output, text);
  }
}

std::string ruleTarget(const NvccCommand& command, const Path& product) {
  return command.dependencies.target.empty() ? escapeForMake(product.string()) : command.dependencies.target;
}

Path ruleFile(const NvccCommand& command, Path product) {
  return command.dependencies.file.empty() ? product.replace_extension(".d") : Path(command.dependencies.file);
}

void writeDependencies(const NvccCommand& command, const Translation& translation, const Path& product) {
  if (!command.dependencies.wanted) return;
  writeOutput(ruleFile(command, product),
              writeMakeRule(ruleTarget(command, product), translation.filesRead, command.dependencies.phonyTargets));
}

Arguments dependencyOptions(const NvccCommand& command, const Path& product) {
  if (!command.dependencies.wanted) return {};
  Arguments options = {command.dependencies.systemHeaders ? "-MD" : "-MMD", "-MF", ruleFile(command, product), "-MT",
                       ruleTarget(command, product)};
  if (command.dependencies.phonyTargets) options.emplace_back("-MP");
  return options;
}

/// What the object is called in a make rule, even if it is only a step on the way to a program.
Path productOf(const NvccCommand& command, const Input& source) {
  return command.goal == Goal::Dependencies ? Path(command.outputDirectory) / Path(source.text).stem() += ".o"
                                            : outputFor(command, source.text, ".o");
}

host::HostOptions hostOptionsOf(const Path& hostFile) { return hostOptionsFor(plainName(hostFile.stem())); }

/// With `.cu` in their names, kept files cannot replace a `.cpp` or `.cl` file of the user's.
Path keptFile(const Path& directory, const Path& source, const std::string& suffix) {
  return directory / source.stem() += ".cu" + suffix;
}

Translation translateInto(const NvccCommand& command, const Input& source, const Path& directory) {
  const Path hostFile = keptFile(directory, source.text, ".cpp");
  Translation translation = translate(command, source.text, hostOptionsOf(hostFile), unitNameOf(command, source.text));
  report(translation);
  if (command.keep && !translation.device.source.empty()) {
    keepDeviceCode(translation.device, keptFile(directory, source.text, ""));
  }
  writeDependencies(command, translation, productOf(command, source));
  return translation;
}

void writeHostFiles(const Translation& translation, const Path& hostFile) {
  writeIncludedFiles(translation, hostFile.parent_path(), hostOptionsOf(hostFile));
  writeFile(hostFile, translation.host.source);
}

/// A device link must find the unit in the object, before any link-time optimiser has run.
void keepUnitReadable(Arguments& step, const Translation& translation) {
  if (translation.device.unit) step.emplace_back("-fno-lto");
}

/// The translation as a step of its own. sccache takes the steps that `--dryrun` prints, and knows one that it must
/// not cache by `-E` and `-D__NVCC__`. CMake reads the default architecture from this line.
Arguments translationStep(const NvccCommand& command, const Input& source, const Path& directory) {
  Arguments step = {Installation::locate().compiler()};
  append(step, command.words);
  append(step, {"-arch", "compute_" + std::to_string(command.architecture() / 10), "-E", "-D__NVCC__"});
  append(step, {"--keep-dir", directory, "--translate", source.text});
  return step;
}

void takeTranslationStep(const NvccCommand& command) {
  const Input source{command.onlyTranslated};
  requireFile(source.text);
  const Translation translation = translateInto(command, source, command.keepDirectory);
  writeHostFiles(translation, keptFile(command.keepDirectory, source.text, ".cpp"));
  Arguments options = hostOptionsNeededBy(command, translation);
  keepUnitReadable(options, translation);
  writeFile(keptFile(command.keepDirectory, source.text, ".options"), quoteCommand(options) + '\n');
}

void compileCuda(const NvccCommand& command, const Input& source, const Path& scratch, const Path& object) {
  const Path directory = command.keep ? Path(command.keepDirectory) : scratch;
  const Path hostFile = keptFile(directory, source.text, ".cpp");
  if (command.verbose || command.dryRun) llvm::errs() << describeStep(translationStep(command, source, directory));
  if (!command.dryRun) return compileTranslation(command, translateInto(command, source, directory), hostFile, object);
  Arguments step = compileCommand(command, Language::Cuda);
  append(step, {'@' + keptFile(directory, source.text, ".options").string(), "-c", hostFile, "-o", object});
  runStep(command, step);
}

void writeHostSource(const NvccCommand& command, const Input& source) {
  const Path output = outputFor(command, source.text, ".cu.cpp.ii");
  const Translation translation = translate(command, source.text, hostOptionsOf(output));
  report(translation);
  writeIncludedFiles(translation, output.parent_path(), hostOptionsOf(output));
  writeDependencies(command, translation, output);
  writeFile(output, macroDirectives(hostMacros(command, Language::Cuda)) + translation.host.source);
}

void writeModule(const NvccCommand& command, const Input& source) {
  const Path output = outputFor(command, source.text, command.moduleSuffix);
  const Translation translation = translate(command, source.text, hostOptionsFor("unused"));
  report(translation);
  writeDependencies(command, translation, output);
  writeOutput(output, moduleImage(translation.device));
}

void preprocess(const NvccCommand& command, const Input& source) {
  const Language language = command.languageOfInput(source);
  Arguments step = compileCommand(command, language);
  if (language == Language::Cuda) {
    // As nvcc does, show the device's side, with the qualifiers still in place.
    append(step, {"-D__CU2CL_PARSER__", "-D__CUDA_ARCH__=" + std::to_string(command.architecture()), "-include",
                  "cuda_runtime.h"});
    for (const std::string& header : LanguageOptions(command, language).preincludes) append(step, {"-include", header});
  }
  append(step, dependencyOptions(command, productOf(command, source)));
  append(step, {"-E", source.text});
  if (!command.output.empty()) append(step, {"-o", command.output});
  runStep(command, step);
}

std::string dependenciesOf(const NvccCommand& command, const Input& source, const Path& scratch) {
  const Language language = command.languageOfInput(source);
  Arguments files;
  if (language == Language::Cuda) {
    const Translation translation = translate(command, source.text, {});
    report(translation);
    files = translation.filesRead;
  } else {
    Arguments step = compileCommand(command, language);
    append(step, {command.dependencies.systemHeaders ? "-M" : "-MM", "-MT", "x", source.text, "-MF", scratch / "rule"});
    runStep(command, step);
    files = readMakeRule(readFile(scratch / "rule"));
  }
  return writeMakeRule(ruleTarget(command, productOf(command, source)), files, command.dependencies.phonyTargets);
}

void listDependencies(const NvccCommand& command, const std::vector<Input>& sources, const Path& scratch) {
  std::string rules;
  for (const Input& source : sources) rules += dependenciesOf(command, source, scratch);
  const std::string& output = command.dependencies.file.empty() ? command.output : command.dependencies.file;
  writeOutput(output.empty() ? kStandardOutput : output, rules);
}

/// The command's inputs, with an object in place of each source.
std::vector<Input> compileInputs(const NvccCommand& command, const Path& scratch) {
  std::vector<Input> inputs = command.inputs;
  for (auto [index, input] : llvm::enumerate(inputs)) {
    if (command.languageOfInput(input) == Language::None) continue;
    const Path directory = scratch / std::to_string(index);
    std::filesystem::create_directory(directory);
    const Path object = directory / Path(input.text).stem() += ".o";
    compileObject(command, input, directory, object);
    input.text = object;
  }
  return inputs;
}

Arguments linkerInputs(const NvccCommand& command, const Path& scratch) {
  Arguments words;
  for (const Input& input : compileInputs(command, scratch)) words.push_back(input.text);
  return words;
}

void link(const NvccCommand& command, const Path& scratch, const Path& program) {
  linkProgram(command, linkerInputs(command, scratch), scratch, program);
}

void archive(const NvccCommand& command, const Path& scratch) {
  const Path members = scratch / "archive.a";
  Arguments step = {command.archiver, "qcs"};
  append(step, command.archiverOptions);
  step.push_back(members);
  for (const Input& input : compileInputs(command, scratch)) {
    if (input.isFile) step.push_back(input.text);
  }
  runStep(command, step);
  if (!command.dryRun) writeFile(outputFor(command, "a", ".a"), readFile(members));
}

/// The object is empty if each of the others holds its device code whole.
void writeDeviceLink(const NvccCommand& command, const Path& scratch) {
  const Path object = outputFor(command, "a_dlink", ".o");
  if (linkDeviceCode(command, linkerInputs(command, scratch), scratch, object)) return;
  writeFile(scratch / "device_link.c", "extern int cu2cl_device_link;\n");
  Arguments step = compileCommand(command, Language::C);
  append(step, {"-w", "-c", scratch / "device_link.c", "-o", object});
  runStep(command, step);
}

/// Builds learn of the host compiler by `nvcc .c -Xcompiler --version`, and read what it prints.
bool asksHostCompiler(const NvccCommand& command) {
  return llvm::any_of(command.hostOptions, [](llvm::StringRef option) {
    const bool isQuestion = option.starts_with("-print-") || option.starts_with("--print-");
    return isQuestion || llvm::is_contained(kQuestions, option);
  });
}

/// Meson runs its test program by `nvcc --run '"check.exe"'`, and counts on a shell to remove the quotes.
std::optional<Path> programToRun(const NvccCommand& command) {
  if (command.goal != Goal::Run || command.inputs.size() != 1) return std::nullopt;
  const Path program = llvm::StringRef(command.inputs.front().text).trim('"').str();
  return program.extension() == ".exe" ? std::optional(program) : std::nullopt;
}

int run(const NvccCommand& command, const Path& program) {
  Arguments words = {fullPath(program)};
  append(words, command.runArguments);
  return command.dryRun ? EXIT_SUCCESS : runProgram(words);
}

std::vector<Input> checkedSources(const NvccCommand& command) {
  std::vector<Input> sources;
  for (const Input& input : command.inputs) {
    if (!input.isFile) continue;
    if (!command.dryRun) requireFile(input.text);
    if (command.languageOfInput(input) == Language::None) continue;
    if (std::error_code ignored; std::filesystem::equivalent(input.text, command.output, ignored)) {
      throw Failure("the output would replace the source '" + input.text + "'");
    }
    sources.push_back(input);
  }
  const bool isPerSource = command.goal >= Goal::Object && command.goal != Goal::DeviceLink;
  if (isPerSource ? sources.empty() : command.inputs.empty()) throw Failure("no input files");
  if (isPerSource && sources.size() > 1 && !command.output.empty() && command.goal != Goal::Dependencies) {
    throw Failure("-o names one output, but there are several sources");
  }
  return sources;
}

void produceFrom(const NvccCommand& command, const Input& source, const Path& scratch) {
  if (command.goal == Goal::Object) return compileObject(command, source, scratch, productOf(command, source));
  if (command.goal == Goal::Preprocessed) return preprocess(command, source);
  if (command.languageOfInput(source) != Language::Cuda) {
    throw Failure("'" + source.text + "' is not a CUDA source; -x cu makes it one");
  }
  if (command.dryRun) return;
  command.goal == Goal::Module ? writeModule(command, source) : writeHostSource(command, source);
}

}  // namespace

int compile(const NvccCommand& command) {
  if (asksHostCompiler(command)) {
    runStep(command, questionCommand(command));
    return EXIT_SUCCESS;
  }
  if (!command.onlyTranslated.empty()) {
    takeTranslationStep(command);
    return EXIT_SUCCESS;
  }
  if (const std::optional<Path> program = programToRun(command)) return run(command, *program);
  const std::vector<Input> sources = checkedSources(command);
  const ScratchDirectory scratch;
  switch (command.goal) {
  case Goal::Program: link(command, scratch.path(), outputFor(command, "a", ".out")); break;
  case Goal::Archive: archive(command, scratch.path()); break;
  case Goal::DeviceLink: writeDeviceLink(command, scratch.path()); break;
  case Goal::Dependencies:
    if (!command.dryRun) listDependencies(command, sources, scratch.path());
    break;
  case Goal::Run:
    link(command, scratch.path(), outputFor(command, "a", ".out"));
    return run(command, outputFor(command, "a", ".out"));
  default:
    for (const Input& source : sources) produceFrom(command, source, scratch.path());
  }
  return EXIT_SUCCESS;
}

void compileObject(const NvccCommand& command, const Input& source, const Path& scratch, const Path& object) {
  const Language language = command.languageOfInput(source);
  if (language == Language::Cuda) return compileCuda(command, source, scratch, object);
  Arguments step = compileCommand(command, language);
  append(step, dependencyOptions(command, productOf(command, source)));
  append(step, {"-c", source.text, "-o", object});
  runStep(command, step);
}

void compileTranslation(const NvccCommand& command, const Translation& translation, const Path& hostFile,
                        const Path& object) {
  if (!command.dryRun) writeHostFiles(translation, hostFile);
  Arguments step = hostCommandFor(command, translation);
  keepUnitReadable(step, translation);
  append(step, {"-c", hostFile, "-o", object});
  runStep(command, step);
}

void linkProgram(const NvccCommand& command, Arguments inputs, const Path& scratch, const Path& program) {
  const Path object = scratch / program.stem() += ".o";
  // It comes first, to win over the device link of a library.
  if (command.linksDeviceCode && linkDeviceCode(command, inputs, scratch, object))
    inputs.insert(inputs.begin(), object);
  runStep(command, linkCommand(command, inputs, program));
}

void keepDeviceCode(const pipeline::OpenClCode& device, const Path& name) {
  writeFile(name.string() + ".cl", device.source);
  writeFile(name.string() + ".module.json", format::toJson(device.description));
  if (!device.scheduledSource.empty()) writeFile(name.string() + ".scheduled.cl", device.scheduledSource);
}

void runStep(const NvccCommand& command, const Arguments& step) {
  if (command.verbose || command.dryRun) llvm::errs() << describeStep(step);
  if (command.dryRun) return;
  if (const int status = runProgram(step)) throw Reported(status);
}

}  // namespace cu2cl::tools
