// What the unknowns of a polynomial stand for.
#pragma once

#include <deque>
#include <map>
#include <tuple>
#include <vector>

#include "analysis/lanes/polynomial.h"
#include "ir/type.h"

namespace cu2cl::analysis::lanes {

/// Loops are numbered as they are entered. The kernel's body counts as the first.
using LoopId = unsigned;

/// Tells apart symbols of one kind that have the same operands.
struct Tag {
  const void* subject = nullptr;
  std::int64_t detail = 0;

  auto operator<=>(const Tag&) const = default;
};

struct Definition {
  enum class Kind : std::uint8_t {
    // Functions of their inputs: with equal inputs they are one symbol.
    ThreadIndex,  ///< The tag's detail is the axis.
    BlockSize,    ///< Likewise.
    Natural,      ///< Any other index or size of the launch.
    Object,       ///< The address of a variable, or of the buffer behind an argument.
    Quotient,     ///< Rounded down.
    Less,
    UnsignedLess,
    IsZero,
    Both,
    Element,  ///< What the operands hold at the offset that the selector gives.
    Opaque,

    // Each is a new symbol.
    Load,        ///< From the address that its operand gives. The tag's subject is the field.
    Merge,       ///< One of its operands, as the selectors decide.
    Round,       ///< Counts the rounds of a loop from 0.
    Carried,     ///< Its first operand in a loop's first round, and then what its second was in the round before.
    Allocation,  ///< From `malloc`.
    Unknown,     ///< It may differ between lanes.
  };

  Kind kind = Kind::Unknown;
  Tag tag;
  std::vector<Polynomial> operands;
  std::vector<Polynomial> selectors;
  bool isAddress = false;
  bool isVolatile = false;               ///< Of a load.
  ir::Space space = ir::Space::Unknown;  ///< Of an object or a load.
  llvm::SmallVector<LoopId, 2> loops;    ///< Those in whose rounds it, or the inputs of a function, arise anew.

  bool isFunction() const { return kind <= Kind::Opaque; }
  bool is(Kind other) const { return kind == other; }
};

class Symbols {
 public:
  /// `loop` is where a symbol that is no function arises.
  Polynomial add(Definition definition, LoopId loop = 0);

  const Definition& operator[](Symbol symbol) const { return definitions_[symbol]; }
  Symbol size() const { return static_cast<Symbol>(definitions_.size()); }

  /// Gives a carried symbol its second operand.
  void carry(Symbol symbol, Polynomial next) { definitions_[symbol].operands.push_back(std::move(next)); }

  /// The address from which a pointer is measured, if it has exactly one.
  std::optional<Symbol> baseOf(const Polynomial& pointer) const;
  bool holdsAddress(const Polynomial& value) const;

 private:
  using Key = std::tuple<Definition::Kind, Tag, std::vector<Polynomial>, std::vector<Polynomial>>;

  std::deque<Definition> definitions_;
  std::map<Key, Symbol> functions_;
};

}  // namespace cu2cl::analysis::lanes
