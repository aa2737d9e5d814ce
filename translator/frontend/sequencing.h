// Emits the statements of one function in C++'s order of evaluation, with its temporaries and cleanups.
#pragma once

#include <functional>

#include "frontend/interference.h"
#include "ir/builder.h"

namespace cu2cl::frontend {

using Action = llvm::function_ref<void()>;
using Operand = std::function<ir::Expr*()>;

/// What C++ says of the order of some operands.
enum class Order : std::uint8_t { Open, FirstLeads, LeftToRight };

class Sequencer {
 public:
  struct Cleanup {
    const clang::Stmt* scope = nullptr;
    const clang::VarDecl* variable = nullptr;
    std::function<void()> emit;
  };

  Sequencer(ir::Module& module, Interference& interference, ir::Block& body)
      : build_(module), interference_(interference), out_(&body) {}

  ir::Stmt* emit(ir::Stmt* stmt);
  void emitEffects(ir::Expr* value);
  ir::Block capture(Action action);
  ir::Block captureConditional(Action action);
  ir::Expr* fullExpression(llvm::function_ref<ir::Expr*()> lower);
  void fullStatement(Action lower);
  ir::Expr* temporary(const ir::Type* type, const std::string& name, ir::Expr* value = nullptr);
  ir::Expr* spill(ir::Expr* value, const std::string& name = "value");
  ir::Expr* settle(ir::Expr* value, bool evenReads);
  ir::Expr* stabilize(ir::Expr* place);
  std::vector<ir::Expr*> inOrder(const std::vector<Operand>& operands, Order order = Order::Open);
  std::vector<ir::Expr*> secondFirst(const Operand& first, const Operand& second);
  ir::Expr* ahead(ir::Expr* value, const ir::Block& statements);
  bool disturbs(ir::Expr* effects, const ir::Expr& value);
  void inScope(const clang::Stmt* owner, Action action);
  void emitCleanups(std::size_t keep, const clang::VarDecl* except = nullptr);
  void repeat(ir::Expr* count, llvm::function_ref<void(ir::Expr*)> body, std::int64_t first = 0);
  void append(const ir::Block& statements);
  void cleanUpLater(std::function<void()> cleanup, bool atEndOfScope);

  /// What the current block holds so far.
  const ir::Block& emitted() const { return *out_; }
  /// Whether only some paths through the full expression come here.
  bool isConditional() const { return fullExpression_ != nullptr && fullExpression_->conditions > 0; }

  std::vector<Cleanup> cleanups;  ///< Of all open scopes, innermost last.
  const clang::Stmt* scope = nullptr;

 private:
  struct FullExpression {
    ir::Block declarations;  ///< Of temporaries that are made under a condition, and outlive it.
    std::vector<std::function<void()>> cleanups;
    unsigned conditions = 0;
  };

  ir::Builder build_;
  Interference& interference_;
  ir::Block* out_;
  FullExpression* fullExpression_ = nullptr;
};

}  // namespace cu2cl::frontend
