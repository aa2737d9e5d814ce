// The text and options that build one kernel for one device.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "programs/addressing.h"
#include "programs/cl_context.h"
#include "programs/forms.h"

namespace cu2cl::runtime {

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

  /// The work-group has one dimension, though `block` has more, so that its sub-groups are the block's warps.
  bool isFlat = false;

  /// One work-item runs all of `block`, in the kernel's `laneEntry`.
  bool isInLanes = false;

  /// Addresses are passed as values, since one is null and the driver would take that for a missing argument.
  bool takesAddresses = false;

  /// Only where lanes run in step: the block has an odd number of warps, and the kernel's fragments are hidden.
  bool hasOddWarp = false;
  /// Only where it matters: the kernel adds to numbers atomically, and may reach the host's memory.
  bool reachesHostMemory = false;

  /// What a launch of that shape gets if nothing else is special about it.
  static Variant usual(const format::Kernel& form, std::array<std::uint32_t, 3> block) {
    const std::uint32_t threads = block[0] * block[1] * block[2];
    if (!form.subGroupEntry.empty() && threads != block[0]) return {.block = block, .isFlat = true};
    constexpr std::uint32_t kFewestForVectors = 8;
    if (form.laneEntry.empty() || (threads < kFewestForVectors && form.foldingEntry.empty())) return {};
    return {.parts = threads, .block = block, .isInLanes = true};
  }

  auto operator<=>(const Variant&) const = default;
};

struct Target {
  const targets::Profile& device;
  bool portable = false;
  /// With `BufferOffset`, the byte offset of each pointer follows the described parameters as a `long`.
  Addressing addressing = Addressing::Svm;
  targets::Warps warps = targets::Warps::Scheduled;
  std::uint64_t checkState = 0;  ///< Not 0 if each access is to be checked: the address of their state.
  bool usesMatrixCores = false;  ///< In sub-groups.
};

struct KernelSource {
  ProgramSource program;
  std::string entry;
  // The source is the support library, then the plain source, then any scheduled source.
  std::uint32_t libraryLines = 0;
  std::uint32_t plainLines = 0;
};

/// A program of the support library and one kernel of the runtime's own.
ProgramSource withSupportLibrary(std::string_view kernel, const std::string& entry, const Target& target);

/// Throws `std::runtime_error` if the module's OpenCL C lacks a kernel that must be edited for the target, or
/// cannot be run in the parts that `variant` asks for.
KernelSource sourceOf(const KernelCode& kernel, const Target& target, Variant variant);

}  // namespace cu2cl::runtime
