// Changes to a source's expanded tokens, turned into changes to the text of its files.
#pragma once

#include <clang/Basic/SourceLocation.h>
#include <llvm/ADT/ArrayRef.h>

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "parse/parse.h"
#include "parse/tokens.h"

namespace cu2cl::host {

/// Replaces the bytes of a file from `begin` up to `end`.
struct TextEdit {
  unsigned begin = 0;
  unsigned end = 0;
  std::string text;
};

/// For each inclusion of a file, its edits in order.
using TextEdits = std::map<clang::FileID, std::vector<TextEdit>>;

/// Tokens are named by their index in `parse::Tokens::expanded`. An edit inside a macro's use expands that one use; an
/// edit inside a range that is replaced is dropped.
class Editor {
 public:
  explicit Editor(parse::Source& source) : source_(source) {}

  parse::Source& source() const { return source_; }
  const clang::Token& token(std::size_t index) const { return source_.tokens.expanded[index]; }

  /// The token at `location`. If none starts there, reports an error.
  std::size_t indexOf(clang::SourceLocation location) const;

  void insertBefore(std::size_t index, std::string text);
  void insertAfter(std::size_t index, std::string text);
  void replace(std::size_t begin, std::size_t end, std::string text);

  /// Whether the token lies in a range that is replaced.
  bool isReplaced(std::size_t index) const;

  /// One line of text for the tokens from `begin` up to `end`, without edits.
  std::string spell(std::size_t begin, std::size_t end) const;

  void error(clang::SourceLocation location, llvm::StringRef message) const;

  TextEdits finish() const;

 private:
  struct Edit {
    enum class Kind : std::uint8_t { AfterPrevious, BeforeNext, Replacement };  // In their order at one place.
    std::size_t begin = 0;
    Kind kind = Kind::Replacement;
    std::size_t end = 0;
    std::string text;
  };
  class Renderer;

  parse::Source& source_;
  std::vector<Edit> edits_;
};

}  // namespace cu2cl::host
