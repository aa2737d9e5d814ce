// The device half of a translation, from a parsed source to OpenCL C.
#pragma once

#include <optional>
#include <string>

#include "linker/unit.h"
#include "parse/parse.h"
#include "pipeline/program.h"

namespace cu2cl::frontend {

struct DeviceOptions {
  bool keepGoing = false;  ///< A kernel that cannot be translated is a warning, and fails at its launch.
  bool fastMath = false;
  bool flushesDenormals = false;
  bool isForDebugger = false;
  bool contract = true;  ///< Whether a product may be fused with a sum.
  pipeline::Request request;
  bool isModule = false;  ///< It has no host code, so the keys of its kernels are their mangled names.
};

/// It has no OpenCL C if its unit needs a link.
struct DeviceCode : pipeline::OpenClCode {
  std::optional<linker::Unit> unit;       ///< If the source is relocatable.
  bool lacksDefinitions = false;          ///< It uses a device function or variable that another source may define.
  std::vector<std::string> loweredNames;  ///< Of a module's name expressions.
  std::set<std::pair<std::string, std::uint32_t>>
      lines;  ///< For a debugger: those of the user's that have device code.
};

/// Takes the device side's parse. Reports what cannot be translated to Clang's diagnostics engine.
DeviceCode translateDeviceCode(parse::Source& source, const DeviceOptions& options);

}  // namespace cu2cl::frontend
