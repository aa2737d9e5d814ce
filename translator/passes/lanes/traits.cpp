#include "passes/lanes/traits.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"

namespace cu2cl::passes {

using namespace ir;
using Kind = Expr::Kind;

namespace {

constexpr double kLanesInVector = 12;
constexpr double kOperationCost = 0.3;
constexpr double kDivisionCost = 3;
constexpr double kMathematicsCost = 12;
constexpr double kCallCost = 15;
constexpr double kAccessCost = 0.5;
constexpr double kGatherCost = 1.5;
/// Where each thread walks through a row of its own, the rows of a whole block crowd the cache.
constexpr double kRowGatherCost = 4;
/// Where neighbouring threads share each line of the cache, one that runs alone fetches it for a single element.
constexpr double kMissCost = 4;
constexpr double kUsualRounds = 8;

Traits costing(double cycles) { return {.scalarCost = cycles, .vectorCost = cycles / kLanesInVector * 2}; }

Traits scalarOnly(double cycles) { return {.resistsVectors = true, .scalarCost = cycles, .vectorCost = cycles}; }

bool isAccess(const Expr& expr) { return calls(expr, Role::PlainAccess) || calls(expr, Role::HintedAccess); }

bool holdsArray(const Type& type) {
  const auto isHolder = [](const Field& field) { return holdsArray(*field.type); };
  return type.isArray() || (type.isRecord() && llvm::any_of(type.record->fields, isHolder));
}

void addEscaping(const Expr& expr, VariableSet& escaping) {
  if (expr.is(Kind::AddressOf)) escaping.insert(rootOf(*expr.operands[0]).variable);
  for (const Expr* operand : expr.operands) {
    const Expr& argument = uncast(*operand);
    const bool isOnlyCopied =
        isAccess(expr) && argument.is(Kind::AddressOf) && argument.operands[0]->is(Kind::Variable);
    if (!isOnlyCopied) addEscaping(*operand, escaping);
  }
}

const Variable* baseOf(const Expr& place) {
  const Expr* root = &rootOf(place);
  while (!root->is(Kind::Variable) && !root->operands.empty()) root = root->operands[0];
  return root->variable;
}

}  // namespace

bool Traits::mayBeOvertakenBy(const Traits& later) const {
  if (!isStrided && !later.isStrided) return false;
  return stores && (later.loads || (later.stores && (storedBase == nullptr || storedBase != later.storedBase)));
}

void Traits::append(const Traits& later) {
  resistsVectors |= later.resistsVectors || mayBeOvertakenBy(later);
  if (later.stores) storedBase = !stores || storedBase == later.storedBase ? later.storedBase : nullptr;
  waits |= later.waits;
  loops |= later.loops;
  varies |= later.varies;
  loads |= later.loads;
  stores |= later.stores;
  isStrided |= later.isStrided;
  scalarCost += later.scalarCost;
  vectorCost += later.vectorCost;
}

TraitFinder::TraitFinder(const Block& body, const analysis::Divergence& divergence, VariableSet keptByThread)
    : divergence_(divergence), strides_(body, divergence), keptByThread_(std::move(keptByThread)) {
  forEachStmt(body, [&](Stmt& stmt) { forEachRoot(stmt, [&](const Expr* root) { addEscaping(*root, escaping_); }); });
  escaping_.erase(nullptr);
}

bool TraitFinder::needsMemory(const Variable& variable) const {
  return escapes(&variable) || holdsArray(*variable.type);
}

Traits TraitFinder::of(const Stmt& stmt) const {
  Traits traits = stmt.value != nullptr ? of(*stmt.value) : Traits();
  traits.varies = divergence_.varies(stmt.variable) || (stmt.value != nullptr && divergence_.varies(*stmt.value));
  if (stmt.is(Stmt::Kind::Asm)) traits.varies = true;
  if (stmt.is(Stmt::Kind::Asm) || stmt.is(Stmt::Kind::Switch)) traits.resistsVectors = true;
  if (stmt.is(Stmt::Kind::Declare) && stmt.value != nullptr) {
    const Expr whole = {.kind = Kind::Variable, .type = stmt.variable->type, .variable = stmt.variable};
    traits.append(ofAccess(whole, false, true));
  }
  for (const Block* block : {&stmt.body, &stmt.otherwise}) {
    for (const Stmt* inner : *block) {
      traits.append(of(*inner));
      traits.resistsVectors |= inner->is(Stmt::Kind::Declare) && needsMemory(*inner->variable);
    }
  }
  if (!stmt.isLoop()) return traits;
  traits.resistsVectors |= !stmt.unroll || traits.mayBeOvertakenBy(traits);
  traits.loops = true;
  traits.scalarCost *= stmt.unroll.value_or(kUsualRounds);
  traits.vectorCost *= stmt.unroll.value_or(kUsualRounds);
  return traits;
}

Traits TraitFinder::of(const Expr& expr) const {
  Traits traits;
  if (isPlace(expr)) {
    addOperands(expr, traits);
    traits.append(ofAccess(expr, true, false));
  } else if (expr.is(Kind::AddressOf)) {
    addOperands(*expr.operands[0], traits);
  } else if (isWrite(expr)) {
    if (expr.is(Kind::Assign)) traits = of(*expr.operands[1]);
    addOperands(*expr.operands[0], traits);
    traits.append(ofAccess(*expr.operands[0], expr.op != Op::None, true));
  } else {
    for (const Expr* operand : expr.operands) traits.append(of(*operand));
    if (expr.is(Kind::Call)) traits.append(ofCall(expr));
  }
  const bool divides = expr.op == Op::Divide || expr.op == Op::Remainder;
  if (expr.op != Op::None) traits.append(costing(divides ? kDivisionCost : kOperationCost));
  return traits;
}

/// What is evaluated to find the place.
void TraitFinder::addOperands(const Expr& place, Traits& traits) const {
  if (isPart(place)) addOperands(*place.operands[0], traits);
  for (const Expr* operand : llvm::drop_begin(place.operands, isPart(place) ? 1 : 0)) traits.append(of(*operand));
}

Traits TraitFinder::ofAccess(const Expr& place, bool loads, bool stores) const {
  if (isVolatile(place)) return scalarOnly(kAccessCost);
  const Variable* variable = rootOf(place).variable;
  const bool isOwn = spaceOfPlace(place) == Space::Private;
  if (isOwn && variable != nullptr && !escapes(variable) && !isKeptByThread(variable)) return {};

  Traits traits = costing(kAccessCost);
  traits.loads = loads;
  traits.stores = stores;
  traits.storedBase = baseOf(place);
  const analysis::Stride stride = strides_.ofAddress(place);
  // Vectors would scatter every lane's value to the one place.
  traits.resistsVectors = stores && !isOwn && stride.step == 0;
  const auto size = static_cast<std::int64_t>(place.type->size());
  traits.isStrided = isOwn || !place.type->isScalar() || (stride.step != 0 && stride.step != size);
  constexpr std::int64_t kWidestGroup = 16;
  if (isOwn || !stride.step || std::abs(*stride.step) > kWidestGroup) {
    traits.vectorCost = isOwn || stride.comesFromMemory ? kGatherCost : kRowGatherCost;
  } else if (stride.step != 0 && spaceOfPlace(place) != Space::Shared) {
    traits.scalarCost += kMissCost;
  }
  return traits;
}

Traits TraitFinder::ofCall(const Expr& call) const {
  const Function& callee = *call.callee;
  if (callee.isWait() || callee.role() == Role::Fragment) return {.waits = true};
  if (isAccess(call)) {
    Traits traits = costing(kAccessCost);
    for (const auto [position, argument] : llvm::enumerate(call.operands)) {
      const Expr& pointer = uncast(*argument);
      const Variable* own = pointer.is(Kind::AddressOf) ? pointer.operands[0]->variable : nullptr;
      if (!argument->type->isPointer() || (own != nullptr && own->storage == Storage::Private && !needsMemory(*own)))
        continue;
      (callee.row->useOf(position) == format::Use::Write ? traits.stores : traits.loads) = true;
      traits.isStrided = true;
    }
    traits.resistsVectors = llvm::any_of(call.operands, [](const Expr* argument) {
      return !argument->type->isPointer() && !uncast(*argument).is(Kind::Literal);
    });
    return traits;
  }
  switch (callee.role()) {
  case Role::Mathematics: return costing(kMathematicsCost);
  case Role::Arithmetic:
  case Role::Multiply:
  case Role::ShiftLeft:
  case Role::ShiftRight:
  case Role::ThreadIndex:
  case Role::BlockIndex:
  case Role::BlockSize:
  case Role::GridSize: return costing(kOperationCost);
  default:
    Traits traits = scalarOnly(kCallCost);
    traits.loads = traits.stores = callee.primitive != Primitive::Pure;
    return traits;
  }
}

}  // namespace cu2cl::passes
