// Whether the threads of a block stay together.
#pragma once

#include "ir/walk.h"

namespace cu2cl::passes {

/// The functions whose result may differ between threads that give them the same arguments.
ir::FunctionSet threadDependentFunctions(const ir::Module& module);

/// Whether every thread of a block reaches each barrier, or none does. It may answer no in error, never yes.
/// The kernel's barriers must all be statements of its own body.
bool barriersAreUniform(const ir::Function& kernel, const ir::FunctionSet& threadDependent);

}  // namespace cu2cl::passes
