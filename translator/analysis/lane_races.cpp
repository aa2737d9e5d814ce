#include "analysis/lane_races.h"

#include <llvm/ADT/STLExtras.h>

namespace cu2cl::analysis {
namespace {

using Kind = Symbol::Kind;

constexpr std::int64_t kLanes = 32;

}  // namespace

bool LaneRaces::differsByLane(const Polynomial& address) const {
  return !address.find(Kind::Varying) && !axes_.empty() && llvm::all_of(axes_, [&](unsigned axis) {
    const Polynomial slope = address.slope({Kind::ThreadIndex, axis});
    return slope.isUniform() && slope != Polynomial();
  });
}

/// Whether two different lanes may reach the same byte by these.
bool LaneRaces::mayMeet(const LaneAccess& earlier, const LaneAccess& later) const {
  if (earlier.isShared != later.isShared) return false;
  const std::optional<Symbol> first = earlier.address.find(Kind::Object);
  const std::optional<Symbol> second = later.address.find(Kind::Object);
  if (!first || !second) return true;
  if (first != second) return false;

  const Polynomial distance = later.address - earlier.address;
  if (!differsByLane(later.address) || !distance.isUniform()) return true;
  const std::int64_t stride = later.address.slope({Kind::ThreadIndex, 0}).constant().value_or(0);
  if (stride <= 0 || stride > INT32_MAX) return distance != Polynomial() || earlier.size != later.size;

  // The lanes of a flat block cover one stretch of memory, and a step of a whole warp or block leads out of it.
  std::int64_t offset = 0;
  for (const auto& [factors, coefficient] : distance.terms()) {
    const bool hasBlockWidth = llvm::is_contained(factors, Symbol{Kind::BlockWidth});
    if (axes_.size() == 1 && coefficient % (hasBlockWidth ? stride : kLanes * stride) == 0) continue;
    if (!factors.empty() || coefficient <= -stride || coefficient >= stride) return true;
    offset = coefficient;
  }
  const std::int64_t end = std::max<std::int64_t>(offset + later.size, earlier.size);
  return end - std::min<std::int64_t>(offset, 0) > stride;
}

void LaneRaces::add(const LaneAccess& access, std::size_t firstInput) {
  const std::optional<Symbol> object = access.address.find(Kind::Object);
  if (!access.isWrite && object && path.latestWrites.contains(*object)) {
    const LaneAccess& written = accesses_[path.latestWrites[*object]];
    const bool readsOwnValue = written.address == access.address && written.size >= access.size;
    if (readsOwnValue && differsByLane(access.address)) return;
  }
  found_ = found_ || llvm::any_of(path.pending, [&](std::size_t number) {
             const LaneAccess& earlier = accesses_[number];
             if (earlier.isWrite == access.isWrite || (earlier.isOrdered && access.isOrdered)) return false;
             return !(access.isWrite && number >= firstInput) && mayMeet(earlier, access);
           });
  if (access.isWrite && object) path.latestWrites[*object] = next();
  if (access.isWrite && !object) path.latestWrites.clear();
  path.pending.insert(next());
  accesses_.push_back(access);
}

void LaneRaces::join(const Path& other) {
  path.pending.insert(other.pending.begin(), other.pending.end());
  std::erase_if(path.latestWrites, [&](const auto& entry) {
    const auto found = other.latestWrites.find(entry.first);
    return found == other.latestWrites.end() || accesses_[found->second].address != accesses_[entry.second].address;
  });
}

}  // namespace cu2cl::analysis
