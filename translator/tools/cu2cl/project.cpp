#include "tools/cu2cl/project.h"

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/ThreadPool.h>

#include <set>

#include "tools/common/failure.h"
#include "tools/common/language_options.h"

namespace cu2cl::tools {
namespace {

NvccCommand readEntry(const clang::tooling::CompileCommand& entry) {
  const std::string compiler = Path(entry.CommandLine.front()).filename();
  Arguments words(entry.CommandLine.begin() + 1, entry.CommandLine.end());
  if (compiler == "nvcc" || compiler == "cu2cl-cc") {
    words.emplace_back("--forward-unknown-opts");
    return parseNvccCommand(words);
  }
  NvccCommand command;
  command.hostOptions = std::move(words);
  return command;
}

/// Leaves only what decides the source's meaning, in a form that holds in any directory.
void keepLanguageOptions(NvccCommand& command, Language language) {
  const LanguageOptions options(command, language);
  command.preprocessorOptions = options.macros;
  command.cudaMacros.clear();
  for (const std::string& option : options.searchPath) {
    const SearchDirectory directory(option);
    command.preprocessorOptions.push_back(std::string(directory.flag) + fullPath(directory.path).string());
  }
  for (const std::string& header : options.preincludes) {
    command.preprocessorOptions.push_back("-include" +
                                          (std::filesystem::exists(header) ? fullPath(header).string() : header));
  }
  command.standard = options.standard;
  command.hostOptions = options.dialect;
  append(command.hostOptions, options.semantics);
  if (options.openMp) command.hostOptions.emplace_back("-fopenmp");
  command.goal = Goal::Program;
  command.dependencies = {};
}

ProjectSource sourceOfEntry(const clang::tooling::CompileCommand& entry) {
  const auto goBack = llvm::make_scope_exit([home = std::filesystem::current_path()] { current_path(home); });
  std::error_code error;
  std::filesystem::current_path(entry.Directory, error);
  if (error) throw Failure("cannot enter '" + entry.Directory + "' for '" + entry.Filename + "': " + error.message());
  ProjectSource source{.file = fullPath(entry.Filename), .command = readEntry(entry)};
  source.language = source.command.languageOfInput({source.file});
  keepLanguageOptions(source.command, source.language);
  return source;
}

void addOptions(NvccCommand& to, const NvccCommand& typed) {
  append(to.preprocessorOptions, typed.preprocessorOptions);
  append(to.hostOptions, typed.hostOptions);
  append(to.cudaMacros, typed.cudaMacros);
  if (!typed.standard.empty()) to.standard = typed.standard;
  if (!typed.architectures.empty()) to.architectures = typed.architectures;
  to.fastMath |= typed.fastMath;
  to.flushDenormals |= typed.flushDenormals;
  to.contract &= typed.contract;
  to.relocatable |= typed.relocatable;
  to.hostCompiler = typed.hostCompiler;
  to.optimizesByDefault = typed.optimizesByDefault;
  to.keepGoing = typed.keepGoing;
  to.dumpAfter = typed.dumpAfter;
  to.audience = typed.audience;
  to.debugsDeviceCode |= typed.debugsDeviceCode;
}

}  // namespace

std::vector<ProjectSource> namedSources(const NvccCommand& command) {
  std::vector<ProjectSource> sources;
  std::set<Path> seen;
  for (const Input& input : command.inputs) {
    if (!input.isFile) continue;
    requireFile(input.text);
    const Language language = command.languageOfInput(input);
    if (language == Language::None && !isBinary(input.text)) {
      throw Failure("'" + input.text + "' is not a .cu, .cpp or .c source; -x cu reads any source as CUDA");
    }
    if (language != Language::None && seen.insert(fullPath(input.text)).second) {
      sources.push_back({input.text, language, command});
    }
  }
  return sources;
}

std::vector<ProjectSource> sourcesOfDatabase(const Path& database, const NvccCommand& command) {
  const Path file = std::filesystem::is_directory(database) ? database / "compile_commands.json" : database;
  const std::string text = readFile(file);
  // Clang reads the file as YAML, and is vague about text that is not.
  if (auto json = llvm::json::parse(text); !json) {
    throw Failure("'" + file.string() + "' is not JSON: " + llvm::toString(json.takeError()));
  }
  std::string error;
  const auto entries =
      clang::tooling::JSONCompilationDatabase::loadFromBuffer(text, error, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!entries) throw Failure("'" + file.string() + "' is not a compilation database: " + error);

  std::set<Path> wanted;
  for (const ProjectSource& source : namedSources(command)) wanted.insert(fullPath(source.file));
  std::vector<ProjectSource> sources;
  std::set<Path> taken;
  for (const clang::tooling::CompileCommand& entry : entries->getAllCompileCommands()) {
    const Path path = fullPath(Path(entry.Directory) / entry.Filename);
    if (entry.CommandLine.empty() || (!wanted.empty() && !wanted.contains(path))) continue;
    ProjectSource source = sourceOfEntry(entry);
    if (source.language == Language::None || !taken.insert(path).second) continue;
    requireFile(source.file);
    addOptions(source.command, command);
    sources.push_back(std::move(source));
  }
  for (const Path& path : wanted) {
    if (!taken.contains(path)) throw Failure("'" + file.string() + "' has no entry for '" + path.string() + "'");
  }
  return sources;
}

void forEachSource(const Project& project, const std::function<void(size_t)>& work) {
  std::vector<std::exception_ptr> failures(project.sources.size());
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(project.jobs));
  for (size_t index = 0; index < failures.size(); ++index) {
    pool.async([&, index] {
      try {
        work(index);
      } catch (...) {
        failures[index] = std::current_exception();
      }
    });
  }
  pool.wait();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace cu2cl::tools
