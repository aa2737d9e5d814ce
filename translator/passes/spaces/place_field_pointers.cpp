#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"
#include "passes/spaces/pointer_conversions.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

constexpr std::uint64_t kPointerBytes = 8;

/// The pointer in `(T*)(ulong)pointer`, or null.
Expr* movedBy(const Expr& expr) {
  if (!expr.is(Kind::Cast) || !expr.type->isPointer()) return nullptr;
  const Expr& bits = *expr.operands[0];
  return bits.is(Kind::Cast) && bits.type->isInt() && bits.operands[0]->type->isPointer() ? bits.operands[0] : nullptr;
}

/// The member that the expression reads as a shared or private pointer, or null.
Expr* memberReadBy(const Expr& expr) {
  Expr* member = movedBy(expr);
  return member != nullptr && member->is(Kind::Member) && isNarrow(expr.type->space) ? member : nullptr;
}

/// Visits each value that the expression gives to a field.
void forEachStore(Expr& expr, llvm::function_ref<void(const Field*, Expr*&)> visit) {
  if (expr.is(Kind::Assign, Op::None) && expr.operands[0]->is(Kind::Member)) {
    visit(expr.operands[0]->field, expr.operands[1]);
  } else if (expr.is(Kind::Aggregate) && expr.type->isRecord()) {
    for (std::size_t part = 0; part < expr.operands.size(); ++part) visit(fieldOfPart(expr, part), expr.operands[part]);
  }
}

class Uses {
 public:
  void add(Expr& expr) {
    if (expr.is(Kind::Member)) ++fields_[expr.field].unexplained;
    if (const Expr* member = memberReadBy(expr)) explain(member->field, expr.type->space);
    forEachStore(expr, [&](const Field* field, const Expr* value) {
      if (expr.is(Kind::Aggregate)) ++fields_[field].unexplained;
      if (const Expr* pointer = movedBy(*value)) explain(field, pointer->type->space);
    });
  }

  /// `Any` unless the field is only ever given and asked for pointers of one space.
  Space spaceOf(const Field& field) const {
    const Tally tally = fields_.lookup(&field);
    return tally.unexplained == 0 && field.type->isPointer() ? tally.space : Space::Any;
  }

 private:
  struct Tally {
    int unexplained = 0;
    Space space = Space::Unknown;
  };

  void explain(const Field* field, Space space) {
    Tally& tally = fields_[field];
    --tally.unexplained;
    tally.space = tally.space == Space::Unknown || tally.space == space ? space : Space::Any;
  }

  llvm::DenseMap<const Field*, Tally> fields_;
};

/// Such a pointer has four bytes on some devices, so it and the next field are held to their offsets.
void placeFields(const Builder& build, Record& record, const Uses& uses, llvm::DenseSet<const Field*>& placed) {
  bool followsPlaced = false;
  for (Field& field : record.fields) {
    if (field.role == Field::Role::Overlaid) continue;
    const Space space = uses.spaceOf(field);
    if (followsPlaced || isNarrow(space)) field.alignment = std::max(field.alignment, kPointerBytes);
    followsPlaced = isNarrow(space);
    if (!isNarrow(space)) continue;
    field.type = build.withSpace(field.type, space);
    placed.insert(&field);
  }
}

/// A compiler may fold two casts into one from global to shared, which OpenCL C forbids, and then lose the address.
Expr* withoutDirectCast(const Builder& build, Expr* expr) {
  Expr* stored = movedBy(*expr);
  const bool crosses = stored != nullptr && expr->type->space == Space::Shared && !isNarrow(stored->type->space);
  return crosses ? build.convert(expr->type, toSpace(build, stored, Space::Shared)) : expr;
}

}  // namespace

void placeFieldPointers(Module& module) {
  const Builder build(module);
  const std::vector<Function*> functions = functionsOf(module);
  Uses uses;
  for (const Function* function : functions) forEachExpr(function->body, [&](Expr* expr) { uses.add(*expr); });

  llvm::DenseSet<const Field*> placed;
  for (Record& record : module.records()) {
    if (!record.isPacked && !record.isUnion && !record.isLibrary) placeFields(build, record, uses, placed);
  }
  for (const Function* function : functions) {
    forEachExpr(function->body, [&](Expr*& expr) {
      if (expr->is(Kind::Member) && placed.contains(expr->field)) expr->type = expr->field->type;
      const Expr* member = memberReadBy(*expr);
      expr = member != nullptr && placed.contains(member->field) ? movedBy(*expr) : withoutDirectCast(build, expr);
      forEachStore(*expr, [&](const Field* field, Expr*& value) {
        if (!placed.contains(field)) return;
        value = movedBy(*value);
        if (expr->is(Kind::Assign)) expr->type = field->type;
      });
    });
  }
}

}  // namespace cu2cl::passes
