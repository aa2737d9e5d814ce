// The syntax of inline PTX. The parser knows no instruction: it finds names, modifiers and operands.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace cu2cl::ptx {

inline constexpr std::size_t kLongestText = std::size_t{1} << 20;
inline constexpr unsigned kDeepestNesting = 64;  ///< Of blocks, and of the brackets and signs in an operand.

/// ptxas would refuse the text.
struct Malformed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Operand {
  enum class Kind : std::uint8_t {
    Name,     ///< A register, a label or a variable. `%3` is the assembly's fourth operand, and `_` is no register.
    Integer,  ///< `integer`
    Float,    ///< `integer` holds its bits.
    Double,   ///< The same.
    Vector,   ///< `{parts}`
    List,     ///< `(parts)`
    Pair,     ///< `parts[0]|parts[1]`
    Address,  ///< `[parts[0] + integer]`. A texture's has further parts.
  };

  Kind kind = Kind::Name;
  std::string name;
  std::string selector;      ///< What follows a dot, as in `%tid.x` or `a.b2`.
  std::int64_t integer = 0;  ///< After a name: what is added to it.
  bool isNegated = false;    ///< By `-`.
  bool isInverted = false;   ///< By `!`.
  std::vector<Operand> parts;

  bool is(Kind other) const { return kind == other; }
  bool isSink() const { return name == "_"; }
};

struct Instruction {
  std::optional<Operand> guard;
  std::string opcode;
  std::vector<std::string> modifiers;
  std::vector<Operand> operands;

  /// The opcode with its modifiers.
  std::string name() const;
};

struct Declaration {
  struct Name {
    std::string name;
    std::optional<std::uint64_t> count;  ///< `r<3>` declares `r0`, `r1` and `r2`.
  };
  std::vector<std::string> words;  ///< Without their dots, as in `reg`, `v2`, `u32`.
  std::vector<Name> names;
};

struct Label {
  std::string name;
};
struct BlockStart {};
struct BlockEnd {};

/// Blocks are not nested in the list, since one may start in one `asm` statement and end in another.
using Statement = std::variant<Instruction, Declaration, Label, BlockStart, BlockEnd>;

/// Throws `Malformed`.
std::vector<Statement> parse(llvm::StringRef text);

}  // namespace cu2cl::ptx
