#include "host/file_text.h"

#include <clang/AST/ASTContext.h>
#include <clang/Lex/Lexer.h>

#include "host/token_text.h"

namespace cu2cl::host {
namespace {

using llvm::StringRef;

constexpr std::size_t kMaxBlankLines = 2;  // A longer gap is closed with a `#line`.

struct Directive {
  unsigned begin = 0;
  unsigned end = 0;
  StringRef name;
};

std::vector<TextEdit> joinTouching(llvm::ArrayRef<TextEdit> edits) {
  std::vector<TextEdit> joined;
  for (const TextEdit& edit : edits) {
    if (joined.empty() || edit.begin > joined.back().end) {
      joined.push_back(edit);
    } else if (edit.begin == joined.back().end) {
      joined.back().end = edit.end;
      joined.back().text += edit.text;
    }
  }
  return joined;
}

class Writer {
 public:
  Writer(const parse::Source& source, clang::FileID file)
      : manager_(source.context.getSourceManager()),
        language_(source.context.getLangOpts()),
        file_(file),
        input_(manager_.getBufferData(file)) {}

  std::string run(llvm::ArrayRef<TextEdit> edits) && {
    position_ = input_.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    const clang::PresumedLoc start = manager_.getPresumedLoc(manager_.getLocForStartOfFile(file_));
    output_ = "#line 1 " + stringLiteral(start.getFilename()) + "\n";
    for (const TextEdit& edit : joinTouching(edits)) apply(edit);
    copyUpTo(input_.size());
    if (output_.back() != '\n') output_ += '\n';
    return std::move(output_);
  }

 private:
  void copyUpTo(std::size_t end) {
    for (; position_ < end; ++position_) {
      if (!input_.substr(position_).starts_with("\r\n")) output_ += input_[position_];
    }
  }

  void apply(const TextEdit& edit) {
    copyUpTo(edit.begin);
    output_ += edit.text;
    std::size_t written = StringRef(edit.text).count('\n');
    for (const Directive& directive : directivesToKeep(edit)) {
      // Here gaps are filled with blank lines, because a `#line` might land in a branch that is skipped.
      if (written > 0) {
        renumberAt(position_);
        written = 0;
      }
      output_.append(input_.slice(position_, directive.begin).count('\n'), '\n');
      position_ = directive.begin;
      copyUpTo(directive.end);
    }
    const std::size_t removed = input_.slice(position_, edit.end).count('\n');
    const bool keptDirectives = position_ != edit.begin;
    position_ = edit.end;
    if (written <= removed && (keptDirectives || removed - written <= kMaxBlankLines)) {
      output_.append(removed - written, '\n');
      return;
    }
    const StringRef restOfLine = input_.substr(position_).take_until([](char c) { return c == '\n'; });
    if (restOfLine.trim().empty()) copyUpTo(std::min(input_.size(), position_ + restOfLine.size() + 1));
    renumberAt(position_);
  }

  void renumberAt(std::size_t offset) {
    if (output_.back() != '\n') output_ += '\n';
    const clang::PresumedLoc place = manager_.getPresumedLoc(manager_.getComposedLoc(file_, offset));
    output_ += "#line " + std::to_string(place.getLine()) + "\n";
  }

  std::vector<Directive> directivesIn(const TextEdit& edit) const {
    std::vector<Directive> directives;
    if (!input_.slice(edit.begin + 1, edit.end).contains('#')) return directives;
    clang::Lexer lexer(manager_.getLocForStartOfFile(file_), language_, input_.begin(), input_.begin() + edit.begin,
                       input_.end());
    bool inDirective = false;
    clang::Token token;
    for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
      const unsigned offset = manager_.getFileOffset(token.getLocation());
      if (offset >= edit.end) break;
      if (token.isAtStartOfLine()) {
        inDirective = token.is(clang::tok::hash) && offset != edit.begin;
        if (inDirective) directives.push_back({.begin = offset});
      }
      if (!inDirective) continue;
      Directive& directive = directives.back();
      directive.end = offset + token.getLength();
      // A pragma goes by the word after `pragma`.
      if (token.is(clang::tok::raw_identifier) && (directive.name.empty() || directive.name == "pragma")) {
        directive.name = token.getRawIdentifier();
      }
    }
    return directives;
  }

  /// Conditionals and macros' definitions, unless they have no effect beyond the edit.
  std::vector<Directive> directivesToKeep(const TextEdit& edit) const {
    std::vector<Directive> kept;
    int depth = 0;
    bool needed = false;
    for (const Directive& directive : directivesIn(edit)) {
      const StringRef name = directive.name;
      if (name.starts_with("if")) {
        ++depth;
      } else if (name.starts_with("el") || name == "endif") {
        needed |= depth == 0;
        depth -= static_cast<int>(name == "endif");
      } else if (llvm::is_contained({"define", "undef", "line", "push_macro", "pop_macro"}, name)) {
        needed = true;
      } else {
        continue;
      }
      kept.push_back(directive);
    }
    if (!needed && depth == 0) kept.clear();
    return kept;
  }

  const clang::SourceManager& manager_;
  const clang::LangOptions& language_;
  clang::FileID file_;
  StringRef input_;
  std::size_t position_ = 0;
  std::string output_;
};

}  // namespace

std::string editedText(const parse::Source& source, clang::FileID file, llvm::ArrayRef<TextEdit> edits) {
  return Writer(source, file).run(edits);
}

}  // namespace cu2cl::host
