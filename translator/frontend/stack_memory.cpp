// What C keeps on the stack: the memory of `alloca`, and the arguments of a `...` parameter.
#include <clang/AST/RecordLayout.h>

#include "frontend/calls.h"
#include "frontend/conversions.h"
#include "frontend/places.h"
#include "frontend/values.h"

namespace cu2cl::frontend {

using namespace clang;
using ir::Op;

namespace {

/// For each call of a function. A thread's whole stack has a quarter of this by default.
constexpr std::int64_t kAllocaBytes = 4096;
constexpr std::int64_t kAlignment = 16;

/// Each argument is passed in 64 bits.
void requireWord(QualType type, const ASTContext& context, SourceLocation location) {
  if (!type->isScalarType() || type->isAnyComplexType() || context.getTypeSize(type) > 64)
    throw Unsupported("device code cannot pass a '" + type.getAsString() + "' through '...'", location);
}

}  // namespace

ir::Expr* CallLowering::lowerAlloca(const Expr& size) {
  const auto bytes = [&](std::int64_t count) { return build_.integer(build_.u64(), count); };
  if (frame_.stack == nullptr) {
    frame_.stack = build_.variable("stack", build_.arrayOf(build_.u8(), kAllocaBytes));
    frame_.stack->alignment = kAlignment;
    frame_.stackUsed = build_.variable("stack_used", build_.u64());
  }
  const auto used = [&] { return build_.use(frame_.stackUsed); };
  ir::Expr* wanted = sequencer_.spill(values_.value(size), "size");
  const std::string message = owner_.notes().describe(frame_.location) + ": 'alloca' gives a function at most " +
                              std::to_string(kAllocaBytes) + " bytes";
  sequencer_.emit(build_.branch(
      build_.binary(Op::Greater, build_.clone(wanted), build_.binary(Op::Subtract, bytes(kAllocaBytes), used())),
      {build_.fail(message), build_.store(used(), bytes(0))}));
  ir::Expr* memory = sequencer_.spill(build_.addressOf(build_.index(build_.use(frame_.stack), used())), "memory");
  ir::Expr* rounded = build_.binary(Op::And, build_.binary(Op::Add, wanted, bytes(kAlignment - 1)), bytes(-kAlignment));
  sequencer_.emitEffects(build_.assign(used(), rounded, Op::Add));
  return conversions_.convert(build_.pointerTo(build_.voidType()), memory);
}

ir::Expr* CallLowering::packArguments(llvm::ArrayRef<ir::Expr*> values) {
  if (values.empty()) return build_.zero(build_.pointerTo(build_.u64()));
  std::vector<ir::Expr*> words;
  for (ir::Expr* value : values) {
    if (!value->type->isScalar()) throw Unsupported("device code can pass only numbers and pointers through '...'");
    words.push_back(value->type->isFloat()
                        ? build_.callPrimitive("as_ulong", ir::Primitive::Pure, build_.u64(), {value})
                        : conversions_.convert(build_.u64(), value));
  }
  const ir::Type* array = build_.arrayOf(build_.u64(), words.size());
  return build_.firstElement(sequencer_.temporary(array, "arguments", build_.aggregate(array, words)));
}

/// The place, in the `va_list` that the expression stands for, of the address of the next argument.
ir::Expr* CallLowering::cursorOf(const Expr& list) {
  ir::Expr* object = list.isGLValue() ? places_.place(list) : build_.deref(values_.value(list));
  const RecordDecl* record = (list.isGLValue() ? list.getType() : list.getType()->getPointeeType())->getAsRecordDecl();
  if (record == nullptr) return sequencer_.stabilize(object);
  const auto isPointer = [](const FieldDecl* field) { return field->getType()->isPointerType(); };
  return sequencer_.stabilize(places_.memberPlace(object, **llvm::find_if(record->fields(), isPointer)));
}

void CallLowering::setArguments(const Expr& list, const Expr* original) {
  ir::Expr* next = original != nullptr ? cursorOf(*original) : build_.use(frame_.function.parameters.back());
  ir::Expr* cursor = cursorOf(list);
  sequencer_.emit(build_.store(cursor, conversions_.convert(cursor->type, next)));
}

ir::Expr* CallLowering::nextArgument(const VAArgExpr& expr) {
  requireWord(expr.getType(), context_, expr.getExprLoc());
  ir::Expr* cursor = cursorOf(*expr.getSubExpr());
  ir::Expr* address =
      sequencer_.spill(conversions_.convert(build_.pointerTo(build_.u64()), build_.clone(cursor)), "argument");
  ir::Expr* next = build_.binary(Op::Add, build_.clone(address), build_.integer(1));
  sequencer_.emit(build_.store(cursor, conversions_.convert(cursor->type, next)));
  ir::Expr* word = build_.deref(address);
  if (typeOf(expr)->isFloat())
    word = build_.callPrimitive("as_double", ir::Primitive::Pure, build_.floatType(64), {word});
  return conversions_.convert(typeOf(expr), word);
}

}  // namespace cu2cl::frontend
