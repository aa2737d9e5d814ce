// In the scheduled form each thread is a state machine that runs to its next wait, under one loop whose own barriers
// every work-item reaches. The support library's scheduler.cl and warp_scheduler.cl are the other half.
#pragma once

#include "ir/builder.h"
#include "ir/walk.h"

namespace cu2cl::passes {

/// The kinds of wait among a block's hoisted calls.
struct Waits {
  bool any = false;
  bool counting = false;  ///< A barrier that has a result.
  bool named = false;     ///< A barrier of only some warps.
  bool warp = false;
  bool converge = false;
  bool spin = false;
};

Waits waitsIn(const ir::Block& block);

/// The message for a kernel whose running blocks all wait.
std::string waitsForLaterBlock(const ir::Function& kernel);

/// They must stay at the top of the kernel, outside what each thread runs.
ir::Block takeSharedDeclarations(ir::Function& kernel);

/// The threads of a work-item must not see each other's changes.
void copyChangeableParameters(const ir::Builder& build, ir::Function& kernel);

/// A work-item may run several threads, so a thread cannot ask OpenCL where it is. This has it ask the scheduler.
class IndexPassing {
 public:
  /// `readers` are the primitives to replace, each by the one with that suffix, which takes the thread first.
  IndexPassing(ir::Module& module, std::vector<ir::Role> readers, std::string readerSuffix, std::string copySuffix);

  /// Also turns calls of functions that reach a reader into calls of copies that take the thread.
  void redirect(const ir::Block& block, const ir::Expr& thread);

 private:
  bool isReader(const ir::Expr& expr) const;
  ir::Function* copyOf(const ir::Function& function, const ir::Type* threadType);

  ir::Builder build_;
  std::vector<ir::Role> readers_;
  std::string readerSuffix_;
  std::string copySuffix_;
  ir::FunctionSet reaching_;
  llvm::DenseMap<const ir::Function*, ir::Function*> copies_;
};

class ThreadScheduling {
 public:
  explicit ThreadScheduling(ir::Module& module);

  /// Gives the scheduled form to a kernel whose waits are all hoisted calls in its own body.
  void schedule(ir::Function& kernel);

 private:
  ir::Module& module_;
  IndexPassing threadIndices_;
  IndexPassing threadAndBlockIndices_;
};

}  // namespace cu2cl::passes
