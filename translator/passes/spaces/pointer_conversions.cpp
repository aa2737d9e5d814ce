#include "passes/spaces/pointer_conversions.h"

#include "ir/queries.h"

namespace cu2cl::passes {

using namespace ir;

namespace {

/// A global pointer and a tagged one have the same bits and the same type in OpenCL C.
bool isBare(Space space) { return space == Space::Global || space == Space::Any; }

const char* conversionTo(Space space) {
  if (space == Space::Generic) return "cu_as_generic";
  return space == Space::Shared ? "cu_as_shared" : "cu_as_private";
}

}  // namespace

Expr* taggedAddress(const Builder& build, Expr* pointer) {
  if (isBare(pointer->type->space)) return build.cast(build.u64(), pointer);
  return build.callPrimitive("cu_address", Primitive::Pure, build.u64(), {pointer});
}

Expr* toSpace(const Builder& build, Expr* pointer, Space space) {
  if (pointer->type->space == space) return pointer;
  const Type* type = build.withSpace(pointer->type, space);
  if (isZero(*pointer)) return build.zero(type);
  if (isBare(space))
    return isBare(pointer->type->space) ? build.cast(type, pointer, true)
                                        : build.cast(type, taggedAddress(build, pointer));
  return build.cast(type,
                    build.callPrimitive(conversionTo(space), Primitive::Pure, build.pointerTo(build.voidType(), space),
                                        {taggedAddress(build, pointer)}));
}

}  // namespace cu2cl::passes
