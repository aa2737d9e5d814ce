#include "targets/nvidia_module.h"

#include <algorithm>
#include <charconv>

#include "targets/nvidia_ptx.h"

namespace cu2cl::targets {
namespace {

using Variable = PtxModule::Variable;

constexpr std::size_t kNone = std::string_view::npos;

bool isDecimalDigit(char letter) { return letter >= '0' && letter <= '9'; }

bool isInWord(char letter) {
  const bool isAlphabetic = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
  return isAlphabetic || isDecimalDigit(letter) || letter == '_' || letter == '.' || letter == '%' || letter == '$';
}

bool isName(std::string_view word) { return word[0] != '.' && !isDecimalDigit(word[0]); }

/// 0 unless it is all decimal digits.
std::uint32_t numberOf(std::string_view word) {
  std::uint32_t number = 0;
  const char* end = std::from_chars(word.data(), word.data() + word.size(), number).ptr;
  return end == word.data() + word.size() ? number : 0;
}

std::string withoutComments(std::string_view text) {
  std::string kept;
  for (std::size_t slash = 0; (slash = text.find('/')) != kNone;) {
    kept += text.substr(0, slash);
    text.remove_prefix(slash);
    std::size_t length = 1;
    if (text.starts_with("//")) length = std::min(text.find('\n'), text.size());
    if (text.starts_with("/*")) length = std::min(text.find("*/", 2), text.size() - 2) + 2;
    kept += length == 1 ? '/' : ' ';
    text.remove_prefix(length);
  }
  return kept += text;
}

/// Of the brace that closes the one at `open`.
std::size_t placeOfPartner(std::string_view text, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < text.size(); ++at) {
    depth += static_cast<int>(text[at] == '{') - static_cast<int>(text[at] == '}');
    if (depth == 0) return at;
  }
  return kNone;
}

/// Such as `.shared .align 4 .b8 tile[64]`.
std::optional<Variable> parseVariable(std::string_view declaration) {
  const std::vector<std::string_view> words = wordsOfPtx(declaration);
  const auto name = std::ranges::find_if(words, isName);
  if (name == words.end() || words.end() - name > 2) return std::nullopt;
  Variable variable{.name = std::string(*name)};
  for (auto word = words.begin() + 1; word < name; ++word) {
    if (*word == ".align") {
      variable.alignment = numberOf(*++word);
    } else if (*word == ".ptr" || *word == ".shared") {
      variable.isPointer = true;
    } else if (word->size() > 2 && std::string_view("bfsu").find((*word)[1]) != kNone && variable.size == 0) {
      variable.size = numberOf(word->substr(2)) / 8;
    } else {
      return std::nullopt;
    }
  }
  variable.alignment = std::max(variable.alignment, variable.size);
  if (name + 1 != words.end()) variable.size *= numberOf(name[1]);
  return variable.size != 0 ? std::optional(variable) : std::nullopt;
}

bool parseParameters(std::string_view head, std::vector<Variable>& parameters) {
  const std::string_view list = head.substr(0, head.find(')'));
  for (std::size_t at = 0; (at = list.find(".param ", at + 1)) != kNone;) {
    const std::optional<Variable> parameter = parseVariable(list.substr(at, list.find(',', at) - at));
    if (!parameter) return false;
    parameters.push_back(*parameter);
  }
  return true;
}

bool parseBody(std::string_view body, PtxModule& module) {
  std::size_t done = 0;
  for (const std::string_view word : wordsOfPtx(body)) {
    if (word != ".shared") continue;
    const std::size_t start = word.data() - body.data();
    const std::size_t end = body.find(';', start);
    const std::optional<Variable> variable = parseVariable(body.substr(start, end - start));
    if (!variable || end == kNone || start < done) return false;
    module.shared.push_back(*variable);
    module.body += body.substr(done, start - done);
    done = end + 1;
  }
  module.body += body.substr(done);
  return true;
}

bool countLocalBytes(std::string_view text, std::uint64_t& bytes) {
  for (const std::string_view word : wordsOfPtx(text)) {
    if (word != ".local") continue;
    const std::string_view rest = text.substr(word.data() - text.data());
    const std::optional<Variable> variable = parseVariable(rest.substr(0, rest.find(';')));
    if (!variable) return false;
    bytes += variable->size;
  }
  return true;
}

/// They are the names outside all brackets.
std::vector<std::string> namesDeclaredIn(std::string_view text) {
  std::string outside;
  int depth = 0;
  for (const char letter : text) {
    depth += static_cast<int>(letter == '{' || letter == '(') - static_cast<int>(letter == '}' || letter == ')');
    if (depth == 0) outside += letter;
  }
  std::vector<std::string> names;
  for (const std::string_view word : wordsOfPtx(outside)) {
    if (isName(word)) names.emplace_back(word);
  }
  return names;
}

}  // namespace

std::vector<std::string_view> wordsOfPtx(std::string_view text) {
  std::vector<std::string_view> words;
  for (auto end = text.begin(), start = end; (start = std::find_if(end, text.end(), isInWord)) != text.end();) {
    end = std::find_if_not(start, text.end(), isInWord);
    words.emplace_back(start, end);
  }
  return words;
}

std::optional<PtxModule> PtxModule::parse(std::string_view ptx) {
  constexpr std::string_view kVersion = ".version ";
  const std::string whole = withoutComments(ptx);
  const std::string_view text = whole;
  const std::string_view head = headOfOnlyEntry(text);
  if (head.empty()) return std::nullopt;
  const std::size_t entry = head.data() - text.data();
  const std::size_t open = entry + head.size();
  const std::size_t close = placeOfPartner(text, open);
  const std::size_t version = text.find(kVersion);
  const std::size_t lastHeading = text.find(kLastHeading);
  if (close == kNone || version > lastHeading || lastHeading > entry) return std::nullopt;

  const std::size_t headingEnd = lastHeading + kLastHeading.size();
  PtxModule module{.heading = std::string(text.substr(version, headingEnd - version))};
  std::from_chars(&text[version + kVersion.size()], &text[lastHeading], module.version);
  module.others = std::string(text.substr(headingEnd, entry - headingEnd)).append(text.substr(close + 1));
  if (module.others.starts_with(kDynamicShared)) module.others.erase(0, kDynamicShared.size());
  module.names = namesDeclaredIn(module.others);
  const bool isKnown = countLocalBytes(text, module.localBytes) && parseParameters(head, module.parameters) &&
                       parseBody(text.substr(open + 1, close - open - 1), module);
  return isKnown ? std::optional(std::move(module)) : std::nullopt;
}

}  // namespace cu2cl::targets
