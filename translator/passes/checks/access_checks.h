// Sends the address of each access through a check.
#pragma once

#include "passes/checks/checker.h"

namespace cu2cl::passes {

/// The shared variables of a kernel, in the order of the numbers that its checks know them by.
std::vector<ir::Variable*> sharedVariablesOf(const ir::Function& kernel);

class AccessChecks {
 public:
  explicit AccessChecks(Checker& checker) : checker_(checker), build_(checker.build()) {}

  /// To the checker's function.
  void add();

  /// The largest unit that divides the offset and the size of every access to shared memory so far.
  std::uint32_t sharedGranule() const { return sharedGranule_; }

 private:
  /// The private object that a pointer leads into: a variable, or the hidden parameters that describe one.
  struct Bounds {
    ir::Variable* start = nullptr;
    ir::Variable* size = nullptr;  ///< Null if `start` is the object itself.
  };

  void visit(ir::Expr*& expr, unsigned use);
  void visitCall(ir::Expr& call);
  ir::Expr* checked(ir::Expr* pointer, ir::Expr* size, unsigned use);
  ir::Expr* checkedPrivate(ir::Expr* pointer, ir::Expr* size, unsigned use);
  std::optional<Bounds> boundsOf(const ir::Expr& pointer);
  std::vector<ir::Expr*> argumentsFor(const ir::Expr& pointer);

  Checker& checker_;
  const ir::Builder& build_;
  std::uint32_t sharedGranule_ = 16;
  /// For each function, the places of the parameters whose bounds it takes after its own parameters.
  llvm::DenseMap<const ir::Function*, std::vector<std::size_t>> boundedParameters_;

  // Of the function at hand.
  std::vector<ir::Variable*> shared_;
  llvm::DenseSet<const ir::Variable*> changeable_;
  llvm::DenseMap<const ir::Variable*, const ir::Expr*> initialValues_;
  llvm::DenseMap<const ir::Variable*, Bounds> parameterBounds_;
};

}  // namespace cu2cl::passes
