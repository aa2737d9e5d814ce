// A source's device code before the passes, as an object that was built with `-dc` holds it.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <cstdint>
#include <string>
#include <vector>

#include "format/description.h"

namespace cu2cl::linker {

/// Objects name their version; the reader accepts every version up to this one.
inline constexpr unsigned kUnitVersion = 1;

/// A function or variable that other units can name.
struct Symbol {
  enum class Binding : std::uint8_t {
    Undefined,  ///< Another unit must define it.
    Optional,   ///< An `extern __shared__` variable with a size: it is dynamic unless another unit defines it.
    Strong,     ///< No other unit may define it.
    Weak,       ///< Inline or instantiated code, or constant data. Each unit may keep its own.
    Common,     ///< All units must share one: an inline variable, or the switch behind a virtual or indirect call.
  };

  std::string key;  ///< Its `symbol` in the IR.
  Binding binding = Binding::Strong;
  std::string name;      ///< As C++ writes it.
  std::string location;  ///< `file:line`
};

/// Why a function has no body. That matters only to the kernels that reach it.
struct Obstacle {
  std::string function;  ///< Its `symbol` in the IR.
  std::string location;  ///< `file:line:column`
  std::string cause;
};

struct Unit {
  /// Whether its kernels may depend on other units.
  bool needsLink() const;

  std::string digest;               ///< Differs between any two units that differ.
  format::Description description;  ///< A kernel's `entry` is its `symbol` in the IR.
  bool contract = true;
  std::vector<Symbol> symbols;
  std::vector<Obstacle> obstacles;
  std::string code;  ///< The IR's stored text.
};

/// The value for `Unit::digest`.
std::string digestOf(const Unit& unit);

std::string toText(const Unit& unit);

/// Reads the texts of any number of units, one after another.
llvm::Expected<std::vector<Unit>> parseUnits(llvm::StringRef text);

}  // namespace cu2cl::linker
