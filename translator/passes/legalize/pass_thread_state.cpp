#include <llvm/ADT/STLExtras.h>

#include "ir/builder.h"
#include "ir/ptx_forms.h"
#include "ir/walk.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;

struct State {
  Role primitive;
  const char* name;
  const Type* type;  ///< Of the pointer.
  Expr* (*pointerIn)(const Builder&, const State&, Function& kernel);
  /// What a call of the primitive becomes.
  Expr* (*use)(const Builder&, Expr* call, Expr* pointer);
};

Expr* declareZeroed(const Builder& build, const State& state, Function& kernel) {
  Variable* variable = build.variable(state.name, state.type->element);
  kernel.body.insert(kernel.body.begin(), build.declare(variable, build.zero(variable->type)));
  return build.addressOf(build.use(variable));
}

/// Any of the kernel's shared memory will do. A variable of its own would count against the limit on that memory.
Expr* findShared(const Builder& build, const State& state, Function& kernel) {
  const Type* bytes = state.type;
  for (Variable* parameter : kernel.parameters) {
    if (parameter->standsFor != nullptr && parameter->standsFor->storage == Storage::DynamicShared)
      return build.cast(bytes, build.use(parameter));
  }
  auto declaration = llvm::find_if(kernel.body, [](const Stmt* stmt) {
    return stmt->variable != nullptr && stmt->variable->storage == Storage::Shared;
  });
  if (declaration == kernel.body.end()) {
    declaration = kernel.body.insert(kernel.body.begin(), build.declare(build.variable("shared_memory", build.u8())));
    (*declaration)->variable->storage = Storage::Shared;
  }
  std::rotate(kernel.body.begin(), declaration, declaration + 1);
  Expr* variable = build.use(kernel.body.front()->variable);
  return build.convert(bytes, variable->type->isArray() ? build.firstElement(variable) : build.addressOf(variable));
}

Expr* useAsItIs(const Builder&, Expr*, Expr* pointer) { return pointer; }

Expr* useShared(const Builder& build, Expr* call, Expr* pointer) {
  Expr* found = build.callPrimitive(kSharedAt, Primitive::Pure, pointer->type, {pointer, call->operands[0]});
  return build.convert(build.withSpace(call->type, Space::Shared), found);
}

void handDown(Module& module, const State& state) {
  const Builder build(module);
  auto asks = [&](const Expr& expr) { return calls(expr, state.primitive); };
  const FunctionSet needing = functionsReaching(module, asks);
  for (Function* function : functionsOf(module)) {
    if (!needing.contains(function)) continue;
    const Expr* pointer = function->isKernel
                              ? state.pointerIn(build, state, *function)
                              : build.use(function->parameters.emplace_back(build.variable(state.name, state.type)));
    forEachExpr(function->body, [&](Expr*& expr) {
      if (asks(*expr)) {
        expr = state.use(build, expr, build.clone(pointer));
      } else if (expr->is(Expr::Kind::Deref)) {
        expr = build.deref(expr->operands[0]);
      } else if (needing.contains(expr->callee)) {
        expr->operands.push_back(build.clone(pointer));
      }
    });
  }
}

}  // namespace

void passThreadState(Module& module) {
  const Builder build(module);
  const Type* word = build.pointerTo(build.u32(), Space::Private);
  const State states[] = {
      {Role::TrapFlag, "has_ended", build.pointerTo(build.boolType(), Space::Private), declareZeroed, useAsItIs},
      {Role::LastError, "last_error", word, declareZeroed, useAsItIs},
      {Role::CarryFlag, "carry", word, declareZeroed, useAsItIs},
      {Role::SharedAt, "shared_memory", build.pointerTo(build.u8(), Space::Shared), findShared, useShared},
  };
  for (const State& state : states) handDown(module, state);
}

}  // namespace cu2cl::passes
