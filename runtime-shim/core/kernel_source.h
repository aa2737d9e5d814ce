// The text and options that build one kernel for one device, and the way back from the driver's log to CUDA lines.
#pragma once

#include <array>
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

  /// What each stack for recursion gets on top of its default size.
  std::uint32_t extraStackBytes = 0;
  /// Only for a kernel that reads it.
  std::uint32_t dynamicSharedBytes = 0;
  /// What the kernel's children may have, if that is more than usual.
  std::uint32_t childSharedBytes = 0;

  /// Above 1, `block` is too large for a work-group. Each work-item then runs this many threads of the kernel's
  /// `foldingEntry`, or, if it has none, each block is spread over this many work-groups.
  std::uint32_t parts = 1;
  std::array<std::uint32_t, 3> block{};

  /// NVIDIA's driver takes a null pointer for a missing argument, so a launch with one passes addresses as values.
  bool takesAddresses = false;

  auto operator<=>(const Variant&) const = default;
};

/// How a device runs the threads of a warp.
enum class Warps : std::uint8_t { Scheduled, InLockstep, Independent };

struct Target {
  const opencl::DeviceInfo& device;
  bool portable = false;
  /// With `BufferOffset`, the byte offset of each pointer follows the described parameters as a `long`.
  Addressing addressing = Addressing::Svm;
  Warps warps = Warps::Scheduled;
  Address checkState = 0;  ///< Not 0 if each access is to be checked.
};

struct ProgramSource {
  Recipe recipe;
  std::string entry;
  // The source is the support library, then the plain source, then any scheduled source.
  std::uint32_t libraryLines = 0;
  std::uint32_t plainLines = 0;
  bool hasSystemAtomics = false;
};

/// The kernel as the device runs it: with a `scheduledEntry` only if that is the form to use, and that form's
/// parameters.
module::Kernel formFor(module::Kernel kernel, Warps warps);

/// A program that builds only if the driver has the builtins that the support library's AMD warp operations need.
Recipe amdWarpProbe(const opencl::DeviceInfo& device);

/// Throws `std::runtime_error` if the module's OpenCL C lacks a kernel that must be edited for the target, or
/// cannot be run in the parts that `variant` asks for.
ProgramSource sourceOf(const KernelRef& kernel, const Target& target, Variant variant);

/// The CUDA file and line for a line of the plain source, or of the scheduled one counted on after it.
std::string describeCheckedLine(std::uint32_t line, Module& module);

/// Names the CUDA file and line in each message about `source`. Each line of the result starts with a line break.
std::string mapBuildLog(std::string_view log, const ProgramSource& source, const module::Description& description);

}  // namespace cu2cl::core
