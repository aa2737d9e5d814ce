// Translates the sources of a project together, so that their device code may use each other's.
#pragma once

#include <optional>

#include "linker/linker.h"
#include "tools/common/translation.h"
#include "tools/cu2cl/project.h"

namespace cu2cl::tools {

/// One for each source; that of a C or C++ source is empty. Sources are relocatable if their options say so, and all
/// are if one of them lacks a definition. `onTranslated` is called once for each CUDA source, on any thread.
std::vector<Translation> translateProject(const Project& project,
                                          const std::function<host::HostOptions(size_t)>& hostOptions,
                                          const std::function<void(size_t)>& onTranslated = {});

/// Prints the diagnostics of all, and then throws `Reported` if one failed.
void report(const std::vector<Translation>& translations);

/// The device code of those sources of one program that depend on each other.
struct LinkedProgram {
  std::optional<size_t> main;  ///< Nothing if the project is a library.
  std::vector<size_t> sources;
  linker::Result result;
};

/// A program is one of `mains` with all the sources that are not among them. A source is linked in all of its programs,
/// or in none.
std::vector<LinkedProgram> linkPrograms(const Project& project, const std::vector<Translation>& translations,
                                        const std::vector<size_t>& mains);

/// The same, where only CUDA sources count as programs.
std::vector<LinkedProgram> linkPrograms(const Project& project, const std::vector<Translation>& translations);

}  // namespace cu2cl::tools
