// The IR's text form, which `--dump-after` prints, the passes' tests are written in, and relocatable objects hold.
// See docs/architecture.md.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>

#include "ir/ir.h"

namespace cu2cl::ir {

/// The functions, other than primitives, and the variables outside functions that a text defines.
struct Entities {
  std::vector<Function*> functions;
  std::vector<Variable*> variables;
};

/// Prints what the kernels reach. Locations, comments, symbols and the names of constants are left out.
std::string toText(const Module& module);

/// The same of one function, with the records and variables that it uses.
std::string toText(const Function& function);

/// Prints all that `roots` reach, and leaves nothing out. Objects hold this form, so later readers must accept it.
std::string toStoredText(const Module& module, const Entities& roots);

/// The stored form of one function, record, variable or primitive, or of the list of files.
struct Piece {
  std::string text;
  std::vector<std::uint32_t> needs;  ///< The pieces that it names.
};

struct Pieces {
  std::vector<Piece> all;
  llvm::DenseMap<const Function*, std::uint32_t> ofKernel;
};

/// The stored form of what the kernels reach, without comments. A piece, with all that it needs in turn, is a text.
Pieces toPieces(const Module& module);

/// Adds what the text defines to the module. An error names the line.
llvm::Error parseText(llvm::StringRef text, Module& module, Entities* defined = nullptr);

}  // namespace cu2cl::ir
