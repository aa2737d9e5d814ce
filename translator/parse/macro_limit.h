// A few lines of macros can double without end, and do so inside their own arguments, where no token leaves Clang.
#pragma once

#include <clang/Lex/Preprocessor.h>

namespace cu2cl::parse {

/// Reads tokens while it lives, and refuses a use of a macro that grows too large.
class LimitedLexer {
 public:
  explicit LimitedLexer(clang::Preprocessor& preprocessor);
  LimitedLexer(const LimitedLexer&) = delete;
  ~LimitedLexer();

  /// Returns false after an error, which leaves the preprocessor of no further use.
  bool lex(clang::Token& token);

 private:
  void count(const clang::Token& token);

  clang::Preprocessor& preprocessor_;
  std::size_t given_ = 0;  ///< By the use of a macro that is being expanded.
  std::size_t read_ = 0;   ///< On the way to its next token.
  clang::SourceLocation use_;
};

}  // namespace cu2cl::parse
