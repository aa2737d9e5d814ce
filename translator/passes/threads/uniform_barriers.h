// OpenCL wants every work-item of a group at each barrier, where CUDA lets threads return before one, or pass it by.
#pragma once

#include "ir/builder.h"

namespace cu2cl::passes {

/// Has all threads of a block go through each branch and round that holds a barrier. One that should be elsewhere does
/// nothing on the way. The kernel's barriers must be hoisted calls in its own body. Returns false, and leaves the
/// kernel unusable, if a jump leads backward or into a statement.
bool makeBarriersUniform(const ir::Builder& build, ir::Function& kernel);

}  // namespace cu2cl::passes
