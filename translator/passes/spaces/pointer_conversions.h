// Conversions between the representations of a pointer.
#pragma once

#include "ir/builder.h"

namespace cu2cl::passes {

/// Whether a pointer into the space has no tag, and on some devices fewer than 64 bits.
inline bool isNarrow(ir::Space space) { return space == ir::Space::Shared || space == ir::Space::Private; }

/// The same pointer in another space, which the caller knows to be right for it.
ir::Expr* toSpace(const ir::Builder& build, ir::Expr* pointer, ir::Space space);

/// A pointer's 64 bits, with their tag.
ir::Expr* taggedAddress(const ir::Builder& build, ir::Expr* pointer);

}  // namespace cu2cl::passes
