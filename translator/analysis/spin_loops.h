// Finds the loops that wait for another thread to change memory.
#pragma once

#include "ir/walk.h"

namespace cu2cl::analysis {

struct Spin {
  ir::Stmt* stmt = nullptr;  ///< A loop, or a jump backward.
  bool onlyWaits = false;    ///< It does no other work, and never gives up.
};

/// A loop spins if whether it goes on depends on a poll: a volatile load, the result of an atomic, or any load beside a
/// fence. A compare-and-swap that expects what it last saw waits for nobody, and neither does a lone counter.
class SpinLoops {
 public:
  explicit SpinLoops(const ir::Module& module);

  std::vector<Spin> in(const ir::Function& function) const;

 private:
  ir::FunctionSet polling_;
  ir::FunctionSet working_;
};

}  // namespace cu2cl::analysis
