// Whether a kernel keeps its meaning if all threads of a block run in step, so that barriers have nothing to do.
#pragma once

#include "analysis/lanes/overlap.h"
#include "analysis/spin_loops.h"

namespace cu2cl::analysis::lanes {

/// Finds threads that pass by a wait or a spinning loop, and then do what those in it may be waiting for. In step, they
/// would do it too late.
std::optional<ir::LockstepObstacle> findOvertaking(const Trace& trace, RegionFinder& regions,
                                                   llvm::ArrayRef<Spin> spins);

}  // namespace cu2cl::analysis::lanes
