#include "tools/cu2cl/project_translation.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include "tools/common/device_link.h"
#include "tools/common/messages.h"

namespace cu2cl::tools {
namespace {

/// It shows in a port's keys, so it does not depend on where the sources lie.
std::string unitName(const Project& project, size_t index) {
  const Path name = Path(project.sources[index].file).filename();
  const auto earlierNamesakes = llvm::count_if(
      llvm::ArrayRef(project.sources).take_front(index),
      [&](const ProjectSource& other) { return plainName(Path(other.file).filename()) == plainName(name); });
  return plainName(name) + (earlierNamesakes > 0 ? '/' + std::to_string(earlierNamesakes + 1) : "");
}

const linker::Unit* unitOf(const Translation& translation) {
  return translation.succeeded && translation.device.unit ? &*translation.device.unit : nullptr;
}

std::vector<const linker::Unit*> unitsOf(const LinkedProgram& program, const std::vector<Translation>& translations) {
  std::vector<const linker::Unit*> units;
  units.reserve(program.sources.size());
  for (const size_t index : program.sources) units.push_back(unitOf(translations[index]));
  return units;
}

std::vector<LinkedProgram> programsOf(const std::vector<Translation>& translations, const std::vector<size_t>& mains) {
  std::vector<LinkedProgram> programs(std::max<size_t>(mains.size(), 1));
  for (auto [program, main] : llvm::zip(programs, mains)) program.main = main;
  for (LinkedProgram& program : programs) {
    for (size_t index = 0; index < translations.size(); ++index) {
      const bool belongs = index == program.main || !llvm::is_contained(mains, index);
      if (belongs && unitOf(translations[index]) != nullptr) program.sources.push_back(index);
    }
  }
  return programs;
}

}  // namespace

std::vector<Translation> translateProject(const Project& project,
                                          const std::function<host::HostOptions(size_t)>& hostOptions,
                                          const std::function<void(size_t)>& onTranslated) {
  std::vector<Translation> translations(project.sources.size(), {.succeeded = true});
  const auto translateSource = [&](size_t index, bool isRelocatable) {
    const ProjectSource& source = project.sources[index];
    translations[index] =
        translate(source.command, source.file, hostOptions(index), isRelocatable ? unitName(project, index) : "");
  };
  const auto isCuda = [](const ProjectSource& source) { return source.language == Language::Cuda; };
  forEachSource(project, [&](size_t index) {
    if (!isCuda(project.sources[index])) return;
    translateSource(index, project.sources[index].command.relocatable);
    if (onTranslated) onTranslated(index);
  });

  const auto lacksDefinitions = [](const Translation& translation) { return translation.device.lacksDefinitions; };
  if (llvm::count_if(project.sources, isCuda) > 1 && llvm::any_of(translations, lacksDefinitions)) {
    forEachSource(project, [&](size_t index) {
      const ProjectSource& source = project.sources[index];
      if (isCuda(source) && !source.command.relocatable) translateSource(index, /*isRelocatable=*/true);
    });
  }
  return translations;
}

void report(const std::vector<Translation>& translations) {
  for (const Translation& translation : translations) report(translation.diagnostics, /*succeeded=*/true);
  report({}, llvm::all_of(translations, std::mem_fn(&Translation::succeeded)));
}

std::vector<LinkedProgram> linkPrograms(const Project& project, const std::vector<Translation>& translations,
                                        const std::vector<size_t>& mains) {
  std::vector<LinkedProgram> programs = programsOf(translations, mains);
  llvm::DenseSet<const linker::Unit*> linked;
  for (const LinkedProgram& program : programs) {
    for (const linker::Unit* unit : linker::unitsToLink(unitsOf(program, translations))) linked.insert(unit);
  }
  for (LinkedProgram& program : programs)
    std::erase_if(program.sources, [&](size_t index) { return !linked.contains(unitOf(translations[index])); });
  std::erase_if(programs, [](const LinkedProgram& program) { return program.sources.empty(); });

  const NvccCommand& command = project.command;
  for (LinkedProgram& program : programs) {
    program.result = runLinker(
        unitsOf(program, translations),
        {.keepGoing = command.keepGoing, .allowsUndefined = command.keepGoing, .request = requestOf(command)});
  }
  return programs;
}

std::vector<LinkedProgram> linkPrograms(const Project& project, const std::vector<Translation>& translations) {
  std::vector<size_t> mains;
  for (const auto [index, translation] : llvm::enumerate(translations)) {
    if (translation.host.definesMain) mains.push_back(index);
  }
  return linkPrograms(project, translations, mains);
}

}  // namespace cu2cl::tools
