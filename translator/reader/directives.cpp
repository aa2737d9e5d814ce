#include "reader/directives.h"

#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

#include "ir/ptx_forms.h"

namespace cu2cl::reader {
namespace {

using llvm::StringRef;
/// The tokens of a directive, from the `#` on, as parts of the source.
using Words = llvm::SmallVector<StringRef>;

std::vector<Words> directivesIn(const std::string& source) {
  clang::LangOptions language;
  language.LineComment = true;
  clang::Lexer lexer({}, language, source.data(), source.data(), source.data() + source.size());
  std::vector<Words> directives;
  bool isInDirective = false;
  clang::Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    if (token.isAtStartOfLine()) isInDirective = token.is(clang::tok::hash);
    if (!isInDirective) continue;
    if (token.isAtStartOfLine()) directives.emplace_back();
    directives.back().emplace_back(lexer.getBufferLocation() - token.getLength(), token.getLength());
  }
  return directives;
}

bool namesDevice(StringRef word) {
  return word.starts_with("CU2CL_") || word.starts_with("__") || word.starts_with("cl_");
}

class DirectiveReader {
 public:
  DirectiveReader(const std::string& source, const std::string& path)
      : source_(source), path_(path), copied_(source.data()) {}

  Directives run() && {
    for (const Words& words : directivesIn(source_)) {
      if (words.size() > 1) read(words);
    }
    result_.source.append(copied_, source_.data() + source_.size());
    return std::move(result_);
  }

 private:
  void read(const Words& words) {
    const StringRef name = words[1];
    const bool asksForPtx = words.size() == 6 && name == "if" && words[2] == ir::kHasPtx;
    if (asksForPtx) {
      open_.push_back(llvm::join(llvm::drop_begin(words, 2), ""));
      return replace(words, "if (" + open_.back() + ") {");
    }
    if (name.starts_with("if")) open_.emplace_back();
    const std::string condition = open_.empty() ? "" : open_.back();
    if (name == "else" && !condition.empty()) replace(words, "} if (!" + condition + ") {");
    if (name == "endif" && !condition.empty()) replace(words, "}");
    if (name == "endif" && !open_.empty()) open_.pop_back();
    if (llvm::is_contained(words, "FP_CONTRACT") && words.back() == "OFF") result_.contracts = false;
    if (name == "include") refuse(words, "a port's OpenCL C cannot include another file; paste its text here");
    const bool isCondition = name.starts_with("if") || name.starts_with("elif");
    if (isCondition && (llvm::any_of(words, namesDevice) || !condition.empty()))
      refuse(words, "one text serves every device, so only '#if CU2CL_HAS_PTX(N)' may depend on the device");
  }

  void replace(const Words& words, const std::string& text) {
    result_.source.append(std::exchange(copied_, words.back().end()), words.front().begin()).append(text);
  }

  void refuse(const Words& words, const std::string& message) {
    const auto line = std::count(source_.data(), words.front().begin(), '\n') + 1;
    result_.errors.push_back({.location = path_ + ':' + std::to_string(line), .message = message});
  }

  const std::string& source_;
  const std::string& path_;
  const char* copied_;
  std::vector<std::string> open_;  ///< The condition of each open `#if` on PTX; empty for any other.
  Directives result_;
};

}  // namespace

Directives readDirectives(const std::string& source, const std::string& path) {
  return DirectiveReader(source, path).run();
}

}  // namespace cu2cl::reader
