#include "analysis/lane_races.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/STLExtras.h>

#include "analysis/lanes/lockstep.h"
#include "analysis/lanes/tracer.h"
#include "analysis/lanes/whole_block.h"
#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::analysis {
namespace {

using namespace lanes;

/// Whether the order of the two cannot matter.
bool commute(const Access& earlier, const Access& later) {
  if (earlier.atomic != nullptr && later.atomic != nullptr) {
    const bool bothCount = earlier.atomic->role() == ir::Role::Count && later.atomic->role() == ir::Role::Count;
    return bothCount || earlier.atomic->row == later.atomic->row;
  }
  if (earlier.writes && later.writes)
    return earlier.stored && earlier.stored->constant() && earlier.stored == later.stored && earlier.size == later.size;
  // A compare-and-swap checks the guess that was read for it.
  const auto isGuessFor = [](const Access& read, const Access& swap) {
    return swap.atomic != nullptr && swap.atomic->role() == ir::Role::CompareExchange && read.address == swap.address &&
           read.loop != swap.loop;
  };
  return isGuessFor(earlier, later) || isGuessFor(later, earlier);
}

class RaceFinder {
 public:
  explicit RaceFinder(const Trace& trace)
      : trace_(trace), regions_(trace), overlap_(trace, regions_), writes_(trace.nodes.size()) {}

  LaneAnalysis run(llvm::ArrayRef<Spin> spins) {
    for (const auto [id, node] : llvm::enumerate(trace_.nodes)) writes_[id] = node.access && node.access->writes;
    for (NodeId id = 0; id < trace_.nodes.size(); ++id) visit(id);
    for (LoopId loop = 0; loop < trace_.loops.size(); ++loop) checkRounds(loop);
    if (!mayBeReordered_) result_.facts.memory = memoryUse();
    ir::LaneFacts& facts = result_.facts;
    facts.lockstepObstacle = findLockstepObstacle(trace_, overlap_, spins, InStep::Wave);
    facts.blockObstacle = findLockstepObstacle(trace_, overlap_, spins, InStep::Block);
    if (!facts.blockObstacle) facts.blockObstacle = findOvertaking(trace_, regions_, spins);
    return std::move(result_);
  }

 private:
  struct State {
    llvm::BitVector pending;  ///< The accesses and loop heads on some path to here since the last barrier.
    NodeId lastMeeting = 0;   ///< On every path to here, the lanes have met at this node or a later one.
  };

  /// What is pending when lanes arrive at the node, without going round a loop that it lies in.
  State arriveAt(NodeId id) const {
    State state = {llvm::BitVector(trace_.nodes.size()), id};
    for (const NodeId predecessor : trace_.nodes[id].predecessors) {
      state.pending |= states_[predecessor].pending;
      state.lastMeeting = std::min(state.lastMeeting, states_[predecessor].lastMeeting);
    }
    addEarlierRounds(id, state.pending);
    // Since a lane last met the others in a loop, they may have gone round it again.
    for (const Loop& loop : trace_.loops) {
      if (state.lastMeeting < loop.after && loop.after <= id)
        state.lastMeeting = std::min(state.lastMeeting, loop.head);
    }
    return state;
  }

  /// Lanes that left a loop at its head bring along what was pending at the end of the round before.
  void addEarlierRounds(NodeId id, llvm::BitVector& pending) const {
    for (const Loop& loop : trace_.loops) {
      if (loop.latch && *loop.latch < id && pending[loop.head]) pending |= states_[*loop.latch].pending;
    }
  }

  void visit(NodeId id) {
    const Node& node = trace_.nodes[id];
    State state = arriveAt(id);
    if (node.access && races(state.pending, state.lastMeeting, id, std::nullopt)) {
      const bool isPlainRead = !node.access->writes && !node.access->site->is(ir::Expr::Kind::Call);
      (isPlainRead ? result_.meetings.reads : result_.meetings.writes).insert(node.access->site);
      state.lastMeeting = id;
    }
    if (node.isBarrier) state.pending.reset();
    state.pending.set(id);
    states_.push_back(std::move(state));
  }

  /// Pairs what is pending at the end of a round with what the next one reaches before its first barrier.
  void checkRounds(LoopId id) {
    const Loop& loop = trace_.loops[id];
    if (!loop.latch) return;
    llvm::BitVector pending = states_[*loop.latch].pending;
    addEarlierRounds(*loop.latch, pending);
    pending.reset(0, loop.head);
    bool meets = false;
    for (NodeId later = loop.head; later <= *loop.latch; ++later) {
      if (!trace_.nodes[later].access || !states_[later].pending[loop.head]) continue;
      meets |= races(pending, meets ? UINT_MAX : 0, later, id);
    }
    if (meets) result_.meetings.rounds.insert(loop.stmt);
  }

  /// Whether an access from `firstUnmet` on races with the later one. It looks at others only for what compilers may
  /// do.
  bool races(llvm::BitVector pending, NodeId firstUnmet, NodeId laterId, std::optional<LoopId> carrier) {
    const Access& later = *trace_.nodes[laterId].access;
    if (!later.writes) pending &= writes_;
    bool found = false;
    for (int id = pending.find_last(); id >= 0; id = pending.find_prev(id)) {
      const std::optional<Access>& earlier = trace_.nodes[id].access;
      if (!earlier || commute(*earlier, later)) continue;
      const bool needsMeeting = !found && static_cast<NodeId>(id) >= firstUnmet;
      const bool feedsLater = !carrier && later.writes && static_cast<NodeId>(id) >= later.firstInput;
      const bool mayBeReordered =
          earlier->writes != later.writes && !(earlier->isOrdered && later.isOrdered) && !feedsLater;
      const bool isNews = needsMeeting || (mayBeReordered && !mayBeReordered_);
      if (!isNews || !overlap_.isPossible(*earlier, later, carrier)) continue;
      mayBeReordered_ |= mayBeReordered;
      found |= needsMeeting;
      note({earlier->location, later.location});
    }
    return found;
  }

  void note(const ir::LaneRace& race) {
    const auto isSame = [&](const ir::LaneRace& other) {
      return other.later.file == race.later.file && other.later.line == race.later.line;
    };
    result_.facts.verdict = format::LaneRaces::Found;
    if (llvm::none_of(result_.facts.races, isSame)) result_.facts.races.push_back(race);
  }

  ir::MemoryUse memoryUse() {
    ir::MemoryUse use = {.isOpen = trace_.isOpen, .synchronizes = trace_.synchronizes};
    for (const Node& node : trace_.nodes) {
      if (!node.access || node.access->space == ir::Space::Shared) continue;
      const Regions& regions = regions_.of(node.access->address);
      use.isOpen |= regions.isAnywhere || !regions.fields.empty();
      for (const Symbol object : regions.objects) {
        const auto* variable = static_cast<const ir::Variable*>(trace_.symbols[object].tag.subject);
        use.isOpen |= variable == nullptr || !variable->type->isPointer();
        if (node.access->writes) use.written.insert(variable);
      }
    }
    return use;
  }

  const Trace& trace_;
  RegionFinder regions_;
  Overlap overlap_;
  llvm::BitVector writes_;
  std::vector<State> states_;
  bool mayBeReordered_ = false;
  LaneAnalysis result_;
};

bool isPublic(const ir::Type& type) { return type.isPointer() && type.space != ir::Space::Private; }

/// Adds the accesses in an expression. `isValue` is false for a place that is only addressed.
void addAccesses(const ir::Expr& expr, bool isValue, MeetingPoints& meetings) {
  const auto isPublicPlace = [](const ir::Expr& place) {
    return ir::isPlace(place) && ir::spaceOfPlace(place) != ir::Space::Private;
  };
  if (isValue && isPublicPlace(expr)) meetings.reads.insert(&expr);
  if (ir::isWrite(expr) && isPublicPlace(*expr.operands[0])) {
    meetings.writes.insert(&expr);
    if (expr.op != ir::Op::None) meetings.reads.insert(&expr);
  }
  const bool addressesFirst = ir::isWrite(expr) || ir::isPart(expr) || expr.is(ir::Expr::Kind::AddressOf);
  for (const auto [position, operand] : llvm::enumerate(expr.operands)) {
    addAccesses(*operand, position != 0 || !addressesFirst, meetings);
    const bool isPrimitive = expr.is(ir::Expr::Kind::Call) && expr.callee->isPrimitive();
    const bool isUsed = isPrimitive && expr.callee->row->useOf(position) != format::Use::None;
    if (isUsed && isPublic(*operand->type) && expr.callee->primitive != ir::Primitive::Pure)
      meetings.writes.insert(&expr);
  }
}

MeetingPoints everyAccessOf(llvm::ArrayRef<ir::Function*> functions) {
  MeetingPoints meetings;
  for (const ir::Function* function : functions) {
    ir::forEachStmt(function->body, [&](ir::Stmt& stmt) {
      if (!stmt.is(ir::Stmt::Kind::Asm))
        ir::forEachRoot(stmt, [&](const ir::Expr* root) { addAccesses(*root, true, meetings); });
    });
    for (const ir::Stmt* jump : ir::backwardJumps(function->body)) meetings.rounds.insert(jump);
  }
  return meetings;
}

/// Whether all threads of a block come to each product together, with the same fragments.
bool multipliesInUnison(const Trace& trace) {
  std::vector<std::pair<Point, Polynomial>> uses = trace.fragmentUses;
  for (const Collective& call : trace.collectives) {
    if (call.callee->role() == ir::Role::Product) uses.emplace_back(call.point, Polynomial());
  }
  if (uses.empty()) return false;
  const Variance variance(trace, Scope::Block);
  return llvm::none_of(uses, [&](const auto& use) {
    return variance.parts(use.first, {}) || variance.varies(use.second, use.first.loop);
  });
}

bool barriersAreUniform(const Trace& trace) {
  const Variance variance(trace, Scope::Block);
  return llvm::none_of(trace.collectives, [&](const Collective& call) {
    return call.callee->primitive == ir::Primitive::Barrier && variance.parts(call.point, {});
  });
}

/// The driver keeps assembly in its order, but knows nothing of the memory that it uses.
bool holdsAssembly(const ir::Function* function) {
  bool found = false;
  ir::forEachStmt(function->body, [&](const ir::Stmt& stmt) { found |= stmt.is(ir::Stmt::Kind::Asm); });
  return found;
}

}  // namespace

LaneAnalysis analyzeLanes(ir::Function& kernel, const SpinLoops& spinLoops) {
  const std::vector<ir::Function*> functions = ir::reachableFrom({&kernel});
  const std::unique_ptr<Trace> trace = traceOf(kernel);
  if (trace == nullptr) return {{.verdict = format::LaneRaces::Unknown}, everyAccessOf(functions)};
  trace->isOpen |= llvm::any_of(functions, holdsAssembly);
  std::vector<Spin> spins;
  for (const ir::Function* function : functions) llvm::append_range(spins, spinLoops.in(*function));
  LaneAnalysis result = RaceFinder(*trace).run(spins);
  result.facts.barriersAreUniform = barriersAreUniform(*trace);
  result.facts.multipliesInUnison = multipliesInUnison(*trace);
  return result;
}

}  // namespace cu2cl::analysis
