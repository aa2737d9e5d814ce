#include "programs/tokens.h"

#include <algorithm>

namespace cu2cl::runtime {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }

bool isWordCharacter(char c) {
  const bool isUnicode = static_cast<unsigned char>(c) >= 0x80;
  return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' || isUnicode;
}

/// The length of the comment or line splice that starts `text`, or 0.
std::size_t gapLength(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  if (text.starts_with("\\\n")) return 2;
  return text.starts_with("\\\r\n") ? 3 : 0;
}

std::size_t tokenLength(std::string_view text) {
  if (isWordCharacter(text[0])) return std::ranges::find_if_not(text, isWordCharacter) - text.begin();
  if (text[0] != '"' && text[0] != '\'') return 1;
  std::size_t i = 1;
  while (i < text.size() && text[i] != text[0] && text[i] != '\n') i += text[i] == '\\' ? 2 : 1;
  return i < text.size() && text[i] == text[0] ? i + 1 : std::min(i, text.size());
}

std::size_t directiveLength(std::string_view text) {
  std::size_t i = 0;
  while (i < text.size() && text[i] != '\n') {
    const std::size_t gap = gapLength(text.substr(i));
    i += gap ? gap : tokenLength(text.substr(i));
  }
  return i;
}

int nesting(const Token& token) {
  const char c = token.text[0];
  return int{c == '(' || c == '[' || c == '{'} - int{c == ')' || c == ']' || c == '}'};
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  bool atLineStart = true;
  while (!source.empty()) {
    const char first = source[0];
    std::size_t length = static_cast<unsigned char>(first) <= ' ' ? 1 : gapLength(source);
    if (length > 0) {
      atLineStart |= first == '\n';
    } else if (first == '#' && atLineStart) {
      length = directiveLength(source);
      tokens.push_back({Token::Kind::Directive, source.substr(0, length)});
    } else {
      length = tokenLength(source);
      const bool isIdentifier = isWordCharacter(first) && !isDigit(first);
      tokens.push_back({isIdentifier ? Token::Kind::Identifier : Token::Kind::Other, source.substr(0, length)});
      atLineStart = false;
    }
    source.remove_prefix(length);
  }
  return tokens;
}

std::size_t groupLength(std::span<const Token> tokens) {
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    depth += nesting(tokens[i]);
    if (depth <= 0) return i + 1;
  }
  return tokens.size();
}

}  // namespace cu2cl::runtime
