// The numbers that the translator puts into a kernel's checks. device/checks.cl has the same.
#pragma once

#include <cstdint>

namespace cu2cl::format::checks {

// What an access does.
inline constexpr unsigned kReads = 1;
inline constexpr unsigned kWrites = 2;
inline constexpr unsigned kIsOrdered = 4;   ///< It is atomic or volatile, so it may meet another such.
inline constexpr unsigned kMayBeUnset = 8;  ///< It may read what was never written, and then not use it.

// What is watched in a block's shared memory, beside its bounds.
inline constexpr unsigned kWatchesUnset = 1;
inline constexpr unsigned kWatchesRaces = 2;

/// For the number of the shared variable that an access must be in.
inline constexpr std::uint32_t kAnyVariable = UINT32_MAX;
/// For the size of a shared variable: that which the launch asks for.
inline constexpr std::uint32_t kDynamicSize = UINT32_MAX;

}  // namespace cu2cl::format::checks
