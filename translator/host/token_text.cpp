#include "host/token_text.h"

#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>

#include "parse/tokens.h"

namespace cu2cl::host {

namespace tok = clang::tok;

std::string stringLiteral(llvm::StringRef text) {
  std::string literal = "\"";
  llvm::raw_string_ostream(literal).write_escaped(text);
  return literal + '"';
}

TokenText::TokenText(const parse::Source& source) : source_(source), concatenation_(source.preprocessor) {}

bool TokenText::startsAnnotation(std::size_t index) const {
  const llvm::ArrayRef<clang::Token> rest = llvm::ArrayRef(source_.tokens.expanded).drop_front(index);
  return rest.size() > 5 && rest[0].is(tok::kw___attribute) && rest[5].is(tok::string_literal) &&
         source_.preprocessor.getSpelling(rest[5]).starts_with("\"cu2cl.");
}

void TokenText::addToken(std::size_t index) {
  const std::vector<clang::Token>& tokens = source_.tokens.expanded;
  const clang::Token& token = tokens[index];
  if (startsAnnotation(index)) nextToken_ = source_.tokens.partner(index + 1) + 1;
  if (index < nextToken_ || token.isAnnotation()) return;

  const std::string spelling = source_.preprocessor.getSpelling(token);
  if (previous_ != 0 && concatenation_.AvoidConcat(tokens[previous_ - 1], tokens[previous_], token)) text_ += ' ';
  addSpaceBefore(index);
  addText(spelling);
  previous_ = index;
  noteRecursiveMacro(token);
}

void TokenText::addSpaceBefore(std::size_t index) {
  const clang::Token& token = source_.tokens.expanded[index];
  if ((token.hasLeadingSpace() || token.isAtStartOfLine()) && !text_.empty() && text_.back() != ' ') text_ += ' ';
}

void TokenText::addText(llvm::StringRef text) {
  const auto isWord = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  if (!text_.empty() && !text.empty() && isWord(text_.back()) && isWord(text.front())) text_ += ' ';
  text_ += text;
  previous_ = 0;
}

void TokenText::addPragmas(std::size_t index, clang::SourceLocation origin) {
  if (index < nextPragmas_) return;
  nextPragmas_ = index + 1;
  for (const parse::Pragma& pragma :
       std::ranges::equal_range(source_.tokens.pragmas, index, {}, &parse::Pragma::next)) {
    if (source_.preprocessor.getSourceManager().getExpansionLoc(pragma.location) != origin) continue;
    addText("_Pragma(\"" + clang::Lexer::Stringify(pragma.text) + "\") ");
  }
}

void TokenText::noteRecursiveMacro(const clang::Token& token) {
  const clang::IdentifierInfo* name = token.getIdentifierInfo();
  if (name == nullptr || !token.isExpandDisabled()) return;
  const clang::SourceLocation use = source_.preprocessor.getSourceManager().getExpansionLoc(token.getLocation());
  const clang::MacroInfo* macro = source_.preprocessor.getMacroDefinitionAtLoc(name, use).getMacroInfo();
  if (macro == nullptr) return;
  const bool isItself = macro->getNumTokens() == 1 && macro->tokens()[0].getIdentifierInfo() == name;
  if (!isItself) recursiveMacros_.insert(name->getName());
}

std::string TokenText::shieldedFromMacros() && {
  for (const llvm::StringRef name : recursiveMacros_) {
    text_ = ("\n#pragma push_macro(\"" + name + "\")\n#undef " + name + "\n" + text_ + "\n#pragma pop_macro(\"" + name +
             "\")\n")
                .str();
  }
  return std::move(text_);
}

}  // namespace cu2cl::host
