// The device half of a translation, from a parsed source to OpenCL C.
#pragma once

#include <string>

#include "module/description.h"
#include "parse/parse.h"

namespace cu2cl::frontend {

struct DeviceOptions {
  bool keepGoing = false;  ///< A kernel that cannot be translated is a warning, and fails at its launch.
  bool fastMath = false;
  std::string dumpAfter;  ///< Prints the IR to stderr after the pass of this name, or after `frontend`.
};

struct DeviceCode {
  std::string source;
  std::string scheduledSource;  ///< Empty if no kernel needs the scheduled form.
  module::Description description;
};

/// Takes the device side's parse. Reports what cannot be translated to Clang's diagnostics engine.
DeviceCode translateDeviceCode(parse::Source& source, const DeviceOptions& options);

}  // namespace cu2cl::frontend
