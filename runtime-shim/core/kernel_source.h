// The text and options that build one kernel for one device, and the way back from the driver's log to CUDA lines.
#pragma once

#include <cstdint>
#include <string>

#include "core/module.h"
#include "core/slab.h"

namespace cu2cl::core {

/// The ways in which a launch can need a build of its own.
struct Variant {
  /// The kernel must be built for blocks of this many threads, or 0 for the driver's default.
  std::uint32_t blockThreads = 0;
  /// The dynamic shared memory is a static array of this size, and its parameter an unused `int`; 0 for an argument.
  std::uint32_t sharedArrayBytes = 0;

  auto operator<=>(const Variant&) const = default;
};

struct Target {
  const opencl::DeviceInfo& device;
  bool portable = false;
  /// With `BufferOffset`, the byte offset of each pointer follows the described parameters as a `long`.
  Addressing addressing = Addressing::Svm;
};

struct ProgramSource {
  Recipe recipe;
  std::string entry;
  // The source is the support library, then the plain source, then any scheduled source.
  std::uint32_t libraryLines = 0;
  std::uint32_t plainLines = 0;
};

/// The kernel as the device runs it: with a `scheduledEntry` only if that is the form to use, and that form's
/// parameters.
module::Kernel formFor(module::Kernel kernel, const opencl::DeviceInfo& device, bool portable);

/// Throws `std::runtime_error` if the module's OpenCL C lacks a kernel that must be edited for the target.
ProgramSource sourceOf(const KernelRef& kernel, const Target& target, Variant variant);

/// Names the CUDA file and line in each message about `source`. Each line of the result starts with a line break.
std::string mapBuildLog(std::string_view log, const ProgramSource& source, const module::Description& description);

}  // namespace cu2cl::core
