// Reads the OpenCL C of a port back into the IR, so that every form of a kernel follows a maintainer's edits.
#pragma once

#include <optional>
#include <string>

#include "diagnostics/diagnostic.h"
#include "pipeline/program.h"

namespace cu2cl::reader {

struct Input {
  std::string path;  ///< For messages.
  std::string source;
  std::string_view supportLibrary;
  format::Description original;  ///< Of the module as it was ported.
};

struct Result {
  diagnostics::Diagnostics diagnostics;
  std::optional<pipeline::OpenClCode> code;  ///< Absent after an error.
};

Result readModule(const Input& input);

}  // namespace cu2cl::reader
