// Just enough of a C lexer to find declarations in OpenCL C.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace cu2cl::runtime {

struct Token {
  enum class Kind : std::uint8_t {
    Identifier,
    Directive,  ///< A whole preprocessor line, with its continuations.
    Other,      ///< A literal, or one character of punctuation.
  };
  Kind kind;
  std::string_view text;  ///< A part of the source.

  const char* begin() const { return text.data(); }
  const char* end() const { return text.data() + text.size(); }
  bool operator==(std::string_view other) const { return text == other; }
};

/// Drops comments and white space. Any text is accepted: faults are for the driver's compiler to report.
std::vector<Token> tokenize(std::string_view source);

/// The number of tokens up to and including the bracket that closes the first, or 1 if that is no opening bracket.
std::size_t groupLength(std::span<const Token> tokens);

}  // namespace cu2cl::runtime
