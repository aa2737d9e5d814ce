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

void writeIncludedFiles(const Translation& translation, const Path& hostFile) {
  writeFile(hostFile.parent_path() / hostOptionsOf(hostFile).moduleFile, embedSource(translation.device));
  for (const host::Header& header : translation.host.headers) {
    writeFile(hostFile.parent_path() / header.path, header.text);
  }
}

void compileCuda(const NvccCommand& command, const Input& source, const Path& scratch, const Path& object) {
  // With `.cu` in their names, kept files cannot replace a `.cpp` or `.cl` file of the user's.
  const Path name = (command.keep ? Path(command.keepDirectory) : scratch) / Path(source.text).stem() += ".cu";
  const Path hostFile = name.string() + ".cpp";
  // CMake reads the default architecture from this line.
  if (command.verbose || command.dryRun) {
    llvm::errs() << "#$ translate -arch compute_" << command.architecture() / 10 << ' '
                 << quoteCommand(Arguments{source.text, "-o", hostFile}) << '\n';
  }
  Translation translation;
  if (!command.dryRun) {
    translation = translate(command, source.text, hostOptionsOf(hostFile), unitNameOf(command, source.text));
    report(translation);
    if (command.keep && !translation.device.source.empty()) keepDeviceCode(translation.device, name);
    writeDependencies(command, translation, productOf(command, source));
  }
  compileTranslation(command, translation, hostFile, object);
}

void writeHostSource(const NvccCommand& command, const Input& source) {
  const Path output = outputFor(command, source.text, ".cu.cpp.ii");
  const Translation translation = translate(command, source.text, hostOptionsOf(output));
  report(translation);
  writeIncludedFiles(translation, output);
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
  const std::vector<Input> sources = checkedSources(command);
  const ScratchDirectory scratch;
  switch (command.goal) {
  case Goal::Program: link(command, scratch.path(), outputFor(command, "a", ".out")); break;
  case Goal::Archive: archive(command, scratch.path()); break;
  case Goal::DeviceLink: writeDeviceLink(command, scratch.path()); break;
  case Goal::Dependencies:
    if (!command.dryRun) listDependencies(command, sources, scratch.path());
    break;
  case Goal::Run: {
    Arguments program = {fullPath(outputFor(command, "a", ".out"))};
    link(command, scratch.path(), program.front());
    append(program, command.runArguments);
    return command.dryRun ? EXIT_SUCCESS : runProgram(program);
  }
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
  if (!command.dryRun) {
    writeIncludedFiles(translation, hostFile);
    writeFile(hostFile, translation.host.source);
  }
  Arguments step = compileCommand(command, Language::Cuda);
  const std::string standard = LanguageOptions(command, Language::Cuda).standard;
  if (translation.host.needsCxx14 && standard.ends_with("++11")) step.emplace_back("-std=gnu++14");
  if (translation.usesThrust1) append(step, {"-I", Installation::locate().thrust1()});
  // A device link must find the unit in the object, before any link-time optimiser has run.
  if (translation.device.unit) step.emplace_back("-fno-lto");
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
