#include "passes/threads/uniform_barriers.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "passes/common/control_flow.h"
#include "passes/threads/thread_scheduling.h"

namespace cu2cl::passes {
namespace {

using namespace ir;
using Kind = Stmt::Kind;

bool isBarrier(const Stmt& stmt) {
  const Expr* call = hoistedCall(stmt);
  return call != nullptr && call->callee->primitive == Primitive::Barrier;
}

/// Places in the code are numbered. A thread is active, or skips all up to the place that it awaits.
class Rewriter {
 public:
  explicit Rewriter(const Builder& build)
      : build_(build),
        awaited_(build.variable("awaited", build.i32())),
        ballot_(build.variable("ballot", build.i32())),
        votes_(build.variable("votes", build.module().libraryType("cu_votes"))) {
    votes_->storage = Storage::Shared;
  }

  bool run(Function& kernel) {
    keepLiveArms(kernel.body);
    if (!hasOnlyForwardJumps(kernel.body)) return false;
    noteBarriers(kernel.body);
    if (llvm::any_of(withBarriers_, hasCaseInStatement)) return false;
    Block prologue = takeSharedDeclarations(kernel);
    prologue.push_back(build_.declare(awaited_, build_.integer(kActive)));
    const Block body = rewritten(kernel.body, {});
    if (takesVotes_) {
      Expr* start = build_.callPrimitive("cu_open_votes", Primitive::Effect, build_.i32(), {addressOf(votes_)});
      prologue.insert(prologue.end(), {build_.declare(votes_), build_.declare(ballot_, start)});
    }
    kernel.body = prologue;
    llvm::append_range(kernel.body, body);
    return true;
  }

 private:
  static constexpr int kActive = 0;
  static constexpr int kEnd = 1;

  /// The places that `break` and `continue` lead to; none where they are still C's own.
  struct Targets {
    std::optional<int> exit;
    std::optional<int> next;
  };

  /// A block in the making. `run` is what active threads do between the last barrier or place and the next.
  struct Output {
    Block block;
    Block run;
    Label* runEnd = nullptr;
  };

  static bool hasCaseInStatement(const Stmt* stmt) { return stmt->is(Kind::Switch) && hasNestedCase(stmt->body); }

  bool noteBarriers(const Block& block) {
    bool found = false;
    for (const Stmt* stmt : block) {
      const bool inBody = noteBarriers(stmt->body);
      const bool inOtherwise = noteBarriers(stmt->otherwise);
      if (!inBody && !inOtherwise && !isBarrier(*stmt)) continue;
      withBarriers_.insert(stmt);
      found = true;
    }
    return found;
  }

  int newPlace() { return ++lastPlace_; }

  int placeOf(const void* marker) {
    const auto [entry, isNew] = places_.try_emplace(marker);
    if (isNew) entry->second = newPlace();
    return entry->second;
  }

  Expr* addressOf(Variable* variable) const { return build_.addressOf(build_.use(variable)); }
  Expr* awaits(int place) const { return build_.binary(Op::Equal, build_.use(awaited_), build_.integer(place)); }

  Block skipTo(int place, Output& out) const {
    if (out.runEnd == nullptr) out.runEnd = build_.label("skipped");
    return {build_.store(build_.use(awaited_), build_.integer(place)), build_.jump(out.runEnd)};
  }

  void skipUnless(const Stmt& test, int place, Output& out) const {
    if (test.value == nullptr) return;
    out.run.emplace_back(build_.branch(build_.negate(test.value), skipTo(place, out)))->location = test.location;
  }

  void endRun(Output& out) const {
    if (Label* end = std::exchange(out.runEnd, nullptr)) out.run.push_back(build_.mark(end));
    if (!out.run.empty()) out.block.push_back(build_.branch(awaits(kActive), std::exchange(out.run, {})));
  }

  void addForAll(Stmt* stmt, Output& out) const {
    endRun(out);
    out.block.push_back(stmt);
  }

  void arriveAt(int place, Output& out) const {
    addForAll(build_.branch(awaits(place), {build_.store(build_.use(awaited_), build_.integer(kActive))}), out);
  }

  Block rewritten(const Block& block, Targets targets) {
    Output out;
    add(block, targets, out);
    endRun(out);
    return out.block;
  }

  void add(const Block& block, Targets targets, Output& out) {
    for (Stmt* stmt : block) {
      if (stmt->is(Kind::Label)) placeOf(stmt->label);
    }
    for (Stmt* stmt : block) add(*stmt, targets, out);
  }

  void addScope(const Block& block, Targets targets, Output& out) {
    if (!block.empty()) addForAll(build_.stmt(Kind::Scope, nullptr, rewritten(block, targets)), out);
  }

  void add(Stmt& stmt, Targets targets, Output& out) {
    if (stmt.is(Kind::Label)) return arriveAt(placeOf(stmt.label), out);
    if (stmt.is(Kind::Case)) return arriveAt(placeOf(&stmt), out);
    if (stmt.is(Kind::Declare)) {
      stmt.variable->isConst = false;
      out.block.push_back(build_.declare(stmt.variable));
      if (stmt.value != nullptr) out.run.push_back(storeInitialValue(build_, stmt));
      return;
    }
    if (!withBarriers_.contains(&stmt)) return llvm::append_range(out.run, redirected({&stmt}, targets, out));
    switch (stmt.kind) {
    case Kind::Evaluate: return addBarrier(stmt, out);
    case Kind::Scope: return addScope(stmt.body, targets, out);
    case Kind::If: return addBranch(stmt, targets, out);
    case Kind::Switch: return addSwitch(stmt, targets, out);
    default: return addLoop(stmt, out);
    }
  }

  /// `name` is a barrier that has a result.
  Expr* vote(const std::string& name, Expr* predicate) {
    takesVotes_ = true;
    return build_.callPrimitive(name + "_of_active", Primitive::Barrier, build_.i32(),
                                {addressOf(votes_), addressOf(ballot_), awaits(kActive), predicate});
  }

  void addBarrier(Stmt& stmt, Output& out) {
    const Expr& call = *hoistedCall(stmt);
    if (call.type->isVoid()) return addForAll(&stmt, out);
    Variable* outcome = build_.variable("outcome", call.type);
    Expr* predicate = build_.select(awaits(kActive), call.operands[0], build_.zero(call.operands[0]->type));
    addForAll(build_.declare(outcome, vote(call.callee->name, predicate)), out);
    if (Expr* result = hoistedResult(stmt)) out.run.push_back(build_.store(result, build_.use(outcome)));
  }

  void addBranch(const Stmt& branch, Targets targets, Output& out) {
    const int otherwise = newPlace();
    skipUnless(branch, otherwise, out);
    addScope(branch.body, targets, out);
    if (branch.otherwise.empty()) return arriveAt(otherwise, out);
    const int end = newPlace();
    llvm::append_range(out.run, skipTo(end, out));
    arriveAt(otherwise, out);
    addScope(branch.otherwise, targets, out);
    arriveAt(end, out);
  }

  void addSwitch(const Stmt& choice, Targets targets, Output& out) {
    const int exit = newPlace();
    Block jumps;
    for (const Stmt* stmt : choice.body) {
      if (!stmt->is(Kind::Case)) continue;
      jumps.push_back(build_.stmt(Kind::Case, stmt->value));
      llvm::append_range(jumps, skipTo(placeOf(stmt), out));
    }
    out.run.emplace_back(build_.stmt(Kind::Switch, choice.value, std::move(jumps)))->location = choice.location;
    llvm::append_range(out.run, skipTo(exit, out));
    addScope(choice.body, {exit, targets.next}, out);
    arriveAt(exit, out);
  }

  void addLoop(const Stmt& loop, Output& out) {
    const int exit = newPlace();
    const int next = newPlace();
    add(loop.setup, {}, out);
    Output round;
    if (!loop.is(Kind::DoWhile)) skipUnless(loop, exit, round);
    Expr* anyIsLeft = build_.cast(build_.boolType(), vote("cu_syncthreads_or", build_.integer(1)));
    addForAll(build_.branch(build_.negate(anyIsLeft), {build_.stmt(Kind::Break)}), round);
    addScope(loop.body, {exit, next}, round);
    arriveAt(next, round);
    if (loop.step != nullptr) round.run.push_back(build_.evaluate(loop.step));
    if (loop.is(Kind::DoWhile)) skipUnless(loop, exit, round);
    endRun(round);
    addForAll(build_.stmt(Kind::For, nullptr, std::move(round.block)), out);
    arriveAt(exit, out);
  }

  std::optional<int> destinationOf(const Stmt& stmt, Targets targets) const {
    switch (stmt.kind) {
    case Kind::Return: return kEnd;
    case Kind::Break: return targets.exit;
    case Kind::Continue: return targets.next;
    case Kind::Goto: return places_.contains(stmt.label) ? std::optional(places_.lookup(stmt.label)) : std::nullopt;
    default: return std::nullopt;
    }
  }

  /// Keeps the statements whole, but for the jumps that leave them.
  Block redirected(const Block& block, Targets targets, Output& out) const {
    Block result;
    for (Stmt* stmt : block) {
      if (const std::optional<int> place = destinationOf(*stmt, targets)) {
        llvm::append_range(result, skipTo(*place, out));
        continue;
      }
      Targets inner = targets;
      if (stmt->isLoop() || stmt->is(Kind::Switch)) inner.exit.reset();
      if (stmt->isLoop()) inner.next.reset();
      stmt->body = redirected(stmt->body, inner, out);
      stmt->otherwise = redirected(stmt->otherwise, inner, out);
      result.push_back(stmt);
    }
    return result;
  }

  const Builder& build_;
  Variable* awaited_;
  Variable* ballot_;
  Variable* votes_;
  bool takesVotes_ = false;
  int lastPlace_ = kEnd;
  llvm::DenseMap<const void*, int> places_;  ///< Of the labels and cases that stand among barriers.
  llvm::DenseSet<const Stmt*> withBarriers_;
};

}  // namespace

bool makeBarriersUniform(const Builder& build, Function& kernel) { return Rewriter(build).run(kernel); }

}  // namespace cu2cl::passes
