#include "frontend/values.h"

#include "frontend/allocation.h"
#include "frontend/calls.h"
#include "frontend/conversions.h"
#include "frontend/initialization.h"
#include "frontend/int128.h"
#include "frontend/macro_uses.h"
#include "frontend/places.h"
#include "frontend/statements.h"
#include "frontend/static_members.h"
#include "ir/queries.h"
#include "parse/annotations.h"

namespace cu2cl::frontend {

using namespace clang;
using ir::Op;

namespace {

constexpr std::pair<BinaryOperatorKind, Op> kBinaryOps[] = {
    {BO_Add, Op::Add},       {BO_Sub, Op::Subtract},  {BO_Mul, Op::Multiply},   {BO_Div, Op::Divide},
    {BO_Rem, Op::Remainder}, {BO_Shl, Op::ShiftLeft}, {BO_Shr, Op::ShiftRight}, {BO_And, Op::And},
    {BO_Or, Op::Or},         {BO_Xor, Op::Xor},       {BO_EQ, Op::Equal},       {BO_NE, Op::NotEqual},
    {BO_LT, Op::Less},       {BO_LE, Op::LessEqual},  {BO_GT, Op::Greater},     {BO_GE, Op::GreaterEqual},
};

Op opOf(const BinaryOperator& expr) {
  const BinaryOperatorKind kind =
      expr.isCompoundAssignmentOp() ? BinaryOperator::getOpForCompoundAssignment(expr.getOpcode()) : expr.getOpcode();
  const auto* found = llvm::find_if(kBinaryOps, [&](auto entry) { return entry.first == kind; });
  return found != std::end(kBinaryOps) ? found->second : Op::None;
}

/// The expression inside a node that changes nothing, or null.
const Expr* unwrap(const Expr& expr) {
  if (const auto* full = dyn_cast<FullExpr>(&expr)) return full->getSubExpr();
  if (const auto* bound = dyn_cast<CXXBindTemporaryExpr>(&expr)) return bound->getSubExpr();
  if (const auto* argument = dyn_cast<CXXDefaultArgExpr>(&expr)) return argument->getExpr();
  if (const auto* member = dyn_cast<CXXDefaultInitExpr>(&expr)) return member->getExpr();
  if (const auto* parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(&expr)) return parameter->getReplacement();
  if (const auto* rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&expr)) return rewritten->getSemanticForm();
  if (const auto* list = dyn_cast<InitListExpr>(&expr)) {
    const bool wrapsOne = list->getNumInits() == 1 &&
                          (list->isTransparent() || list->isStringLiteralInit() || list->getType()->isScalarType());
    return wrapsOne ? list->getInit(0) : nullptr;
  }
  if (const auto* conversion = dyn_cast<CastExpr>(&expr)) {
    const CastKind kind = conversion->getCastKind();
    const bool keepsObject = kind == CK_NoOp && expr.isPRValue() && !expr.getType()->isPointerType();
    return keepsObject || kind == CK_ConstructorConversion || kind == CK_UserDefinedConversion
               ? conversion->getSubExpr()
               : nullptr;
  }
  const Expr* inner = expr.IgnoreParens();
  return inner != &expr ? inner : nullptr;
}

/// What a structured binding stands for, or else the expression itself.
const Expr* withoutBinding(const Expr& expr) {
  const auto* reference = dyn_cast<DeclRefExpr>(expr.IgnoreParens());
  const auto* binding = reference != nullptr ? dyn_cast<BindingDecl>(reference->getDecl()) : nullptr;
  return binding != nullptr ? binding->getBinding() : expr.IgnoreParens();
}

/// `std::complex` keeps its parts in a `_Complex`, which can be made, copied and taken apart.
void refuseComplex(const Expr& operand) {
  if (operand.getType()->isAnyComplexType())
    throw Unsupported("device code cannot compute with '_Complex'; use 'cuComplex' or 'thrust::complex'");
}

}  // namespace

const Expr& ValueLowering::strip(const Expr& expr) {
  const Expr* current = &expr;
  while (const Expr* inner = unwrap(*current)) current = inner;
  if (current->getExprLoc().isValid()) frame_.location = current->getExprLoc();
  return *current;
}

ir::Expr* ValueLowering::constant(const Expr& expr) {
  Expr::EvalResult result;
  if (!expr.getType()->isArithmeticType() && !expr.getType()->isEnumeralType()) return nullptr;
  if (const APValue* member = staticMemberValue(expr, context_)) {
    result.Val = *member;
  } else if (!expr.EvaluateAsRValue(result, context_) || result.HasSideEffects || result.HasUndefinedBehavior) {
    return nullptr;
  }
  if (result.Val.isInt()) {
    const ir::Type* type = typeOf(expr);
    if (int128::is(type)) return int128::literal(build_, type, result.Val.getInt());
    return build_.integer(type, static_cast<std::int64_t>(result.Val.getInt().extOrTrunc(64).getZExtValue()));
  }
  if (!result.Val.isFloat()) return nullptr;
  llvm::APFloat real = result.Val.getFloat();
  bool losesPrecision = false;
  real.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &losesPrecision);
  return build_.real(typeOf(expr), real.convertToDouble());
}

/// Folds what C cannot say or the device cannot reach, and leaves the user's arithmetic as it was written.
ir::Expr* ValueLowering::knownConstant(const Expr& expr) {
  const Expr& inner = *expr.IgnoreParens();
  const auto* reference = dyn_cast<DeclRefExpr>(&inner);
  if (isa<ImplicitCastExpr>(expr) || (reference != nullptr && frame_.variables.contains(reference->getDecl())))
    return nullptr;
  if (const FunctionDecl* function = expr.getType()->isFunctionPointerType() ? knownFunction(expr) : nullptr)
    return owner_.dispatch().pointerTo(*function);
  std::string name = owner_.constantName(expr);
  const bool isOperator = isa<BinaryOperator, UnaryOperator, AbstractConditionalOperator, CastExpr>(inner);
  if (isOperator && name.empty()) return nullptr;
  ir::Expr* literal = constant(expr);
  if (literal == nullptr || int128::is(literal->type)) return literal;
  literal->text = std::move(name);
  if (const auto* written = dyn_cast<IntegerLiteral>(&inner)) literal->isHex = owner_.notes().isHexadecimal(*written);
  return literal;
}

const FunctionDecl* ValueLowering::knownFunction(const Expr& expr) const {
  Expr::EvalResult result;
  if (!expr.EvaluateAsRValue(result, context_) || result.HasSideEffects || !result.Val.isLValue()) return nullptr;
  const auto* function = dyn_cast_or_null<FunctionDecl>(result.Val.getLValueBase().dyn_cast<const ValueDecl*>());
  if (function == nullptr || !owner_.runsOnDevice(*function)) return nullptr;
  // The evaluator also sees through a `reinterpret_cast`.
  return context_.hasSameFunctionTypeIgnoringExceptionSpec(function->getType(), expr.getType()->getPointeeType())
             ? function
             : nullptr;
}

std::optional<bool> ValueLowering::knownCondition(const Expr& condition) const {
  Expr::EvalResult result;
  if (!condition.EvaluateAsInt(result, context_)) return std::nullopt;
  return result.Val.getInt().getBoolValue();
}

ir::Expr* ValueLowering::value(const Expr& source) {
  return noteMacroUse(owner_.source().preprocessor, owner_.module(), source, valueOfExpansion(source));
}

ir::Expr* ValueLowering::valueOfExpansion(const Expr& source) {
  if (ir::Expr* literal = knownConstant(source)) return literal;
  const Expr& expr = strip(source);
  if (expr.getType()->isFunctionType()) return places_.address(expr);
  if (expr.isGLValue()) return places_.load(expr);
  if (expr.getType()->isRecordType() || expr.getType()->isArrayType()) return objects_.objectValue(expr);
  if (const auto* conversion = dyn_cast<CastExpr>(&expr)) return conversions_.castValue(*conversion);
  if (const auto* call = dyn_cast<CallExpr>(&expr)) return calls_.lowerCall(*call);
  if (const auto* binary = dyn_cast<BinaryOperator>(&expr)) return binaryValue(*binary);
  if (const auto* unary = dyn_cast<UnaryOperator>(&expr)) return unaryValue(*unary);
  if (const auto* conditional = dyn_cast<AbstractConditionalOperator>(&expr)) {
    return choose(
        conditionOf(*conditional), [&] { return value(*conditional->getTrueExpr()); },
        [&] { return value(*conditional->getFalseExpr()); });
  }
  switch (expr.getStmtClass()) {
  case Stmt::CXXThisExprClass: return build_.clone(frame_.thisObject);
  case Stmt::ArrayInitIndexExprClass: return build_.clone(frame_.arrayIndex);
  case Stmt::OpaqueValueExprClass: return build_.clone(frame_.opaqueValues.lookup(cast<OpaqueValueExpr>(&expr)));
  case Stmt::MemberExprClass: {
    // The only member that is no object is an enumerator.
    const auto& member = cast<MemberExpr>(expr);
    discard(*member.getBase());
    return build_.integer(typeOf(expr), cast<EnumConstantDecl>(member.getMemberDecl())->getInitVal().getExtValue());
  }
  case Stmt::SourceLocExprClass:
    if (const StringLiteral* text = calls_.literalOf(expr)) return build_.firstElement(places_.place(*text));
    throw Unsupported("device code cannot use 'std::source_location'");
  case Stmt::CXXNewExprClass: return heap_.lowerNew(cast<CXXNewExpr>(expr));
  case Stmt::VAArgExprClass: return calls_.nextArgument(cast<VAArgExpr>(expr));
  case Stmt::StmtExprClass: return statementExpression(cast<StmtExpr>(expr));
  case Stmt::CXXThrowExprClass: calls_.exceptionHandling("throw"); return nullptr;
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::CXXScalarValueInitExprClass:
  case Stmt::ImplicitValueInitExprClass: return conversions_.zero(expr.getType());
  case Stmt::InitListExprClass: {
    // Of the scalars, only a complex number has several parts.
    const llvm::ArrayRef<Expr*> parts = cast<InitListExpr>(expr).inits();
    if (parts.empty()) return conversions_.zero(expr.getType());
    return build_.aggregate(typeOf(expr),
                            sequencer_.inOrder(calls_.argumentsOf({parts[0], parts[1]}), Order::LeftToRight));
  }
  default:
    if (ir::Expr* literal = constant(expr)) return literal;
    throw Unsupported(std::string("this expression (") + expr.getStmtClassName() + ") cannot be translated");
  }
}

ir::Expr* ValueLowering::valueOrAddress(const Expr& expr) {
  return expr.isGLValue() ? places_.address(expr) : value(expr);
}

void ValueLowering::discard(const Expr& source) {
  const Expr& expr = strip(source);
  if (parse::isLaunch(expr)) return calls_.lowerLaunch(cast<BinaryOperator>(expr));
  const auto* binary = dyn_cast<BinaryOperator>(&expr);
  const auto* unary = dyn_cast<UnaryOperator>(&expr);
  if (const auto* conversion = dyn_cast<CastExpr>(&expr);
      conversion != nullptr && conversion->getCastKind() == CK_ToVoid) {
    discard(*conversion->getSubExpr());
  } else if (binary != nullptr && binary->isCommaOp()) {
    discard(*binary->getLHS());
    discard(*binary->getRHS());
  } else if (const auto* conditional = dyn_cast<AbstractConditionalOperator>(&expr)) {
    branch(
        conditionOf(*conditional), [&] { discard(*conditional->getTrueExpr()); },
        [&] { discard(*conditional->getFalseExpr()); });
  } else if (const auto* deletion = dyn_cast<CXXDeleteExpr>(&expr)) {
    heap_.lowerDelete(*deletion);
  } else if (expr.isPRValue() && (Types::passesByAddress(expr.getType()) || expr.getType()->isArrayType())) {
    places_.materialize(expr, false);
  } else if (const auto* call = dyn_cast<CallExpr>(&expr)) {
    sequencer_.emitEffects(calls_.lowerCall(*call));
  } else if (unary != nullptr && unary->isIncrementDecrementOp()) {
    sequencer_.emitEffects(unaryValue(*unary, true));
  } else if (expr.isPRValue() || (binary != nullptr && binary->isAssignmentOp())) {
    sequencer_.emitEffects(
        expr.getType()->isVoidType() && isa<CXXScalarValueInitExpr, InitListExpr>(expr) ? nullptr : value(expr));
  } else if (expr.HasSideEffects(context_)) {
    sequencer_.emitEffects(expr.refersToBitField() ? value(expr) : places_.place(expr));
  }
}

ir::Expr* ValueLowering::unaryValue(const UnaryOperator& expr, bool isDiscarded) {
  const Expr& operand = *expr.getSubExpr();
  refuseComplex(expr);
  switch (expr.getOpcode()) {
  case UO_Real:
  case UO_Imag: return places_.complexPart(expr);
  case UO_Plus: return value(operand);
  case UO_Minus: return int128::unary(build_, Op::Negate, value(operand));
  case UO_Not: return int128::unary(build_, Op::Complement, value(operand));
  case UO_LNot: return build_.unary(Op::Not, value(operand));
  case UO_AddrOf:
    if (!expr.getType()->isMemberPointerType()) return places_.address(operand);
    return conversions_.memberPointer(cast<DeclRefExpr>(operand).getDecl(), expr.getType());
  default: break;
  }
  if (!expr.isIncrementDecrementOp()) throw Unsupported("this operator cannot be translated");
  // OpenCL C has no ++ or -- for floating-point types.
  if (operand.refersToBitField() || operand.getType()->isFloatingType() || operand.getType()->isBooleanType() ||
      int128::is(typeOf(operand))) {
    const QualType type = context_.isPromotableIntegerType(operand.getType()) ? context_.IntTy : operand.getType();
    return update(operand, type, expr.isIncrementOp() ? Op::Add : Op::Subtract,
                  conversions_.convert(types_.lower(type), build_.integer(1)), expr.isPostfix() && !isDiscarded);
  }
  const Op prefix = expr.isIncrementOp() ? Op::PreIncrement : Op::PreDecrement;
  const Op postfix = expr.isIncrementOp() ? Op::PostIncrement : Op::PostDecrement;
  return build_.unary(expr.isPrefix() ? prefix : postfix, places_.accessedPlace(operand));
}

ir::Expr* ValueLowering::binaryValue(const BinaryOperator& expr) {
  if (expr.isLogicalOp()) return logicalValue(expr);
  if (expr.isCommaOp()) {
    discard(*expr.getLHS());
    return value(*expr.getRHS());
  }
  const Op op = opOf(expr);
  if (op == Op::None) throw Unsupported("this operator cannot be translated");
  refuseComplex(*expr.getLHS());
  refuseComplex(*expr.getRHS());
  const std::vector<ir::Expr*> sides =
      sequencer_.inOrder({[&] { return value(*expr.getLHS()); }, [&] { return value(*expr.getRHS()); }},
                         expr.isShiftOp() ? Order::FirstLeads : Order::Open);
  if (!expr.getLHS()->getType()->isMemberFunctionPointerType()) return int128::binary(build_, op, sides[0], sides[1]);

  const ir::Expr* left = sequencer_.spill(sides[0]);
  const ir::Expr* right = sequencer_.spill(sides[1]);
  auto compare = [&](std::size_t field) {
    return build_.binary(op, conversions_.methodPointerPart(left, field), conversions_.methodPointerPart(right, field));
  };
  return build_.binary(op == Op::Equal ? Op::LogicalAnd : Op::LogicalOr, compare(0), compare(1));
}

ir::Expr* ValueLowering::logicalValue(const BinaryOperator& expr) {
  const bool isAnd = expr.getOpcode() == BO_LAnd;
  if (knownCondition(*expr.getLHS()) == !isAnd) return build_.integer(build_.boolType(), isAnd ? 0 : 1);
  ir::Expr* left = value(*expr.getLHS());
  ir::Expr* right = nullptr;
  ir::Block statements = sequencer_.captureConditional([&] { right = value(*expr.getRHS()); });
  if (statements.empty()) return build_.binary(isAnd ? Op::LogicalAnd : Op::LogicalOr, left, right);

  ir::Expr* result = sequencer_.temporary(build_.boolType(), "holds", left);
  statements.push_back(build_.store(build_.clone(result), right));
  sequencer_.emit(
      build_.branch(isAnd ? build_.clone(result) : build_.negate(build_.clone(result)), std::move(statements)));
  return result;
}

ir::Expr* ValueLowering::assignment(const BinaryOperator& expr) {
  const Expr& target = *expr.getLHS();
  ir::Expr* operand = value(*expr.getRHS());
  if (target.HasSideEffects(context_) && ir::hasEffects(*operand)) operand = sequencer_.spill(operand);
  const auto* compound = dyn_cast<CompoundAssignOperator>(&expr);
  if (compound != nullptr) {
    refuseComplex(target);
    refuseComplex(*expr.getRHS());
  }
  return update(target, compound != nullptr ? compound->getComputationResultType() : target.getType(), opOf(expr),
                operand, false);
}

/// Does `target op= operand`, in the type `computation`.
ir::Expr* ValueLowering::update(const Expr& target, QualType computation, Op op, ir::Expr* operand,
                                bool givesOldValue) {
  const FieldDecl* bitField = target.getSourceBitField();
  const bool roundsToInteger = computation->isFloatingType() && !target.getType()->isFloatingType();
  const bool isWide = op != Op::None && (int128::is(typeOf(target)) || int128::is(operand->type));
  if (bitField == nullptr && !roundsToInteger && !givesOldValue && !isWide) {
    ir::Expr* object = nullptr;
    operand = sequencer_.ahead(operand, sequencer_.capture([&] { object = places_.accessedPlace(target); }));
    return build_.assign(object, operand, op);
  }

  const auto* member = dyn_cast<MemberExpr>(withoutBinding(target));
  if (bitField != nullptr && member == nullptr)
    throw Unsupported("only a bit-field that is named directly can be assigned");
  ir::Expr* object = nullptr;
  operand = sequencer_.ahead(operand, sequencer_.capture([&] {
    object = sequencer_.stabilize(bitField != nullptr ? places_.ownerOf(*member) : places_.accessedPlace(target));
  }));
  if (sequencer_.disturbs(operand, *build_.addressOf(object))) operand = sequencer_.spill(operand);
  ir::Expr* old = nullptr;
  if (op != Op::None) {
    if (ir::hasEffects(*operand)) operand = sequencer_.spill(operand);
    old = bitField != nullptr ? owner_.bitFields().read(*bitField, build_.addressOf(build_.clone(object)))
                              : build_.clone(object);
    if (givesOldValue) old = sequencer_.spill(old, "old");
    ir::Expr* left = conversions_.convert(types_.lower(computation), build_.clone(old), bitField == nullptr);
    operand = conversions_.convert(typeOf(target), int128::binary(build_, op, left, operand));
  }
  ir::Expr* store = bitField != nullptr
                        ? owner_.bitFields().write(*bitField, build_.addressOf(build_.clone(object)), operand)
                        : build_.assign(build_.clone(object), operand);
  if (!givesOldValue) return store;
  sequencer_.emitEffects(store);
  return old;
}

ir::Expr* ValueLowering::statementExpression(const StmtExpr& expr) {
  const CompoundStmt& body = *expr.getSubStmt();
  if (expr.getType()->isVoidType()) {
    statements_.lowerStatement(&body);
    return nullptr;
  }
  ir::Expr* result = sequencer_.temporary(typeOf(expr), "result");
  sequencer_.emit(build_.stmt(ir::Stmt::Kind::Scope, nullptr, sequencer_.capture([&] {
    sequencer_.inScope(&body, [&] {
      for (const Stmt* stmt : llvm::drop_end(body.body())) statements_.lowerStatement(stmt);
      sequencer_.fullStatement([&] { objects_.initialize(result, *cast<ValueStmt>(body.body_back())->getExprStmt()); });
    });
  })));
  return result;
}

/// In `a ?: b`, both the condition and the first arm stand for one evaluation of `a`.
const Expr& ValueLowering::conditionOf(const AbstractConditionalOperator& expr) {
  if (const auto* shortened = dyn_cast<BinaryConditionalOperator>(&expr)) bind(*shortened->getOpaqueValue());
  return *expr.getCond();
}

void ValueLowering::bind(const OpaqueValueExpr& opaque) {
  const Expr& source = *opaque.getSourceExpr();
  ir::Expr* bound = source.isGLValue() ? sequencer_.stabilize(places_.place(source)) : sequencer_.spill(value(source));
  frame_.opaqueValues[&opaque] = bound;
}

ir::Expr* ValueLowering::choose(const Expr& condition, const Operand& ifTrue, const Operand& ifFalse) {
  if (const std::optional<bool> known = knownCondition(condition)) return *known ? ifTrue() : ifFalse();
  ir::Expr* test = value(condition);
  ir::Expr* first = nullptr;
  ir::Expr* second = nullptr;
  ir::Block body = sequencer_.captureConditional([&] { first = ifTrue(); });
  ir::Block otherwise = sequencer_.captureConditional([&] { second = ifFalse(); });
  // An arm that throws has no value.
  if (first == nullptr) first = build_.zero(second->type);
  if (second == nullptr) second = build_.zero(first->type);
  if (second->type->isPointer() && (second->type->toConst || second->type->toVolatile))
    first = conversions_.convert(second->type, first);
  if (body.empty() && otherwise.empty()) return build_.select(test, first, second);

  ir::Expr* result = sequencer_.temporary(first->type, "choice");
  body.push_back(build_.store(build_.clone(result), first));
  otherwise.push_back(build_.store(build_.clone(result), second));
  sequencer_.emit(build_.branch(test, std::move(body), std::move(otherwise)));
  return result;
}

void ValueLowering::branch(const Expr& condition, Action ifTrue, Action ifFalse) {
  if (const std::optional<bool> known = knownCondition(condition)) return *known ? ifTrue() : ifFalse();
  ir::Expr* test = value(condition);
  ir::Block body = sequencer_.captureConditional(ifTrue);
  ir::Block otherwise = sequencer_.captureConditional(ifFalse);
  if (body.empty()) {
    sequencer_.emit(build_.branch(build_.negate(test), std::move(otherwise)));
  } else {
    sequencer_.emit(build_.branch(test, std::move(body), std::move(otherwise)));
  }
}

}  // namespace cu2cl::frontend
