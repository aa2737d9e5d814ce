#include "passes/lanes/lane_loops.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"

namespace cu2cl::passes {

using namespace analysis;
using namespace ir;
using Kind = Stmt::Kind;

namespace {

/// A statement that costs no more than this is not worth a loop of its own.
constexpr double kTrivialCost = 1;

bool spinsItself(const Block& block) {
  return llvm::any_of(block, [](const Stmt* stmt) {
    const Expr* call = hoistedCall(*stmt);
    if (call != nullptr) return calls(*call, Role::Yield);
    return !stmt->isLoop() && (spinsItself(stmt->body) || spinsItself(stmt->otherwise));
  });
}

class LaneLoopBuilder {
 public:
  LaneLoopBuilder(const Builder& build, const LanePlan& plan, const Divergence& divergence, const TraitFinder& traits,
                  bool wantsVectors, const SpinWatch& watch)
      : build_(build),
        plan_(plan),
        divergence_(divergence),
        traits_(traits),
        wantsVectors_(wantsVectors),
        watch_(watch) {}

  LaneLoops run(Block& body) {
    Variable* active = newMask("active");
    Block result = {build_.declare(active, call("cu_all_lanes", active->type))};
    llvm::append_range(result, lower(body, {.mask = active}));
    body = std::move(result);
    return std::move(loops_);
  }

 private:
  struct Context {
    Variable* mask = nullptr;
    Label* whenEmpty = nullptr;  ///< Where the next threads wait, once none are left here.
    bool isSpinning = false;
  };

  /// The statements that will form the next loop over lanes.
  struct Pending {
    Block body;
    Traits traits;
    bool isForAll = false;
  };

  Expr* call(const std::string& name, const Type* result, std::vector<Expr*> arguments = {}) const {
    return build_.callPrimitive(name, Primitive::Effect, result, std::move(arguments));
  }

  Stmt* perform(const std::string& name, std::vector<Expr*> arguments) const {
    return build_.evaluate(call(name, build_.voidType(), std::move(arguments)));
  }

  Variable* newMask(std::string name) const {
    return build_.variable(std::move(name), build_.module().libraryType("cu_lanes"));
  }
  Stmt* declareEmpty(Variable* mask) const { return build_.declare(mask, build_.zero(mask->type)); }
  Expr* addressOf(Variable* mask) const { return build_.addressOf(build_.use(mask)); }
  Expr* anyIn(Variable* mask) const { return call("cu_any_lane", build_.boolType(), {addressOf(mask)}); }

  Block lower(const Block& block, Context outer) {
    Block out;
    std::vector<Label*> awaited = {outer.whenEmpty};
    for (const Stmt* stmt : llvm::reverse(block)) {
      if (!stmt->is(Kind::Label) || !divergence_.isAwaited(stmt->label)) continue;
      awaited.push_back(stmt->label);
      out.push_back(declareEmpty(waiting_[stmt->label] = newMask("at_" + stmt->label->name)));
    }
    Context context = outer;
    for (Stmt* stmt : block) {
      if (stmt->is(Kind::Label) && stmt->label == awaited.back()) awaited.pop_back();
      context.whenEmpty = awaited.back();
      lower(*stmt, context, out);
    }
    flush(context, out);
    return out;
  }

  void lower(Stmt& stmt, Context context, Block& out) {
    const Expr* called = hoistedCall(stmt);
    if (called != nullptr && called->callee->isWait()) return lowerWait(stmt, context, out);
    if (called != nullptr && calls(*called, Role::Fragment)) return lowerForWarps(stmt, context, out);
    if (plan_.whole.contains(&stmt) || stmt.is(Kind::Switch) || stmt.is(Kind::Asm))
      return lowerWhole(stmt, context, out);
    if (stmt.is(Kind::Declare) || stmt.is(Kind::Evaluate)) return lowerSimple(stmt, context, out);
    if (stmt.is(Kind::If) && divergence_.varies(*stmt.value)) return lowerBranch(stmt, context, out);

    flush(context, out);
    if (stmt.is(Kind::Label)) return lowerLabel(stmt, context, out);
    if (stmt.is(Kind::Goto) && divergence_.partsThreads(stmt)) {
      out.push_back(perform("cu_join_lanes", {addressOf(waiting_[stmt.label]), addressOf(context.mask)}));
      return out.push_back(jumpTo(context.whenEmpty));
    }
    if (stmt.isLoop()) context.isSpinning = spinsItself(stmt.body);
    stmt.body = lower(stmt.body, context);
    stmt.otherwise = lower(stmt.otherwise, context);
    out.push_back(&stmt);
  }

  Stmt* jumpTo(Label* label) {
    usedLabels_.insert(label);
    return build_.jump(label);
  }

  /// What the block does as one must not happen when no thread is there.
  void skipIfEmpty(Context context, Block& out) {
    if (context.whenEmpty != nullptr)
      out.push_back(build_.branch(build_.negate(anyIn(context.mask)), {jumpTo(context.whenEmpty)}));
  }

  void lowerLabel(Stmt& label, Context context, Block& out) {
    out.push_back(&label);
    if (watch_.resume && !context.isSpinning) out.push_back(watch_.resume());
    if (!divergence_.isAwaited(label.label)) return;
    out.push_back(perform("cu_join_lanes", {addressOf(context.mask), addressOf(waiting_[label.label])}));
    if (!divergence_.isRunByAll(label)) skipIfEmpty(context, out);
  }

  void lowerSimple(Stmt& stmt, Context context, Block& out) {
    const Traits traits = traits_.of(stmt);
    if (traits.varies) return add(stmt, stmt, traits, context, out);
    if (!mayGoFirst(stmt, traits)) flush(context, out);
    out.push_back(&stmt);
  }

  /// Whether a statement for the whole block can run before the pending ones. They may use any older variable, since
  /// cheap values are worked out again in each loop.
  bool mayGoFirst(Stmt& stmt, const Traits& traits) const {
    return !traits.stores && !(traits.loads && pending_.traits.stores) && changeableVariables({&stmt}).empty();
  }

  /// `made` is what each thread runs for `origin`.
  void add(Stmt& made, const Stmt& origin, const Traits& traits, Context context, Block& out) {
    const Traits& earlier = pending_.traits;
    const Traits& vectorizable = traits.resistsVectors ? earlier : traits;
    const bool differs = traits.resistsVectors != earlier.resistsVectors && vectorizable.scalarCost > kTrivialCost;
    const bool areVectors = !traits.resistsVectors && !earlier.resistsVectors;
    if (wantsVectors_ && (differs || (areVectors && earlier.mayBeOvertakenBy(traits)))) flush(context, out);
    made.location = origin.location;
    pending_.body.push_back(&made);
    pending_.traits.append(traits);
    pending_.isForAll = divergence_.isRunByAll(origin);
  }

  void flush(Context context, Block& out) {
    Pending pending = std::exchange(pending_, {});
    if (pending.body.empty()) return;
    const bool isVectorized = wantsVectors_ && !pending.traits.resistsVectors;
    const bool isMasked = !isVectorized || !pending.isForAll;
    const char* name = !isVectorized ? "CU2CL_FOR_THREADS" : isMasked ? "CU2CL_FOR_LANES" : "CU2CL_FOR_ALL_LANES";
    Stmt* loop = addLoop(name, isMasked ? context.mask : nullptr, std::move(pending.body), out);
    if (isVectorized) loops_.vectorized.insert(loop);
  }

  Stmt* addLoop(const char* macro, Variable* mask, Block body, Block& out) {
    Expr* header =
        call(macro, build_.boolType(), mask != nullptr ? std::vector{addressOf(mask)} : std::vector<Expr*>());
    Stmt* loop = out.emplace_back(build_.stmt(Kind::While, header, std::move(body)));
    loop->isOverLanes = true;
    loop->location = loop->body.front()->location;
    return loops_.all.emplace_back(loop);
  }

  /// Each thread notes which label it leaves for, and the masks then change together.
  void lowerWhole(Stmt& stmt, Context context, Block& out) {
    const Traits traits = traits_.of(stmt);
    if (!jumpsOut(stmt)) return add(stmt, stmt, traits, context, out);
    Variable* exit = build_.variable("exit", build_.i32());
    Label* done = build_.label("chosen");
    llvm::DenseSet<const Label*> inner;
    forEachStmt({&stmt}, [&](const Stmt& label) {
      if (label.is(Kind::Label)) inner.insert(label.label);
    });
    llvm::MapVector<Label*, int> exits;
    Block body = {build_.declare(exit, build_.integer(0)), &stmt};
    rewriteStmts(body, [&](Stmt& jump, Block& rewritten) {
      if (!jump.is(Kind::Goto) || inner.contains(jump.label)) return rewritten.push_back(&jump);
      const int number = exits.insert({jump.label, exits.size() + 1}).first->second;
      rewritten.insert(rewritten.end(), {build_.store(build_.use(exit), build_.integer(number)), build_.jump(done)});
    });
    body.insert(body.end(), {build_.mark(done), perform("cu_choose", {build_.use(exit)})});
    add(*build_.stmt(Kind::Scope, nullptr, std::move(body)), stmt, traits, context, out);
    flush(context, out);
    for (const auto& [label, number] : exits) out.push_back(moveLanes(waiting_[label], context.mask, number));
    skipIfEmpty(context, out);
  }

  Stmt* moveLanes(Variable* to, Variable* from, int choice) const {
    return perform("cu_move_lanes", {addressOf(to), addressOf(from), build_.integer(choice)});
  }

  void lowerBranch(Stmt& branch, Context context, Block& out) {
    const bool losesThreads = jumpsOut(branch);
    Stmt* choice = perform("cu_choose", {build_.cast(build_.i32(), branch.value)});
    add(*choice, branch, traits_.of(*branch.value), context, out);
    flush(context, out);
    Variable* taken = newMask("taken");
    out.insert(out.end(), {declareEmpty(taken), moveLanes(taken, context.mask, 1)});
    lowerArm(branch.body, taken, context, out);
    lowerArm(branch.otherwise, context.mask, context, out);
    out.push_back(perform("cu_join_lanes", {addressOf(context.mask), addressOf(taken)}));
    if (losesThreads) skipIfEmpty(context, out);
  }

  void lowerArm(const Block& arm, Variable* mask, Context context, Block& out) {
    if (arm.empty()) return;
    Label* end = build_.label("arm_end");
    Block body = lower(arm, {mask, end, context.isSpinning});
    if (usedLabels_.contains(end)) body.push_back(build_.mark(end));
    out.push_back(build_.branch(anyIn(mask), std::move(body)));
  }

  /// Threads post their operands, the block works out the results, and each thread takes its own.
  void lowerWait(Stmt& stmt, Context context, Block& out) {
    const Expr& wait = *hoistedCall(stmt);
    const std::string& name = wait.callee->name;
    Expr* place = hoistedResult(stmt);
    if (place != nullptr && !wait.operands.empty()) {
      Traits traits;
      for (const Expr* operand : wait.operands) traits.append(traits_.of(*operand));
      add(*perform(name + "_post", wait.operands), stmt, traits, context, out);
    }
    flush(context, out);
    if (calls(wait, Role::Yield)) out.push_back(watch_.poll(wait.operands.back()));
    if (place == nullptr) return;

    Expr* result = call("cu_own_result", build_.u32());
    if (wait.callee->primitive == Primitive::Barrier) {
      Variable* votes = build_.variable("votes", build_.i32());
      out.push_back(build_.declare(votes, call(name + "_across", votes->type, {addressOf(context.mask)})));
      result = build_.use(votes);
    } else {
      out.push_back(perform(name + "_across", {addressOf(context.mask)}));
    }
    Stmt* taking = build_.store(place, build_.convert(place->type, result));
    if (!divergence_.varies(*place)) return out.push_back(taking);
    Expr* zero = build_.zero(place->type);
    const Expr access = {.kind = Expr::Kind::Assign, .type = place->type, .operands = {place, zero}};
    add(*taking, stmt, traits_.of(access), context, out);
  }

  void lowerForWarps(Stmt& stmt, Context context, Block& out) {
    flush(context, out);
    addLoop("CU2CL_FOR_WARPS", context.mask, {&stmt}, out);
  }

  const Builder& build_;
  const LanePlan& plan_;
  const Divergence& divergence_;
  const TraitFinder& traits_;
  bool wantsVectors_;
  const SpinWatch& watch_;
  Pending pending_;
  llvm::DenseMap<const Label*, Variable*> waiting_;
  llvm::DenseSet<const Label*> usedLabels_;
  LaneLoops loops_;
};

}  // namespace

LaneLoops buildLaneLoops(const Builder& build, Block& body, const LanePlan& plan, const Divergence& divergence,
                         const TraitFinder& traits, bool wantsVectors, const SpinWatch& watch) {
  return LaneLoopBuilder(build, plan, divergence, traits, wantsVectors, watch).run(body);
}

}  // namespace cu2cl::passes
