// Some drivers crash on a loop that can be entered at more than one place, or compile it wrongly.
#pragma once

#include "ir/ir.h"

namespace cu2cl::analysis {

/// Whether each of the function's own loops, those of `goto`s too, has one entry. It may answer no in error, never yes.
bool isReducible(const ir::Function& function);

}  // namespace cu2cl::analysis
