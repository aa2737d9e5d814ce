#include "parse/omissions.h"

#include <clang/AST/ASTLambda.h>

#include "parse/annotations.h"

namespace cu2cl::parse {
namespace {

namespace tok = clang::tok;
using clang::Token;

/// `__func__` has a dependent type in every template.
constexpr const char* kFailsWhenInstantiated = "static_assert(sizeof(__func__) == 0, \"\");";

/// As opposed to an initialiser's list.
bool opensBlock(const Tokens& tokens, std::size_t brace) {
  while (brace > 0 && tokens.expanded[brace - 1].is(tok::l_brace)) --brace;
  if (brace == 0 || tokens.expanded[brace - 1].isAnnotation()) return true;
  return tokens.expanded[brace - 1].isOneOf(tok::r_paren, tok::semi, tok::r_brace, tok::colon, tok::kw_else, tok::kw_do,
                                            tok::kw_try, tok::kw_const, tok::kw_noexcept, tok::kw_mutable);
}

/// As opposed to that of a list, or of a lambda inside an expression.
bool endsStatement(const Tokens& tokens, std::size_t brace) {
  const Token& next = tokens.expanded[brace + 1];
  const bool goesOn = next.isOneOf(tok::semi, tok::comma, tok::r_paren, tok::kw_else, tok::kw_catch);
  const std::size_t open = tokens.partner(brace);
  return !goesOn && opensBlock(tokens, open) && tokens.expanded[open - 1].isNot(tok::kw_do);
}

/// The braces of the function's body, if the token lies between them.
std::optional<std::pair<std::size_t, std::size_t>> bodyAround(const Tokens& tokens, std::size_t index,
                                                              const clang::FunctionDecl& function) {
  const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  const std::optional<std::size_t> name = tokens.indexOf((pattern != nullptr ? *pattern : function).getLocation());
  for (std::size_t i = name.value_or(index); i < index && tokens.expanded[i].isNot(tok::semi); ++i) {
    if (!opensBracket(tokens.expanded[i])) continue;
    const std::size_t close = tokens.partner(i);
    if (close < index) {
      i = close;
      continue;
    }
    const bool isInitializer = tokens.expanded[close + 1].isOneOf(tok::comma, tok::l_brace);
    if (tokens.expanded[i].is(tok::l_brace) && !isInitializer) return std::pair(i, close);
    break;
  }
  return std::nullopt;
}

/// Whether what it holds can change the meaning of other code.
bool mattersToCallers(const clang::FunctionDecl& function) {
  return function.isConstexpr() || function.getDeclaredReturnType()->getContainedAutoType() != nullptr;
}

bool concernsDevice(const Tokens& tokens, std::size_t begin, std::size_t end) {
  const auto isQualifier = [](const Token& token) {
    return token.is(tok::identifier) && token.getIdentifierInfo()->isStr("__device__");
  };
  return llvm::any_of(llvm::ArrayRef(tokens.expanded).slice(begin, end - begin), isQualifier) ||
         llvm::any_of(tokens.launches, [&](const Launch& launch) { return launch.open >= begin && launch.open < end; });
}

/// A variable stays declared if it can, since later statements use it.
std::optional<Repair> omitHostStatement(const Tokens& tokens, std::size_t index) {
  const auto [begin, end] = statementAround(tokens, index);
  if (concernsDevice(tokens, begin, end)) return std::nullopt;
  std::optional<std::size_t> equals;
  for (std::size_t i = begin; i < end; ++i) {
    const Token& token = tokens.expanded[i];
    if (opensBracket(token)) i = tokens.partner(i);
    if (token.is(tok::equal) && !equals) equals = i;
    if (!token.isOneOf(tok::comma, tok::semi)) continue;
    if (i >= index && equals) {
      Repair empty = {*equals, i, "= {}", Repair::Kind::Omission};
      if (!llvm::is_contained(tokens.repairs, empty)) return empty;
    }
    if (i >= index) break;
    equals.reset();
  }
  return Repair{begin, end, ";", Repair::Kind::Omission};
}

}  // namespace

std::pair<std::size_t, std::size_t> statementAround(const Tokens& tokens, std::size_t index) {
  std::size_t begin = index;
  for (; begin > 0; --begin) {
    const Token& previous = tokens.expanded[begin - 1];
    const bool isInHeadOfLoop = previous.is(tok::semi) && tokens.expanded[tokens.enclosing(begin - 1)].is(tok::l_paren);
    if ((previous.is(tok::semi) && !isInHeadOfLoop) || (previous.is(tok::l_brace) && opensBlock(tokens, begin - 1)) ||
        (previous.is(tok::r_brace) && endsStatement(tokens, begin - 1)))
      break;
    if (closesBracket(previous)) begin = std::max<std::size_t>(tokens.partner(begin - 1), 1) + 1;
  }
  std::size_t end = begin;
  for (; !tokens.expanded[end].isOneOf(tok::eof, tok::r_brace); ++end) {
    if (opensBracket(tokens.expanded[end])) end = tokens.partner(end);
    const Token& token = tokens.expanded[end];
    if (token.is(tok::eof)) break;
    if (token.is(tok::semi) ? tokens.expanded[end + 1].isNot(tok::kw_else)
                            : token.is(tok::r_brace) && endsStatement(tokens, end))
      return {begin, end + 1};
  }
  return {begin, end};
}

std::optional<Repair> findOmission(const Tokens& tokens, std::size_t index, const clang::FunctionDecl& function,
                                   Side side, bool trustsHostCompiler) {
  const clang::FunctionDecl* outermost = &function;
  while (const auto* outer = llvm::dyn_cast_or_null<clang::FunctionDecl>(outermost->getParentFunctionOrMethod()))
    outermost = outer;
  const auto body = bodyAround(tokens, index, *outermost);
  if (!body) return std::nullopt;

  const ExecutionSpace space = executionSpace(*outermost);
  if (space == ExecutionSpace::Host) {
    const bool mayGo = trustsHostCompiler && executionSpace(function) == space && !mattersToCallers(*outermost);
    return mayGo ? omitHostStatement(tokens, index) : std::nullopt;
  }
  if (side == Side::Host && space != ExecutionSpace::Both && !mattersToCallers(*outermost))
    return Repair{body->first, body->second, "{;", Repair::Kind::Omission};
  if (!function.isDependentContext()) return std::nullopt;
  const auto [begin, end] = statementAround(tokens, index);
  if (begin <= body->first || end > body->second) return std::nullopt;
  return Repair{begin, end, kFailsWhenInstantiated, Repair::Kind::Deferral};
}

}  // namespace cu2cl::parse
