#pragma once

#include "passes/lanes/lane_loops.h"

namespace cu2cl::passes {

/// A variable that outlasts its loop over lanes becomes an array with an element for each thread. One that follows from
/// the thread's index by a little arithmetic is computed again instead, so that the compiler sees how it grows.
void storeByLane(const ir::Builder& build, ir::Block& body, const LaneLoops& loops,
                 const analysis::Divergence& divergence, const TraitFinder& traits);

}  // namespace cu2cl::passes
