// Small steps that the passes which take control flow apart have in common.
#pragma once

#include "ir/builder.h"

namespace cu2cl::passes {

/// Whether every `goto` leads forward, to a label of a block that it stands in.
bool hasOnlyForwardJumps(const ir::Block& body);

/// Whether the body of a `switch` has a case within another statement.
bool hasNestedCase(const ir::Block& body);

/// Null unless the statement branches on a constant, and no `switch` can lead into it.
const ir::Block* chosenArmOf(ir::Stmt& stmt);

/// Keeps only what a device with no PTX runs of `if (CU2CL_HAS_PTX(80))`, and of a branch on a constant.
void keepLiveArms(ir::Block& body);

/// A statement that gives a declaration's value to its variable, which is declared elsewhere.
ir::Stmt* storeInitialValue(const ir::Builder& build, const ir::Stmt& declaration);

}  // namespace cu2cl::passes
