// Decides whether two different lanes of a warp may reach the same byte.
//
// Like any test of dependence, it takes subscripts to mean what they seem to: in `a[y * width + x]`, a row does not run
// into the next, and in `tile[threadIdx.y][threadIdx.x]`, the block is no wider than the tile.
#pragma once

#include "analysis/lanes/lane_pair.h"

namespace cu2cl::analysis::lanes {

class Overlap {
 public:
  Overlap(const Trace& trace, RegionFinder& regions)
      : trace_(trace), variance_(trace, Scope::Block), regions_(regions) {}

  /// It may answer yes in error, and does once it has been asked too often.
  bool isPossible(const Access& earlier, const Access& later, std::optional<LoopId> carrier);

  /// The same for any two of so many threads, in any rounds of any loops.
  bool isPossibleAmong(std::int64_t threads, const Access& first, const Access& second);

 private:
  /// With no `round`, the rounds of the pairing's carrier may come in any order.
  bool isPossible(const Access& earlier, const Access& later, Pairing pairing, const Polynomial* round,
                  std::int64_t lanes);

  const Trace& trace_;
  Variance variance_;
  RegionFinder& regions_;
  std::map<Pairing, LanePair> pairs_;
  std::size_t systems_ = 0;
};

}  // namespace cu2cl::analysis::lanes
