// A compiler for lanes in step may run all of a branch that ends in `return` last of all, after the other lanes have
// passed their barriers. Under CUDA, what a thread did before it ended is there when the others pass.
#pragma once

#include "ir/builder.h"
#include "ir/walk.h"

namespace cu2cl::passes {

class DeferredReturns {
 public:
  DeferredReturns(ir::Module& module, ir::Function& kernel);

  /// Whether a thread may do something that others can see, and then return before a barrier.
  bool areNeededIn(const ir::Function& function) const;

  /// Has such threads meet the others first, and only then return.
  void addTo(ir::Function& function) const;

 private:
  bool acts(ir::Stmt* stmt) const;
  bool reachesBarrier(const ir::Block& block) const;
  std::vector<ir::Stmt*> earlyExitsIn(const ir::Block& block, bool repeats) const;
  void defer(ir::Block& block, bool repeats, const ir::Type* result) const;

  ir::Builder build_;
  ir::FunctionSet acting_;
  ir::FunctionSet withBarriers_;
};

}  // namespace cu2cl::passes
