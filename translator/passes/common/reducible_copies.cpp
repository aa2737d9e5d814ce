#include "passes/common/reducible_copies.h"

#include <llvm/ADT/STLExtras.h>

#include "analysis/reducibility.h"
#include "ir/walk.h"
#include "passes/common/state_machine.h"

namespace cu2cl::passes {

using namespace ir;

Function* ReducibleCopies::of(Function& function) {
  if (function.isPrimitive()) return &function;
  if (Function* known = copies_.lookup(&function)) return known;
  const bool isReducible = analysis::isReducible(function);
  const bool hasSameCallees =
      llvm::all_of(calleesOf(function), [&](Function* callee) { return of(*callee) == callee; });
  if (isReducible && hasSameCallees) return copies_[&function] = &function;
  Function* copy = Cloner(build_.module()).clone(function);
  copy->name += "_reducible";
  copy->remarks = {};
  redirect(copy->body);
  if (!isReducible) makeStateMachine(*copy);
  return copies_[&function] = copy;
}

void ReducibleCopies::redirect(const Block& body) {
  forEachExpr(body, [&](Expr* expr) {
    if (expr->callee != nullptr) expr->callee = of(*expr->callee);
  });
}

void ReducibleCopies::makeStateMachine(Function& function) const {
  Record* fields = build_.module().add(Record{.name = function.name + "_frame"});
  Variable* frame = build_.variable("frame", build_.recordType(fields));
  Variable* pc = build_.variable("pc", build_.i32());
  pc->isProgramCounter = true;
  const auto leave = [&](Expr* value) {
    if (value == nullptr && !function.result->isVoid()) value = build_.zero(function.result);
    return Block{build_.stmt(Stmt::Kind::Return, value)};
  };
  StateMachine machine(build_, build_.use(frame), build_.use(pc));
  machine.add(machine.newState(), function.body, [](const Stmt&) { return false; }, {}, leave);
  function.body = {build_.declare(pc, build_.integer(0)), machine.finish(build_.integer(build_.boolType(), 1))};
  if (!fields->fields.empty()) function.body.insert(function.body.begin(), build_.declare(frame));
}

}  // namespace cu2cl::passes
