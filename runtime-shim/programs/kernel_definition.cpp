#include "programs/kernel_definition.h"

#include <algorithm>
#include <stdexcept>

namespace cu2cl::runtime {
namespace {

/// The name, if the statement is like `local int n` or `global int *local p`, with any attributes.
std::string_view sharedScalarIn(std::span<const Token> statement) {
  const auto endsDeclarator = [](const Token& token) {
    return token == "__attribute__" || token == "=" || token == "[";
  };
  const auto end = std::ranges::find_if(statement, endsDeclarator);
  if (end == statement.begin() || (end != statement.end() && *end != "__attribute__")) return {};
  const Token& name = *std::prev(end);
  bool isShared = false;
  for (const Token& token : std::span(statement.begin(), end)) {
    if (token == "local" || token == "__local") isShared = true;
    if (token == "*") isShared = false;
  }
  return isShared && name.kind == Token::Kind::Identifier ? name.text : std::string_view();
}

}  // namespace

KernelDefinition::KernelDefinition(std::string_view text, const std::string& entry) : text_(text) {
  const std::vector<Token> tokens = tokenize(text);
  for (std::size_t name = 1; name + 1 < tokens.size(); ++name) {
    if (tokens[name - 1] != "void" || tokens[name] != entry || tokens[name + 1] != "(") continue;
    const std::size_t body = name + 1 + groupLength(std::span(tokens).subspan(name + 1));
    if (body == tokens.size() || tokens[body] != "{") continue;
    const auto before = std::span(tokens).first(name);
    const auto keyword = std::find(before.rbegin(), before.rend(), "kernel");
    attributesStart_ = keyword == before.rend() ? tokens[name - 1].begin() : keyword->begin();
    head_.assign(&tokens[name - 1], &tokens[body] + 1);
    body_.assign(&tokens[body] + 1, &tokens[body] + groupLength(std::span(tokens).subspan(body)));
    return;
  }
  throw std::runtime_error("the OpenCL C has no definition of '" + entry + "'");
}

std::string_view KernelDefinition::parameter(std::string_view name) const {
  std::size_t first = 3;
  for (std::size_t i = first; i < head_.size(); ++i) {
    if (head_[i] == ",") first = i + 1;
    if (head_[i] == name) return {head_[first].begin(), head_[i].end()};
  }
  return {};
}

std::vector<std::string_view> KernelDefinition::parameterNames() const {
  const std::span list = std::span(head_).subspan(3);
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i + 1 < list.size(); i += groupLength(list.subspan(i))) {
    const bool endsParameter = list[i + 1] == "," || list[i + 1] == ")";
    if (endsParameter && list[i] != "void") names.push_back(list[i].text);
  }
  return names;
}

void KernelDefinition::turnIntoFunction(const std::string& name, const std::string& parameter) {
  const bool hasParameters = !parameterNames().empty();
  replace({attributesStart_, head_[2].end()},
          "static inline __attribute__((always_inline)) void " + name + '(' + parameter + (hasParameters ? ", " : ""));
  if (!hasParameters && head_[3] == "void") replace(head_[3].text, "");
}

std::vector<KernelDefinition::Declaration> KernelDefinition::sharedScalars() const {
  std::vector<Declaration> declarations;
  const std::span body(body_);
  std::size_t first = 0;
  // OpenCL C allows them only in the outermost block.
  for (std::size_t i = 0; i < body.size(); i += groupLength(body.subspan(i))) {
    if (body[i] != ";" && body[i] != "{") continue;
    const std::string_view name = body[i] == ";" ? sharedScalarIn(body.subspan(first, i - first)) : "";
    if (!name.empty()) declarations.push_back({name, body[i].end()});
    first = i + groupLength(body.subspan(i));
  }
  return declarations;
}

void KernelDefinition::replace(std::string_view part, const std::string& text) {
  changes_[&part.front()] = {text, part.size()};
}

std::string KernelDefinition::editedText() const {
  std::string text;
  const char* done = text_.data();
  for (const auto& [place, change] : changes_) {
    text.append(done, place).append(change.added);
    done = place + change.removed;
  }
  return text.append(done, text_.data() + text_.size());
}

}  // namespace cu2cl::runtime
