#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

bool reinterprets(const Expr& cast) {
  const Expr& operand = *cast.operands[0];
  return !isZero(operand) &&
         (!operand.type->isPointer() || operand.type->element->innermost() != cast.type->element->innermost());
}

/// The record whose members a pointer such as `&vector.x` leads to, or null.
const Type* ownerOf(const Expr& pointer) {
  if (pointer.is(Kind::Cast)) return ownerOf(*pointer.operands[0]);
  const bool isMember = pointer.is(Kind::AddressOf) && pointer.operands[0]->is(Kind::Member);
  return isMember ? pointer.operands[0]->operands[0]->type : nullptr;
}

class PunFinder {
 public:
  explicit PunFinder(Function& kernel) : kernel_(kernel), functions_(reachableFrom({&kernel})) {}

  void run() {
    markViewsOfDynamicShared();
    forEach([&](Expr* expr) {
      if (expr->is(Kind::Cast) && expr->type->isPointer() && reinterprets(*expr)) mark(expr->type->element, false);
      // Clang takes `(&vector.x)[i]` to reach only `x`.
      if (const Type* owner = expr->is(Kind::Index) ? ownerOf(*expr->operands[0]) : nullptr) mark(owner, false);
    });
    // A pointer to a member or a base no longer shows what it is a part of.
    forEach([&](Expr* expr) {
      if (expr->is(Kind::AddressOf) && liesInPunnedRecord(*expr->operands[0])) mark(expr->type->element, true);
      if (expr->is(Kind::Rebase) && punned_.contains(expr->operands[0]->type->element->record))
        mark(expr->type->element, true);
    });
  }

 private:
  void forEach(ExprVisitor visit) const {
    for (const Function* function : functions_) forEachExpr(function->body, visit);
  }

  /// All of a kernel's `extern __shared__` arrays are the same memory.
  void markViewsOfDynamicShared() {
    std::set<const Type*> views;
    forEach([&](Expr* expr) {
      if (expr->is(Kind::Variable) && expr->variable->storage == Storage::DynamicShared)
        views.insert(expr->type->innermost());
    });
    if (views.size() < 2) return;
    for (const Type* view : views) mark(view, false);
  }

  /// The mark is on the record, so the members reached by its address need it too.
  void mark(const Type* type, bool withMembers) {
    type = type->innermost();
    if (type->isRecord()) {
      type->record->mayAlias = true;
      punned_.insert(type->record);
      if (!withMembers) return;
      for (const Field& field : type->record->fields) mark(field.type, true);
    } else if (type->isPointer()) {
      kernel_.aliasing.pointers = true;
    } else if (type->size() > 1 || type->isBool()) {
      kernel_.aliasing.scalars.insert(type);
    }
  }

  bool liesInPunnedRecord(const Expr& place) const {
    if (!isPart(place)) return false;
    const Record* owner = place.is(Kind::Member) ? place.operands[0]->type->record : nullptr;
    return (owner != nullptr && (owner->isUnion || punned_.contains(owner))) || liesInPunnedRecord(*place.operands[0]);
  }

  Function& kernel_;
  std::vector<Function*> functions_;
  llvm::DenseSet<const Record*> punned_;
};

}  // namespace

void allowTypePunning(Module& module) {
  for (Function* kernel : module.kernels) PunFinder(*kernel).run();
}

}  // namespace cu2cl::passes
