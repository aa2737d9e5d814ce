#include "frontend/source_notes.h"

#include <clang/Lex/Lexer.h>
#include <llvm/Support/JSON.h>

namespace cu2cl::frontend {
namespace {

using llvm::StringRef;

/// Takes the last line off the text.
StringRef popLine(StringRef& text) {
  const std::size_t newline = text.rfind('\n');
  const StringRef line = newline == StringRef::npos ? text : text.drop_front(newline + 1);
  text = text.take_front(newline == StringRef::npos ? 0 : newline);
  return line.trim();
}

/// A comment must not continue onto the next line of the output, whatever its last characters were.
std::string commentLine(StringRef line) {
  while (line.consume_back("\\") || line.consume_back("?\?/")) line = line.rtrim();
  std::string text = llvm::json::isUTF8(line) ? line.str() : llvm::json::fixUTF8(line);
  std::erase_if(text, [](char c) { return c == '\r' || c == '\0'; });
  return line.starts_with("*") ? " " + text : text;
}

/// Prepends the block comment that ends with `last`, unless code comes before it on its first line.
bool takeBlockComment(StringRef last, StringRef& text, std::vector<std::string>& lines) {
  std::vector<std::string> block;
  for (StringRef line = last; line.data() != last.data() ? !line.contains("*/") : !line.drop_back(2).contains("*/");) {
    block.insert(block.begin(), commentLine(line));
    if (line.starts_with("/*")) {
      lines.insert(lines.begin(), block.begin(), block.end());
      return true;
    }
    if (line.contains("/*") || text.empty()) break;
    line = popLine(text);
  }
  return false;
}

void readAbove(StringRef text, ir::Remarks& remarks) {
  if (!popLine(text).empty()) return;
  while (!text.empty()) {
    StringRef line = popLine(text);
    line.consume_front("\xEF\xBB\xBF");
    if (line.starts_with("//")) {
      remarks.before.insert(remarks.before.begin(), commentLine(line));
    } else if (!line.starts_with("#pragma") &&
               !(line.ends_with("*/") && takeBlockComment(line, text, remarks.before))) {
      remarks.blankLineBefore = line.empty();
      return;
    }
  }
}

std::string readAfter(StringRef text) {
  const StringRef rest = text.split('\n').first.ltrim(" \t;").rtrim();
  const bool isOneBlock = rest.starts_with("/*") && rest.size() >= 4 && rest.find("*/", 2) == rest.size() - 2;
  return rest.starts_with("//") || isOneBlock ? commentLine(rest) : "";
}

}  // namespace

ir::Location SourceNotes::locate(clang::SourceLocation location) {
  const clang::PresumedLoc place = sources_.getPresumedLoc(location);
  if (place.isInvalid()) return {};
  const auto [entry, isNew] = files_.try_emplace(place.getFilename(), module_.files.size());
  if (isNew) module_.files.emplace_back(place.getFilename());
  return {entry->second, place.getLine(), location.getRawEncoding()};
}

std::string SourceNotes::describe(clang::SourceLocation location, bool withColumn) const {
  const clang::PresumedLoc place = sources_.getPresumedLoc(location);
  if (place.isInvalid()) return "<unknown>";
  const std::string column = withColumn ? ":" + std::to_string(place.getColumn()) : "";
  return place.getFilename() + (":" + std::to_string(place.getLine())) + column;
}

std::pair<StringRef, StringRef> SourceNotes::splitAt(clang::SourceLocation location) const {
  const auto [file, offset] = sources_.getDecomposedLoc(location);
  const StringRef text = sources_.getBufferData(file);
  return {text.take_front(offset), text.substr(offset)};
}

ir::Remarks SourceNotes::remarksAround(clang::SourceRange range) const {
  ir::Remarks remarks;
  if (range.isInvalid() || isLibrary(sources_.getExpansionLoc(range.getBegin()))) return remarks;
  clang::SourceLocation begin = range.getBegin();
  if (begin.isFileID() || clang::Lexer::isAtStartOfMacroExpansion(begin, sources_, context_.getLangOpts(), &begin)) {
    readAbove(splitAt(begin).first, remarks);
  }
  const clang::SourceLocation end =
      clang::Lexer::getLocForEndOfToken(range.getEnd(), 0, sources_, context_.getLangOpts());
  if (end.isValid()) remarks.after = readAfter(splitAt(end).second);
  return remarks;
}

std::string SourceNotes::macroName(const clang::Expr& expr) const {
  const clang::SourceLocation begin = expr.getBeginLoc();
  if (!begin.isMacroID() || isLibrary(sources_.getSpellingLoc(begin))) return {};
  const clang::CharSourceRange range = clang::Lexer::makeFileCharRange(
      clang::CharSourceRange::getTokenRange(expr.getSourceRange()), sources_, context_.getLangOpts());
  if (range.isInvalid()) return innerMacroName(expr);
  if (range.getBegin() == sources_.getSpellingLoc(begin)) return {};
  const StringRef text = clang::Lexer::getSourceText(range, sources_, context_.getLangOpts());
  return clang::isValidAsciiIdentifier(text) && !text.starts_with("_") ? text.str() : "";
}

std::string SourceNotes::innerMacroName(const clang::Expr& expr) const {
  const clang::SourceLocation last = expr.getEndLoc();
  if (!last.isMacroID() || sources_.isMacroArgExpansion(expr.getBeginLoc())) return {};
  const unsigned length =
      clang::Lexer::MeasureTokenLength(sources_.getSpellingLoc(last), sources_, context_.getLangOpts());
  clang::SourceLocation name;
  clang::SourceLocation end;
  const bool isWhole = sources_.isAtStartOfImmediateMacroExpansion(expr.getBeginLoc(), &name) &&
                       sources_.isAtEndOfImmediateMacroExpansion(last.getLocWithOffset(static_cast<int>(length)), &end);
  if (!isWhole || name != end) return {};
  const StringRef text = clang::Lexer::getSourceText(
      clang::CharSourceRange::getTokenRange(sources_.getSpellingLoc(name)), sources_, context_.getLangOpts());
  return clang::isValidAsciiIdentifier(text) && !text.starts_with("_") ? text.str() : "";
}

bool SourceNotes::isHexadecimal(const clang::IntegerLiteral& literal) const {
  if (literal.getLocation().isInvalid()) return false;
  return splitAt(sources_.getSpellingLoc(literal.getLocation())).second.starts_with_insensitive("0x");
}

}  // namespace cu2cl::frontend
