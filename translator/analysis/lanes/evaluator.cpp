#include "analysis/lanes/evaluator.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"

namespace cu2cl::analysis::lanes {

using ir::Expr;
using ir::Op;

Value Evaluator::evaluate(const Expr& expr) {
  constexpr std::size_t kMostSteps = 400'000;
  if (++steps_ > kMostSteps) throw Untraceable();
  if (ir::isWrite(expr)) return assign(expr);
  const std::vector<Expr*>& operands = expr.operands;
  switch (expr.kind) {
  case Expr::Kind::Literal: return {arithmetic_.literal(expr)};
  case Expr::Kind::String: return Value(memory_.leavesOf(expr.type).size());
  case Expr::Kind::AddressOf: return {addressOf(*operands[0])};
  case Expr::Kind::Unary: return {arithmetic_.unary(expr.op, scalar(*operands[0]), *operands[0]->type)};
  case Expr::Kind::Select: return select(expr);
  case Expr::Kind::Cast: return cast(expr);
  case Expr::Kind::Call: return call(expr, true);
  case Expr::Kind::Aggregate: return aggregate(expr);
  case Expr::Kind::Binary:
  case Expr::Kind::Rebase: break;
  default: return read(expr);
  }
  if (ir::isLogical(expr.op)) return {logical(expr)};
  if (expr.op == Op::Comma) {
    discard(*operands[0]);
    return evaluate(*operands[1]);
  }
  const Polynomial left = scalar(*operands[0]);
  const Polynomial right = scalar(*operands[1]);
  if (expr.is(Expr::Kind::Rebase)) return {left + right};
  return {arithmetic_.binary(expr.op, left, *operands[0]->type, right, *operands[1]->type)};
}

void Evaluator::discard(const Expr& expr) {
  const Expr& core = ir::uncast(expr);
  core.is(Expr::Kind::Call) ? call(core, false) : evaluate(core);
}

void Evaluator::clobber(const Expr& place) {
  const Leaves leaves = memory_.leavesOf(place.type);
  memory_.write(accessTo(place, place), leaves, memory_.unknown(leaves));
}

Polynomial Evaluator::offsetOf(const Expr& part) {
  if (part.is(Expr::Kind::Member)) return Polynomial(static_cast<std::int64_t>(part.field->offset));
  if (part.is(Expr::Kind::Deref)) return {};
  return scalar(*part.operands[1]) * static_cast<std::int64_t>(part.type->size());
}

Polynomial Evaluator::addressOf(const Expr& place) {
  if (place.is(Expr::Kind::Variable)) return memory_.addressOf(*place.variable);
  if (!ir::isPlace(place)) {
    evaluate(place);
    return paths_.add({.kind = Definition::Kind::Unknown});
  }
  const Polynomial start = ir::isPart(place) ? addressOf(*place.operands[0]) : scalar(*place.operands[0]);
  return start + offsetOf(place);
}

Access Evaluator::accessTo(const Expr& place, const Expr& site) {
  const ir::Space space = ir::spaceOfPlace(place);
  const bool isVolatile = ir::isVolatile(place);
  trace_.isOpen |= isVolatile && space != ir::Space::Private && space != ir::Space::Shared;
  return {.site = &site, .location = location, .address = addressOf(place), .space = space, .isOrdered = isVolatile};
}

Value Evaluator::read(const Expr& expr) {
  const Leaves leaves = memory_.leavesOf(expr.type);
  if (leaves.empty()) return {};
  if (ir::isPlace(expr)) return memory_.read(accessTo(expr, expr), leaves);
  const Expr& whole = *expr.operands[0];
  const Value value = evaluate(whole);
  return memory_.partOf(value, memory_.leavesOf(whole.type), offsetOf(expr), leaves);
}

Value Evaluator::assign(const Expr& expr) {
  const Expr& place = *expr.operands[0];
  const Leaves leaves = memory_.leavesOf(place.type);
  const NodeId firstInput = trace_.nodes.size();
  const bool isStep = ir::isStep(expr.op);
  Value right = isStep ? Value{Polynomial(1)} : evaluate(*expr.operands[1]);
  Access access = accessTo(place, expr);
  access.firstInput = firstInput;
  noteElementWrite(place);
  if (expr.op == Op::None) {
    memory_.write(access, leaves, right);
    return right;
  }
  const Value before = memory_.read(access, leaves);
  const bool addsOne = expr.op == Op::PreIncrement || expr.op == Op::PostIncrement;
  const Op stepOp = addsOne ? Op::Add : Op::Subtract;
  static constexpr ir::Type kCount = {.kind = ir::Type::Kind::Int, .bits = 32};
  const ir::Type& rightType = isStep ? kCount : *expr.operands[1]->type;
  const Value after = {arithmetic_.binary(isStep ? stepOp : expr.op, before[0], *place.type, right[0], rightType)};
  memory_.write(access, leaves, after);
  return expr.op == Op::PostIncrement || expr.op == Op::PostDecrement ? before : after;
}

void Evaluator::noteFragmentUse(const Polynomial& address) {
  trace_.fragmentUses.emplace_back(paths_.point(), address);
}

void Evaluator::noteElementWrite(const Expr& place) {
  for (const Expr* part = &place; ir::isPart(*part); part = part->operands[0]) {
    const Expr& whole = *part->operands[0];
    if (fragments_.contains(whole.type) && !ir::hasEffects(whole)) noteFragmentUse(addressOf(whole));
  }
}

Value Evaluator::select(const Expr& expr) {
  const Polynomial condition = scalar(*expr.operands[0]);
  if (const auto constant = condition.constant()) return evaluate(*expr.operands[*constant != 0 ? 1 : 2]);
  Value first;
  Value second;
  paths_.branch(condition, [&] { first = evaluate(*expr.operands[1]); }, [&] { second = evaluate(*expr.operands[2]); });
  for (auto [own, other] : llvm::zip(first, second)) own = paths_.merge(own, other, {condition});
  return first;
}

Polynomial Evaluator::logical(const Expr& expr) {
  // a || b is !(!a && !b).
  const auto oriented = [&](const Polynomial& value) {
    return expr.op == Op::LogicalAnd ? value : arithmetic_.isZero(value);
  };
  const Polynomial left = oriented(scalar(*expr.operands[0]));
  Polynomial right;
  if (left != Polynomial()) paths_.branch(left, [&] { right = oriented(scalar(*expr.operands[1])); }, [] {});
  return oriented(arithmetic_.both(left, right));
}

Value Evaluator::aggregate(const Expr& expr) {
  const Leaves leaves = memory_.leavesOf(expr.type);
  Value parts;
  for (const Expr* operand : expr.operands) llvm::append_range(parts, evaluate(*operand));
  const bool isSummary = leaves.size() == 1 && leaves[0].scalar == nullptr;
  if (isSummary) return {memory_.summaryOf({parts.begin(), parts.end()})};
  parts.resize(leaves.size());
  return parts;
}

Value Evaluator::cast(const Expr& expr) {
  const Expr& operand = *expr.operands[0];
  Value value = evaluate(operand);
  if (expr.type->isScalar() && operand.type->isScalar())
    return {arithmetic_.convert(value[0], *operand.type, *expr.type)};
  return memory_.partOf(value, memory_.leavesOf(operand.type), Polynomial(), memory_.leavesOf(expr.type));
}

}  // namespace cu2cl::analysis::lanes
