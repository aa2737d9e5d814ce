// What each thread has one of, beside the program's own variables.
#pragma once

#include <algorithm>

#include "ir/queries.h"

namespace cu2cl::ir {

// These primitives give a pointer to a variable that `passThreadState` provides.

/// Whether a function that the thread has called has trapped.
inline constexpr const char* kTrapFlag = "cu_trap_flag";

/// What `cudaGetLastError` gives in a kernel.
inline constexpr const char* kLastError = "cu_last_error";

/// Gives the length of a stack for recursion from its default length and the size of a frame. The runtime may raise it.
inline constexpr const char* kStackFrames = "cu_stack_frames";

/// The length of an array that has an element for each thread of a block.
inline constexpr const char* kLaneCount = "cu_lane_count";

inline bool isStoredByLane(const Variable& variable) {
  return std::ranges::any_of(variable.extents, [](const Expr* extent) { return calls(*extent, Role::LaneCount); });
}

inline bool isCallStack(const Variable& variable) {
  const Expr* length = variable.extents.empty() ? nullptr : variable.extents.front();
  return length != nullptr && calls(*length, Role::StackFrames);
}

}  // namespace cu2cl::ir
