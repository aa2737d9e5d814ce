// The names that an `asm` statement uses and does not hold: labels of other statements, and the program's variables.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringSet.h>

#include "ir/builder.h"
#include "ptx/syntax.h"

namespace cu2cl::ptx {

/// The statements of a function, in order.
using Code = llvm::MapVector<ir::Stmt*, std::vector<Statement>>;

struct FarBranches {
  llvm::StringSet<> labels;  ///< Renamed, so that no other label of the function has their names.
  llvm::DenseSet<const ir::Stmt*> statements;
};

/// Finds the branches from one statement into another.
FarBranches findFarBranches(Code& code);

/// Gives each statement the addresses of the variables that it names, as further inputs. Returns those statements,
/// whose own text no longer fits them. `find` gives null for a name that is no variable's.
llvm::DenseSet<const ir::Stmt*> passNamedVariables(const ir::Builder& build, Code& code,
                                                   llvm::function_ref<ir::Variable*(llvm::StringRef)> find);

}  // namespace cu2cl::ptx
