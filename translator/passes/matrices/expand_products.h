// A product of matrices stays one call in the plain form, where the support library has a body for each device.
#pragma once

#include "ir/builder.h"

namespace cu2cl::passes {

/// For the scheduled form: replaces each hoisted product by one loop of shuffles, in which a lane gathers its rows and
/// columns, and a call that computes its share from those.
void expandProducts(const ir::Builder& build, ir::Block& body);

/// For the lane form: makes each product a call that works on the words of a whole warp at once.
void multiplyByWarps(const ir::Builder& build, const ir::Block& body);

}  // namespace cu2cl::passes
