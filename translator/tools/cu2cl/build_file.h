// The CMakeLists.txt of a port.
#pragma once

#include <string>
#include <vector>

#include "tools/common/nvcc_command.h"

namespace cu2cl::tools {

/// Relative paths are within the port.
struct PortSource {
  Path file;
  Language language = Language::Cuda;
  bool definesMain = false;
  bool hasModule = false;  ///< Whether OpenCL C lies beside it.
  Path program;            ///< The source with the `main` of the one program that it belongs to, if it is not for all.
  std::string standard;
  bool openMp = false;
  std::vector<Path> includeDirectories;
  Arguments options;
};

struct BuildFile {
  std::string text;
  Arguments products;  ///< The files that it builds.
};

/// A program for each `main`, or a library called `name` if there is none. `linkInputs` are libraries and options.
BuildFile writeBuildFile(const std::string& name, const std::vector<PortSource>& sources, const Arguments& linkInputs);

}  // namespace cu2cl::tools
