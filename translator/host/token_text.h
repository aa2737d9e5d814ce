// Writes expanded tokens back as text for the host compiler.
#pragma once

#include <clang/Lex/TokenConcatenation.h>
#include <llvm/ADT/SetVector.h>

#include <cstddef>
#include <string>

#include "parse/parse.h"

namespace cu2cl::host {

/// `text` as a C++ string literal.
std::string stringLiteral(llvm::StringRef text);

class TokenText {
 public:
  explicit TokenText(const parse::Source& source);

  /// Leaves out the annotations that our headers give only to the parser.
  void addToken(std::size_t index);
  void addText(llvm::StringRef text);
  void addSpaceBefore(std::size_t index);

  /// Adds, once, the `_Pragma`s that the macro used at `origin` put before the token.
  void addPragmas(std::size_t index, clang::SourceLocation origin);

  const std::string& str() const { return text_; }

  /// The text, between directives that hide any macro that has named itself and would now expand again.
  std::string shieldedFromMacros() &&;

 private:
  bool startsAnnotation(std::size_t index) const;
  void noteRecursiveMacro(const clang::Token& token);

  const parse::Source& source_;
  clang::TokenConcatenation concatenation_;
  std::string text_;
  llvm::SmallSetVector<llvm::StringRef, 2> recursiveMacros_;
  std::size_t previous_ = 0;  ///< The token that the text ends with, or 0.
  std::size_t nextToken_ = 0;
  std::size_t nextPragmas_ = 0;
};

}  // namespace cu2cl::host
