#include <bit>

#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;

bool mayBePrivate(const Type* type) {
  return type->isPointer() && (type->space == Space::Private || type->space == Space::Any);
}

bool holdsAnyOf(const Type* type, const std::set<const Type*>& types) {
  type = type->innermost();
  const auto holds = [&](const Field& field) { return holdsAnyOf(field.type, types); };
  return types.contains(type) || (type->isRecord() && std::ranges::any_of(type->record->fields, holds));
}

}  // namespace

void alignPunnedVariables(Module& module) {
  const std::vector<Function*> functions = functionsOf(module);
  // An address may pass through `void *` or an integer, so any source is paired with any target.
  std::set<const Type*> sources;
  std::uint64_t strictest = 1;
  for (const Function* function : functions) {
    forEachExpr(function->body, [&](Expr* expr) {
      if (!expr->is(Expr::Kind::Cast)) return;
      const Type* from = expr->operands[0]->type;
      const Type* to = expr->type;
      if (from->isPointer() && to->isPointer() && from->element->innermost() == to->element->innermost()) return;
      if (mayBePrivate(from)) sources.insert(from->element->innermost());
      if (mayBePrivate(to) && !to->element->isVoid()) strictest = std::max(strictest, to->element->alignment());
    });
  }
  for (const Function* function : functions) {
    const auto addressed = addressedVariables(function->body);
    forEachStmt(function->body, [&](const Stmt& stmt) {
      if (!stmt.is(Stmt::Kind::Declare)) return;
      Variable& variable = *stmt.variable;
      if (variable.storage != Storage::Private || !addressed.contains(&variable)) return;
      const std::uint64_t wanted = std::min(strictest, std::bit_floor(variable.type->size()));
      if (wanted > variable.type->alignment() && holdsAnyOf(variable.type, sources))
        variable.alignment = std::max(variable.alignment, wanted);
    });
  }
}

}  // namespace cu2cl::passes
