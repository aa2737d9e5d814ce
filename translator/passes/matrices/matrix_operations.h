// An operation on a warp's matrices stays one call in the plain form, where the support library has a body for each
// device.
#pragma once

#include "ir/builder.h"

namespace cu2cl::passes {

/// For the scheduled form: replaces each hoisted operation by one loop of shuffles, in which a lane gathers the words
/// that it needs of the others, and a call that does its share with those.
void expandMatrixOperations(const ir::Builder& build, ir::Block& body);

/// For the lane form: makes each a call that works on the words of a whole warp at once.
void widenMatrixOperations(const ir::Builder& build, const ir::Block& body);

}  // namespace cu2cl::passes
