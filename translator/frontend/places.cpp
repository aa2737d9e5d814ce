#include "frontend/places.h"

#include "frontend/calls.h"
#include "frontend/conversions.h"
#include "frontend/initialization.h"
#include "frontend/int128.h"
#include "frontend/macro_uses.h"
#include "frontend/names.h"
#include "frontend/values.h"
#include "ir/queries.h"
#include "parse/annotations.h"

namespace cu2cl::frontend {

using namespace clang;

namespace {

struct IndexVariable {
  llvm::StringLiteral name;
  const char* function;
  ir::Primitive kind;
};

constexpr IndexVariable kIndexVariables[] = {
    {"threadIdx", "get_local_id", ir::Primitive::ThreadIndex},
    {"blockIdx", "get_group_id", ir::Primitive::Pure},
    {"blockDim", "get_local_size", ir::Primitive::Pure},
    {"gridDim", "get_num_groups", ir::Primitive::Pure},
};

constexpr int kWarpSize = 32;

const ValueDecl* asBuiltinVariable(const Expr& expr) {
  const auto* reference = dyn_cast<DeclRefExpr>(expr.IgnoreParens());
  if (reference == nullptr || !isa<VarDecl>(reference->getDecl())) return nullptr;
  return parse::findAnnotation(*reference->getDecl(), "cu2cl.builtin_variable") != nullptr ? reference->getDecl()
                                                                                           : nullptr;
}

}  // namespace

ir::Expr* PlaceLowering::place(const Expr& source) {
  return noteMacroUse(owner_.source().preprocessor, owner_.module(), source, placeOfExpansion(source));
}

ir::Expr* PlaceLowering::placeOfExpansion(const Expr& source) {
  const Expr& expr = values_.strip(source);
  if (expr.isPRValue()) return materialize(expr, false);
  if (asBuiltinVariable(expr) != nullptr) return sequencer_.temporary(typeOf(expr), "index", load(expr));
  if (const auto* conversion = dyn_cast<CastExpr>(&expr)) return castPlace(*conversion);
  if (const auto* binary = dyn_cast<BinaryOperator>(&expr)) return binaryPlace(*binary);
  if (const auto* call = dyn_cast<CallExpr>(&expr)) return build_.deref(calls_.lowerCall(*call));
  if (const auto* conditional = dyn_cast<AbstractConditionalOperator>(&expr)) {
    auto arm = [&](const Expr* chosen) {
      return isa<CXXThrowExpr>(chosen->IgnoreParens()) ? values_.value(*chosen) : address(*chosen);
    };
    return build_.deref(values_.choose(
        values_.conditionOf(*conditional), [&] { return arm(conditional->getTrueExpr()); },
        [&] { return arm(conditional->getFalseExpr()); }));
  }
  switch (expr.getStmtClass()) {
  case Stmt::DeclRefExprClass: return namedPlace(*cast<DeclRefExpr>(expr).getDecl());
  case Stmt::MemberExprClass: {
    const auto& member = cast<MemberExpr>(expr);
    if (const auto* field = dyn_cast<FieldDecl>(member.getMemberDecl())) return memberPlace(ownerOf(member), *field);
    values_.discard(*member.getBase());
    return namedPlace(*member.getMemberDecl());
  }
  case Stmt::ArraySubscriptExprClass: {
    const auto& subscript = cast<ArraySubscriptExpr>(expr);
    if (subscript.getBase()->getType()->isVectorType()) break;
    const Operand base = [&] { return values_.value(*subscript.getBase()); };
    const Operand index = [&] { return int128::narrowed(build_, values_.value(*subscript.getIdx())); };
    const std::vector<ir::Expr*> sides = subscript.getBase() == subscript.getLHS()
                                             ? sequencer_.inOrder({base, index}, Order::FirstLeads)
                                             : sequencer_.secondFirst(base, index);
    return build_.index(sides[0], sides[1]->type->isBool() ? conversions_.convert(build_.i32(), sides[1]) : sides[1]);
  }
  case Stmt::UnaryOperatorClass: {
    const auto& unary = cast<UnaryOperator>(expr);
    if (unary.getOpcode() == UO_Deref) return build_.deref(values_.value(*unary.getSubExpr()));
    if (!unary.isIncrementDecrementOp()) return complexPart(unary);
    ir::Expr* step = values_.unaryValue(unary);
    step->operands[0] = sequencer_.stabilize(step->operands[0]);
    sequencer_.emitEffects(step);
    return build_.clone(step->operands[0]);
  }
  case Stmt::StringLiteralClass: return build_.use(owner_.staticData().variableFor(cast<StringLiteral>(expr)));
  case Stmt::PredefinedExprClass: return place(*cast<PredefinedExpr>(expr).getFunctionName());
  case Stmt::OpaqueValueExprClass: return build_.clone(frame_.opaqueValues.lookup(cast<OpaqueValueExpr>(&expr)));
  case Stmt::CompoundLiteralExprClass: return materialize(*cast<CompoundLiteralExpr>(expr).getInitializer(), true);
  case Stmt::MaterializeTemporaryExprClass: {
    const auto& temporary = cast<MaterializeTemporaryExpr>(expr);
    return materialize(*temporary.getSubExpr(), temporary.getStorageDuration() != SD_FullExpression);
  }
  case Stmt::CXXTypeidExprClass: throw Unsupported("device code cannot use 'typeid'");
  default: break;
  }
  throw Unsupported(std::string("this expression (") + expr.getStmtClassName() + ") cannot be translated");
}

ir::Expr* PlaceLowering::address(const Expr& source) {
  if (!source.getType()->isFunctionType()) return build_.addressOf(place(source));
  const Expr& expr = values_.strip(source);
  if (const auto* call = dyn_cast<CallExpr>(&expr)) return calls_.lowerCall(*call);
  if (const auto* unary = dyn_cast<UnaryOperator>(&expr)) return values_.value(*unary->getSubExpr());
  if (const auto* conversion = dyn_cast<CastExpr>(&expr)) return address(*conversion->getSubExpr());
  if (const auto* conditional = dyn_cast<ConditionalOperator>(&expr)) {
    return values_.choose(
        *conditional->getCond(), [&] { return address(*conditional->getTrueExpr()); },
        [&] { return address(*conditional->getFalseExpr()); });
  }
  const auto* function = dyn_cast_or_null<FunctionDecl>(expr.getReferencedDeclOfCallee());
  // What is left is a reference to a function, which holds the function's number.
  if (function == nullptr) return place(expr);
  return owner_.dispatch().pointerTo(*function);
}

/// Reads without taking an address where it can, so that `c ? a : b` and `a = b = 0` stay as they were written.
ir::Expr* PlaceLowering::load(const Expr& expr) {
  if (const ValueDecl* variable = asBuiltinVariable(expr)) return builtinVariable(*variable, std::nullopt);
  if (const auto* member = dyn_cast<MemberExpr>(&expr); member != nullptr && isa<FieldDecl>(member->getMemberDecl())) {
    const auto& field = *cast<FieldDecl>(member->getMemberDecl());
    if (const ValueDecl* variable = asBuiltinVariable(*member->getBase()))
      return builtinVariable(*variable, field.getFieldIndex());
    if (field.isBitField()) return owner_.bitFields().read(field, build_.addressOf(ownerOf(*member)));
  }
  if (const auto* conditional = dyn_cast<ConditionalOperator>(&expr)) {
    return values_.choose(
        *conditional->getCond(), [&] { return values_.value(*conditional->getTrueExpr()); },
        [&] { return values_.value(*conditional->getFalseExpr()); });
  }
  if (const auto* binary = dyn_cast<BinaryOperator>(&expr); binary != nullptr && !binary->isPtrMemOp()) {
    return binary->isCommaOp() ? values_.binaryValue(*binary) : values_.assignment(*binary);
  }
  if (const auto* unary = dyn_cast<UnaryOperator>(&expr); unary != nullptr && unary->isIncrementDecrementOp())
    return values_.unaryValue(*unary);
  if (const auto* conversion = dyn_cast<CastExpr>(&expr);
      conversion != nullptr && conversion->getCastKind() == CK_NoOp && !expr.getType().isVolatileQualified()) {
    return values_.value(*conversion->getSubExpr());
  }
  if (const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&expr);
      temporary != nullptr && objects_.isDirect(*temporary->getSubExpr())) {
    return values_.value(*temporary->getSubExpr());
  }
  if (const auto* reference = dyn_cast<DeclRefExpr>(&expr)) {
    if (const auto* binding = dyn_cast<BindingDecl>(reference->getDecl());
        binding != nullptr && !frame_.variables.contains(binding))
      return values_.value(*binding->getBinding());
  }
  return accessedPlace(expr);
}

/// A place whose value is read or written.
ir::Expr* PlaceLowering::accessedPlace(const Expr& expr) {
  ir::Expr* object = place(expr);
  if (!expr.getType()->isArrayType()) types_.refuseBytes(object->type, expr.getType());
  return object;
}

ir::Expr* PlaceLowering::namedPlace(const ValueDecl& decl) {
  if (const ir::Expr* known = frame_.variables.lookup(&decl)) return build_.clone(known);
  if (const auto* binding = dyn_cast<BindingDecl>(&decl)) return place(*binding->getBinding());
  const auto* variable = dyn_cast<VarDecl>(&decl);
  if (variable != nullptr && variable->hasLocalStorage()) {
    // A lambda may use a constant of the function around it without capturing it.
    if (variable->getInit() == nullptr) throw Unsupported("'" + displayName(decl) + "' belongs to another function");
    return place(*variable->getInit());
  }
  ir::Expr* object = build_.use(owner_.staticData().variableFor(decl));
  return decl.getType()->isReferenceType() && object->type->isPointer() ? build_.deref(object) : object;
}

ir::Expr* PlaceLowering::ownerOf(const MemberExpr& expr) {
  return expr.isArrow() ? build_.deref(values_.value(*expr.getBase())) : place(*expr.getBase());
}

ir::Expr* PlaceLowering::subobject(ir::Expr* object, const ir::Field& field) {
  if (field.role != ir::Field::Role::Overlaid) return build_.member(object, field);
  return build_.deref(
      build_.rebase(field.type, build_.addressOf(object), build_.integer(static_cast<std::int64_t>(field.offset))));
}

ir::Expr* PlaceLowering::memberPlace(ir::Expr* object, const FieldDecl& field) {
  if (field.isBitField()) throw Unsupported("this use of a bit-field cannot be translated");
  ir::Expr* member = subobject(object, *types_.fieldOf(field));
  if (member->type != types_.lower(field.getType()))
    throw Unsupported("a member of type '" + field.getType().getAsString() + "' cannot be used");
  return field.getType()->isReferenceType() && member->type->isPointer() ? build_.deref(member) : member;
}

/// `__real__ z` and `__imag__ z`
ir::Expr* PlaceLowering::complexPart(const UnaryOperator& expr) {
  ir::Expr* whole = place(*expr.getSubExpr());
  if (!whole->type->isRecord()) throw Unsupported("this operator cannot be translated");
  return build_.member(whole, whole->type->record->fields[expr.getOpcode() == UO_Real ? 0 : 1]);
}

ir::Expr* PlaceLowering::castPlace(const CastExpr& expr) {
  const Expr& operand = *expr.getSubExpr();
  switch (expr.getCastKind()) {
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase: return build_.deref(conversions_.toBase(address(operand), expr));
  case CK_BaseToDerived: return build_.deref(conversions_.toDerived(address(operand), expr));
  case CK_NoOp:
  case CK_LValueBitCast:
    return build_.deref(
        conversions_.convert(types_.lower(context_.getPointerType(expr.getType())), address(operand), false));
  case CK_Dynamic: throw Unsupported("device code cannot use 'dynamic_cast'");
  default: throw Unsupported(std::string("this conversion (") + expr.getCastKindName() + ") cannot be translated");
  }
}

ir::Expr* PlaceLowering::binaryPlace(const BinaryOperator& expr) {
  if (expr.isCommaOp()) {
    values_.discard(*expr.getLHS());
    return place(*expr.getRHS());
  }
  if (expr.isPtrMemOp()) {
    const std::vector<ir::Expr*> sides = sequencer_.inOrder(
        {[&] { return values_.valueOrAddress(*expr.getLHS()); }, [&] { return values_.value(*expr.getRHS()); }},
        Order::FirstLeads);
    ir::Expr* bytes = build_.cast(build_.withElement(sides[0]->type, build_.u8()), sides[0]);
    return build_.deref(build_.cast(types_.lower(context_.getPointerType(expr.getType())),
                                    build_.binary(ir::Op::Add, bytes, sides[1])));
  }
  ir::Expr* store = values_.assignment(expr);
  if (!store->is(ir::Expr::Kind::Assign)) throw Unsupported("this use of a bit-field cannot be translated");
  store->operands[1] = sequencer_.ahead(
      store->operands[1], sequencer_.capture([&] { store->operands[0] = sequencer_.stabilize(store->operands[0]); }));
  sequencer_.emitEffects(store);
  return build_.clone(store->operands[0]);
}

ir::Expr* PlaceLowering::builtinVariable(const ValueDecl& variable, std::optional<unsigned> axis) {
  const auto* found =
      llvm::find_if(kIndexVariables, [&](const IndexVariable& entry) { return entry.name == variable.getName(); });
  if (found == std::end(kIndexVariables)) {
    ir::Expr* size = build_.integer(kWarpSize);
    size->text = variable.getName();
    return size;
  }
  auto along = [&](unsigned dimension) {
    return build_.cast(build_.u32(),
                       build_.callPrimitive(found->function, found->kind, build_.u64(), {build_.integer(dimension)}));
  };
  return axis ? along(*axis) : build_.aggregate(types_.lower(variable.getType()), {along(0), along(1), along(2)});
}

ir::Expr* PlaceLowering::materialize(const Expr& expr, bool isExtended) {
  const bool takesValue = objects_.isDirect(expr) && (!sequencer_.isConditional() || !expr.getType()->isArrayType());
  ir::Expr* object = sequencer_.temporary(
      typeOf(expr), "temporary", takesValue ? conversions_.convert(typeOf(expr), values_.value(expr)) : nullptr);
  if (!takesValue) objects_.initialize(object, expr);
  objects_.destroyLater(build_.clone(object), expr.getType(), isExtended);
  return object;
}

}  // namespace cu2cl::frontend
