// In a grid-stride loop, a block takes a short stretch of memory in each round. Several neighbouring blocks that run
// together take one long stretch, which a CPU streams.
#pragma once

#include "ir/builder.h"
#include "ir/walk.h"

namespace cu2cl::passes {

/// Makes `threadIdx.z` number neighbouring blocks, if the inlined form has such a loop and cannot tell. Returns whether
/// it did. The kernel must never wait.
bool mergeBlocks(const ir::Builder& build, ir::Function& form);

}  // namespace cu2cl::passes
