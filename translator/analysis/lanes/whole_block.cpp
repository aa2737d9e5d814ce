#include "analysis/lanes/whole_block.h"

#include <llvm/ADT/STLExtras.h>

namespace cu2cl::analysis::lanes {
namespace {

using Obstacle = ir::LockstepObstacle;

class OvertakingFinder {
 public:
  OvertakingFinder(const Trace& trace, RegionFinder& regions)
      : trace_(trace), regions_(regions), inWarp_(trace, Scope::Warp), inBlock_(trace, Scope::Block) {}

  bool overtakes(const Collective& wait) {
    const bool joinsWarp = wait.callee->role() == ir::Role::WarpBarrier && isFullMask(wait.mask);
    if (wait.callee->role() != ir::Role::Barrier && !joinsWarp) return false;
    const Variance& variance = joinsWarp ? inWarp_ : inBlock_;
    if (!variance.parts(wait.point, {})) return false;
    std::vector<const Access*> ofWaiting;
    std::vector<const Access*> ofOthers;
    for (const Access* access : accessesAfter(wait.node, wait.point, variance))
      (variance.parts(wait.point, {access->condition, access->loop}) ? ofOthers : ofWaiting).push_back(access);
    return llvm::any_of(ofOthers, [&](const Access* other) {
      return llvm::any_of(ofWaiting, [&](const Access* own) { return conflict(*own, *other); });
    });
  }

  /// Another block may be waiting for such a write before it makes the one that the loop waits for.
  bool overtakes(const Loop& spin) const {
    const Point entry = {spin.condition, spin.parent};
    return llvm::any_of(accessesAfter(spin.after - 1, entry, inBlock_), [&](const Access* access) {
      // Threads that spin in different rounds of an outer loop are like those that spin for different times.
      const Loop* outer = &spin;
      while (!trace_.encloses(outer->parent, access->loop)) outer = &trace_.loops[outer->parent];
      return access->writes && access->space != ir::Space::Shared &&
             inBlock_.parts({outer->condition, outer->parent}, {access->condition, access->loop});
    });
  }

 private:
  static bool isFullMask(const Polynomial& mask) {
    return mask.constant() && static_cast<std::uint32_t>(*mask.constant()) == UINT32_MAX;
  }

  /// Up to the next barrier at which the others would stop.
  std::vector<const Access*> accessesAfter(NodeId node, Point point, const Variance& variance) const {
    const auto stopsOthers = [&](const Collective& later) {
      return later.node >= node && later.callee->role() == ir::Role::Barrier && variance.parts(point, later.point) &&
             !variance.parts(later.point, point);
    };
    const auto barrier = llvm::find_if(trace_.collectives, stopsOthers);
    const NodeId last = barrier != trace_.collectives.end() ? barrier->node : trace_.nodes.size() - 1;
    std::vector<const Access*> accesses;
    for (NodeId id = node + 1; id <= last; ++id) {
      if (trace_.nodes[id].access) accesses.push_back(&*trace_.nodes[id].access);
    }
    return accesses;
  }

  bool conflict(const Access& first, const Access& second) {
    return (first.writes || second.writes) && mayShareSpace(first.space, second.space) &&
           regions_.of(first.address).meets(regions_.of(second.address));
  }

  const Trace& trace_;
  RegionFinder& regions_;
  Variance inWarp_;
  Variance inBlock_;
};

}  // namespace

std::optional<Obstacle> findOvertaking(const Trace& trace, RegionFinder& regions, llvm::ArrayRef<Spin> spins) {
  if (trace.collectives.empty() && spins.empty()) return std::nullopt;
  OvertakingFinder finder(trace, regions);
  for (const Collective& wait : trace.collectives) {
    if (finder.overtakes(wait)) return Obstacle{Obstacle::Overtaking, wait.location};
  }
  for (const Loop& loop : trace.loops) {
    if (std::ranges::count(spins, loop.stmt, &Spin::stmt) != 0 && finder.overtakes(loop))
      return Obstacle{Obstacle::Overtaking, loop.stmt->location};
  }
  return std::nullopt;
}

}  // namespace cu2cl::analysis::lanes
