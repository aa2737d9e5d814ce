#include "passes/threads/thread_scheduling.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/thread_state.h"
#include "passes/common/call_hoisting.h"
#include "passes/common/state_machine.h"

namespace cu2cl::passes {

using namespace ir;
using Kind = Stmt::Kind;

namespace {

bool isWaitStatement(const Stmt& stmt) {
  const Expr* call = hoistedCall(stmt);
  return call != nullptr && call->callee->isWait();
}

bool declaresShared(const Stmt* stmt) { return stmt->is(Kind::Declare) && stmt->variable->storage == Storage::Shared; }

class Scheduler {
 public:
  Scheduler(Module& module, Function& kernel)
      : build_(module),
        kernel_(kernel),
        waits_(waitsIn(kernel.body)),
        threads_(perThread("threads", module.libraryType("cu_thread"))),
        frames_(perThread("frames", build_.recordType(module.add(Record{.name = kernel.name + "_frame"})))),
        pcs_(perThread("pc", build_.i32())),
        turn_(build_.variable("turn", build_.i32())),
        thread_(build_.variable("thread", build_.pointerTo(threads_->type->element, Space::Private))),
        frame_(build_.variable("frame", build_.pointerTo(frames_->type->element, Space::Private))) {
    pcs_->isProgramCounter = true;
  }

  void run(IndexPassing& indices) {
    llvm::append_range(prologue_, takeSharedDeclarations(kernel_));
    block_ = addShared("block", "cu_block");
    copyChangeableParameters(build_, kernel_);
    keepCallStacksApart();
    indices.redirect(kernel_.body, *build_.use(thread_));
    Expr* schedule = waits_.warp || waits_.named ? scheduleWarps() : forBlock("cu_schedule", build_.boolType());
    Stmt* round = runEachThread();

    if (hasFrame()) prologue_.push_back(build_.declare(frames_));
    prologue_.insert(prologue_.end(), {build_.declare(threads_), build_.declare(pcs_, build_.aggregate(pcs_->type, {})),
                                       build_.evaluate(forBlock("cu_start", build_.voidType()))});
    Stmt* rounds = build_.stmt(Kind::DoWhile, schedule, {round});
    llvm::append_range(prologue_, waits_.spin ? watched(rounds) : Block{rounds});
    kernel_.body = prologue_;
    kernel_.name += "_scheduled";
    kernel_.remarks = {};
  }

 private:
  Expr* threadsPerItem() const {
    return build_.callPrimitive("cu_threads_per_item", Primitive::Pure, build_.i32(), {});
  }

  Variable* perThread(const char* name, const Type* type) const {
    Variable* array = build_.variable(name, build_.arrayOf(type, 1));
    array->extents = {threadsPerItem()};
    return array;
  }

  Expr* thisTurn(Variable* array) const { return build_.index(build_.use(array), build_.use(turn_)); }
  bool hasFrame() const { return !frames_->type->element->record->fields.empty(); }

  Variable* addShared(const char* name, const char* type) {
    Variable* variable = build_.variable(name, build_.module().libraryType(type));
    variable->storage = Storage::Shared;
    prologue_.push_back(build_.declare(variable));
    return variable;
  }

  /// Their length is known only when the kernel is built, so they cannot be fields of the frame.
  void keepCallStacksApart() {
    llvm::DenseMap<const Variable*, Variable*> arrays;
    rewriteStmts(kernel_.body, [&](Stmt& stmt, Block& out) {
      if (!stmt.is(Kind::Declare) || !isCallStack(*stmt.variable)) return out.push_back(&stmt);
      Variable* stacks = arrays[stmt.variable] = perThread("stacks", stmt.variable->type);
      stacks->extents.push_back(stmt.variable->extents.front());
      prologue_.push_back(build_.declare(stacks));
    });
    forEachExpr(kernel_.body, [&](Expr*& expr) {
      if (Variable* stacks = arrays.lookup(expr->variable)) expr = thisTurn(stacks);
    });
  }

  Stmt* runEachThread() {
    StateMachine machine(build_, build_.deref(build_.use(frame_)), thisTurn(pcs_));
    if (build_.module().isForDebugger) machine.showVariables();
    machine.add(
        machine.newState(), kernel_.body, isWaitStatement, [&](Stmt& stmt) { return wait(stmt); },
        [&](Expr*) { return Block{build_.evaluate(forThread("cu_finish", build_.voidType()))}; });
    Block beforeStep;
    if (hasFrame()) {
      Expr* turn = build_.callPrimitive("cu_afresh", Primitive::Effect, build_.i32(), {build_.use(turn_)});
      beforeStep = {build_.declare(frame_, build_.addressOf(build_.index(build_.use(frames_), turn)))};
    }
    Expr* goesOn = waits_.converge ? forThread("cu_goes_on", build_.boolType(), {thisTurn(pcs_)})
                                   : forThread("cu_is_running", build_.boolType());
    Block body = {build_.declare(thread_, build_.addressOf(thisTurn(threads_))),
                  machine.finish(goesOn, std::move(beforeStep))};

    Stmt* loop = build_.stmt(Kind::For, build_.binary(Op::Less, build_.use(turn_), threadsPerItem()), std::move(body));
    loop->setup = {build_.declare(turn_, build_.integer(0))};
    loop->step = build_.unary(Op::PreIncrement, build_.use(turn_));
    return loop;
  }

  /// Only this form needs the buffer, so the plain one does not pay for it.
  Expr* outputParameter() const {
    const Variable* output = build_.module().service(Storage::Output);
    const auto known =
        llvm::find_if(kernel_.parameters, [&](const Variable* parameter) { return parameter->standsFor == output; });
    if (known != kernel_.parameters.end()) return build_.use(*known);
    Variable* added =
        kernel_.parameters.emplace_back(build_.variable(output->name, build_.pointerTo(output->type, Space::Global)));
    added->standsFor = output;
    return build_.use(added);
  }

  /// A block that spins may wait for other blocks, even for those that cannot start before it ends.
  Block watched(Stmt* rounds) const {
    const auto perform = [&](const char* name, std::vector<Expr*> arguments = {}) {
      arguments.insert(arguments.begin(), outputParameter());
      return build_.evaluate(forBlock(name, build_.voidType(), std::move(arguments)));
    };
    rounds->body.insert(rounds->body.begin(), perform("cu_watch_grid", {build_.string(waitsForLaterBlock(kernel_))}));
    return {perform("cu_take_ticket"), rounds, perform("cu_leave_grid")};
  }

  Expr* scheduleWarps() {
    const std::string failure = "'" + kernel_.name + "' is deadlocked: " +
                                (waits_.named ? "a barrier or warp operation waits for threads that never come to it"
                                              : "the mask of a warp operation names a lane that never comes to it");
    return forBlock(
        "cu_schedule_lanes", build_.boolType(),
        {build_.addressOf(build_.use(addShared("warps", "cu_warps"))), build_.firstElement(build_.use(pcs_)),
         build_.integer(build_.boolType(), waits_.named ? 1 : 0), outputParameter(), build_.string(failure)});
  }

  Expr* forBlock(const char* name, const Type* result, std::vector<Expr*> arguments = {}) const {
    arguments.insert(arguments.begin(),
                     {build_.firstElement(build_.use(threads_)), build_.addressOf(build_.use(block_))});
    return build_.callPrimitive(name, Primitive::Effect, result, std::move(arguments));
  }

  Expr* forThread(const std::string& name, const Type* result, std::vector<Expr*> arguments = {}) const {
    arguments.insert(arguments.begin(), build_.use(thread_));
    return build_.callPrimitive(name, Primitive::Effect, result, std::move(arguments));
  }

  StateMachine::Stop wait(const Stmt& stmt) const {
    const Expr& call = *hoistedCall(stmt);
    StateMachine::Stop stop{
        {build_.evaluate(forThread(call.callee->name + "_wait", build_.voidType(), call.operands))}};
    if (Expr* result = hoistedResult(stmt))
      stop.after = {build_.store(result, build_.convert(call.type, forThread("cu_result", build_.u32())))};
    return stop;
  }

  Builder build_;
  Function& kernel_;
  Waits waits_;
  Variable* threads_;
  Variable* frames_;
  Variable* pcs_;
  Variable* turn_;
  Variable* thread_;
  Variable* frame_;
  Variable* block_ = nullptr;
  Block prologue_;
};

}  // namespace

Waits waitsIn(const Block& block) {
  Waits waits;
  forEachStmt(block, [&](const Stmt& stmt) {
    if (!isWaitStatement(stmt)) return;
    const Function& wait = *hoistedCall(stmt)->callee;
    waits.any = true;
    waits.counting |= wait.primitive == Primitive::Barrier && !wait.result->isVoid();
    waits.named |= wait.role() == Role::NamedBarrier;
    waits.warp |= wait.primitive == Primitive::Warp;
    waits.converge |= wait.role() == Role::Converge;
    waits.spin |= wait.role() == Role::Yield;
  });
  return waits;
}

std::string waitsForLaterBlock(const Function& kernel) {
  return "'" + kernel.name +
         "' waits for a block that cannot start: its grid has more blocks than the device runs at once";
}

Block takeSharedDeclarations(Function& kernel) {
  Block declarations;
  llvm::copy_if(kernel.body, std::back_inserter(declarations), declaresShared);
  llvm::erase_if(kernel.body, declaresShared);
  return declarations;
}

void copyChangeableParameters(const Builder& build, Function& kernel) {
  const llvm::DenseSet<const Variable*> changeable = changeableVariables(kernel.body);
  Block copies;
  for (Variable*& parameter : kernel.parameters) {
    if (!changeable.contains(parameter)) continue;
    Variable* own = std::exchange(parameter, build.module().add(*parameter));
    copies.push_back(build.declare(own, build.use(parameter)));
  }
  kernel.body.insert(kernel.body.begin(), copies.begin(), copies.end());
}

IndexPassing::IndexPassing(Module& module, std::vector<Role> readers, std::string readerSuffix, std::string copySuffix)
    : build_(module),
      readers_(std::move(readers)),
      readerSuffix_(std::move(readerSuffix)),
      copySuffix_(std::move(copySuffix)),
      reaching_(functionsReaching(module, [&](const Expr& expr) { return isReader(expr); })) {}

bool IndexPassing::isReader(const Expr& expr) const {
  return expr.is(Expr::Kind::Call) && llvm::is_contained(readers_, expr.callee->role());
}

void IndexPassing::redirect(const Block& block, const Expr& thread) {
  forEachExpr(block, [&](Expr* expr) {
    const Function* callee = expr->callee;
    if (isReader(*expr)) {
      expr->callee = build_.module().primitive(callee->name + readerSuffix_, callee->primitive, callee->result);
    } else if (reaching_.contains(callee)) {
      expr->callee = copyOf(*callee, thread.type);
    } else {
      return;
    }
    expr->operands.insert(expr->operands.begin(), build_.clone(&thread));
  });
}

Function* IndexPassing::copyOf(const Function& function, const Type* threadType) {
  if (Function* known = copies_.lookup(&function)) return known;
  Function* copy = copies_[&function] = Cloner(build_.module()).clone(function);
  copy->name += copySuffix_;
  Variable* thread = *copy->parameters.insert(copy->parameters.begin(), build_.variable("thread", threadType));
  redirect(copy->body, *build_.use(thread));
  return copy;
}

ThreadScheduling::ThreadScheduling(Module& module)
    : module_(module),
      threadIndices_(module, {Role::ThreadIndex, Role::Assert}, "_of", "_scheduled"),
      threadAndBlockIndices_(module, {Role::ThreadIndex, Role::Assert, Role::BlockIndex}, "_of", "_scheduled") {}

void ThreadScheduling::schedule(Function& kernel) {
  // A block that spins may wait for one before it, so blocks are numbered in the order in which they start.
  Scheduler(module_, kernel).run(waitsIn(kernel.body).spin ? threadAndBlockIndices_ : threadIndices_);
}

}  // namespace cu2cl::passes
