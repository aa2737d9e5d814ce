// In the scheduled form each thread is a state machine that runs to its next wait, under one loop whose own barriers
// every work-item reaches. The support library's scheduler.cl and warp_scheduler.cl are the other half.
#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "passes/call_hoisting.h"
#include "passes/implicit_waits.h"
#include "passes/passes.h"
#include "passes/state_machine.h"
#include "passes/uniformity.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Stmt::Kind;

/// PoCL's compile time grows exponentially with the number of branches that hold a barrier.
constexpr int kMostBranchesWithBarriers = 3;

bool isWait(const Function& function) {
  return function.primitive == Primitive::Barrier || function.primitive == Primitive::Warp;
}

bool waits(const Stmt& stmt) {
  const Expr* call = hoistedCall(stmt);
  return call != nullptr && isWait(*call->callee);
}

bool anyWait(const Block& block, llvm::function_ref<bool(const Function&)> test) {
  bool found = false;
  forEachStmt(block, [&](const Stmt& stmt) { found |= waits(stmt) && test(*hoistedCall(stmt)->callee); });
  return found;
}

bool hasWarpOperations(const Function& kernel) {
  return anyWait(kernel.body, [](const Function& wait) { return wait.primitive == Primitive::Warp; });
}

bool suitsPlainForm(const Function& kernel, const FunctionSet& threadDependent) {
  int branches = 0;
  forEachStmt(kernel.body, [&](const Stmt& stmt) {
    if (stmt.is(Kind::If) || stmt.is(Kind::Switch))
      branches += anyWait(stmt.body, isWait) || anyWait(stmt.otherwise, isWait) ? 1 : 0;
  });
  const bool counts = anyWait(kernel.body, [](const Function& wait) { return !wait.result->isVoid(); });
  return !counts && !hasWarpOperations(kernel) && branches <= kMostBranchesWithBarriers &&
         barriersAreUniform(kernel, threadDependent);
}

class Scheduler {
 public:
  Scheduler(Module& module, Function& kernel)
      : build_(module),
        kernel_(kernel),
        thread_(build_.variable("thread", module.libraryType("cu_thread"))),
        frame_(build_.variable("frame", build_.recordType(module.add(Record{.name = kernel.name + "_frame"})))),
        pc_(build_.variable("pc", build_.i32())) {
    pc_->isVolatile = true;  // Or PoCL threads the jumps through the loop, and then miscompiles its barriers.
  }

  void run() {
    llvm::copy_if(kernel_.body, std::back_inserter(prologue_), declaresShared);
    llvm::erase_if(kernel_.body, declaresShared);
    Expr* block = addShared("block", "cu_block");
    Expr* schedule =
        hasWarpOperations(kernel_) ? scheduleWarps(block) : library("cu_schedule", build_.boolType(), {block});

    StateMachine machine(build_, build_.use(frame_), build_.use(pc_));
    const int start = machine.newState();
    machine.add(
        start, kernel_.body, waits, [&](Stmt& stmt) { return wait(stmt); },
        [&](Expr*) { return Block{build_.evaluate(library("cu_finish", build_.voidType()))}; });
    Stmt* step = machine.finish(library("cu_is_running", build_.boolType()));

    if (!frame_->type->record->fields.empty()) prologue_.push_back(build_.declare(frame_));
    kernel_.body = prologue_;
    kernel_.body.insert(kernel_.body.end(),
                        {build_.declare(thread_), build_.declare(pc_, build_.integer(start)),
                         build_.evaluate(library("cu_start", build_.voidType(), {build_.clone(block)})),
                         build_.stmt(Kind::DoWhile, schedule, {step})});
    kernel_.name += "_scheduled";
    kernel_.remarks = {};
  }

 private:
  static bool declaresShared(const Stmt* stmt) {
    return stmt->is(Kind::Declare) && stmt->variable->storage == Storage::Shared;
  }

  Expr* addShared(const char* name, const char* type) {
    Variable* variable = build_.variable(name, build_.module().libraryType(type));
    variable->storage = Storage::Shared;
    prologue_.push_back(build_.declare(variable));
    return build_.addressOf(build_.use(variable));
  }

  /// Only this form needs to report a deadlock, so the plain one does not pay for the buffer.
  Variable* outputParameter() const {
    const Variable* output = build_.module().service(Storage::Output);
    const auto known =
        llvm::find_if(kernel_.parameters, [&](const Variable* parameter) { return parameter->standsFor == output; });
    if (known != kernel_.parameters.end()) return *known;
    Variable* added =
        kernel_.parameters.emplace_back(build_.variable(output->name, build_.pointerTo(output->type, Space::Global)));
    added->standsFor = output;
    return added;
  }

  Expr* scheduleWarps(Expr* block) {
    const std::string failure =
        "'" + kernel_.name + "' is deadlocked: the mask of a warp operation names a lane that never comes to it";
    return library("cu_schedule_warps", build_.boolType(),
                   {block, addShared("warps", "cu_warps"), build_.use(pc_), build_.use(outputParameter()),
                    build_.string(failure)});
  }

  Expr* library(const std::string& name, const Type* result, std::vector<Expr*> arguments = {}) const {
    arguments.insert(arguments.begin(), build_.addressOf(build_.use(thread_)));
    return build_.callPrimitive(name, Primitive::Effect, result, std::move(arguments));
  }

  StateMachine::Stop wait(const Stmt& stmt) const {
    const Expr& call = *hoistedCall(stmt);
    StateMachine::Stop stop{{build_.evaluate(library(call.callee->name + "_wait", build_.voidType(), call.operands))}};
    if (Expr* result = hoistedResult(stmt))
      stop.after = {build_.store(result, build_.convert(call.type, library("cu_result", build_.u32())))};
    return stop;
  }

  Builder build_;
  Function& kernel_;
  Variable* thread_;
  Variable* frame_;
  Variable* pc_;
  Block prologue_;
};

FunctionSet waitingFunctions(const Module& module, const ImplicitWaits& implicitWaits) {
  FunctionSet waiting;
  for (const Function* function : functionsOf(module)) {
    auto holdsWait = [&](const Function* callee) { return isWait(*callee) || waiting.contains(callee); };
    if (llvm::any_of(calleesOf(*function), holdsWait) || implicitWaits.occurIn(*function)) waiting.insert(function);
  }
  return waiting;
}

}  // namespace

void addScheduledForms(Module& module) {
  const Builder build(module);
  const ImplicitWaits implicitWaits(module);
  const FunctionSet waiting = waitingFunctions(module, implicitWaits);
  const FunctionSet threadDependent = threadDependentFunctions(module);
  for (Function* kernel : module.kernels) {
    if (!waiting.contains(kernel)) continue;
    Function* twin = Cloner(module).clone(*kernel);
    inlineCalls(build, twin->body, [&](const Function& callee) { return waiting.contains(&callee); });
    implicitWaits.makeExplicit(*twin);
    hoistCalls(build, twin->body, isWait);
    if (suitsPlainForm(*twin, threadDependent)) continue;
    Scheduler(module, *twin).run();
    kernel->scheduledForm = twin;
  }
}

}  // namespace cu2cl::passes
