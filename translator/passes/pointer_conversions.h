// Conversions between the representations of a pointer.
#pragma once

#include "ir/builder.h"

namespace cu2cl::passes {

/// The same pointer in another space, which the caller knows to be right for it.
ir::Expr* toSpace(const ir::Builder& build, ir::Expr* pointer, ir::Space space);

/// A pointer's 64 bits, with their tag.
ir::Expr* taggedAddress(const ir::Builder& build, ir::Expr* pointer);

}  // namespace cu2cl::passes
