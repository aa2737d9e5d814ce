#include "analysis/lanes/lockstep.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/STLExtras.h>

namespace cu2cl::analysis::lanes {
namespace {

using Obstacle = ir::LockstepObstacle;

class LockstepChecker {
 public:
  LockstepChecker(const Trace& trace, Overlap& overlap, InStep unit)
      : trace_(trace), overlap_(overlap), unit_(unit), inWarp_(trace, Scope::Warp), inBlock_(trace, Scope::Block) {}

  std::optional<Obstacle> inWaits() const {
    for (const auto [index, wait] : llvm::enumerate(trace_.collectives)) {
      const ir::Function& callee = *wait.callee;
      if (callee.role() == ir::Role::NamedBarrier) return Obstacle{Obstacle::NamedBarrier, wait.location};
      if (callee.role() != ir::Role::Converge && mayMeetEarlier(index))
        return Obstacle{Obstacle::WaitsApart, wait.location};
    }
    return std::nullopt;
  }

  /// A lane that spins holds up the rest of its wave, and so must not be waiting for one of them.
  std::optional<Obstacle> inSpin(LoopId id) {
    const Loop& loop = trace_.loops[id];
    const llvm::BitVector finished = finishedBefore(id);
    for (NodeId node = loop.head; node < loop.after; ++node) {
      const std::optional<Access>& poll = trace_.nodes[node].access;
      if (!poll || !isPoll(*poll, loop)) continue;
      for (const auto [other, write] : llvm::enumerate(trace_.nodes)) {
        if (!write.access || !write.access->writes || finished[other]) continue;
        if (other == node && (loop.parent == 0 || moves(poll->address, id))) continue;
        if (overlap_.isPossibleAmong(static_cast<std::int64_t>(unit_), *poll, *write.access))
          return Obstacle{Obstacle::SpinInWave, poll->location};
      }
    }
    return std::nullopt;
  }

 private:
  bool leadsTo(ConditionId earlier, ConditionId later) const {
    while (later > earlier) later = trace_.conditions[later].parent;
    return later == earlier;
  }

  /// Whether lanes at a wait may be meant to meet others that skipped it, at this later one.
  bool mayMeetEarlier(std::size_t index) const {
    const Collective& later = trace_.collectives[index];
    const bool isBarrier = later.callee->primitive == ir::Primitive::Barrier;
    const Variance& variance = isBarrier ? inBlock_ : inWarp_;
    for (const Collective& earlier : llvm::reverse(llvm::ArrayRef(trace_.collectives).take_front(index))) {
      const bool matches = earlier.callee == later.callee && (isBarrier || earlier.mask == later.mask);
      const bool isPassed = leadsTo(earlier.point.condition, later.point.condition) &&
                            trace_.encloses(earlier.point.loop, later.point.loop);
      if (isPassed && (matches || earlier.callee->role() == ir::Role::Barrier)) return false;
      if (matches && variance.parts(earlier.point, later.point) && variance.parts(later.point, earlier.point) &&
          !areAlternatives(earlier.point, later.point, variance))
        return true;
    }
    return false;
  }

  /// Whether a condition on which all lanes agree rules out one of the two.
  bool areAlternatives(Point first, Point second, const Variance& variance) const {
    for (ConditionId id = first.condition; id != 0; id = trace_.conditions[id].parent) {
      const Condition& own = trace_.conditions[id];
      for (ConditionId otherId = second.condition; otherId != 0; otherId = trace_.conditions[otherId].parent) {
        const Condition& other = trace_.conditions[otherId];
        if (own.holds != other.holds && own.value == other.value && !variance.varies(own.value, first.loop))
          return true;
      }
    }
    return false;
  }

  /// Whether the loop may be left because of what the access sees.
  bool isPoll(const Access& access, const Loop& loop) const {
    if (access.writes) return access.atomic != nullptr && access.isUsed;
    return access.isOrdered || loop.pauses;
  }

  /// A search that tries another place in each round waits for nobody.
  bool moves(const Polynomial& address, LoopId loop) const {
    return llvm::any_of(address.symbols(),
                        [&](Symbol symbol) { return llvm::is_contained(trace_.symbols[symbol].loops, loop); });
  }

  /// The nodes that lead to the loop, and that no outer loop runs again.
  llvm::BitVector finishedBefore(LoopId id) const {
    llvm::BitVector finished(trace_.nodes.size());
    finished.set(trace_.loops[id].head);
    for (int node = finished.find_last(); node >= 0; node = finished.find_prev(node)) {
      for (const NodeId predecessor : trace_.nodes[node].predecessors) finished.set(predecessor);
    }
    for (const Loop& earlier : trace_.loops) {
      if (finished[earlier.head] && earlier.after <= trace_.loops[id].head)
        finished.set(earlier.head, std::max(earlier.head, earlier.after));
    }
    while (trace_.loops[id].parent != 0) id = trace_.loops[id].parent;
    return finished.reset(trace_.loops[id].head, finished.size());
  }

  const Trace& trace_;
  Overlap& overlap_;
  InStep unit_;
  Variance inWarp_;
  Variance inBlock_;
};

}  // namespace

std::optional<Obstacle> findLockstepObstacle(const Trace& trace, Overlap& overlap, llvm::ArrayRef<Spin> spins,
                                             InStep unit) {
  if (trace.collectives.empty() && spins.empty()) return std::nullopt;
  LockstepChecker checker(trace, overlap, unit);
  std::optional<Obstacle> obstacle = checker.inWaits();
  for (const auto [id, loop] : llvm::enumerate(trace.loops)) {
    if (!obstacle && std::ranges::count(spins, loop.stmt, &Spin::stmt) != 0) obstacle = checker.inSpin(id);
  }
  return obstacle;
}

}  // namespace cu2cl::analysis::lanes
