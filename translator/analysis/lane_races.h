// Finds where one lane of a warp may use memory that another has written, or write what another has used, with no
// barrier between the two. CUDA leaves the result open, but much code counts on the answer that lanes in step give.
#pragma once

#include <llvm/ADT/DenseSet.h>

#include "analysis/spin_loops.h"

namespace cu2cl::analysis {

/// Where the lanes of a warp must wait for each other to give that answer.
struct MeetingPoints {
  llvm::DenseSet<const ir::Expr*> reads;   ///< Before these places are read, or these compound assignments read theirs.
  llvm::DenseSet<const ir::Expr*> writes;  ///< Before these assignments store, or these calls are made.
  llvm::DenseSet<const ir::Stmt*> rounds;  ///< At the end of each round of these loops, and before these jumps.
};

struct LaneAnalysis {
  ir::LaneFacts facts;
  MeetingPoints meetings;
};

/// The kernel's pointers must have their spaces. If the verdict is unknown, the lanes meet at every access.
LaneAnalysis analyzeLanes(ir::Function& kernel, const SpinLoops& spinLoops);

}  // namespace cu2cl::analysis
