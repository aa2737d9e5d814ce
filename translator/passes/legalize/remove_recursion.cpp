#include <llvm/ADT/STLExtras.h>

#include "ir/thread_state.h"
#include "ir/walk.h"
#include "passes/common/call_hoisting.h"
#include "passes/common/state_machine.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Stmt::Kind;

/// By default each thread gets about this much stack, within these bounds on the depth. CUDA's own default is 1 KiB.
constexpr std::uint64_t kStackBytes = 8192;
constexpr std::uint64_t kFewestFrames = 32;
constexpr std::uint64_t kMostFrames = 512;

/// Recursion through a virtual call is mostly shallow, as in a list of shapes that is itself a shape. This many levels
/// of it are ordinary calls.
constexpr int kPeeledLevels = 2;

/// Tarjan's algorithm. Finds the groups of functions that reach each other.
class CycleFinder {
 public:
  std::vector<std::vector<Function*>> find(const std::vector<Function*>& roots) {
    for (Function* root : roots) visit(root);
    return std::move(cycles_);
  }

 private:
  static constexpr std::size_t kClosed = SIZE_MAX;

  /// Returns the lowest place on the stack that the function reaches.
  std::size_t visit(Function* function) {
    const std::size_t own = stack_.size();
    if (const auto [entry, isNew] = places_.try_emplace(function, own); !isNew) return entry->second;
    stack_.push_back(function);
    std::size_t lowest = kClosed;
    for (Function* callee : calleesOf(*function)) lowest = std::min(lowest, visit(callee));
    if (lowest < own) return lowest;
    const std::vector<Function*> group(stack_.begin() + static_cast<std::ptrdiff_t>(own), stack_.end());
    stack_.resize(own);
    for (const Function* member : group) places_[member] = kClosed;
    if (lowest == own) cycles_.push_back(group);
    return kClosed;
  }

  std::vector<Function*> stack_;
  llvm::DenseMap<const Function*, std::size_t> places_;
  std::vector<std::vector<Function*>> cycles_;
};

/// The switches behind virtual calls and function pointers are the only generated functions that can recurse.
bool isDispatcher(const Function* function) { return function->location.line == 0; }

/// Returns a copy of the group, into which its own calls of dispatchers now lead.
std::vector<Function*> peel(Module& module, const std::vector<Function*>& group) {
  std::vector<Function*> copies;
  copies.reserve(group.size());
  for (const Function* function : group) copies.push_back(Cloner(module).clone(*function));
  auto redirect = [&](Expr* expr) {
    const auto member = llvm::find(group, expr->callee);
    if (member != group.end()) expr->callee = copies[member - group.begin()];
  };
  for (const Function* copy : copies) forEachExpr(copy->body, redirect);
  for (const Function* function : group) {
    forEachExpr(function->body, [&](Expr* expr) {
      if (expr->is(Expr::Kind::Call) && isDispatcher(expr->callee)) redirect(expr);
    });
  }
  return copies;
}

/// Makes one function that runs all bodies of a group, with a frame for each active call. The members become its
/// callers.
class Flattener {
 public:
  Flattener(Module& module, const std::vector<Function*>& group)
      : build_(module),
        group_(group),
        frameType_(build_.recordType(module.add(Record{.name = group[0]->name + "_frame"}))),
        stack_(build_.variable("stack", build_.pointerTo(frameType_))),
        frame_(build_.variable("frame", stack_->type)),
        depth_(build_.variable("depth", build_.i32())),
        pc_(frameType_->record->fields.emplace_back(Field{"pc", build_.i32()})),
        machine_(build_, build_.deref(build_.use(frame_)), build_.member(build_.deref(build_.use(frame_)), pc_)) {}

  void run() {
    for (const Function* function : group_) {
      Entry& entry = entries_[function];
      entry.state = machine_.newState();
      for (const Variable* parameter : function->parameters) entry.parameters.push_back(&machine_.keep(parameter));
      if (!function->result->isVoid()) entry.result = &machine_.keep(build_.variable("result", function->result));
    }
    for (Function* function : group_) addBody(*function);

    frames_ = std::clamp(kStackBytes / frameType_->size(), kFewestFrames, kMostFrames);
    for (Expr* isFull : overflowTests_) isFull->operands[1] = stackFrames();
    Function* runner = build_.function(group_[0]->name + "_run", build_.voidType(), {stack_});
    Expr* top = build_.binary(Op::Add, build_.use(stack_), build_.use(depth_));
    runner->body = {build_.declare(depth_, build_.integer(0)),
                    machine_.finish(build_.binary(Op::GreaterEqual, build_.use(depth_), build_.integer(0)),
                                    {build_.declare(frame_, top)})};
    for (Function* function : group_) becomeCaller(*function, runner);
  }

 private:
  struct Entry {
    int state = 0;
    std::vector<const Field*> parameters;
    const Field* result = nullptr;
  };

  Expr* frameAt(Variable* base, int index) const { return build_.index(build_.use(base), build_.integer(index)); }

  Expr* stackFrames() const {
    const auto count = [&](std::uint64_t value) { return build_.integer(static_cast<std::int64_t>(value)); };
    return build_.callPrimitive(kStackFrames, Primitive::Pure, build_.i32(),
                                {count(frames_), count(frameType_->size())});
  }

  Block enter(const Function& callee, const std::vector<Expr*>& arguments, const Expr* frame) {
    const Entry& entry = entries_[&callee];
    Block block;
    for (const auto [field, argument] : llvm::zip_equal(entry.parameters, arguments))
      block.push_back(build_.store(build_.member(build_.clone(frame), *field), argument));
    block.push_back(build_.store(build_.member(build_.clone(frame), pc_), build_.integer(entry.state)));
    return block;
  }

  StateMachine::Stop call(const Stmt& stmt) {
    const Expr& call = *hoistedCall(stmt);
    StateMachine::Stop stop{enter(*call.callee, call.operands, frameAt(frame_, 1))};
    Expr* needed = build_.binary(Op::Add, build_.use(depth_), build_.integer(1));
    Expr* isFull = overflowTests_.emplace_back(build_.binary(Op::Equal, needed, build_.integer(0)));
    stop.before.insert(stop.before.begin(),
                       build_.branch(isFull, {build_.fail("the recursion of '" + call.callee->name +
                                                          "' overflowed the stack: raise cudaLimitStackSize"),
                                              build_.stmt(Kind::Return)}));
    stop.before.push_back(build_.evaluate(build_.unary(Op::PreIncrement, build_.use(depth_))));
    if (Expr* result = hoistedResult(stmt))
      stop.after = {build_.store(result, build_.member(frameAt(frame_, 1), *entries_[call.callee].result))};
    return stop;
  }

  void addBody(Function& function) {
    auto isMember = [&](const Function& callee) { return entries_.contains(&callee); };
    auto isStop = [&](const Stmt& stmt) {
      return hoistedCall(stmt) != nullptr && isMember(*hoistedCall(stmt)->callee);
    };
    auto leave = [&](Expr* value) {
      Block block = {build_.evaluate(build_.unary(Op::PreDecrement, build_.use(depth_)))};
      if (value != nullptr)
        block.insert(block.begin(),
                     build_.store(build_.member(build_.deref(build_.use(frame_)), *entries_[&function].result), value));
      return block;
    };
    rewriteStmts(function.body, [](Stmt& stmt, Block& out) {
      if (!stmt.is(Kind::Declare) || stmt.variable->storage == Storage::Private) out.push_back(&stmt);
    });
    hoistCalls(build_, function.body, isMember);
    machine_.add(entries_[&function].state, function.body, isStop, [&](Stmt& stmt) { return call(stmt); }, leave);
  }

  void becomeCaller(Function& function, Function* runner) {
    Variable* stack = build_.variable("stack", build_.arrayOf(frameType_, frames_));
    stack->extents = {stackFrames()};
    std::vector<Expr*> arguments;
    arguments.reserve(function.parameters.size());
    for (Variable* parameter : function.parameters) arguments.push_back(build_.use(parameter));
    function.body = {build_.declare(stack)};
    llvm::append_range(function.body, enter(function, arguments, frameAt(stack, 0)));
    function.body.push_back(build_.evaluate(build_.call(runner, {build_.firstElement(build_.use(stack))})));
    if (const Field* result = entries_[&function].result)
      function.body.push_back(build_.stmt(Kind::Return, build_.member(frameAt(stack, 0), *result)));
  }

  Builder build_;
  const std::vector<Function*>& group_;
  const Type* frameType_;
  Variable* stack_;
  Variable* frame_;
  Variable* depth_;
  const Field& pc_;
  StateMachine machine_;
  llvm::DenseMap<const Function*, Entry> entries_;
  std::vector<Expr*> overflowTests_;  ///< Completed once the size of a frame is known.
  std::uint64_t frames_ = 0;
};

}  // namespace

void removeRecursion(Module& module) {
  for (std::vector<Function*>& group : CycleFinder().find(module.kernels)) {
    if (llvm::none_of(group, isDispatcher)) continue;
    for (int level = 0; level < kPeeledLevels; ++level) group = peel(module, group);
    // Each inlined call would bring a stack of its own.
    for (Function* function : group) function->inlining = Inlining::Never;
  }
  for (const std::vector<Function*>& group : CycleFinder().find(module.kernels)) Flattener(module, group).run();
}

}  // namespace cu2cl::passes
