// Where CUDA code waits for other threads without calling anything that says so.
#pragma once

#include "ir/builder.h"
#include "ir/walk.h"

namespace cu2cl::passes {

/// The warp primitive that waits for the lanes which can still come to the same place.
inline constexpr const char* kConverge = "cu_activemask";

/// The warp primitive by which a spinning thread lets others run.
inline constexpr const char* kYield = "cu_yield";

bool isSharedStore(const ir::Expr& expr);

/// Two kinds of code count on how a GPU runs threads:
/// - a store to `volatile` shared memory, or one that reorders a shared array by a table, on all lanes of a warp having
///   loaded before any stores;
/// - a loop that polls memory, on the thread that it waits for being run meanwhile.
class ImplicitWaits {
 public:
  explicit ImplicitWaits(ir::Module& module);

  bool occurIn(const ir::Function& function) const;

  /// Whether the statement is a loop of the second kind.
  bool spins(const ir::Stmt& loop) const;

  /// Turns them into calls of warp primitives, in a kernel that has no callees with waits left. Also makes lanes wait
  /// for each other at the end of each round of a loop, if what happens in the loop depends on which lanes are
  /// together.
  void makeExplicit(ir::Function& kernel, bool atEverySharedStore) const;

 private:
  bool polls(const ir::Expr& expr) const;
  ir::Expr* inStep(ir::Expr* write, ir::Block& declarations) const;
  void endEachRoundWith(ir::Stmt& loop, const char* primitive) const;
  ir::Expr* wait(const char* primitive) const;

  ir::Builder build_;
  ir::FunctionSet polling_;
};

}  // namespace cu2cl::passes
