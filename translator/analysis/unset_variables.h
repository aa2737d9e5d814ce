#pragma once

#include "ir/walk.h"

namespace cu2cl::analysis {

/// The variables that the block declares with no value, unless on every path it assigns to them as a whole, or to
/// each element in turn, before any other use.
llvm::DenseSet<const ir::Variable*> variablesUsedUnset(const ir::Block& body);

}  // namespace cu2cl::analysis
