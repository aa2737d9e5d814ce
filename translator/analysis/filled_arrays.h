#pragma once

#include "ir/ir.h"

namespace cu2cl::analysis {

/// The places such as `a[i][j]` by which a nest of loops assigns to every element of an array that is a variable.
std::vector<const ir::Expr*> placesFilledBy(const ir::Stmt& loop);

}  // namespace cu2cl::analysis
