#include "tools/cu2cl/run.h"

#include <llvm/ADT/StringExtras.h>

#include "tools/common/compilation.h"
#include "tools/common/failure.h"
#include "tools/common/language_options.h"
#include "tools/common/object_file.h"
#include "tools/cu2cl/project_translation.h"

namespace cu2cl::tools {
namespace {

Arguments compileSources(const Project& project, const Path& scratch) {
  const std::vector<Translation> translations =
      translateProject(project, [](size_t) { return hostOptionsFor("host"); });
  report(translations);
  Arguments objects(project.sources.size());
  forEachSource(project, [&](size_t index) {
    const ProjectSource& source = project.sources[index];
    const Path directory = scratch / std::to_string(index);
    std::filesystem::create_directory(directory);
    objects[index] = directory / Path(source.file).stem() += ".o";
    if (source.language != Language::Cuda)
      return compileObject(source.command, {source.file}, directory, objects[index]);
    compileTranslation(source.command, translations[index], directory / "host.cpp", objects[index]);
  });
  return objects;
}

Path sourceOfMain(const Project& project, const Arguments& objects) {
  Arguments files;
  for (const auto& [source, object] : llvm::zip(project.sources, objects)) {
    if (definesMain(object)) files.push_back(source.file);
  }
  if (files.empty()) throw Failure("there is nothing to run: no source defines main");
  if (files.size() > 1)
    throw Failure("--run takes one program, but each of these defines main: " + llvm::join(files, ", "));
  return files.front();
}

}  // namespace

void buildAndRun(const Project& project, const Arguments& arguments) {
  const ScratchDirectory scratch;
  Arguments inputs = compileSources(project, scratch.path());
  Arguments program = {scratch.path() / "bin" / sourceOfMain(project, inputs).stem()};
  for (const Input& input : project.command.inputs) {
    if (project.command.languageOfInput(input) == Language::None) inputs.push_back(input.text);
  }
  inputs.emplace_back("-lcu2cl_libraries");  // One that the program does not call adds nothing to it.
  const auto usesOpenMp = [](const ProjectSource& source) {
    return LanguageOptions(source.command, source.language).openMp;
  };
  if (llvm::any_of(project.sources, usesOpenMp)) inputs.emplace_back("-fopenmp");
  std::filesystem::create_directory(scratch.path() / "bin");
  linkProgram(project.command, inputs, scratch.path(), program.front());
  append(program, arguments);
  becomeProgram(program, scratch);
}

}  // namespace cu2cl::tools
