#include "frontend/allocation.h"

#include "frontend/calls.h"
#include "frontend/conversions.h"
#include "frontend/initialization.h"
#include "frontend/values.h"
#include "ir/queries.h"

namespace cu2cl::frontend {

using namespace clang;
using ir::Op;

namespace {

/// An array whose length `delete[]` needs keeps it this many bytes before its first element.
constexpr std::int64_t kCookieSize = 16;

}  // namespace

ir::Expr* HeapLowering::callAllocator(const FunctionDecl& allocator, std::vector<ir::Expr*> arguments) {
  if (!owner_.isHeapOperator(allocator)) return calls_.callFunction(allocator, std::move(arguments));
  return callHeap(!allocator.getReturnType()->isVoidType(), arguments[0]);
}

ir::Expr* HeapLowering::callHeap(bool allocates, ir::Expr* argument) {
  const ir::Type* pointer = build_.pointerTo(build_.voidType());
  if (allocates)
    return build_.callPrimitive("cu_malloc", ir::Primitive::Effect, pointer,
                                {calls_.service(ir::Storage::Heap), argument});
  return build_.callPrimitive("cu_free", ir::Primitive::Effect, build_.voidType(),
                              {calls_.service(ir::Storage::Heap), build_.cast(build_.u64(), argument)});
}

ir::Expr* HeapLowering::lowerNew(const CXXNewExpr& expr) {
  const QualType type = expr.getAllocatedType();
  const ir::Type* pointerType = build_.pointerTo(types_.lower(type));
  const FunctionDecl& allocator = *expr.getOperatorNew();
  const std::optional<const Expr*> length = expr.getArraySize();
  ir::Expr* count =
      length ? sequencer_.spill(conversions_.convert(build_.u64(), values_.value(**length), false), "count") : nullptr;
  const bool isPlacement = allocator.isReservedGlobalPlacementOperator();
  const bool needsLength = type.isDestructedType() != QualType::DK_none || expr.doesUsualArrayDeleteWantSize();
  const bool hasCookie = count != nullptr && !isPlacement && needsLength;

  ir::Expr* memory = nullptr;
  if (isPlacement) {
    // Without the detour through `void *`, what is known of the object's pointers stays known.
    const Expr* place = expr.getPlacementArg(0);
    const Expr* uncast = place->IgnoreParens();
    while (isa<CastExpr>(uncast) && uncast->getType()->isVoidPointerType() &&
           cast<CastExpr>(uncast)->getCastKind() != CK_LValueToRValue &&
           cast<CastExpr>(uncast)->getSubExpr()->getType()->isPointerType()) {
      uncast = cast<CastExpr>(uncast)->getSubExpr()->IgnoreParens();
    }
    memory = values_.value(*uncast);
  } else {
    ir::Expr* size = build_.integer(build_.u64(), context_.getTypeSizeInChars(type).getQuantity());
    if (count != nullptr) size = build_.binary(Op::Multiply, build_.clone(count), size);
    if (hasCookie) size = build_.binary(Op::Add, size, build_.integer(build_.u64(), kCookieSize));
    std::vector<ir::Expr*> arguments = {size};
    if (expr.passAlignment())
      arguments.push_back(build_.integer(build_.u64(), context_.getTypeAlignInChars(type).getQuantity()));
    if (!allocator.isReplaceableGlobalAllocationFunction()) {
      llvm::append_range(arguments,
                         sequencer_.inOrder(calls_.argumentsOf(llvm::to_vector(expr.placement_arguments()))));
    }
    memory = callAllocator(allocator, std::move(arguments));
  }

  ir::Expr* object = sequencer_.temporary(pointerType, "object", conversions_.convert(pointerType, memory, false));
  ir::Block construction = sequencer_.captureConditional([&] {
    if (hasCookie) {
      ir::Expr* cookie = sequencer_.spill(build_.cast(build_.pointerTo(build_.u64()), build_.clone(object)), "cookie");
      sequencer_.emit(build_.store(build_.deref(build_.clone(cookie)), build_.clone(count)));
      sequencer_.emit(
          build_.store(build_.clone(object),
                       build_.cast(pointerType, build_.binary(Op::Add, cookie, build_.integer(kCookieSize / 8)))));
    }
    if (!expr.hasInitializer()) return;
    count != nullptr ? objects_.initializeArray(object, values_.strip(*expr.getInitializer()), count)
                     : objects_.initialize(build_.deref(object), *expr.getInitializer());
  });
  // On the device, `new` gives null when the heap is full.
  if (!isPlacement && !construction.empty())
    construction = {build_.branch(conversions_.convert(build_.boolType(), build_.clone(object)), construction)};
  sequencer_.append(construction);
  return object;
}

void HeapLowering::lowerDelete(const CXXDeleteExpr& expr) {
  const QualType type = expr.getDestroyedType();
  ir::Expr* object = sequencer_.spill(values_.value(*expr.getArgument()), "object");
  const FunctionDecl& deallocator = *expr.getOperatorDelete();
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  const bool hasDestructor = type.isDestructedType() != QualType::DK_none;
  const bool isVirtual = hasDestructor && !expr.isArrayForm() && record->getDestructor()->isVirtual();
  const bool isDestructed = hasDestructor && !deallocator.isDestroyingOperatorDelete();
  ir::Block body = sequencer_.captureConditional([&] {
    ir::Expr* memory = build_.clone(object);
    ir::Expr* count = nullptr;
    if (expr.isArrayForm() && (isDestructed || expr.doesUsualArrayDeleteWantSize())) {
      memory = sequencer_.spill(build_.binary(Op::Subtract, build_.cast(build_.pointerTo(build_.u64()), memory),
                                              build_.integer(kCookieSize / 8)),
                                "cookie");
      count = sequencer_.spill(build_.deref(build_.clone(memory)), "count");
      objects_.destroyElements(object, count, type);
    } else if (isDestructed && isVirtual) {
      ir::Expr* offset = sequencer_.spill(
          calls_.callWith(owner_.dispatch().offsetOf(*record, nullptr), {build_.clone(object)}), "offset");
      memory = build_.binary(Op::Add, build_.cast(build_.pointerTo(build_.u8()), memory), offset);
      sequencer_.emitEffects(
          calls_.callWith(owner_.dispatch().virtualCall(*record->getDestructor()), {build_.clone(object)}));
    } else if (isDestructed) {
      objects_.destroy(build_.deref(object), type);
    }
    deallocate(deallocator, memory, type, count);
  });
  if (isVirtual && !expr.isGlobalDelete()) {
    ir::Expr* isDeleted =
        calls_.callWith(owner_.dispatch().customDelete(*record->getDestructor()), {build_.clone(object)});
    body = {build_.branch(build_.negate(isDeleted), std::move(body))};
  }
  sequencer_.emit(build_.branch(conversions_.convert(build_.boolType(), build_.clone(object)), std::move(body)));
}

void HeapLowering::lowerDeletingDestructor(const CXXDestructorDecl& destructor) {
  const QualType type = context_.getRecordType(destructor.getParent());
  const FunctionDecl& deallocator = *destructor.getOperatorDelete();
  if (!deallocator.isDestroyingOperatorDelete()) objects_.destroy(build_.deref(frame_.self), type);
  const Expr* asBase = destructor.getOperatorDeleteThisArg();
  deallocate(deallocator, asBase != nullptr ? values_.value(*asBase) : build_.clone(frame_.self), type);
}

/// Only an array with a cookie has a `count`.
void HeapLowering::deallocate(const FunctionDecl& deallocator, ir::Expr* memory, QualType type, const ir::Expr* count) {
  std::vector<ir::Expr*> arguments = {memory};
  for (const ParmVarDecl* parameter : deallocator.parameters().drop_front()) {
    if (parameter->getType()->isRecordType()) {
      arguments.push_back(conversions_.zero(parameter->getType()));
    } else if (parameter->getType()->isAlignValT()) {
      arguments.push_back(build_.integer(build_.u64(), context_.getTypeAlignInChars(type).getQuantity()));
    } else {
      ir::Expr* size = build_.integer(build_.u64(), context_.getTypeSizeInChars(type).getQuantity());
      if (count != nullptr) {
        size = build_.binary(Op::Add, build_.binary(Op::Multiply, build_.clone(count), size),
                             build_.integer(build_.u64(), kCookieSize));
      }
      arguments.push_back(size);
    }
  }
  sequencer_.emitEffects(callAllocator(deallocator, std::move(arguments)));
}

}  // namespace cu2cl::frontend
