#include "passes/common/saturation.h"

#include <algorithm>

namespace cu2cl::passes {

using namespace ir;

/// As in CUDA, a narrow integer is cut from a saturated 32-bit one.
Expr* saturated(const Builder& build, Expr* cast) {
  const Type* wide = build.intType(std::max(cast->type->bits, 32U), cast->type->isSigned);
  const std::string name = std::string("cu_to_") + (wide->isSigned ? "" : "u") + (wide->bits == 64 ? "long" : "int");
  Expr* call = build.callPrimitive(name, Primitive::Pure, wide, {cast->operands[0]});
  return wide == cast->type ? call : build.cast(cast->type, call, cast->isImplicit);
}

}  // namespace cu2cl::passes
