// `#pragma unroll` does little to a loop whose bound is an argument. Were that a constant, the loop would be unrolled
// in full, and a long one would take minutes to build.
#pragma once

#include "ir/ir.h"

namespace cu2cl::analysis {

/// Whether the parameter's value may reach the head of a loop that asks to be unrolled in full.
bool mayBoundUnrolledLoop(ir::Function& kernel, const ir::Variable& parameter);

}  // namespace cu2cl::analysis
