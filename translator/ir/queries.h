// Small questions about IR nodes.
#pragma once

#include "ir/ir.h"

namespace cu2cl::ir {

Space spaceOf(Storage storage);

/// Whether it is `*p` or `p[i]` for a pointer `p`, which is then operand 0.
bool isIndirect(const Expr& expr);

/// Whether it is a member, or an element of an array, of operand 0.
bool isPart(const Expr& expr);

/// Whether it is the address of an array's first element.
bool isDecay(const Expr& expr);

/// What a chain of parts starts from: a variable, an indirection, or a value that has no address.
const Expr& rootOf(const Expr& expr);

Space spaceOfPlace(const Expr& place);

/// What is left when all casts are taken off.
const Expr& uncast(const Expr& expr);

/// Whether it names an object.
bool isPlace(const Expr& expr);

bool isVolatile(const Expr& place);

/// A pointer to such a place would promise more alignment than it has.
bool isInPackedRecord(const Expr& place);

/// Whether it assigns to its operand 0.
bool isWrite(const Expr& expr);

bool isZero(const Expr& expr);

/// Whether it calls a primitive with this role.
bool calls(const Expr& expr, Role role);

/// The call of a statement `f(...);` or `variable = f(...);`, or null.
Expr* hoistedCall(const Stmt& stmt);

/// The variable that such a statement assigns, or null.
Expr* hoistedResult(const Stmt& stmt);

/// Whether it is `get_local_id` or one of its kin.
bool isIndex(const Function& function);

/// Whether the low bits of its result depend only on those of its operands.
bool keepsLowBits(Op op);

/// Whether it is a primitive that ends the kernel with an error.
bool isTrap(const Function& function);

/// Counts every call of a function with a body as an effect.
bool hasEffects(const Expr& expr);

/// Whether its value is the same wherever in a function it is evaluated.
bool isInvariant(const Expr& expr);

/// The fields that an `Aggregate` fills, in order.
std::vector<const Field*> storedFields(const Record& record);

/// The field that an operand of an `Aggregate` fills; null in an array.
const Field* fieldOfPart(const Expr& aggregate, std::size_t part);

/// Whether control never runs off the end of the block. It may answer no in error, never yes.
bool endsInJump(const Block& block);

}  // namespace cu2cl::ir
