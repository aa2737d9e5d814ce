// Brings chosen calls to the level of statements, where control can leave and come back.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "ir/builder.h"

namespace cu2cl::passes {

using CalleeTest = llvm::function_ref<bool(const ir::Function&)>;

/// Leaves each chosen call as the whole of a statement `f(...);` or `variable = f(...);`, in the same order of
/// evaluation. `ir::hoistedCall` finds it there.
void hoistCalls(const ir::Builder& build, ir::Block& block, CalleeTest isChosen);

/// Replaces each chosen call by its callee's body, and the chosen calls in that too.
void inlineCalls(const ir::Builder& build, ir::Block& block, CalleeTest isChosen);

}  // namespace cu2cl::passes
