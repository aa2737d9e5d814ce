#include <llvm/ADT/STLExtras.h>

#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

bool isAlignedGlobalRecord(const Expr& expr) {
  return expr.type->isRecord() && expr.type->alignment() > 1 && isPlace(expr) && spaceOfPlace(expr) == Space::Global &&
         !hasEffects(expr);
}

/// Moves only the loads that always happen, and that no effect comes before.
void loadArguments(const Builder& build, Expr& expr, Block& out) {
  if (expr.is(Kind::Select) || isLogical(expr.op)) return loadArguments(build, *expr.operands[0], out);
  if (expr.is(Kind::Assign) && hasEffects(*expr.operands[0])) return;
  for (Expr*& operand : expr.operands) {
    if (expr.is(Kind::Call) && isAlignedGlobalRecord(*operand)) {
      Variable* copy = build.variable("argument", operand->type);
      out.push_back(build.declare(copy, operand));
      operand = build.use(copy);
    } else {
      loadArguments(build, *operand, out);
      if (hasEffects(*operand)) return;
    }
  }
}

}  // namespace

void loadRecordArguments(Module& module) {
  if (!module.forms.workArounds.loadsRecordArguments) return;
  const Builder build(module);
  for (Function* function : functionsOf(module)) {
    rewriteStmts(function->body, [&](Stmt& stmt, Block& out) {
      const std::size_t first = out.size();
      if (!stmt.isLoop() && stmt.value != nullptr) loadArguments(build, *stmt.value, out);
      for (Stmt* made : llvm::drop_begin(out, first)) made->location = stmt.location;
      out.push_back(&stmt);
    });
  }
}

}  // namespace cu2cl::passes
