#include "frontend/conversions.h"

#include <clang/AST/RecordLayout.h>

#include "frontend/calls.h"
#include "frontend/int128.h"
#include "frontend/places.h"
#include "frontend/values.h"
#include "ir/queries.h"

namespace cu2cl::frontend {

using namespace clang;
using ir::Op;

namespace {

const CXXRecordDecl* classOf(QualType type) {
  if (const auto* member = type->getAs<MemberPointerType>())
    return member->getMostRecentCXXRecordDecl()->getDefinition();
  return type->isPointerType() ? type->getPointeeCXXRecordDecl() : type->getAsCXXRecordDecl();
}

/// The bytes from `derived` to the last base on the cast's path, which has no virtual step.
std::int64_t offsetAlong(const CastExpr& path, const CXXRecordDecl* derived) {
  std::int64_t offset = 0;
  for (const CXXBaseSpecifier* step : path.path()) {
    const CXXRecordDecl* base = step->getType()->getAsCXXRecordDecl();
    offset += derived->getASTContext().getASTRecordLayout(derived).getBaseClassOffset(base).getQuantity();
    derived = base;
  }
  return offset;
}

/// A null pointer to a data member is the one value of a fresh object whose bits are not zero.
bool holdsMemberPointer(QualType type) {
  const Type* element = type->getBaseElementTypeUnsafe();
  const CXXRecordDecl* record = element->getAsCXXRecordDecl();
  if (record == nullptr) return element->isMemberDataPointerType();
  auto holds = [](const auto& part) { return holdsMemberPointer(part.getType()); };
  return llvm::any_of(record->bases(), holds) || llvm::any_of(llvm::make_pointee_range(record->fields()), holds);
}

}  // namespace

ir::Expr* ConversionLowering::castValue(const CastExpr& expr) {
  const Expr& operand = *expr.getSubExpr();
  // C would not promote an enumeration or a bit-field as C++ does, since it sees only their underlying type.
  const bool promotesDifferently = operand.getType()->isEnumeralType() || operand.getSourceBitField() != nullptr;
  const bool isImplicit =
      isa<ImplicitCastExpr>(expr) && !cast<ImplicitCastExpr>(expr).isPartOfExplicitCast() && !promotesDifferently;
  switch (expr.getCastKind()) {
  case CK_LValueToRValue: return values_.value(operand);
  case CK_FunctionToPointerDecay: return places_.address(operand);
  case CK_ArrayToPointerDecay: return convert(typeOf(expr), build_.firstElement(places_.place(operand)));
  case CK_ToVoid: values_.discard(operand); return nullptr;
  case CK_NullToPointer:
  case CK_NullToMemberPointer: values_.discard(operand); return zero(expr.getType());
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived: {
    auto adjust = [&](ir::Expr* pointer) {
      return expr.getCastKind() == CK_BaseToDerived ? toDerived(pointer, expr) : toBase(pointer, expr);
    };
    const bool isNeverNull =
        expr.getCastKind() == CK_UncheckedDerivedToBase || isa<CXXThisExpr>(operand.IgnoreParenImpCasts());
    if (isNeverNull) return adjust(values_.value(operand));
    const bool isVirtual = llvm::any_of(expr.path(), [](const CXXBaseSpecifier* step) { return step->isVirtual(); });
    const CXXRecordDecl* derived = classOf(expr.getCastKind() == CK_BaseToDerived ? expr.getType() : operand.getType());
    if (isVirtual || offsetAlong(expr, derived) != 0) return unlessNull(values_.value(operand), adjust);
    return build_.rebase(typeOf(expr)->element, values_.value(operand), build_.integer(0));
  }
  case CK_BaseToDerivedMemberPointer:
  case CK_DerivedToBaseMemberPointer:
  case CK_MemberPointerToBoolean: return convertMemberPointer(expr);
  case CK_LValueToRValueBitCast: {
    ir::Expr* result = sequencer_.temporary(typeOf(expr), "bits");
    sequencer_.emitEffects(
        build_.copyBytes(build_.addressOf(build_.clone(result)), places_.address(operand), result->type->size()));
    return result;
  }
  case CK_NoOp:
  case CK_BitCast:
  case CK_ReinterpretMemberPointer:
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_IntegralToFloating:
  case CK_IntegralToPointer:
  case CK_FloatingCast:
  case CK_FloatingToBoolean:
  case CK_FloatingToIntegral:
  case CK_PointerToBoolean:
  case CK_PointerToIntegral: return convert(typeOf(expr), values_.value(operand), isImplicit);
  case CK_Dynamic: throw Unsupported("device code cannot use 'dynamic_cast'");
  default: throw Unsupported(std::string("this conversion (") + expr.getCastKindName() + ") cannot be translated");
  }
}

ir::Expr* ConversionLowering::convert(const ir::Type* type, ir::Expr* value, bool isImplicit) {
  const ir::Type* from = value->type;
  if (from != type && (int128::is(from) || int128::is(type))) return int128::convert(build_, type, value);
  if (from == type || !type->isScalar()) return value;
  if (from->isPointer() && type->isPointer()) {
    if (ir::isZero(*value)) return build_.zero(type);
    const bool losesNothing = type->toConst >= from->toConst && type->toVolatile >= from->toVolatile;
    const bool isSame = from->element == type->element && losesNothing;
    if (isSame && type->toVolatile == from->toVolatile) return value;
    return build_.cast(type, value, isSame && isImplicit);
  }
  // OpenCL C takes no floating-point operand as a condition.
  if (from->isFloat() && type->isBool()) return build_.binary(Op::NotEqual, value, build_.zero(from));
  if (!isImplicit && from->isInt() && type->isInt() && type->bits >= 32 && value->is(ir::Expr::Kind::Literal)) {
    ir::Expr* literal = build_.integer(type, value->integer);
    literal->isHex = value->isHex;
    if (type == build_.i32() && literal->integer == value->integer) literal->text = value->text;
    if (literal->text == value->text) return literal;
  }
  // `float x = 0.5` must not make the kernel need double.
  if (from->isFloat() && type->isFloat() && value->is(ir::Expr::Kind::Literal) && value->text.empty()) {
    return build_.real(type, type->bits == 32 ? static_cast<float>(value->real) : value->real);
  }
  return build_.cast(type, value, isImplicit && !type->isPointer() && (!from->isPointer() || type->isBool()));
}

ir::Expr* ConversionLowering::toBase(ir::Expr* pointer, const CastExpr& path) {
  const CXXRecordDecl* derived = classOf(path.getSubExpr()->getType());
  for (const CXXBaseSpecifier* step : path.path()) {
    const CXXRecordDecl* base = step->getType()->getAsCXXRecordDecl();
    if (step->isVirtual()) {
      if (ir::hasEffects(*pointer)) pointer = sequencer_.spill(pointer, "object");
      pointer = build_.rebase(types_.lower(*base), pointer,
                              calls_.callWith(owner_.dispatch().offsetOf(*derived, base), {build_.clone(pointer)}));
    } else {
      pointer = build_.addressOf(places_.subobject(build_.deref(pointer), *types_.fieldOf(*derived, *base)));
    }
    derived = base;
  }
  return pointer;
}

ir::Expr* ConversionLowering::toDerived(ir::Expr* pointer, const CastExpr& path) {
  const CXXRecordDecl* derived = classOf(path.getType());
  return build_.rebase(types_.lower(*derived), pointer, build_.integer(-offsetAlong(path, derived)));
}

ir::Expr* ConversionLowering::unlessNull(ir::Expr* pointer, llvm::function_ref<ir::Expr*(ir::Expr*)> adjust) {
  if (pointer->is(ir::Expr::Kind::AddressOf)) return adjust(pointer);
  if (ir::hasEffects(*pointer)) pointer = sequencer_.spill(pointer, "object");
  ir::Expr* adjusted = nullptr;
  ir::Block statements = sequencer_.captureConditional([&] { adjusted = adjust(build_.clone(pointer)); });
  ir::Expr* isSet = convert(build_.boolType(), pointer);
  if (statements.empty()) return build_.select(isSet, adjusted, build_.zero(adjusted->type));
  ir::Expr* result = sequencer_.temporary(adjusted->type, "adjusted", build_.zero(adjusted->type));
  statements.push_back(build_.store(build_.clone(result), adjusted));
  sequencer_.emit(build_.branch(isSet, std::move(statements)));
  return result;
}

ir::Expr* ConversionLowering::memberPointer(const ValueDecl* member, QualType type) {
  if (type->isMemberDataPointerType()) {
    return build_.integer(build_.i64(),
                          member != nullptr ? static_cast<std::int64_t>(context_.getFieldOffset(member) / 8) : -1);
  }
  const std::uint64_t number = member != nullptr ? owner_.dispatch().numberOf(*cast<FunctionDecl>(member)) : 0;
  return build_.aggregate(types_.methodPointer(), {build_.integer(build_.u64(), static_cast<std::int64_t>(number))});
}

ir::Expr* ConversionLowering::methodPointerPart(const ir::Expr* pointer, std::size_t field) {
  return build_.member(build_.clone(pointer), types_.methodPointer()->record->fields[field]);
}

ir::Expr* ConversionLowering::convertMemberPointer(const CastExpr& expr) {
  const Expr& operand = *expr.getSubExpr();
  ir::Expr* pointer = sequencer_.spill(values_.value(operand), "member");
  const bool isData = operand.getType()->isMemberDataPointerType();
  ir::Expr* isSet = isData ? build_.binary(Op::NotEqual, build_.clone(pointer), zero(operand.getType()))
                           : convert(build_.boolType(), methodPointerPart(pointer, 0));
  if (expr.getCastKind() == CK_MemberPointerToBoolean) return isSet;
  const std::int64_t bytes = expr.getCastKind() == CK_BaseToDerivedMemberPointer
                                 ? offsetAlong(expr, classOf(expr.getType()))
                                 : -offsetAlong(expr, classOf(operand.getType()));
  ir::Expr* moved =
      build_.binary(Op::Add, isData ? pointer : methodPointerPart(pointer, 1), build_.integer(build_.i64(), bytes));
  if (!isData) moved = build_.aggregate(pointer->type, {methodPointerPart(pointer, 0), moved});
  return build_.select(isSet, moved, zero(expr.getType()));
}

ir::Expr* ConversionLowering::zero(QualType type) {
  if (type->isMemberPointerType()) return memberPointer(nullptr, type);
  if (holdsMemberPointer(type))
    throw Unsupported("zeroing a '" + type.getAsString() + "' cannot be translated: it holds a pointer to a member");
  return build_.zero(types_.lower(type));
}

}  // namespace cu2cl::frontend
