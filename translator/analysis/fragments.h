// Whether a kernel can tell which lane holds which element of its `wmma` fragments.
#pragma once

#include "ir/walk.h"

namespace cu2cl::analysis {

/// Adds the types of the `wmma` fragments that the function itself gives to the support library.
void addFragmentTypes(const ir::Function& function, llvm::DenseSet<const ir::Type*>& types);

/// True if it has fragments, and only passes them to primitives or treats all of their elements alike. A device may
/// then keep them in its own layout.
bool hidesFragments(const ir::Function& kernel);

}  // namespace cu2cl::analysis
