#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {

using namespace ir;

void dropUnsafeRestrict(Module& module) {
  // With `restrict`, a driver may assume that a barrier leaves the memory as this thread last saw it.
  const FunctionSet waiting =
      functionsReaching(module, [](const Expr& expr) { return expr.is(Expr::Kind::Call) && expr.callee->isWait(); });
  for (const Function* function : waiting) {
    for (Variable* parameter : function->parameters)
      parameter->isRestrict &= function->isKernel && parameter->type->toConst;
  }
}

}  // namespace cu2cl::passes
