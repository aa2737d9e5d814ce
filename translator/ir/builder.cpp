#include "ir/builder.h"

#include <llvm/Support/MathExtras.h>

#include "ir/queries.h"

namespace cu2cl::ir {

using Kind = Expr::Kind;

const Type* Builder::intType(unsigned bits, bool isSigned) const {
  return module_->intern({.kind = Type::Kind::Int, .bits = bits, .isSigned = isSigned});
}

const Type* Builder::pointerTo(const Type* element, Space space) const {
  return module_->intern({.kind = Type::Kind::Pointer, .element = element, .space = space});
}

const Type* Builder::arrayOf(const Type* element, std::uint64_t count) const {
  return module_->intern({.kind = Type::Kind::Array, .element = element, .count = count});
}

const Type* Builder::recordType(Record* record) const {
  return module_->intern({.kind = Type::Kind::Record, .record = record});
}

const Type* Builder::withSpace(const Type* pointer, Space space) const {
  Type changed = *pointer;
  changed.space = space;
  return module_->intern(changed);
}

const Type* Builder::withElement(const Type* pointer, const Type* element) const {
  Type changed = *pointer;
  changed.element = element;
  return module_->intern(changed);
}

Variable* Builder::variable(std::string name, const Type* type) const {
  return module_->add(Variable{.name = std::move(name), .type = type});
}

Function* Builder::function(std::string name, const Type* result, std::vector<Variable*> parameters) const {
  return module_->add(Function{.name = std::move(name), .result = result, .parameters = std::move(parameters)});
}

Expr* Builder::make(Kind kind, const Type* type, std::vector<Expr*> operands, Op op) const {
  return module_->add(Expr{.kind = kind, .type = type, .operands = std::move(operands), .op = op});
}

Expr* Builder::integer(const Type* type, std::int64_t value) const {
  Expr* literal = make(Kind::Literal, type, {});
  literal->integer = value;
  if (type->isInt()) {
    const auto bits = static_cast<std::uint64_t>(value) & llvm::maskTrailingOnes<std::uint64_t>(type->bits);
    literal->integer = type->isSigned ? llvm::SignExtend64(bits, type->bits) : static_cast<std::int64_t>(bits);
  }
  return literal;
}

Expr* Builder::real(const Type* type, double value) const {
  Expr* literal = make(Kind::Literal, type, {});
  literal->real = value;
  return literal;
}

Expr* Builder::string(std::string text) const {
  Expr* literal = make(Kind::String, voidType(), {});
  literal->text = std::move(text);
  return literal;
}

Expr* Builder::zero(const Type* type) const { return type->isScalar() ? integer(type, 0) : aggregate(type, {}); }

Expr* Builder::use(Variable* variable) const {
  Expr* expr = make(Kind::Variable, variable->type, {});
  expr->variable = variable;
  return expr;
}

Expr* Builder::member(Expr* object, const Field& field) const {
  Expr* expr = make(Kind::Member, field.type, {object});
  expr->field = &field;
  return expr;
}

Expr* Builder::index(Expr* base, Expr* subscript) const {
  if (isDecay(*base)) base = base->operands[0]->operands[0];
  return make(Kind::Index, base->type->element, {base, subscript});
}

Expr* Builder::deref(Expr* pointer) const {
  if (pointer->is(Kind::AddressOf)) return pointer->operands[0];
  return make(Kind::Deref, pointer->type->element, {pointer});
}

Expr* Builder::addressOf(Expr* place) const {
  if (place->is(Kind::Deref)) return place->operands[0];
  Type pointer{.kind = Type::Kind::Pointer, .element = place->type, .toVolatile = isVolatile(*place)};
  const Expr& root = rootOf(*place);
  if (root.is(Kind::Variable)) {
    pointer.space = spaceOf(root.variable->storage);
    pointer.toConst = root.variable->isConst;
  } else if (isIndirect(root)) {
    pointer.space = root.operands[0]->type->space;
    pointer.toConst = root.operands[0]->type->toConst;
  }
  return make(Kind::AddressOf, module_->intern(pointer), {place});
}

Expr* Builder::unary(Op op, Expr* operand) const {
  return make(Kind::Unary, op == Op::Not ? boolType() : operand->type, {operand}, op);
}

Expr* Builder::binary(Op op, Expr* left, Expr* right) const {
  const Type* type = left->type;
  if (isComparison(op) || isLogical(op)) {
    type = boolType();
  } else if (op == Op::Comma) {
    type = right->type;
  } else if (right->type->isPointer()) {
    type = left->type->isPointer() ? i64() : right->type;
  }
  return make(Kind::Binary, type, {left, right}, op);
}

Expr* Builder::assign(Expr* place, Expr* value, Op op) const {
  return make(Kind::Assign, place->type, {place, value}, op);
}

Expr* Builder::select(Expr* condition, Expr* ifTrue, Expr* ifFalse) const {
  return make(Kind::Select, ifTrue->type, {condition, ifTrue, ifFalse});
}

Expr* Builder::cast(const Type* type, Expr* operand, bool isImplicit) const {
  Expr* expr = make(Kind::Cast, type, {operand});
  expr->isImplicit = isImplicit;
  return expr;
}

Expr* Builder::convert(const Type* type, Expr* operand) const {
  return operand->type == type ? operand : cast(type, operand);
}

Expr* Builder::rebase(const Type* element, Expr* pointer, Expr* bytes) const {
  return make(Kind::Rebase, withElement(pointer->type, element), {pointer, bytes});
}

Expr* Builder::call(Function* callee, std::vector<Expr*> arguments) const {
  Expr* expr = make(Kind::Call, callee->result, std::move(arguments));
  expr->callee = callee;
  return expr;
}

Expr* Builder::callPrimitive(const std::string& name, Primitive kind, const Type* result,
                             std::vector<Expr*> arguments) const {
  return call(module_->primitive(name, kind, result), std::move(arguments));
}

Expr* Builder::copyBytes(Expr* destination, Expr* source, std::uint64_t size) const {
  return callPrimitive("__builtin_memcpy", Primitive::Effect, voidType(),
                       {destination, source, integer(static_cast<std::int64_t>(size))});
}

Expr* Builder::aggregate(const Type* type, std::vector<Expr*> parts, const Field* unionField) const {
  Expr* expr = make(Kind::Aggregate, type, std::move(parts));
  expr->field = unionField;
  return expr;
}

Expr* Builder::negate(Expr* condition) const {
  return condition->is(Kind::Unary, Op::Not) ? condition->operands[0] : unary(Op::Not, condition);
}

Expr* Builder::clone(const Expr* expr) const {
  Expr* copy = module_->add(*expr);
  for (Expr*& operand : copy->operands) operand = clone(operand);
  return copy;
}

Stmt* Builder::stmt(Stmt::Kind kind, Expr* value, Block body) const {
  return module_->add(Stmt{.kind = kind, .value = value, .body = std::move(body)});
}

Stmt* Builder::declare(Variable* variable, Expr* value) const {
  return module_->add(Stmt{.kind = Stmt::Kind::Declare, .variable = variable, .value = value});
}

Stmt* Builder::branch(Expr* condition, Block body, Block otherwise) const {
  Stmt* result = stmt(Stmt::Kind::If, condition, std::move(body));
  result->otherwise = std::move(otherwise);
  return result;
}

Stmt* Builder::mark(Label* label) const { return module_->add(Stmt{.kind = Stmt::Kind::Label, .label = label}); }

Stmt* Builder::jump(Label* label) const { return module_->add(Stmt{.kind = Stmt::Kind::Goto, .label = label}); }

Block Builder::returning(Expr* value) const {
  if (value->type->isVoid()) return {evaluate(value), stmt(Stmt::Kind::Return)};
  return {stmt(Stmt::Kind::Return, value)};
}

Stmt* Builder::fail(const std::string& reason) const {
  Expr* output = addressOf(use(module_->service(Storage::Output)));
  return evaluate(callPrimitive("cu_fail", Primitive::Effect, voidType(), {output, string(reason)}));
}

}  // namespace cu2cl::ir
