// Threads in the two arms of a branch may meet at a barrier that each arm has for itself. Only independent threads
// can run that as it is written.
#pragma once

#include "ir/builder.h"

namespace cu2cl::passes {

/// Where both arms of a branch have as many barriers, and none in a further statement, writes one branch for each
/// stretch between them, with the barriers outside. Returns whether any function that the kernel reaches has changed.
bool joinBarriers(const ir::Builder& build, ir::Function& kernel);

}  // namespace cu2cl::passes
