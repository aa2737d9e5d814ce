#pragma once

#include "reader/reading.h"

namespace cu2cl::reader {

/// A variable in the `constant` space becomes one of the module's, as a `__constant__` one of CUDA does.
ir::Variable* readConstant(Reading& reading, const clang::VarDecl& decl);

}  // namespace cu2cl::reader
