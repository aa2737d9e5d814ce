// The sources that `cu2cl` works on.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/common/nvcc_command.h"

namespace cu2cl::tools {

struct ProjectSource {
  std::string file;
  Language language = Language::Cuda;
  NvccCommand command;  ///< Its options.
};

struct Project {
  std::vector<ProjectSource> sources;
  NvccCommand command;  ///< What the user typed, which also gives the libraries to link.
  unsigned jobs = 0;    ///< Zero means one for each processor.
};

/// The sources that `command` names, each once.
std::vector<ProjectSource> namedSources(const NvccCommand& command);

/// The sources of a `compile_commands.json`, with their own options and then those of `command`. If `command` names
/// sources, only those are taken.
std::vector<ProjectSource> sourcesOfDatabase(const Path& database, const NvccCommand& command);

/// Calls `work` with the index of every source, on several threads, and then throws what the first failure threw.
void forEachSource(const Project& project, const std::function<void(size_t)>& work);

}  // namespace cu2cl::tools
