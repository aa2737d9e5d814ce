#include "parse/constant_repairs.h"

#include <clang/Basic/IdentifierTable.h>

#include "parse/omissions.h"

namespace cu2cl::parse {
namespace {

namespace tok = clang::tok;
using clang::Token;

bool isReal(const Token& token) { return token.isOneOf(tok::kw_float, tok::kw_double); }

/// The `const` of the latest `const double name =` that is in scope at the token.
std::optional<std::size_t> constOfReal(const Tokens& tokens, std::size_t use) {
  const clang::IdentifierInfo* name = tokens.expanded[use].getIdentifierInfo();
  const bool isQualified = tokens.expanded[use - 1].is(tok::coloncolon);
  for (std::size_t i = use - 1; i > 3; --i) {
    const Token* token = &tokens.expanded[i];
    if (closesBracket(*token) && !(isQualified && token->is(tok::r_brace)))
      i = std::max<std::size_t>(tokens.partner(i), 1);
    if (token->isNot(tok::identifier) || token->getIdentifierInfo() != name || token[1].isNot(tok::equal)) continue;
    if (token[-3].is(tok::kw_constexpr)) break;
    if (token[-2].is(tok::kw_const) && isReal(token[-1])) return i - 2;
    if (token[-1].is(tok::kw_const) && isReal(token[-2])) return i - 1;
    break;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Repair> makeRealsConstant(const Tokens& tokens, std::size_t index, bool inArgumentsOnly) {
  std::vector<Repair> repairs;
  const auto [begin, end] = statementAround(tokens, index);
  int depth = 0;
  for (std::size_t i = std::max<std::size_t>(begin, 1); i < end; ++i) {
    const Token& token = tokens.expanded[i];
    depth += static_cast<int>(token.is(tok::less)) - static_cast<int>(token.is(tok::greater));
    if (token.isNot(tok::identifier) || (inArgumentsOnly && depth <= 0)) continue;
    if (const std::optional<std::size_t> qualifier = constOfReal(tokens, i))
      repairs.push_back({*qualifier, *qualifier + 1, "constexpr"});
  }
  return repairs;
}

std::vector<Repair> forgetReference(const Tokens& tokens, std::size_t name) {
  if (tokens.expanded[name].isNot(tok::identifier) || tokens.expanded[name + 1].isNot(tok::period)) return {};
  const std::string spelling = tokens.expanded[name].getIdentifierInfo()->getName().str();
  return {{name, name + 1, "::__cu2cl_unknown<decltype(" + spelling + ")>::object"}};
}

}  // namespace cu2cl::parse
