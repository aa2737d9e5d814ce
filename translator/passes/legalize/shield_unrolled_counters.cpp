#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Expr::Kind;

bool indexesPrivateArray(const Block& block, const Variable* counter) {
  bool found = false;
  forEachExpr(block, [&](const Expr* expr) {
    found |=
        expr->is(Kind::Index) && spaceOfPlace(*expr) == Space::Private && usesVariable(*expr->operands[1], counter);
  });
  return found;
}

void shield(const Builder& build, const Stmt& loop, const Variable* counter) {
  forEachExpr(loop.body, [&](Expr* test) {
    if (!test->is(Kind::Binary, Op::Equal) && !test->is(Kind::Binary, Op::NotEqual)) return;
    for (const std::size_t side : {0, 1}) {
      Expr*& operand = test->operands[side];
      const Expr& other = *test->operands[1 - side];
      const bool isWord = operand->type->isInt() && operand->type->bits == 32;
      if (isWord && uncast(*operand).variable == counter && !uncast(other).is(Kind::Literal))
        operand =
            build.convert(operand->type, build.callPrimitive("cu_unrolled", Primitive::Pure, build.i32(), {operand}));
    }
  });
}

}  // namespace

void shieldUnrolledCounters(Module& module) {
  if (!module.forms.workArounds.shieldsUnrolledCounters) return;
  const Builder build(module);
  for (const Function* function : reachableFrom(module.kernels)) {
    forEachStmt(function->body, [&](const Stmt& loop) {
      if (loop.unroll != 0U || loop.setup.empty()) return;
      const Variable* counter = loop.setup[0]->variable;
      if (counter != nullptr && indexesPrivateArray(loop.body, counter)) shield(build, loop, counter);
    });
  }
}

}  // namespace cu2cl::passes
