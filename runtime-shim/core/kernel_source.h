// The text and options that build one kernel for one device, and the way back from the driver's log to CUDA lines.
#pragma once

#include <cstdint>
#include <string>

#include "core/module.h"
#include "opencl/device_info.h"

namespace cu2cl::core {

/// The ways in which a launch can need a build of its own.
struct Variant {
  /// The kernel must be built for blocks of this many threads, or 0 for the driver's default.
  std::uint32_t blockThreads = 0;
  /// The dynamic shared memory is a static array of this size, or 0 for an argument.
  std::uint32_t sharedArrayBytes = 0;

  auto operator<=>(const Variant&) const = default;
};

struct Target {
  const opencl::DeviceInfo& device;
  bool portable = false;
  /// Each pointer parameter is a buffer, and its byte offset follows the described parameters as a `long`.
  bool pointersHaveOffsets = false;
};

struct ProgramSource {
  std::string text;
  std::string options;
  std::string entry;
};

/// Throws `std::runtime_error` if the module's OpenCL C lacks a kernel that must be edited for the target.
ProgramSource sourceOf(const KernelRef& kernel, const Target& target, Variant variant);

/// Puts the CUDA file and line before each message about a line of the module's OpenCL C.
std::string mapBuildLog(std::string_view log, const module::Description& description);

}  // namespace cu2cl::core
