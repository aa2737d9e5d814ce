// Whether a kernel is right on a device whose lanes run in step and cannot wait for each other. Such a device runs the
// arms of a branch one after the other, and may join two warps into one wave.
#pragma once

#include "analysis/lanes/overlap.h"
#include "analysis/spin_loops.h"

namespace cu2cl::analysis::lanes {

/// The threads that run in step, by the most that there can be.
enum class InStep : std::uint16_t { Wave = 64, Block = 1024 };

std::optional<ir::LockstepObstacle> findLockstepObstacle(const Trace& trace, Overlap& overlap,
                                                         llvm::ArrayRef<Spin> spins, InStep unit);

}  // namespace cu2cl::analysis::lanes
