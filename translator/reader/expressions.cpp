#include "reader/expressions.h"

#include "ir/queries.h"
#include "ir/walk.h"
#include "reader/calls.h"
#include "reader/constants.h"
#include "reader/conversions.h"
#include "reader/types.h"

namespace cu2cl::reader {
namespace {

using namespace clang;
using ir::Op;

struct Operator {
  BinaryOperatorKind kind;
  Op op;
  const char* onVectors = nullptr;
};

constexpr Operator kOperators[] = {
    {BO_Add, Op::Add, "cu_vector_add"},
    {BO_Sub, Op::Subtract, "cu_vector_subtract"},
    {BO_Mul, Op::Multiply, "cu_vector_multiply"},
    {BO_Div, Op::Divide, "cu_vector_divide"},
    {BO_Rem, Op::Remainder},
    {BO_Shl, Op::ShiftLeft},
    {BO_Shr, Op::ShiftRight},
    {BO_And, Op::And},
    {BO_Or, Op::Or},
    {BO_Xor, Op::Xor},
    {BO_EQ, Op::Equal},
    {BO_NE, Op::NotEqual},
    {BO_LT, Op::Less},
    {BO_LE, Op::LessEqual},
    {BO_GT, Op::Greater},
    {BO_GE, Op::GreaterEqual},
    {BO_LAnd, Op::LogicalAnd},
    {BO_LOr, Op::LogicalOr},
    {BO_Comma, Op::Comma},
    {BO_Assign, Op::None},
};

const Operator& operatorOf(const BinaryOperator& expr) {
  const BinaryOperatorKind kind =
      expr.isCompoundAssignmentOp() ? BinaryOperator::getOpForCompoundAssignment(expr.getOpcode()) : expr.getOpcode();
  return *std::ranges::find(kOperators, kind, &Operator::kind);
}

class ExpressionReader {
 public:
  explicit ExpressionReader(Reading& reading) : reading_(reading) {}

  ir::Expr* read(const Expr& source) {
    // Clang takes a choice for parentheses.
    if (const auto* frames = dyn_cast<ChooseExpr>(&source)) return readStackFrames(reading_, *frames);
    const Expr& expr = *source.IgnoreParens();
    if (ir::Expr* literal = constant(expr)) return literal;
    if (const auto* full = dyn_cast<FullExpr>(&expr)) return read(*full->getSubExpr());
    if (const auto* conversion = dyn_cast<CastExpr>(&expr)) return readCast(*conversion);
    if (const auto* binary = dyn_cast<BinaryOperator>(&expr)) return readBinary(*binary);
    switch (expr.getStmtClass()) {
    case Stmt::DeclRefExprClass: return readName(cast<DeclRefExpr>(expr));
    case Stmt::UnaryOperatorClass: return readUnary(cast<UnaryOperator>(expr));
    case Stmt::ConditionalOperatorClass: return readChoice(cast<ConditionalOperator>(expr));
    case Stmt::ArraySubscriptExprClass: return readSubscript(cast<ArraySubscriptExpr>(expr));
    case Stmt::MemberExprClass: return readMember(cast<MemberExpr>(expr));
    case Stmt::ExtVectorElementExprClass: return readComponent(cast<ExtVectorElementExpr>(expr));
    case Stmt::CallExprClass: return readCall(reading_, cast<CallExpr>(expr));
    case Stmt::AsTypeExprClass: return readReinterpretation(reading_, cast<AsTypeExpr>(expr));
    case Stmt::InitListExprClass: return readList(cast<InitListExpr>(expr));
    case Stmt::CompoundLiteralExprClass: return read(*cast<CompoundLiteralExpr>(expr).getInitializer());
    case Stmt::ImplicitValueInitExprClass: return build_.zero(typeOf(expr));
    default: throw Unsupported("a port cannot use this kind of expression", expr.getExprLoc());
    }
  }

  ir::Expr* condition(const Expr& expr) {
    if (expr.getType()->isVectorType()) throw Unsupported("a port cannot test a vector", expr.getExprLoc());
    return converted(build_, build_.boolType(), read(expr), /*isImplicit=*/true);
  }

 private:
  const ir::Type* typeOf(const Expr& expr) { return readType(reading_, expr.getType(), expr.getExprLoc()); }

  /// Leaves the user's arithmetic as it was written.
  ir::Expr* constant(const Expr& expr) {
    const auto* reference = dyn_cast<DeclRefExpr>(&expr);
    const auto* call = dyn_cast<CallExpr>(&expr);
    const auto* unary = dyn_cast<UnaryOperator>(&expr);
    const bool isNamed = (reference != nullptr && isa<EnumConstantDecl>(reference->getDecl())) ||
                         (call != nullptr && call->getBuiltinCallee() != 0 && call->getNumArgs() == 0);
    const bool isNegative =
        unary != nullptr && unary->getOpcode() == UO_Minus && isa<IntegerLiteral, FloatingLiteral>(unary->getSubExpr());
    const bool isLiteral = isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, CXXBoolLiteralExpr,
                               UnaryExprOrTypeTraitExpr, OffsetOfExpr>(expr);
    Expr::EvalResult result;
    if (!(isNamed || isNegative || isLiteral) || !expr.EvaluateAsRValue(result, reading_.context)) return nullptr;
    if (result.Val.isInt())
      return build_.integer(typeOf(expr), static_cast<std::int64_t>(result.Val.getInt().extOrTrunc(64).getZExtValue()));
    return build_.real(typeOf(expr), result.Val.getFloat().convertToDouble());
  }

  ir::Expr* readName(const DeclRefExpr& reference) {
    const auto* decl = dyn_cast<VarDecl>(reference.getDecl());
    if (decl == nullptr) throw Unsupported("a function can only be called", reference.getLocation());
    return build_.use(decl->hasLocalStorage() || reading_.variables.contains(decl) ? reading_.variables.at(decl)
                                                                                   : readConstant(reading_, *decl));
  }

  ir::Expr* object(const Expr& expr) {
    ir::Expr* place = read(expr);
    if (!ir::isPlace(*place)) throw Unsupported("a port cannot take the address of this value", expr.getExprLoc());
    return place;
  }

  ir::Expr* readCast(const CastExpr& conversion) {
    const Expr& operand = *conversion.getSubExpr();
    switch (conversion.getCastKind()) {
    case CK_LValueToRValue: return read(operand);
    case CK_NullToPointer: return build_.zero(typeOf(conversion));
    case CK_ArrayToPointerDecay: return build_.firstElement(isArrayOfValue(operand) ? read(operand) : object(operand));
    case CK_VectorSplat: return splat(typeOf(conversion), operand);
    default: break;
    }
    const ir::Type* type = typeOf(conversion);
    ir::Expr* value = read(operand);
    if (type->isRecord() && type != value->type)
      throw Unsupported("a port cannot make this cast", conversion.getExprLoc());
    return converted(build_, type, value, isa<ImplicitCastExpr>(conversion));
  }

  /// As in `f().array[i]`, where only the subscript needs its address.
  static bool isArrayOfValue(const Expr& array) { return isa<MemberExpr, ArraySubscriptExpr>(array.IgnoreParens()); }

  ir::Expr* splat(const ir::Type* vector, const Expr& scalar) {
    ir::Expr* value = read(scalar);
    if (ir::hasEffects(*value))
      throw Unsupported("put this in a variable before it fills a vector", scalar.getExprLoc());
    std::vector<ir::Expr*> parts(vector->record->fields.size());
    std::ranges::generate(parts, [&] { return build_.clone(value); });
    return build_.aggregate(vector, std::move(parts));
  }

  ir::Expr* readUnary(const UnaryOperator& expr) {
    const Expr& operand = *expr.getSubExpr();
    switch (expr.getOpcode()) {
    case UO_AddrOf: return build_.addressOf(object(operand));
    case UO_Deref: return build_.deref(read(operand));
    case UO_Plus:
    case UO_Extension: return read(operand);
    case UO_LNot: return converted(build_, typeOf(expr), build_.unary(Op::Not, condition(operand)), true);
    default: break;
    }
    if (expr.getType()->isVectorType()) {
      if (expr.getOpcode() != UO_Minus) throw Unsupported(kVectorOperators, expr.getExprLoc());
      return build_.callPrimitive("cu_vector_negate", ir::Primitive::Pure, typeOf(expr), {read(operand)});
    }
    if (!expr.isIncrementDecrementOp())
      return build_.unary(expr.getOpcode() == UO_Minus ? Op::Negate : Op::Complement, read(operand));
    const Op prefix = expr.isIncrementOp() ? Op::PreIncrement : Op::PreDecrement;
    const Op postfix = expr.isIncrementOp() ? Op::PostIncrement : Op::PostDecrement;
    return build_.unary(expr.isPrefix() ? prefix : postfix, object(operand));
  }

  ir::Expr* readBinary(const BinaryOperator& expr) {
    const Op op = operatorOf(expr).op;
    if (expr.getLHS()->getType()->isVectorType() && op != Op::None && op != Op::Comma) return readVectorOperation(expr);
    if (expr.isAssignmentOp()) return assignment(build_, object(*expr.getLHS()), op, read(*expr.getRHS()));
    ir::Expr* left = expr.isLogicalOp() ? condition(*expr.getLHS()) : read(*expr.getLHS());
    ir::Expr* right = expr.isLogicalOp() ? condition(*expr.getRHS()) : read(*expr.getRHS());
    if (op == Op::Add && right->type->isPointer()) std::swap(left, right);
    ir::Expr* result = operation(build_, op, left, right);
    return result->type->isBool() ? converted(build_, typeOf(expr), result, true) : result;
  }

  ir::Expr* readVectorOperation(const BinaryOperator& expr) {
    const char* name = operatorOf(expr).onVectors;
    if (name == nullptr) throw Unsupported(kVectorOperators, expr.getExprLoc());
    ir::Expr* left = read(*expr.getLHS());
    ir::Expr* result = build_.callPrimitive(name, ir::Primitive::Pure, left->type, {left, read(*expr.getRHS())});
    if (!expr.isAssignmentOp()) return result;
    if (ir::hasEffects(*left)) throw Unsupported("write this as a plain assignment", expr.getExprLoc());
    return build_.assign(build_.clone(left), result);
  }

  ir::Expr* readChoice(const ConditionalOperator& expr) {
    ir::Expr* test = condition(*expr.getCond());
    ir::Expr* ifTrue = read(*expr.getTrueExpr());
    return build_.select(test, ifTrue, read(*expr.getFalseExpr()));
  }

  ir::Expr* readSubscript(const ArraySubscriptExpr& expr) {
    if (expr.getBase()->getType()->isVectorType()) throw Unsupported(kVectorComponents, expr.getExprLoc());
    ir::Expr* base = read(*expr.getBase());
    return build_.index(base, asSubscript(build_, read(*expr.getIdx())));
  }

  ir::Expr* memberAt(const Expr& owner, bool isArrow, std::size_t position) {
    ir::Expr* whole = isArrow ? build_.deref(read(owner)) : read(owner);
    const std::deque<ir::Field>& fields = whole->type->record->fields;
    if (position >= fields.size()) throw Unsupported("a port cannot use this member", owner.getExprLoc());
    return build_.member(whole, fields[position]);
  }

  ir::Expr* readMember(const MemberExpr& expr) {
    return memberAt(*expr.getBase(), expr.isArrow(), cast<FieldDecl>(expr.getMemberDecl())->getFieldIndex());
  }

  ir::Expr* readComponent(const ExtVectorElementExpr& expr) {
    llvm::SmallVector<std::uint32_t> positions;
    expr.getEncodedElementAccess(positions);
    if (positions.size() != 1) throw Unsupported(kVectorComponents, expr.getExprLoc());
    return memberAt(*expr.getBase(), expr.isArrow(), positions.front());
  }

  ir::Expr* readList(const InitListExpr& list) {
    const ir::Type* type = typeOf(list);
    llvm::ArrayRef<Expr*> written = list.inits();
    while (!written.empty() && isa_and_nonnull<ImplicitValueInitExpr>(written.back())) written = written.drop_back();
    if (written.empty()) return build_.zero(type);
    if (type->isScalar()) return read(*written.front());
    std::vector<ir::Expr*> parts;
    for (const Expr* part : written) {
      if (list.getType()->isVectorType() && part->getType()->isVectorType())
        throw Unsupported(kVectorComponents, part->getExprLoc());
      parts.push_back(read(*part));
    }
    const FieldDecl* chosen = list.getInitializedFieldInUnion();
    return build_.aggregate(type, std::move(parts), chosen ? &type->record->fields[chosen->getFieldIndex()] : nullptr);
  }

  static constexpr const char* kVectorOperators = "a port can use only +, -, * and / on vectors";
  static constexpr const char* kVectorComponents = "a port can take a vector apart only by .x, .y, .z and .w";

  Reading& reading_;
  const ir::Builder& build_ = reading_.build;
};

}  // namespace

ir::Expr* readExpr(Reading& reading, const Expr& source) { return ExpressionReader(reading).read(source); }

ir::Expr* readCondition(Reading& reading, const Expr& source) { return ExpressionReader(reading).condition(source); }

}  // namespace cu2cl::reader
