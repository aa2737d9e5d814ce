// Which values may differ between the lanes that compute them together, and how others grow from round to round.
#pragma once

#include <llvm/ADT/BitVector.h>

#include "analysis/lanes/trace.h"

namespace cu2cl::analysis::lanes {

class Variance {
 public:
  explicit Variance(const Trace& trace);

  bool varies(Symbol symbol) const { return varying_[symbol]; }
  /// Whether lanes may leave the loop in different rounds.
  bool diverges(LoopId loop) const { return divergent_[loop]; }

  /// For a carried symbol that grows by the same step in each round: its value in terms of the round.
  std::optional<Polynomial> closedFormOf(Symbol symbol) const;

 private:
  bool variesIn(llvm::ArrayRef<Polynomial> values, std::optional<LoopId> user) const;
  bool sweep();

  const Trace& trace_;
  llvm::BitVector varying_;
  llvm::BitVector divergent_;
};

}  // namespace cu2cl::analysis::lanes
