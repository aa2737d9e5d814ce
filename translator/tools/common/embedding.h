// The texts that carry device code into objects and module files.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <string>

#include "frontend/device_code.h"

namespace cu2cl::tools {

/// Where a relocatable object keeps its unit.
inline constexpr llvm::StringLiteral kUnitSection = ".cu2cl_units";
inline constexpr const char* kLinkHeader = "#include <cu2cl/device_link.h>\n";

/// The text of `HostOptions::moduleFile`. For a relocatable source it puts the unit into the object.
std::string embedSource(const frontend::DeviceCode& device);

/// The C++ source of a device link's object.
std::string embedLink(const pipeline::OpenClCode& linked, llvm::ArrayRef<const linker::Unit*> units);

/// What `-ptx` and `-fatbin` write.
std::string moduleImage(const frontend::DeviceCode& device);

}  // namespace cu2cl::tools
