#include "programs/source_index.h"

#include <algorithm>
#include <unordered_set>

namespace cu2cl::runtime {
namespace {

using Tokens = std::span<const Token>;

bool isIdentifier(const Token& token) { return token.kind == Token::Kind::Identifier; }

bool isPragma(const Token& directive) {
  const std::vector<Token> words = tokenize(directive.text.substr(1));
  return !words.empty() && words[0] == "pragma";
}

/// Whether these start with `MACRO_NAME(defined_name, ...)`, and nothing but a semicolon follows on its line.
bool startsWithMacroLine(Tokens tokens) {
  if (tokens.size() < 4 || !isIdentifier(tokens[0]) || tokens[1] != "(" || !isIdentifier(tokens[2])) return false;
  if (std::ranges::any_of(tokens[0].text, [](char c) { return c >= 'a' && c <= 'z'; })) return false;
  const std::size_t next = 1 + groupLength(tokens.subspan(1));
  if (next == tokens.size() || tokens[next] == ";") return true;
  return tokens[next] != "{" && std::find(tokens[next - 1].end(), tokens[next].begin(), '\n') != tokens[next].begin();
}

/// A declaration with attributes and directives left out, and each bracketed group reduced to its opening token.
struct Outline {
  std::vector<Token> tokens;
  std::size_t length = 0;  ///< Of the whole declaration, in the source's tokens.
};

Outline outlineOf(Tokens tokens) {
  Outline outline;
  std::size_t& i = outline.length;
  while (i < tokens.size()) {
    const Token& token = tokens[i];
    const bool isAttribute = token == "__attribute__";
    i += isAttribute ? 1 + groupLength(tokens.subspan(i + 1)) : groupLength(tokens.subspan(i));
    if (isAttribute || token.kind == Token::Kind::Directive) continue;
    const bool isFunctionBody = token == "{" && !outline.tokens.empty() && outline.tokens.back() == "(" &&
                                std::count(outline.tokens.begin(), outline.tokens.end(), "=") == 0;
    outline.tokens.push_back(token);
    if (token == ";" || isFunctionBody) break;
  }
  return outline;
}

/// The functions, variables and types declared. None, if it has a form that could hide a name.
std::vector<std::string_view> declaredNames(const std::vector<Token>& outline) {
  constexpr std::string_view kAfterName = "({[=,;";
  std::vector<std::string_view> names;
  bool inInitializer = false;
  for (std::size_t i = 0; i + 1 < outline.size(); ++i) {
    const Token& token = outline[i];
    const Token& next = outline[i + 1];
    const bool hasBracketedName = token == "(" && (next == "(" || next == "[");
    if (token == "enum" || (hasBracketedName && !inInitializer)) return {};
    inInitializer = token == "=" || (inInitializer && token != ",");
    if (inInitializer || !isIdentifier(token) || token == "struct" || token == "union") continue;
    if (kAfterName.find(next.text) != std::string_view::npos) names.push_back(token.text);
  }
  return names;
}

}  // namespace

SourceIndex::SourceIndex(std::string_view source) : source_(source) {
  const std::vector<Token> tokens = tokenize(source);
  for (Tokens rest = tokens; !rest.empty();) {
    const bool isDirective = rest[0].kind == Token::Kind::Directive;
    if (isDirective) addDirective(rest[0].text);
    rest = rest.subspan(isDirective ? 1 : addDeclaration(rest));
  }
}

void SourceIndex::addDirective(std::string_view text) {
  directives_.push_back(text);
  const std::vector<Token> tokens = tokenize(text.substr(1));
  if (tokens.size() < 2 || tokens[0] != "define") return;
  for (const Token& token : Tokens(tokens).subspan(2)) {
    if (isIdentifier(token)) referencesByMacro_.emplace(tokens[1].text, token.text);
  }
}

std::size_t SourceIndex::addDeclaration(Tokens tokens) {
  Declaration declaration;
  std::vector<std::string_view> names;
  if (startsWithMacroLine(tokens)) {
    names = {tokens[2].text};
    tokens = tokens.first(1 + groupLength(tokens.subspan(1)));
  } else {
    const Outline outline = outlineOf(tokens);
    names = declaredNames(outline.tokens);
    declaration.isKernel =
        std::ranges::any_of(outline.tokens, [](auto& t) { return t == "kernel" || t == "__kernel"; });
    tokens = tokens.first(outline.length);
  }
  if (names.empty()) names.emplace_back();
  for (std::string_view name : names) declarationsByName_.emplace(name, declarations_.size());

  declaration.text = {tokens.front().begin(), tokens.back().end()};
  for (const Token& token : tokens) {
    if (isIdentifier(token)) declaration.references.push_back(token.text);
    // `#pragma unroll` would be an error without its loop.
    if (token.kind == Token::Kind::Directive && !isPragma(token)) addDirective(token.text);
  }
  declarations_.push_back(std::move(declaration));
  return tokens.size();
}

std::vector<std::string> SourceIndex::slice(std::span<const SourceIndex* const> sources, std::string_view entry) {
  std::vector<std::vector<bool>> reached;
  reached.reserve(sources.size());
  for (const SourceIndex* source : sources) reached.emplace_back(source->declarations_.size());

  std::unordered_set<std::string_view> seen;
  std::vector<std::string_view> pending = {entry, ""};
  while (!pending.empty()) {
    const std::string_view name = pending.back();
    pending.pop_back();
    if (!seen.insert(name).second) continue;
    for (std::size_t i = 0; i < sources.size(); ++i) sources[i]->reach(name, name == entry, reached[i], pending);
  }

  std::vector<std::string> texts;
  texts.reserve(sources.size());
  for (std::size_t i = 0; i < sources.size(); ++i) texts.push_back(sources[i]->keep(reached[i]));
  return texts;
}

void SourceIndex::reach(std::string_view name, bool isEntry, std::vector<bool>& reached,
                        std::vector<std::string_view>& references) const {
  for (auto [item, end] = referencesByMacro_.equal_range(name); item != end; ++item) references.push_back(item->second);
  for (auto [item, end] = declarationsByName_.equal_range(name); item != end; ++item) {
    const Declaration& declaration = declarations_[item->second];
    // Kernels are never called, so a match with another is a variable or a field that happens to have its name.
    if (declaration.isKernel && !isEntry) continue;
    reached[item->second] = true;
    references.insert(references.end(), declaration.references.begin(), declaration.references.end());
  }
}

std::string SourceIndex::keep(const std::vector<bool>& reached) const {
  std::vector<std::string_view> parts = directives_;
  for (std::size_t i = 0; i < declarations_.size(); ++i) {
    if (reached[i]) parts.push_back(declarations_[i].text);
  }
  std::ranges::sort(parts, {}, [](std::string_view part) { return part.data(); });

  std::string text;
  const char* done = source_.data();
  for (std::string_view part : parts) {
    if (part.data() < done) continue;  // A directive inside a declaration that is kept.
    const std::string_view skipped(done, part.data() - done);
    text.append(std::ranges::count(skipped, '\n'), '\n');
    text += part;
    done = part.data() + part.size();
  }
  return text + '\n';
}

}  // namespace cu2cl::runtime
