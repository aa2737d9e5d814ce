#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

/// The mark is on the record, so the members reached by its address need it too.
void mark(Module& module, const Type* type, bool withMembers) {
  type = type->innermost();
  if (type->isRecord()) {
    type->record->mayAlias = true;
    if (!withMembers) return;
    for (const Field& field : type->record->fields) mark(module, field.type, true);
  } else if (type->isPointer()) {
    module.aliasesPointers = true;
  } else if (type->size() > 1 || type->isBool()) {
    module.aliasedScalars.insert(type);
  }
}

bool reinterprets(const Expr& cast) {
  const Expr& operand = *cast.operands[0];
  return !isZero(operand) &&
         (!operand.type->isPointer() || operand.type->element->innermost() != cast.type->element->innermost());
}

bool liesIn(const Expr& place, llvm::function_ref<bool(const Record&)> test) {
  if (!isPart(place)) return false;
  return (place.is(Kind::Member) && test(*place.operands[0]->type->record)) || liesIn(*place.operands[0], test);
}

/// The record whose members a pointer such as `&vector.x` leads to, or null.
const Type* ownerOf(const Expr& pointer) {
  if (pointer.is(Kind::Cast)) return ownerOf(*pointer.operands[0]);
  const bool isMember = pointer.is(Kind::AddressOf) && pointer.operands[0]->is(Kind::Member);
  return isMember ? pointer.operands[0]->operands[0]->type : nullptr;
}

}  // namespace

void allowTypePunning(Module& module) {
  const std::vector<Function*> functions = functionsOf(module);
  auto forEach = [&](ExprVisitor visit) {
    for (const Function* function : functions) forEachExpr(function->body, visit);
  };

  // All of a kernel's `extern __shared__` arrays are the same memory.
  for (Function* kernel : module.kernels) {
    std::set<const Type*> views;
    for (const Function* function : reachableFrom({kernel})) {
      forEachExpr(function->body, [&](Expr* expr) {
        if (expr->is(Kind::Variable) && expr->variable->storage == Storage::DynamicShared)
          views.insert(expr->type->innermost());
      });
    }
    if (views.size() < 2) continue;
    for (const Type* view : views) mark(module, view, false);
  }
  forEach([&](Expr* expr) {
    if (expr->is(Kind::Cast) && expr->type->isPointer() && reinterprets(*expr))
      mark(module, expr->type->element, false);
    // Clang takes `(&vector.x)[i]` to reach only `x`.
    if (const Type* owner = expr->is(Kind::Index) ? ownerOf(*expr->operands[0]) : nullptr) mark(module, owner, false);
  });
  // A pointer to a member or a base no longer shows what it is a part of.
  forEach([&](Expr* expr) {
    auto isPunned = [](const Record& record) { return record.isUnion || record.mayAlias; };
    if (expr->is(Kind::AddressOf) && liesIn(*expr->operands[0], isPunned)) mark(module, expr->type->element, true);
    const Record* whole = expr->is(Kind::Rebase) ? expr->operands[0]->type->element->record : nullptr;
    if (whole != nullptr && whole->mayAlias) mark(module, expr->type->element, true);
  });
}

}  // namespace cu2cl::passes
