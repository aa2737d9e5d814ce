// A source after preprocessing and before parsing, with what the preprocessor saw on the way.
#pragma once

#include <clang/Basic/FileEntry.h>
#include <clang/Lex/Token.h>
#include <llvm/ADT/DenseMap.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace clang {
class Preprocessor;
}

namespace cu2cl::parse {

/// The token indices of a `k<<<config>>>(arguments)`.
struct Launch {
  std::size_t open = 0;             ///< The start of `<<<`.
  std::size_t config = 0;           ///< The token after it.
  std::size_t close = 0;            ///< The start of the run of `>` that ends the configuration.
  std::size_t arguments = 0;        ///< The opening parenthesis.
  std::size_t end = 0;              ///< The closing parenthesis.
  std::size_t templateClosers = 0;  ///< How many `>` of the run close templates in the configuration.
};

/// An `#include` that was reached.
struct Inclusion {
  clang::SourceLocation hash;
  clang::CharSourceRange name;  ///< With its quotes or brackets.
  std::string spelling;         ///< Without them.
  clang::OptionalFileEntryRef file;
  clang::FileID entered;  ///< Invalid if a guard or `#pragma once` made the preprocessor skip the file.
  bool angled = false;
};

/// A `_Pragma`, which leaves no tokens of its own.
struct Pragma {
  std::size_t next = 0;  ///< The index of the token after it.
  clang::SourceLocation location;
  std::string text;
};

/// What the tokens from `begin` up to `end` must become before Clang accepts what nvcc accepts.
struct Repair {
  enum class Kind : std::uint8_t {
    ForClang,
    ForAll,    ///< The host compiler needs it too.
    Omission,  ///< Only Clang does without the code.
    Deferral,  ///< The same, and the error comes back if the template is instantiated.
  };

  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
  Kind kind = Kind::ForClang;

  bool operator==(const Repair&) const = default;
};

struct Tokens {
  std::vector<clang::Token> expanded;  ///< Ends with `eof`.
  std::vector<Launch> launches;        ///< In order.
  std::vector<Inclusion> inclusions;   ///< In order.
  std::vector<Repair> repairs;
  std::vector<Pragma> pragmas;  ///< In order.

  /// The index of the token that starts at `location`.
  std::optional<std::size_t> indexOf(clang::SourceLocation location) const;

  /// The index of the bracket that closes or opens the one at `index`; that of `eof` or 0 if there is none.
  std::size_t partner(std::size_t index) const;

  /// The index of the innermost bracket that is open at `index`, or 0.
  std::size_t enclosing(std::size_t index) const;

 private:
  mutable llvm::DenseMap<clang::SourceLocation, unsigned> indices_;
};

bool opensBracket(const clang::Token& token);
bool closesBracket(const clang::Token& token);

/// Preprocesses the main file to its end. Returns false, after an error, if it passes one of the limits.
bool readTokens(clang::Preprocessor& preprocessor, Tokens& tokens);

}  // namespace cu2cl::parse
