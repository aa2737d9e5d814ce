#include "analysis/stored_pointers.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::analysis {
namespace {

using namespace ir;
using Kind = Expr::Kind;

/// Whether the value is a pointer, or the bits of one that have at most been moved or rounded within its object.
bool isAddress(const Expr& expr) {
  if (expr.type->isPointer()) return true;
  if (expr.type->size() != sizeof(std::uint64_t)) return false;
  const auto holds = [&](std::size_t operand) { return isAddress(*expr.operands[operand]); };
  switch (expr.kind) {
  case Kind::Cast: return holds(0);
  case Kind::Call: return calls(expr, Role::ToAddress);
  case Kind::Select: return holds(1) && holds(2);
  case Kind::Binary: break;
  default: return false;
  }
  switch (expr.op) {
  case Op::Add:
  case Op::And: return holds(0) || holds(1);
  case Op::Subtract: return holds(0) && !holds(1);
  case Op::Or: return holds(0) && isInvariant(*expr.operands[1]);
  default: return false;
  }
}

/// Whether the cast lets other bytes be read as pointers, or pointers be overwritten as other types.
bool punsPointers(const Expr& cast) {
  const Type& from = *cast.operands[0]->type->element->innermost();
  const Type& to = *cast.type->element->innermost();
  if (&from == &to || (from.isPointer() && to.isPointer())) return false;
  if (from.isRecord() && from.record->isBase && to.isRecord()) return false;
  return to.holdsPointers() || (from.holdsPointers() && !cast.type->toConst);
}

/// As in `*(ulong *)object`, which is where an object keeps its dynamic type.
bool namesLeadingNumber(const Expr& deref) {
  const Expr& pointer = *deref.operands[0];
  if (!pointer.is(Kind::Cast) || !pointer.operands[0]->type->isPointer()) return false;
  const Type* leading = pointer.operands[0]->type->element->innermost();
  while (leading->isRecord() && !leading->record->isUnion && !storedFields(*leading->record).empty())
    leading = storedFields(*leading->record).front()->type->innermost();
  return leading->isArithmetic() && leading == deref.type;
}

bool copiesIntoPointers(const Expr& call) {
  return calls(call, Role::PlainAccess) && call.callee->row->useOf(1) == format::Use::Read &&
         call.operands[0]->type->element->holdsPointers();
}

bool readsStoredPointer(const Expr& expr) {
  if (expr.is(Kind::Call)) return copiesIntoPointers(expr);
  if (expr.is(Kind::Cast) && expr.type->isPointer())
    return expr.operands[0]->type->isPointer() ? punsPointers(expr) : !isAddress(*expr.operands[0]);
  if (expr.is(Kind::Member)) return expr.type->holdsPointers() && expr.operands[0]->type->record->isUnion;
  // An offset from null is a whole address.
  const bool moves = expr.is(Kind::Binary, Op::Add) || expr.is(Kind::Index) || expr.is(Kind::Rebase);
  if (moves && expr.operands[0]->type->isPointer() && isZero(uncast(*expr.operands[0]))) return true;
  return isIndirect(expr) && expr.type->holdsPointers() && expr.operands[0]->type->space == Space::Global;
}

/// A pointer's bits can be had by a cast, through a union, or through a pointer to it.
bool revealsPointer(const Expr& expr) {
  if (expr.is(Kind::Cast)) return expr.type->isInt() && expr.operands[0]->type->isPointer();
  if (expr.is(Kind::Member)) return expr.operands[0]->type->record->isUnion && expr.operands[0]->type->holdsPointers();
  if (expr.is(Kind::AddressOf)) return expr.operands[0]->type->holdsPointers();
  if (isWrite(expr)) return expr.type->holdsPointers() && spaceOfPlace(*expr.operands[0]) != Space::Private;
  return calls(expr, Role::ToAddress);
}

}  // namespace

bool mayStorePointer(const Function& function) {
  bool found = false;
  forEachExpr(function.body, [&](const Expr* expr) { found |= revealsPointer(*expr); });
  return found;
}

bool mayReadStoredPointer(const Function& function) {
  llvm::DenseSet<const Expr*> suspects;
  forEachExpr(function.body, [&](const Expr* expr) {
    if (readsStoredPointer(*expr)) suspects.insert(expr);
    if (expr->is(Kind::Deref) && namesLeadingNumber(*expr)) suspects.erase(expr->operands[0]);
  });
  return !suspects.empty();
}

}  // namespace cu2cl::analysis
