// The options that decide what a source means, which our parser and the host compiler must both see.
#pragma once

#include <string>
#include <string_view>

#include "parse/parse.h"
#include "tools/common/nvcc_command.h"

namespace cu2cl::tools {

/// Sorted out of nvcc's own options and those for the host compiler. Each option is one word.
struct LanguageOptions {
  LanguageOptions(const NvccCommand& command, Language language);

  Arguments macros;       ///< `-D` and `-U`.
  Arguments searchPath;   ///< `-I`, `-isystem` and their kin, without any CUDA toolkit's directories.
  Arguments preincludes;  ///< File names.
  Arguments dialect;      ///< Such as `-funsigned-char`.
  std::string standard;   ///< Such as `c++17`; may be empty.
  bool openMp = false;
  Arguments rest;       ///< The host compiler's other options.
  Arguments semantics;  ///< Those of them that change results, such as `-ffast-math`.
};

parse::Options parseOptions(const NvccCommand& command, const std::string& file);

/// The `-D` and `-U` options with which the host compiler must build a source.
Arguments hostMacros(const NvccCommand& command, Language language);

/// The same as lines of C.
std::string macroDirectives(const Arguments& macros);

struct SearchDirectory {
  explicit SearchDirectory(std::string_view option);

  std::string_view flag;
  Path path;
};

}  // namespace cu2cl::tools
