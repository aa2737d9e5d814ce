// In the scheduled form each thread is a state machine that runs to its next barrier, under one loop whose own barriers
// every work-item reaches. runtime-shim/device/scheduler.cl is the other half.
#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "passes/call_hoisting.h"
#include "passes/passes.h"
#include "passes/state_machine.h"
#include "passes/uniformity.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Stmt::Kind;

/// PoCL's compile time grows exponentially with the number of branches that hold a barrier.
constexpr int kMostBranchesWithBarriers = 3;

bool isBarrier(const Function& function) { return function.primitive == Primitive::Barrier; }

bool waits(const Stmt& stmt) {
  const Expr* call = hoistedCall(stmt);
  return call != nullptr && isBarrier(*call->callee);
}

bool holdsWait(const Block& block) {
  bool found = false;
  forEachStmt(block, [&](const Stmt& stmt) { found |= waits(stmt); });
  return found;
}

bool suitsPlainForm(const Function& kernel, const FunctionSet& threadDependent) {
  int branches = 0;
  bool counts = false;
  forEachStmt(kernel.body, [&](const Stmt& stmt) {
    if (stmt.is(Kind::If) || stmt.is(Kind::Switch))
      branches += holdsWait(stmt.body) || holdsWait(stmt.otherwise) ? 1 : 0;
    counts |= waits(stmt) && !hoistedCall(stmt)->type->isVoid();
  });
  return !counts && branches <= kMostBranchesWithBarriers && barriersAreUniform(kernel, threadDependent);
}

class Scheduler {
 public:
  Scheduler(Module& module, Function& kernel)
      : build_(module),
        kernel_(kernel),
        thread_(build_.variable("thread", module.libraryType("cu_thread"))),
        block_(build_.variable("block", module.libraryType("cu_block"))),
        frame_(build_.variable("frame", build_.recordType(module.add(Record{.name = kernel.name + "_frame"})))) {
    block_->storage = Storage::Shared;
  }

  void run() {
    Variable* pc = build_.variable("pc", build_.i32());
    pc->isVolatile = true;  // Or PoCL threads the jumps through the loop, and then miscompiles its barriers.
    StateMachine machine(build_, build_.use(frame_), build_.use(pc));
    const int start = machine.newState();
    Block prologue;
    llvm::copy_if(kernel_.body, std::back_inserter(prologue), declaresShared);
    llvm::erase_if(kernel_.body, declaresShared);
    machine.add(
        start, kernel_.body, waits, [&](Stmt& stmt) { return wait(stmt); },
        [&](Expr*) { return Block{build_.evaluate(library("cu_finish", build_.voidType()))}; });

    Stmt* step = machine.finish(library("cu_is_running", build_.boolType()));
    if (!frame_->type->record->fields.empty()) prologue.push_back(build_.declare(frame_));
    kernel_.body = prologue;
    kernel_.body.insert(kernel_.body.end(),
                        {build_.declare(block_), build_.declare(thread_), build_.declare(pc, build_.integer(start)),
                         build_.evaluate(library("cu_start", build_.voidType(), {block()})),
                         build_.stmt(Kind::DoWhile, library("cu_schedule", build_.boolType(), {block()}), {step})});
    kernel_.name += "_scheduled";
    kernel_.remarks = {};
  }

 private:
  static bool declaresShared(const Stmt* stmt) {
    return stmt->is(Kind::Declare) && stmt->variable->storage == Storage::Shared;
  }

  Expr* block() const { return build_.addressOf(build_.use(block_)); }

  Expr* library(const std::string& name, const Type* result, std::vector<Expr*> arguments = {}) const {
    arguments.insert(arguments.begin(), build_.addressOf(build_.use(thread_)));
    return build_.callPrimitive(name, Primitive::Effect, result, std::move(arguments));
  }

  StateMachine::Stop wait(const Stmt& stmt) const {
    const Expr& call = *hoistedCall(stmt);
    StateMachine::Stop stop{{build_.evaluate(library(call.callee->name + "_wait", build_.voidType(), call.operands))}};
    if (Expr* result = hoistedResult(stmt))
      stop.after = {build_.store(result, library(call.callee->name + "_result", call.type))};
    return stop;
  }

  Builder build_;
  Function& kernel_;
  Variable* thread_;
  Variable* block_;
  Variable* frame_;
};

}  // namespace

void addScheduledForms(Module& module) {
  const Builder build(module);
  const FunctionSet waiting =
      functionsReaching(module, [](const Expr& expr) { return expr.is(Expr::Kind::Call) && isBarrier(*expr.callee); });
  const FunctionSet threadDependent = threadDependentFunctions(module);
  for (Function* kernel : module.kernels) {
    if (!waiting.contains(kernel)) continue;
    Function* twin = Cloner(module).clone(*kernel);
    inlineCalls(build, twin->body, [&](const Function& callee) { return waiting.contains(&callee); });
    hoistCalls(build, twin->body, isBarrier);
    if (suitsPlainForm(*twin, threadDependent)) continue;
    Scheduler(module, *twin).run();
    kernel->scheduledForm = twin;
  }
}

}  // namespace cu2cl::passes
