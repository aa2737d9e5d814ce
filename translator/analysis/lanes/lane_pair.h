// Restates the values of two accesses for two different lanes of a warp, so that they can be compared.
#pragma once

#include "analysis/lanes/regions.h"
#include "analysis/lanes/variance.h"

namespace cu2cl::analysis::lanes {

enum class Side : std::uint8_t { Earlier, Later };

/// Where two accesses lie, and how many rounds apart.
struct Pairing {
  LoopId earlier = 0;
  LoopId later = 0;
  /// The loop in a later round of which the later access is made. Outside it, both are in the same round.
  std::optional<LoopId> carrier;

  auto operator<=>(const Pairing&) const = default;
};

/// In its symbols, what is sure to be equal in both lanes is one symbol, and all else is one for each.
class LanePair {
 public:
  LanePair(const Trace& trace, const Variance& variance, RegionFinder& regions, Pairing pairing)
      : trace_(trace), variance_(variance), regions_(regions), pairing_(pairing) {}

  Polynomial restate(const Polynomial& value, Side side);
  Polynomial threadIndex(unsigned axis, Side side);
  Polynomial blockSize(unsigned axis);

  const Symbols& symbols() const { return symbols_; }

 private:
  Polynomial restate(Symbol symbol, Side side);
  Polynomial define(Symbol symbol, Side side);
  bool isSameRound(LoopId loop) const;

  const Trace& trace_;
  const Variance& variance_;
  RegionFinder& regions_;
  Pairing pairing_;
  Symbols symbols_;
  std::map<std::pair<Symbol, Side>, Polynomial> known_;
  unsigned depth_ = 0;
};

}  // namespace cu2cl::analysis::lanes
