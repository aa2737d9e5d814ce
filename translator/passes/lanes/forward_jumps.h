// The one shape of control flow that the lane form is built from.
#pragma once

#include "ir/builder.h"

namespace cu2cl::passes {

/// Leaves only `if`, `goto` and endless loops, each in a scope that ends with the label after it. A `switch` stays if
/// it holds no loop and no wait, or if its cases lie within its other statements. Scopes with no labels are dissolved.
/// A loop that is known to run a fixed number of rounds has that number in `unroll`. The body must not return a value.
void reduceToForwardJumps(const ir::Builder& build, ir::Block& body);

}  // namespace cu2cl::passes
