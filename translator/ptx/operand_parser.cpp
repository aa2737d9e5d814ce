#include "ptx/operand_parser.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <bit>

namespace cu2cl::ptx {
namespace {

using llvm::StringRef;
using Kind = Operand::Kind;
using Bits = std::uint64_t;

constexpr std::int64_t kWarpSize = 32;

struct Operator {
  llvm::StringLiteral sign;
  int precedence;
  Bits (*apply)(Bits, Bits);
};

std::int64_t asSigned(Bits bits) { return static_cast<std::int64_t>(bits); }

Bits divisor(Bits bits) { return bits != 0 ? bits : throw Malformed("a constant is divided by zero"); }

constexpr Operator kOperators[] = {
    {"||", 1, [](Bits a, Bits b) -> Bits { return a != 0 || b != 0; }},
    {"&&", 2, [](Bits a, Bits b) -> Bits { return a != 0 && b != 0; }},
    {"|", 3, [](Bits a, Bits b) { return a | b; }},
    {"^", 4, [](Bits a, Bits b) { return a ^ b; }},
    {"&", 5, [](Bits a, Bits b) { return a & b; }},
    {"==", 6, [](Bits a, Bits b) -> Bits { return a == b; }},
    {"!=", 6, [](Bits a, Bits b) -> Bits { return a != b; }},
    {"<", 7, [](Bits a, Bits b) -> Bits { return asSigned(a) < asSigned(b); }},
    {">", 7, [](Bits a, Bits b) -> Bits { return asSigned(a) > asSigned(b); }},
    {"<=", 7, [](Bits a, Bits b) -> Bits { return asSigned(a) <= asSigned(b); }},
    {">=", 7, [](Bits a, Bits b) -> Bits { return asSigned(a) >= asSigned(b); }},
    {"<<", 8, [](Bits a, Bits b) { return b < 64 ? a << b : 0; }},
    {">>", 8, [](Bits a, Bits b) -> Bits { return asSigned(a) >> std::min<Bits>(b, 63); }},
    {"+", 9, [](Bits a, Bits b) { return a + b; }},
    {"-", 9, [](Bits a, Bits b) { return a - b; }},
    {"*", 10, [](Bits a, Bits b) { return a * b; }},
    {"/", 10, [](Bits a, Bits b) -> Bits { return asSigned(b) == -1 ? -a : asSigned(a) / asSigned(divisor(b)); }},
    {"%", 10, [](Bits a, Bits b) { return a % divisor(b); }},
};

Operand constant(Kind kind, Bits bits) { return {.kind = kind, .integer = asSigned(bits)}; }

Operand number(StringRef text) {
  StringRef digits = text;
  Bits bits = 0;
  if (digits.consume_front_insensitive("0f")) {
    if (digits.size() == 8 && !digits.getAsInteger(16, bits)) return constant(Kind::Float, bits);
  } else if (digits.consume_front_insensitive("0d")) {
    if (digits.size() == 16 && !digits.getAsInteger(16, bits)) return constant(Kind::Double, bits);
  } else if (digits.consume_back("U"), !digits.getAsInteger(0, bits)) {
    return constant(Kind::Integer, bits);
  } else if (double real = 0; text.find_first_of(".eE") != StringRef::npos && !text.getAsDouble(real)) {
    return constant(Kind::Double, std::bit_cast<Bits>(real));
  }
  throw Malformed("'" + text.take_front(40).str() + "' is not a number");
}

Bits integerOf(const Operand& operand) {
  if (!operand.is(Kind::Integer)) throw Malformed("only integer constants can be computed with");
  return operand.integer;
}

Operand negated(Operand operand) {
  if (operand.is(Kind::Float)) return constant(Kind::Float, operand.integer ^ Bits{1} << 31);
  if (operand.is(Kind::Double)) return constant(Kind::Double, operand.integer ^ Bits{1} << 63);
  if (!operand.is(Kind::Name)) return constant(Kind::Integer, -integerOf(operand));
  operand.isNegated = !operand.isNegated;
  return operand;
}

Operand inverted(Operand operand) {
  if (!operand.is(Kind::Name)) return constant(Kind::Integer, integerOf(operand) == 0 ? 1 : 0);
  operand.isInverted = !operand.isInverted;
  return operand;
}

Operand combined(const Operator& op, Operand left, Operand right) {
  if (left.is(Kind::Name) && right.is(Kind::Name) && op.sign == "|")
    return {.kind = Kind::Pair, .parts = {std::move(left), std::move(right)}};
  if (right.is(Kind::Name) && op.sign == "+") std::swap(left, right);
  const bool isOffset = left.is(Kind::Name) && (op.sign == "+" || op.sign == "-");
  left.integer = asSigned(op.apply(isOffset ? left.integer : integerOf(left), integerOf(right)));
  return left;
}

class OperandParser {
 public:
  explicit OperandParser(Tokens& tokens) : tokens_(tokens) {}

  Operand operand() {
    const llvm::SaveAndRestore nested(depth_, deeper());
    if (tokens_.accept("[")) return address();
    if (tokens_.accept("{")) {
      Operand vector{.kind = Kind::Vector, .parts = list("}")};
      if (!tokens_.accept("|")) return vector;
      return {.kind = Kind::Pair, .parts = {std::move(vector), primary()}};
    }
    Operand condition = binary(0);
    if (!tokens_.accept("?")) return condition;
    const Operand ifTrue = operand();
    tokens_.expect(":");
    const Operand ifFalse = operand();
    return integerOf(condition) != 0 ? ifTrue : ifFalse;
  }

 private:
  unsigned deeper() const {
    if (depth_ == kDeepestNesting)
      throw Malformed("an operand is nested more than " + std::to_string(kDeepestNesting) + " deep");
    return depth_ + 1;
  }

  std::vector<Operand> list(StringRef end) {
    std::vector<Operand> parts;
    do {
      parts.push_back(operand());
    } while (tokens_.accept(","));
    tokens_.expect(end);
    return parts;
  }

  Operand address() {
    Operand result{.kind = Kind::Address, .parts = list("]")};
    if (result.parts[0].is(Kind::Name)) result.integer = std::exchange(result.parts[0].integer, 0);
    return result;
  }

  Operand binary(int lowest) {
    for (Operand left = unary();;) {
      const auto* op = llvm::find_if(kOperators, [&](const Operator& known) { return tokens_.next().is(known.sign); });
      if (op == std::end(kOperators) || op->precedence <= lowest) return left;
      tokens_.take();
      left = combined(*op, std::move(left), binary(op->precedence));
    }
  }

  Operand unary() {
    const llvm::SaveAndRestore nested(depth_, deeper());
    if (tokens_.accept("+")) return unary();
    if (tokens_.accept("-")) return negated(unary());
    if (tokens_.accept("!")) return inverted(unary());
    if (tokens_.accept("~")) return constant(Kind::Integer, ~integerOf(unary()));
    if (!tokens_.accept("(")) return primary();
    Operand result{.kind = Kind::List};
    if (!tokens_.accept(")")) result.parts = list(")");
    return result.parts.size() == 1 ? result.parts[0] : result;
  }

  Operand primary() {
    if (tokens_.next().is(Token::Kind::Number)) return number(tokens_.take().text);
    Operand result{.name = tokens_.expect(Token::Kind::Name, "an operand").str()};
    if (result.name == "WARP_SZ") return constant(Kind::Integer, kWarpSize);
    if (tokens_.next().is(Token::Kind::Modifier)) result.selector = tokens_.take().text;
    if (!tokens_.accept("[")) return result;
    // An element of a variable, which only ptxas follows.
    return {.kind = Kind::Address, .parts = {std::move(result), address()}};
  }

  Tokens& tokens_;
  unsigned depth_ = 0;
};

}  // namespace

Operand parseOperand(Tokens& tokens) { return OperandParser(tokens).operand(); }

std::uint64_t parseCount(Tokens& tokens) { return integerOf(number(tokens.expect(Token::Kind::Number, "a count"))); }

}  // namespace cu2cl::ptx
