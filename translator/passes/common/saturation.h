#pragma once

#include "ir/builder.h"

namespace cu2cl::passes {

/// What stands for a cast from floating point to an integer, with CUDA's result out of range.
ir::Expr* saturated(const ir::Builder& build, ir::Expr* cast);

}  // namespace cu2cl::passes
