// Has threads say where they wait, so that those which disagree are found.
#pragma once

#include "passes/checks/checker.h"

namespace cu2cl::passes {

class WaitChecks {
 public:
  explicit WaitChecks(Checker& checker);

  /// To the checker's function.
  void add();

  bool waits(const ir::Function& function) const { return waiting_.contains(&function); }

 private:
  void checkBarrier(ir::Expr*& call);
  void checkMask(ir::Expr*& mask);
  std::optional<std::size_t> placeOfMask(const ir::Function& callee) const;
  bool waits(const ir::Block& block) const;
  void markEndOfWaits(ir::Block& block);

  Checker& checker_;
  const ir::Builder& build_;
  ir::FunctionSet waiting_;
  llvm::DenseMap<const ir::Function*, std::size_t> maskParameters_;  ///< Of a library's wrappers.
};

}  // namespace cu2cl::passes
