#include "ir/queries.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <cmath>

namespace cu2cl::ir {

using Kind = Expr::Kind;

Space spaceOf(Storage storage) {
  switch (storage) {
  case Storage::Private: return Space::Private;
  case Storage::Shared:
  case Storage::DynamicShared: return Space::Shared;
  default: return Space::Global;
  }
}

bool isIndirect(const Expr& expr) {
  return expr.is(Kind::Deref) || (expr.is(Kind::Index) && expr.operands[0]->type->isPointer());
}

bool isPart(const Expr& expr) {
  return expr.is(Kind::Member) || (expr.is(Kind::Index) && expr.operands[0]->type->isArray());
}

bool isDecay(const Expr& expr) {
  if (!expr.is(Kind::AddressOf)) return false;
  const Expr& place = *expr.operands[0];
  return place.is(Kind::Index) && isPart(place) && isZero(*place.operands[1]);
}

const Expr& rootOf(const Expr& expr) { return isPart(expr) ? rootOf(*expr.operands[0]) : expr; }

Space spaceOfPlace(const Expr& place) {
  const Expr& root = rootOf(place);
  if (root.is(Kind::Variable)) return spaceOf(root.variable->storage);
  return isIndirect(root) ? root.operands[0]->type->space : Space::Private;
}

const Expr& uncast(const Expr& expr) { return expr.is(Kind::Cast) ? uncast(*expr.operands[0]) : expr; }

bool isPlace(const Expr& expr) {
  const Expr& root = rootOf(expr);
  return root.is(Kind::Variable) || isIndirect(root);
}

bool isVolatile(const Expr& place) {
  if (place.is(Kind::Member) && place.field->isVolatile) return true;
  if (isPart(place)) return isVolatile(*place.operands[0]);
  if (isIndirect(place)) return place.operands[0]->type->toVolatile;
  return place.is(Kind::Variable) && place.variable->isVolatile;
}

bool isInPackedRecord(const Expr& place) {
  if (!isPart(place)) return false;
  const Expr& whole = *place.operands[0];
  return (whole.type->isRecord() && whole.type->record->isPacked) || isInPackedRecord(whole);
}

bool isWrite(const Expr& expr) { return expr.is(Kind::Assign) || (expr.is(Kind::Unary) && isStep(expr.op)); }

bool isZero(const Expr& expr) {
  return expr.is(Kind::Literal) && expr.integer == 0 && expr.real == 0 && !std::signbit(expr.real);
}

bool calls(const Expr& expr, Role role) { return expr.is(Kind::Call) && expr.callee->role() == role; }

Expr* hoistedResult(const Stmt& stmt) {
  const bool assigns = stmt.is(Stmt::Kind::Evaluate) && stmt.value->is(Kind::Assign, Op::None);
  return assigns ? stmt.value->operands[0] : nullptr;
}

Expr* hoistedCall(const Stmt& stmt) {
  if (!stmt.is(Stmt::Kind::Evaluate)) return nullptr;
  Expr* call = hoistedResult(stmt) != nullptr ? stmt.value->operands[1] : stmt.value;
  return call->is(Kind::Call) ? call : nullptr;
}

bool isIndex(const Function& function) {
  return llvm::is_contained(
      {Role::ThreadIndex, Role::BlockIndex, Role::BlockSize, Role::GridSize, Role::ScheduledIndex}, function.role());
}

bool keepsLowBits(Op op) {
  return llvm::is_contained({Op::Add, Op::Subtract, Op::Multiply, Op::And, Op::Or, Op::Xor}, op);
}

bool isTrap(const Function& function) { return function.role() == Role::Trap || function.role() == Role::Assert; }

bool hasEffects(const Expr& expr) {
  if (isWrite(expr)) return true;
  if (expr.is(Kind::Call) && expr.callee->primitive != Primitive::Pure &&
      expr.callee->primitive != Primitive::ThreadIndex) {
    return true;
  }
  return std::ranges::any_of(expr.operands, [](const Expr* operand) { return hasEffects(*operand); });
}

namespace {

bool hasInvariantAddress(const Expr& place) {
  if (place.is(Kind::Variable)) return true;
  if (place.is(Kind::Index) && !isInvariant(*place.operands[1])) return false;
  if (isPart(place)) return hasInvariantAddress(*place.operands[0]);
  return isIndirect(place) && isInvariant(*place.operands[0]);
}

}  // namespace

bool isInvariant(const Expr& expr) {
  if (expr.is(Kind::Variable)) return expr.variable->isConst;
  if (expr.is(Kind::AddressOf)) return hasInvariantAddress(*expr.operands[0]);
  if (isPlace(expr) || hasEffects(expr)) return false;
  return std::ranges::all_of(expr.operands, [](const Expr* operand) { return isInvariant(*operand); });
}

std::vector<const Field*> storedFields(const Record& record) {
  std::vector<const Field*> fields;
  for (const Field& field : record.fields) {
    if (field.role != Field::Role::Overlaid) fields.push_back(&field);
  }
  return fields;
}

const Field* fieldOfPart(const Expr& aggregate, std::size_t part) {
  if (!aggregate.type->isRecord() || aggregate.field != nullptr) return aggregate.field;
  return storedFields(*aggregate.type->record).at(part);
}

bool endsInJump(const Block& block) {
  if (block.empty()) return false;
  const Stmt& last = *block.back();
  switch (last.kind) {
  case Stmt::Kind::Goto:
  case Stmt::Kind::Break:
  case Stmt::Kind::Continue:
  case Stmt::Kind::Return: return true;
  case Stmt::Kind::Scope: return endsInJump(last.body);
  case Stmt::Kind::If: return endsInJump(last.body) && endsInJump(last.otherwise);
  default: return false;
  }
}

}  // namespace cu2cl::ir
