#pragma once

#include "ptx/operation.h"

namespace cu2cl::ptx {

/// Null if the name is no special register's. Throws `NotPortable` for those that have no portable form.
ir::Expr* readSpecialRegister(Operation& op, const Operand& operand);

/// The thread's place in its warp.
ir::Expr* laneOf(Operation& op);

std::vector<llvm::StringRef> portableSpecialRegisters();

}  // namespace cu2cl::ptx
