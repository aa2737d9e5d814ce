// Which values differ between the threads of a block, and where threads part, if all run a statement before any runs
// the next. The body's only jumps must be `goto`s forward, and its loops endless.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include "ir/walk.h"

namespace cu2cl::analysis {

using StmtSet = llvm::DenseSet<const ir::Stmt*>;

/// Whether all threads of a block make the call as one, and get one result.
bool isCalledOnce(const ir::Function& callee);

class Divergence {
 public:
  /// Each thread goes through a `switch`, and through the statements of `alone`, by itself.
  Divergence(const ir::Block& body, const StmtSet& alone);

  bool varies(const ir::Variable* variable) const { return varying_.contains(variable); }
  /// True too if each thread must evaluate it for its effects.
  bool varies(const ir::Expr& expr) const;
  /// Whether the threads that take this `goto` must wait at its label for others.
  bool partsThreads(const ir::Stmt& jump) const { return partingJumps_.contains(&jump); }
  bool isAwaited(const ir::Label* label) const { return waitsFrom_.contains(label); }
  /// Whether every thread of the block runs the statement when one does.
  bool isRunByAll(const ir::Stmt& stmt) const { return runByAll_.contains(&stmt); }
  /// Whether `input` is written between the declaration of `variable` and its last use.
  bool changesDuringLifeOf(const ir::Variable* input, const ir::Variable* variable) const;

 private:
  /// Statements are numbered from 1 in the order of the text.
  struct Span {
    unsigned first = 0;
    unsigned last = 0;
  };

  void number(const ir::Block& block);
  void sweep(const ir::Block& block, unsigned armStart);
  void noteJump(const ir::Stmt& jump, unsigned armStart);
  void noteWrite(const ir::Variable* variable, unsigned armStart, bool valueVaries);
  unsigned startOfLoopsLeftFor(const ir::Label* label) const;

  const StmtSet& alone_;
  unsigned position_ = 0;
  llvm::DenseMap<const ir::Stmt*, Span> spans_;
  llvm::DenseMap<const ir::Variable*, Span> lives_;  ///< A use in a loop lasts to the end of that loop.
  llvm::DenseMap<const ir::Variable*, llvm::SmallVector<unsigned, 1>> writes_;
  llvm::DenseMap<const ir::Label*, Span> labels_;  ///< From the start of its block.
  std::vector<const ir::Stmt*> loops_;

  llvm::DenseSet<const ir::Variable*> varying_;
  StmtSet partingJumps_;
  StmtSet runByAll_;
  llvm::DenseMap<const ir::Label*, unsigned> waitsFrom_;  ///< From this statement on, threads may be waiting there.
  std::vector<Span> open_;                                ///< Those waits that span the present statement.
  bool hasNews_ = false;
};

}  // namespace cu2cl::analysis
