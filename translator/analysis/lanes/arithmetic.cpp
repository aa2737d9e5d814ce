#include "analysis/lanes/arithmetic.h"

#include <llvm/ADT/APSInt.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <bit>

namespace cu2cl::analysis::lanes {

using ir::Op;
using ir::Type;

namespace {

constexpr std::size_t kMostTerms = 24;
constexpr std::size_t kMostFactors = 6;
constexpr std::int64_t kMostShift = 62;

Tag tagOf(Op op, const Type* type = nullptr) { return {type, static_cast<std::int64_t>(op)}; }

llvm::APSInt numberOf(std::int64_t value, const Type& type) {
  const unsigned bits = type.isInt() ? type.bits : 64;
  return llvm::APSInt(llvm::APInt(64, value).zextOrTrunc(bits), !type.isSigned);
}

/// An unsigned word with its top bit set is kept as a negative number, so that adding it subtracts.
Polynomial constantOf(const llvm::APSInt& number) {
  return Polynomial(number.getBitWidth() >= 32 ? number.getSExtValue() : number.getExtValue());
}

std::optional<llvm::APSInt> fold(Op op, const llvm::APSInt& left, const llvm::APSInt& right) {
  const auto shift = static_cast<unsigned>(right.getLimitedValue(left.getBitWidth()));
  switch (op) {
  case Op::Add: return left + right;
  case Op::Subtract: return left - right;
  case Op::Multiply: return left * right;
  case Op::Divide: return right.isZero() ? std::nullopt : std::optional(left / right);
  case Op::Remainder: return right.isZero() ? std::nullopt : std::optional(left % right);
  case Op::ShiftLeft: return left << shift;
  case Op::ShiftRight: return left >> shift;
  case Op::And: return left & right;
  case Op::Or: return left | right;
  case Op::Xor: return left ^ right;
  default: return std::nullopt;
  }
}

std::size_t degreeOf(const Polynomial& value) {
  std::size_t degree = 0;
  for (const Polynomial::Term& term : value.terms()) degree = std::max(degree, term.factors.size());
  return degree;
}

}  // namespace

Polynomial Arithmetic::opaque(Tag tag, std::vector<Polynomial> operands) {
  return symbols_.add({.kind = Definition::Kind::Opaque, .tag = tag, .operands = std::move(operands)});
}

Polynomial Arithmetic::literal(const ir::Expr& expr) {
  if (!expr.type->isFloat()) return constantOf(numberOf(expr.integer, *expr.type));
  const auto bits = std::bit_cast<std::int64_t>(expr.real);
  return bits == 0 ? Polynomial() : opaque(tagOf(Op::None, expr.type), {Polynomial(bits)});
}

Polynomial Arithmetic::isZero(const Polynomial& value) {
  if (const auto constant = value.constant()) return Polynomial(*constant == 0 ? 1 : 0);
  return symbols_.add({.kind = Definition::Kind::IsZero, .operands = {value}});
}

Polynomial Arithmetic::both(const Polynomial& left, const Polynomial& right) {
  if (const auto constant = left.constant()) return *constant != 0 ? right : left;
  if (const auto constant = right.constant()) return *constant != 0 ? left : right;
  return symbols_.add({.kind = Definition::Kind::Both, .operands = {left, right}});
}

Polynomial Arithmetic::convert(const Polynomial& value, const Type& from, const Type& to) {
  if (from.isFloat() || to.isFloat()) return opaque({&to, from.isSigned ? -1 : -2}, {value});
  if (to.isBool()) return isZero(isZero(value));
  if (!to.isInt()) return value;
  if (const auto constant = value.constant())
    return constantOf(numberOf(numberOf(*constant, from).extOrTrunc(64).getSExtValue(), to));
  const bool mayWrap = to.bits == 8 && !from.isBool();
  return mayWrap ? opaque(tagOf(Op::None, &to), {value}) : value;
}

Polynomial Arithmetic::unary(Op op, const Polynomial& value, const Type& type) {
  if (type.isFloat()) return opaque(tagOf(op, &type), {value});
  if (op == Op::Not) return isZero(value);
  return onIntegers(Op::Subtract, Polynomial(op == Op::Complement ? -1 : 0), value, type);
}

Polynomial Arithmetic::binary(Op op, const Polynomial& left, const Type& leftType, const Polynomial& right,
                              const Type& rightType) {
  if (leftType.isFloat() || rightType.isFloat()) return opaque(tagOf(op, &leftType), {left, right});
  if (ir::isComparison(op)) return compare(op, left, right, leftType);
  if (!leftType.isPointer() && !rightType.isPointer()) return onIntegers(op, left, right, leftType);

  const Type& pointer = leftType.isPointer() ? leftType : rightType;
  const Polynomial size(static_cast<std::int64_t>(pointer.element->size()));
  if (!leftType.isPointer()) return left * size + right;
  if (rightType.isPointer()) return quotient(left - right, size);
  return op == Op::Add ? left + right * size : left - right * size;
}

Polynomial Arithmetic::compare(Op op, const Polynomial& left, const Polynomial& right, const Type& type) {
  switch (op) {
  case Op::Equal: return isZero(left - right);
  case Op::NotEqual: return isZero(isZero(left - right));
  case Op::Greater: return compare(Op::Less, right, left, type);
  case Op::LessEqual: return isZero(compare(Op::Less, right, left, type));
  case Op::GreaterEqual: return isZero(compare(Op::Less, left, right, type));
  default: break;
  }
  if (left.constant() && right.constant())
    return Polynomial(numberOf(left.constantTerm(), type) < numberOf(right.constantTerm(), type) ? 1 : 0);
  const bool isUnsigned = type.isInt() && !type.isSigned;
  return symbols_.add(
      {.kind = isUnsigned ? Definition::Kind::UnsignedLess : Definition::Kind::Less, .operands = {left, right}});
}

Polynomial Arithmetic::onIntegers(Op op, const Polynomial& left, const Polynomial& right, const Type& type) {
  if (left.constant() && right.constant()) {
    const auto folded = fold(op, numberOf(left.constantTerm(), type), numberOf(right.constantTerm(), type));
    if (folded) return constantOf(*folded);
  }
  std::optional<Polynomial> result;
  switch (op) {
  case Op::Add: result = left + right; break;
  case Op::Subtract: result = left - right; break;
  case Op::Multiply: result = product(left, right); break;
  case Op::Divide: result = quotient(left, right); break;
  case Op::Remainder: result = left - product(quotient(left, right), right); break;
  case Op::ShiftLeft: result = product(left, powerOfTwo(right)); break;
  case Op::ShiftRight: result = quotient(left, powerOfTwo(right)); break;
  case Op::And: result = left.constant() ? masked(right, left) : masked(left, right); break;
  default: break;
  }
  const bool isPlain = result && result->terms().size() <= kMostTerms && type.bits > 8;
  return isPlain ? *result : opaque(tagOf(op, &type), {left, right});
}

Polynomial Arithmetic::product(const Polynomial& left, const Polynomial& right) {
  const bool isShort = left.terms().size() * right.terms().size() <= kMostTerms;
  const bool isLow = degreeOf(left) + degreeOf(right) <= kMostFactors;
  return isShort && isLow ? left * right : opaque(tagOf(Op::Multiply), {left, right});
}

Polynomial Arithmetic::quotient(const Polynomial& dividend, const Polynomial& divisor) {
  if (const auto constant = divisor.constant()) {
    if (*constant <= 0) return opaque(tagOf(Op::Divide), {dividend, divisor});
    if (dividend.dividedBy(*constant) * *constant == dividend) return dividend.dividedBy(*constant);
  }
  return symbols_.add({.kind = Definition::Kind::Quotient, .operands = {dividend, divisor}});
}

Polynomial Arithmetic::powerOfTwo(const Polynomial& exponent) {
  const auto constant = exponent.constant();
  if (constant && *constant >= 0 && *constant <= kMostShift) return Polynomial(std::int64_t{1} << *constant);
  return opaque(tagOf(Op::ShiftLeft), {exponent});
}

/// A run of bits is the difference of two roundings down.
std::optional<Polynomial> Arithmetic::masked(const Polynomial& value, const Polynomial& mask) {
  unsigned first = 0;
  unsigned count = 0;
  if (!mask.constant() || !llvm::isShiftedMask_64(mask.constantTerm(), first, count)) return std::nullopt;
  const auto roundedDown = [&](unsigned bits) {
    if (bits > kMostShift) return Polynomial();
    const Polynomial unit(std::int64_t{1} << bits);
    return quotient(value, unit) * unit;
  };
  return roundedDown(first) - roundedDown(first + count);
}

}  // namespace cu2cl::analysis::lanes
