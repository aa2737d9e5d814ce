// Lowers one function as a whole: its parameters, and what constructors and destructors do around their bodies.
#pragma once

#include "frontend/module_lowering.h"

namespace cu2cl::frontend {

/// Gives `function` its body. Throws `Unsupported`, with a location.
void lowerFunction(ModuleLowering& owner, const clang::FunctionDecl& decl, Placement placement, ir::Function& function);

}  // namespace cu2cl::frontend
