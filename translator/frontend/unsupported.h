#pragma once

#include <clang/Basic/SourceLocation.h>

#include <stdexcept>
#include <string>

namespace cu2cl::frontend {

/// Abandons the function that is being lowered. Only the kernels that reach it fail.
struct Unsupported : std::runtime_error {
  explicit Unsupported(const std::string& cause, clang::SourceLocation location = {})
      : std::runtime_error(cause), location(location) {}

  clang::SourceLocation location;  ///< If invalid, the place that lowering had come to.
};

}  // namespace cu2cl::frontend
