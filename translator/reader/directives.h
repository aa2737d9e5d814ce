// The preprocessor's lines, where they mean more than the one reading of a source can show.
#pragma once

#include <string>

#include "diagnostics/diagnostic.h"

namespace cu2cl::reader {

struct Directives {
  /// With `#if CU2CL_HAS_PTX(...)` as statements, so that both forms are read. Lines keep their numbers.
  std::string source;
  bool contracts = true;
  diagnostics::Diagnostics errors;  ///< For an `#include`, and for any other condition on the device.
};

Directives readDirectives(const std::string& source, const std::string& path);

}  // namespace cu2cl::reader
