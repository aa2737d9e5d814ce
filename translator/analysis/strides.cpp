#include "analysis/strides.h"

#include <llvm/Support/MathExtras.h>

#include "ir/queries.h"

namespace cu2cl::analysis {

using namespace ir;
using Kind = Expr::Kind;

namespace {

constexpr std::int64_t kLongestRow = 32;

Stride plus(Stride first, Stride second, std::int64_t factor) {
  const bool isKnown = first.step && second.step && llvm::isInt<24>(*second.step) && llvm::isInt<24>(factor);
  return {isKnown ? std::optional(*first.step + *second.step * factor) : std::nullopt,
          first.comesFromMemory || second.comesFromMemory};
}

/// Of any function of the two.
Stride mixed(Stride first, Stride second) {
  const bool isConstant = first.step == 0 && second.step == 0;
  return {isConstant ? first.step : std::nullopt, first.comesFromMemory || second.comesFromMemory};
}

std::int64_t unitOf(const Type& type) {
  return type.isPointer() && !type.element->isVoid() ? static_cast<std::int64_t>(type.element->size()) : 1;
}

}  // namespace

Strides::Strides(const Block& body, const Divergence& divergence) : divergence_(divergence) {
  const llvm::DenseSet<const Variable*> changeable = changeableVariables(body);
  forEachStmt(body, [&](const Stmt& stmt) {
    if (!stmt.is(Stmt::Kind::Declare) || stmt.value == nullptr || changeable.contains(stmt.variable)) return;
    const Stride stride = of(*stmt.value);
    variables_[stmt.variable] = stride;
  });
}

Stride Strides::of(const Expr& value) const {
  if (value.is(Kind::Variable)) {
    if (!divergence_.varies(value.variable)) return {};
    const auto known = variables_.find(value.variable);
    return known != variables_.end() ? known->second : Stride{std::nullopt, true};
  }
  if (isPlace(value)) {
    const bool isShared = spaceOfPlace(value) != Space::Private && ofAddress(value).step == 0;
    return isShared || !divergence_.varies(value) ? Stride() : Stride{std::nullopt, true};
  }
  if (calls(value, Role::ThreadIndex)) return {isZero(uncast(*value.operands[0])) ? 1 : 0};
  if (value.is(Kind::AddressOf)) return ofAddress(*value.operands[0]);
  if (value.is(Kind::Cast) && !value.type->isFloat()) return of(*value.operands[0]);
  if (value.is(Kind::Rebase)) return plus(of(*value.operands[0]), of(*value.operands[1]), 1);
  if (value.is(Kind::Binary)) return ofBinary(value);
  Stride result;
  for (const Expr* operand : value.operands) result = mixed(result, of(*operand));
  return result;
}

Stride Strides::ofBinary(const Expr& value) const {
  const Expr& first = uncast(*value.operands[0]);
  const Expr& second = uncast(*value.operands[1]);
  const Stride left = of(*value.operands[0]);
  const Stride right = of(*value.operands[1]);
  if (value.op == Op::Add) return plus(left, right, unitOf(*value.type));
  if (value.op == Op::Subtract) return plus(left, right, -unitOf(*value.type));
  if (value.op == Op::Multiply && first.is(Kind::Literal)) return plus({}, right, first.integer);
  if (!second.is(Kind::Literal)) return mixed(left, right);
  if (value.op == Op::Multiply) return plus({}, left, second.integer);

  // These split a thread's index into its warp and its lane.
  const bool dividesByRows = left.step == 1 && second.integer % kLongestRow == 0;
  if (value.op == Op::Remainder && dividesByRows) return left;
  if (value.op == Op::And && left.step == 1 && (second.integer + 1) % kLongestRow == 0) return left;
  if (value.op == Op::Divide && dividesByRows) return {};
  if (value.op == Op::ShiftRight && left.step == 1 && second.integer >= llvm::Log2_64(kLongestRow)) return {};
  return mixed(left, right);
}

Stride Strides::ofAddress(const Expr& place) const {
  if (place.is(Kind::Variable)) return {};
  const Stride base = isPart(place) ? ofAddress(*place.operands[0]) : of(*place.operands[0]);
  if (!place.is(Kind::Index)) return base;
  return plus(base, of(*place.operands[1]), static_cast<std::int64_t>(place.type->size()));
}

}  // namespace cu2cl::analysis
