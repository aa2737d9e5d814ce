// What a statement holds, as far as that decides how it runs in a loop over lanes.
#pragma once

#include "analysis/strides.h"

namespace cu2cl::passes {

using VariableSet = llvm::DenseSet<const ir::Variable*>;

struct Traits {
  bool waits = false;  ///< Threads must come to some part of it together.
  bool loops = false;
  bool varies = false;
  bool resistsVectors = false;  ///< It has a part that a compiler cannot do, or cannot safely do, for several lanes.
  bool loads = false;
  bool stores = false;
  bool isStrided = false;  ///< Lanes do not all use one place, or places that follow each other.
  /// The variable that all its stores start from, or null.
  const ir::Variable* storedBase = nullptr;

  // Rough cycles for each thread.
  double scalarCost = 0;
  double vectorCost = 0;

  bool accessesMemory() const { return loads || stores; }
  /// Whether the vectoriser, once told that lanes are independent, may put the two out of order within one lane. It
  /// groups strided accesses, and then no longer looks for accesses between them.
  bool mayBeOvertakenBy(const Traits& later) const;
  void append(const Traits& later);
};

class TraitFinder {
 public:
  /// `keptByThread` are variables whose parts lie together for each thread.
  TraitFinder(const ir::Block& body, const analysis::Divergence& divergence, VariableSet keptByThread);

  Traits of(const ir::Stmt& stmt) const;
  Traits of(const ir::Expr& expr) const;

  /// Whether a pointer to it may outlast the statement that takes it.
  bool escapes(const ir::Variable* variable) const { return escaping_.contains(variable); }
  /// Whether all lanes would share its memory if it were declared in their loop.
  bool needsMemory(const ir::Variable& variable) const;
  bool isKeptByThread(const ir::Variable* variable) const { return keptByThread_.contains(variable); }

 private:
  void addOperands(const ir::Expr& place, Traits& traits) const;
  Traits ofAccess(const ir::Expr& place, bool loads, bool stores) const;
  Traits ofCall(const ir::Expr& call) const;

  const analysis::Divergence& divergence_;
  analysis::Strides strides_;
  VariableSet escaping_;
  VariableSet keptByThread_;
};

}  // namespace cu2cl::passes
