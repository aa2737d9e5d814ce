#include "opencl/expression_printer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <bit>
#include <charconv>
#include <cmath>

#include "ir/queries.h"
#include "opencl/line_breaking.h"

namespace cu2cl::opencl {

using namespace ir;
using Kind = Expr::Kind;

namespace {

enum Precedence : std::uint8_t {
  kComma,
  kAssignment,
  kConditional,
  kLogicalOr,
  kLogicalAnd,
  kBitOr,
  kBitXor,
  kBitAnd,
  kEquality,
  kRelation,
  kShift,
  kSum,
  kProduct,
  kPrefix,
  kPostfix,
};

Precedence precedenceOf(Op op) {
  switch (op) {
  case Op::Comma: return kComma;
  case Op::LogicalOr: return kLogicalOr;
  case Op::LogicalAnd: return kLogicalAnd;
  case Op::Or: return kBitOr;
  case Op::Xor: return kBitXor;
  case Op::And: return kBitAnd;
  case Op::Equal:
  case Op::NotEqual: return kEquality;
  case Op::ShiftLeft:
  case Op::ShiftRight: return kShift;
  case Op::Add:
  case Op::Subtract: return kSum;
  default: return isComparison(op) ? kRelation : kProduct;
  }
}

/// The lowest precedence at which another operator reads clearly beside this one.
int clearBeside(Precedence precedence) {
  if (precedence == kLogicalOr) return kBitOr;
  if ((precedence >= kBitOr && precedence <= kBitAnd) || precedence == kShift) return kPrefix;
  return precedence == kEquality ? kShift : precedence + 1;
}

const Expr& visible(const Expr& expr) {
  return expr.is(Kind::Cast) && expr.isImplicit ? visible(*expr.operands[0]) : expr;
}

std::string realText(double value, unsigned bits) {
  if (std::isnan(value)) {
    if (bits == 64) return "as_double(0x" + llvm::utohexstr(std::bit_cast<std::uint64_t>(value), true) + "UL)";
    return "as_float(0x" + llvm::utohexstr(std::bit_cast<std::uint32_t>(static_cast<float>(value)), true) + "u)";
  }
  if (std::isinf(value)) return std::string(value < 0 ? "-" : "") + (bits == 32 ? "INFINITY" : "HUGE_VAL");
  std::array<char, 32> digits{};
  char* end = digits.data() + digits.size();
  std::string text(digits.data(), (bits == 32 ? std::to_chars(digits.data(), end, static_cast<float>(value))
                                              : std::to_chars(digits.data(), end, value))
                                      .ptr);
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return bits == 32 ? text + "f" : text;
}

std::string integerText(const Expr& literal) {
  const Type& type = *literal.type;
  if (type.isBool()) return literal.integer != 0 ? "true" : "false";
  const char* suffix = type.bits == 64 ? (type.isSigned ? "L" : "UL") : type.bits == 32 && !type.isSigned ? "u" : "";
  if (!type.isSigned || (literal.isHex && literal.integer >= 0)) {
    const auto bits = static_cast<std::uint64_t>(literal.integer);
    return (literal.isHex ? "0x" + llvm::utohexstr(bits, true) : std::to_string(bits)) + suffix;
  }
  if (type.bits >= 32 && literal.integer == llvm::minIntN(type.bits)) return type.bits == 32 ? "INT_MIN" : "LONG_MIN";
  const auto letter = static_cast<char>(literal.integer);
  if (type.bits == 8 && llvm::isPrint(letter) && letter != '\'' && letter != '\\') return {'\'', letter, '\''};
  return std::to_string(literal.integer) + suffix;
}

/// Comes before each parameter in the text of a macro's body.
constexpr char kParameterMark = '\1';

/// The `#define`, or nothing if the body is not simple: the runtime must edit a part of it, something else in it has a
/// parameter's name, or it is long.
std::optional<std::string> definitionOf(const MacroUse& use, std::string body) {
  if (llvm::is_contained(body, kAccessMark)) return std::nullopt;
  const auto isInName = [](char c) { return llvm::isAlnum(c) || c == '_' || c == kParameterMark; };
  for (llvm::StringRef rest = body; !rest.empty(); rest = rest.drop_while(isInName).drop_until(isInName)) {
    if (llvm::is_contained(use.parameters, rest.take_while(isInName))) return std::nullopt;
  }
  std::erase(body, kParameterMark);
  std::string definition = "#define " + use.name + '(' + llvm::join(use.parameters, ", ") + ") " + body;
  if (definition.size() > kLineWidth) return std::nullopt;
  return definition;
}

}  // namespace

std::string quoted(llvm::StringRef text) {
  std::string escaped;
  llvm::raw_string_ostream(escaped).write_escaped(text);
  // Two question marks could start a trigraph.
  for (std::size_t at = 0; (at = escaped.find("??", at)) != std::string::npos; at += 2) escaped.insert(at + 1, "\\");
  return '"' + escaped + '"';
}

std::string ExpressionPrinter::print(const Expr& expr) { return render(expr).text; }

std::string ExpressionPrinter::printArgument(const Expr& expr) { return operand(expr, kAssignment); }

std::string ExpressionPrinter::printInitializer(const Expr& expr) {
  if (!expr.is(Kind::Aggregate)) return printArgument(expr);
  llvm::SmallVector<std::string> parts;
  for (const Expr* part : expr.operands) parts.push_back(printInitializer(*part));
  if (parts.empty()) return "{}";
  return "{" + (expr.field != nullptr ? "." + expr.field->name + " = " : "") + llvm::join(parts, ", ") + "}";
}

std::string ExpressionPrinter::operand(const Expr& expr, int precedence) {
  Text result = render(expr);
  return result.precedence >= precedence ? std::move(result.text) : "(" + result.text + ")";
}

ExpressionPrinter::Text ExpressionPrinter::render(const Expr& expr) {
  if (std::optional<Text> parameter = renderParameter(expr)) return std::move(*parameter);
  std::optional<Text> result = renderMacroUse(expr);
  if (!result) result = renderUnmarked(expr);
  if (const auto found = marked_.find(&expr); found != marked_.end())
    result->text = withAccessMarks(std::move(result->text), found->second);
  return std::move(*result);
}

std::optional<ExpressionPrinter::Text> ExpressionPrinter::renderParameter(const Expr& expr) {
  if (expansion_ == nullptr) return std::nullopt;
  const MacroUse& use = expansion_->use;
  const auto argument = llvm::find(use.arguments, expr.span);
  if (argument == use.arguments.end()) return std::nullopt;
  const std::size_t position = argument - use.arguments.begin();
  expansion_->arguments[position].push_back(&expr);
  return Text{'(' + (kParameterMark + use.parameters[position]) + ')', kPostfix};
}

/// The definition is made from the expression as the passes have left it, so the use means just what that does.
std::optional<ExpressionPrinter::Text> ExpressionPrinter::renderMacroUse(const Expr& expr) {
  if (macroUses_ == nullptr || expansion_ != nullptr || !macroUses_->contains(expr.span)) return std::nullopt;
  // The runtime must find the operator of a division in the text.
  if (expr.op == Op::Divide && marked_.contains(&expr)) return std::nullopt;
  const MacroUse& use = macroUses_->at(expr.span);
  Expansion expansion{use, {use.parameters.size(), std::vector<const Expr*>()}};
  expansion_ = &expansion;
  const Text body = renderUnmarked(expr);
  expansion_ = nullptr;
  const std::optional<std::string> definition =
      definitionOf(use, body.precedence == kPostfix ? body.text : '(' + body.text + ')');
  if (!definition) return std::nullopt;

  std::vector<std::string> arguments;
  for (const std::vector<const Expr*>& occurrences : expansion.arguments) {
    std::optional<std::string> argument = textOfAll(occurrences);
    if (!argument) return std::nullopt;
    arguments.push_back(std::move(*argument));
  }
  const auto [known, isNew] = macroDefinitions_.emplace(use.name, *definition);
  if (known->second != *definition) return std::nullopt;
  if (isNew) macros_ += *definition + '\n';
  return Text{use.name + '(' + llvm::join(arguments, ", ") + ')', kPostfix};
}

/// Nothing unless there are some, and they read the same as one argument of a macro.
std::optional<std::string> ExpressionPrinter::textOfAll(const std::vector<const Expr*>& occurrences) {
  if (occurrences.empty()) return std::nullopt;
  std::string text = printArgument(*occurrences.front());
  const auto isSame = [&](const Expr* other) { return printArgument(*other) == text; };
  if (llvm::is_contained(text, '{') || !llvm::all_of(llvm::drop_begin(occurrences), isSame)) return std::nullopt;
  return text;
}

ExpressionPrinter::Text ExpressionPrinter::renderUnmarked(const Expr& expr) {
  const std::vector<Expr*>& operands = expr.operands;
  switch (expr.kind) {
  case Kind::Literal: return renderLiteral(expr);
  case Kind::String: return {quoted(expr.text), kPostfix};
  case Kind::Variable: return {expr.variable->name, kPostfix};
  case Kind::Member:
    if (operands[0]->is(Kind::Deref))
      return {operand(*operands[0]->operands[0], kPostfix) + "->" + expr.field->name, kPostfix};
    return {operand(*operands[0], kPostfix) + "." + expr.field->name, kPostfix};
  case Kind::Index: return {operand(*operands[0], kPostfix) + "[" + print(*operands[1]) + "]", kPostfix};
  case Kind::Deref: return {"*" + operand(*operands[0], kPrefix), kPrefix};
  case Kind::AddressOf:
    if (isDecay(expr)) return render(*operands[0]->operands[0]);
    return {"&" + operand(*operands[0], kPrefix), kPrefix};
  case Kind::Unary: return renderUnary(expr);
  case Kind::Binary: return renderBinary(expr);
  case Kind::Assign:
    return {operand(*operands[0], kPrefix) + " " + spelling(expr.op) + "= " + printArgument(*operands[1]), kAssignment};
  case Kind::Select:
    return {operand(*operands[0], kLogicalOr) + " ? " + operand(*operands[1], kLogicalOr) + " : " +
                operand(*operands[2], kConditional),
            kConditional};
  case Kind::Cast:
    if (expr.isImplicit) return render(*operands[0]);
    return {"(" + types_.declare(expr.type) + ")" + operand(*operands[0], kPrefix), kPrefix};
  case Kind::Rebase: return renderRebase(expr);
  case Kind::Call: {
    llvm::SmallVector<std::string> arguments;
    for (const Expr* argument : operands) arguments.push_back(printArgument(*argument));
    return {expr.callee->name + "(" + llvm::join(arguments, ", ") + ")", kPostfix};
  }
  case Kind::Aggregate: return renderAggregate(expr);
  }
  return {};
}

/// A vector may be the argument of a macro, which would split it at its commas.
ExpressionPrinter::Text ExpressionPrinter::renderAggregate(const Expr& expr) {
  const std::string text = "(" + types_.declare(expr.type) + ")" + printInitializer(expr);
  const bool isVector = expr.type->isRecord() && expr.type->record->isLibrary && expr.operands.size() > 1;
  return isVector ? Text{"(" + text + ")", kPostfix} : Text{text, kPrefix};
}

ExpressionPrinter::Text ExpressionPrinter::renderLiteral(const Expr& expr) {
  if (expr.type->isPointer()) return {"0", kPostfix};
  const std::string text = expr.type->isFloat() ? realText(expr.real, expr.type->bits) : integerText(expr);
  const bool isNegative = text.starts_with('-');
  if (expr.text.empty()) return {text, isNegative ? kPrefix : kPostfix};
  if (defined_.insert(expr.text).second)
    constants_ += "#define " + expr.text + " " + (isNegative ? "(" + text + ")" : text) + "\n";
  return {expr.text, kPostfix};
}

ExpressionPrinter::Text ExpressionPrinter::renderUnary(const Expr& expr) {
  if (expr.op == Op::PostIncrement || expr.op == Op::PostDecrement)
    return {operand(*expr.operands[0], kPostfix) + spelling(expr.op), kPostfix};
  const std::string inner = operand(*expr.operands[0], kPrefix);
  return {spelling(expr.op) + (inner.starts_with('-') ? "(" + inner + ")" : inner), kPrefix};
}

ExpressionPrinter::Text ExpressionPrinter::renderBinary(const Expr& expr) {
  const Precedence own = precedenceOf(expr.op);
  const Expr& left = visible(*expr.operands[0]);
  const bool continuesChain = left.is(Kind::Binary) && precedenceOf(left.op) == own && !isComparison(expr.op);
  const std::string separator = (expr.op == Op::Comma ? "" : " ") + std::string(spelling(expr.op)) + " ";
  std::string text = operand(left, continuesChain ? own : clearBeside(own));
  text += separator;
  text += operand(*expr.operands[1], clearBeside(own));
  return {std::move(text), own};
}

ExpressionPrinter::Text ExpressionPrinter::renderRebase(const Expr& expr) {
  const std::string cast = "(" + types_.declare(expr.type) + ")";
  const std::string pointer = operand(*expr.operands[0], kPrefix);
  if (isZero(*expr.operands[1])) return {cast + pointer, kPrefix};
  const Type byte{.kind = Type::Kind::Int, .bits = 8, .isSigned = true};
  Type bytes = *expr.type;
  bytes.element = &byte;
  return {cast + "((" + types_.declare(&bytes) + ")" + pointer + " + " + operand(*expr.operands[1], kProduct) + ")",
          kPrefix};
}

}  // namespace cu2cl::opencl
