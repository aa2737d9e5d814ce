// Which values may differ between the threads that compute them together, and how others grow from round to round.
#pragma once

#include <llvm/ADT/BitVector.h>

#include "analysis/lanes/trace.h"

namespace cu2cl::analysis::lanes {

/// The threads in question. For a warp, code that divides `threadIdx.x` by 32 is taken to have rows of whole warps.
enum class Scope : std::uint8_t { Warp, Block };

class Variance {
 public:
  Variance(const Trace& trace, Scope scope);

  bool varies(Symbol symbol) const { return varying_[symbol]; }
  /// For a value that is used in this loop.
  bool varies(const Polynomial& value, LoopId user) const { return variesIn(value, user); }
  /// Whether threads may leave the loop in different rounds.
  bool diverges(LoopId loop) const { return divergent_[loop]; }
  /// Whether only some threads may come to `point`, of those that are together where the way to `other` branches off.
  bool parts(Point point, Point other) const;

  /// For a carried symbol that grows by the same step in each round: its value in terms of the round.
  std::optional<Polynomial> closedFormOf(Symbol symbol) const;

 private:
  bool variesIn(llvm::ArrayRef<Polynomial> values, std::optional<LoopId> user) const;
  bool isWholeWarps(const Polynomial& count) const;
  bool isRank(const Polynomial& value) const;
  bool dependsOnlyOnWarp(const Definition& definition) const;
  bool sweep();

  const Trace& trace_;
  Scope scope_;
  llvm::BitVector varying_;
  llvm::BitVector divergent_;
};

}  // namespace cu2cl::analysis::lanes
