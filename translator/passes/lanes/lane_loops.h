// Makes one work-item run a whole block: each statement for all threads, before the next. Statements that differ
// between threads gather in loops over lanes, which the driver's compiler turns into vector instructions. Branches and
// loops around them keep a mask of the threads that are there. The support library's lanes.cl is the other half.
#pragma once

#include <functional>

#include "ir/builder.h"
#include "passes/lanes/plan.h"

namespace cu2cl::passes {

/// For a kernel that spins: statements to run in each round of such a loop, and after it.
struct SpinWatch {
  std::function<ir::Stmt*(ir::Expr* onlyWaits)> poll;
  std::function<ir::Stmt*()> resume;
};

struct LaneLoops {
  std::vector<ir::Stmt*> all;
  analysis::StmtSet vectorized;
};

/// Variables still have to be given a place for each thread; see `storeByLane`.
LaneLoops buildLaneLoops(const ir::Builder& build, ir::Block& body, const LanePlan& plan,
                         const analysis::Divergence& divergence, const TraitFinder& traits, bool wantsVectors,
                         const SpinWatch& watch);

}  // namespace cu2cl::passes
