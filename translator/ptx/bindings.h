// The C++ side of an `asm` statement: its operands and their constraints.
#pragma once

#include "ptx/scopes.h"

namespace cu2cl::ptx {

/// The text that ptxas would get, but with `%3` still standing for a register.
std::string expandedText(const ir::Stmt& assembly);

/// Whether all its constraints are PTX's.
bool hasPtxConstraints(const ir::Stmt& assembly);

/// Evaluates into variables what the two forms could not both evaluate, and returns their declarations.
ir::Block settleOperands(const ir::Builder& build, ir::Stmt& assembly);

/// A register for each operand, with the code that fills them and that hands their results on.
struct Bindings {
  std::vector<Register> registers;
  ir::Block before;
  ir::Block after;
};

/// A lone instruction works on the operands themselves.
Bindings bindOperands(const ir::Builder& build, const ir::Stmt& assembly, llvm::ArrayRef<Statement> code);

}  // namespace cu2cl::ptx
