// Decides which branches and loops go whole into a loop over lanes. The others run for the block, under masks.
#pragma once

#include "passes/lanes/traits.h"

namespace cu2cl::passes {

struct LanePlan {
  analysis::StmtSet whole;
  VariableSet keptByThread;  ///< Arrays and structs whose parts lie together for each thread.
};

/// Whether any `goto` in the statement leads out of it.
bool jumpsOut(ir::Stmt& stmt);

/// Without `wantsVectors`, it makes as few loops over lanes as it can. Leaves `unroll` only on loops to be unrolled.
LanePlan planLanes(const ir::Block& body, bool wantsVectors);

}  // namespace cu2cl::passes
