// Several drivers crash on a loop that can be entered at more than one place, or compile it wrongly.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include "ir/builder.h"

namespace cu2cl::passes {

/// Copies of functions, in which such loops have become state machines.
class ReducibleCopies {
 public:
  explicit ReducibleCopies(ir::Module& module) : build_(module) {}

  /// The function itself, unless it has such a loop or reaches one.
  ir::Function* of(ir::Function& function);
  /// Has the body call those copies.
  void redirect(const ir::Block& body);

 private:
  void makeStateMachine(ir::Function& function) const;

  ir::Builder build_;
  llvm::DenseMap<const ir::Function*, ir::Function*> copies_;
};

}  // namespace cu2cl::passes
