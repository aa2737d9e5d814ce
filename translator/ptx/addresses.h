// Addresses in PTX. The program's integers hold pointers as the rest of it does: a global address as it is, and a
// shared or private one under a tag. A device that runs PTX has generic addresses of its own.
#pragma once

#include "ptx/operation.h"

namespace cu2cl::ptx {

/// `global`, `shared`, `local`, `const` or `param`; nothing if its addresses are generic.
llvm::StringRef stateSpace(llvm::ArrayRef<std::string> modifiers);

/// The value of an operand such as `[a + 4]`, as an integer of this type.
ir::Expr* addressOperand(Operation& op, const Operand& address, const ir::Type* type);

/// A pointer to bytes.
ir::Expr* sharedPointer(Operation& op, ir::Expr* address);

/// The same operand as a pointer into the instruction's state space. A pointer that the program passed stays one, so
/// that its space can be inferred.
ir::Expr* pointerOperand(Operation& op, const Operand& address, const ir::Type* element, bool isVolatile = false);

/// The pointer that the front end made an operand from, or null.
ir::Expr* pointerIn(ir::Expr* operand);

/// For the native form: turns the inputs that the code follows as generic addresses into the hardware's. Returns
/// whether that is enough. It is not if the code computes such addresses, or lets them out.
bool passGenericAddresses(const ir::Builder& build, ir::Stmt& assembly, llvm::ArrayRef<Statement> code);

}  // namespace cu2cl::ptx
