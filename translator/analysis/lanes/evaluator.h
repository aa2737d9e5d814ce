// Gives each expression a symbolic value, and records its accesses.
#pragma once

#include <functional>

#include "analysis/lanes/arithmetic.h"
#include "analysis/lanes/thread_memory.h"

namespace cu2cl::analysis::lanes {

class Evaluator {
 public:
  using Caller = std::function<Value(const ir::Function&, llvm::ArrayRef<Value>)>;

  /// `caller` runs the functions that have bodies.
  Evaluator(Trace& trace, Paths& paths, ThreadMemory& memory, Caller caller)
      : trace_(trace), paths_(paths), memory_(memory), arithmetic_(trace.symbols), caller_(std::move(caller)) {}

  Value evaluate(const ir::Expr& expr);
  Polynomial scalar(const ir::Expr& expr) { return evaluate(expr).front(); }
  /// For an expression whose value is not used.
  void discard(const ir::Expr& expr);
  /// Stores a value that the analysis cannot know.
  void clobber(const ir::Expr& place);

  Arithmetic& arithmetic() { return arithmetic_; }
  std::size_t steps() const { return steps_; }

  ir::Location location;  ///< Of the statement that is being run.

 private:
  Polynomial addressOf(const ir::Expr& place);
  Polynomial offsetOf(const ir::Expr& part);
  Access accessTo(const ir::Expr& place, const ir::Expr& site);
  Value read(const ir::Expr& expr);
  Value assign(const ir::Expr& expr);
  void noteFragmentUse(const Polynomial& address);
  void noteElementWrite(const ir::Expr& place);
  Value select(const ir::Expr& expr);
  Polynomial logical(const ir::Expr& expr);
  Value aggregate(const ir::Expr& expr);
  Value cast(const ir::Expr& expr);

  // In primitive_calls.cpp.
  Value call(const ir::Expr& expr, bool isUsed);
  std::optional<Polynomial> knownResult(const ir::Expr& call, llvm::ArrayRef<Polynomial> arguments);
  void noteCollective(const ir::Expr& call, llvm::ArrayRef<Polynomial> arguments);
  void accessThrough(const ir::Expr& call, llvm::ArrayRef<Polynomial> arguments, bool isUsed);

  Trace& trace_;
  Paths& paths_;
  ThreadMemory& memory_;
  Arithmetic arithmetic_;
  Caller caller_;
  std::set<const ir::Type*> fragments_;
  std::size_t steps_ = 0;
};

}  // namespace cu2cl::analysis::lanes
