#include "frontend/sequencing.h"

#include <llvm/Support/SaveAndRestore.h>

#include "ir/queries.h"

namespace cu2cl::frontend {

using namespace clang;

ir::Stmt* Sequencer::emit(ir::Stmt* stmt) { return out_->emplace_back(stmt); }

void Sequencer::append(const ir::Block& statements) { llvm::append_range(*out_, statements); }

void Sequencer::emitEffects(ir::Expr* value) {
  if (value == nullptr || !ir::hasEffects(*value)) return;
  while (value->is(ir::Expr::Kind::Cast) || value->is(ir::Expr::Kind::Deref)) value = value->operands[0];
  emit(build_.evaluate(value));
}

ir::Block Sequencer::capture(Action action) {
  ir::Block block;
  const llvm::SaveAndRestore redirect(out_, &block);
  action();
  return block;
}

ir::Block Sequencer::captureConditional(Action action) {
  const llvm::SaveAndRestore depth(fullExpression_->conditions, fullExpression_->conditions + 1);
  return capture(action);
}

ir::Expr* Sequencer::fullExpression(llvm::function_ref<ir::Expr*()> lower) {
  FullExpression state;
  const llvm::SaveAndRestore current(fullExpression_, &state);
  const auto start = std::ssize(*out_);
  ir::Expr* result = lower();
  if (result != nullptr && !state.cleanups.empty()) result = spill(result, "result");
  for (const auto& cleanup : llvm::reverse(state.cleanups)) cleanup();
  out_->insert(out_->begin() + start, state.declarations.begin(), state.declarations.end());
  return result;
}

void Sequencer::fullStatement(Action lower) {
  fullExpression([&] {
    lower();
    return nullptr;
  });
}

ir::Expr* Sequencer::temporary(const ir::Type* type, const std::string& name, ir::Expr* value) {
  ir::Variable* variable = build_.variable(name, type);
  if (!isConditional()) {
    emit(build_.declare(variable, value));
  } else {
    fullExpression_->declarations.push_back(build_.declare(variable));
    if (value != nullptr) emit(build_.store(build_.use(variable), value));
  }
  return build_.use(variable);
}

/// Evaluates the value now. The result may be copied for each use.
ir::Expr* Sequencer::spill(ir::Expr* value, const std::string& name) {
  if (ir::isInvariant(*value) && !value->is(ir::Expr::Kind::Aggregate)) return value;
  ir::Variable* variable = build_.variable(name, value->type);
  emit(build_.declare(variable, value));
  return build_.use(variable);
}

/// Runs the effects in a place now, so that it may be copied for each use.
ir::Expr* Sequencer::stabilize(ir::Expr* place) {
  if (!ir::hasEffects(*place)) return place;
  ir::Expr* pointer = build_.addressOf(place);
  return build_.deref(temporary(pointer->type, "place", pointer));
}

/// Runs the value's effects now, and if asked its reads too.
ir::Expr* Sequencer::settle(ir::Expr* value, bool evenReads) {
  if (!value->is(ir::Expr::Kind::Aggregate)) return evenReads || ir::hasEffects(*value) ? spill(value) : value;
  for (ir::Expr*& part : value->operands) part = settle(part, evenReads);
  return value;
}

/// If an operand needs statements, the effects of those before it must come first, and so must the reads that the
/// statements may change.
std::vector<ir::Expr*> Sequencer::inOrder(const std::vector<Operand>& operands, Order order) {
  std::vector<ir::Expr*> values;
  std::size_t settled = 0;
  for (const Operand& operand : operands) {
    ir::Expr* value = nullptr;
    ir::Block statements = capture([&] { value = operand(); });
    // Backwards, since the effects that one operand hands over may change what an earlier one reads.
    for (std::size_t i = values.size(); !statements.empty() && i-- > settled;) {
      const bool isReadNow = order == Order::LeftToRight || (order == Order::FirstLeads && i == 0
                                                                 ? interference_.mayChange(statements, *values[i])
                                                                 : Interference::changesByName(statements, *values[i]));
      const ir::Block earlier = capture([&] { values[i] = settle(values[i], isReadNow); });
      statements.insert(statements.begin(), earlier.begin(), earlier.end());
    }
    if (order == Order::LeftToRight && !statements.empty()) settled = values.size();
    llvm::append_range(*out_, statements);
    values.push_back(value);
  }
  return values;
}

/// For two operands that C++ evaluates from right to left, and the IR from left to right.
std::vector<ir::Expr*> Sequencer::secondFirst(const Operand& first, const Operand& second) {
  const std::vector<ir::Expr*> values = inOrder({second, first}, Order::FirstLeads);
  ir::Expr* early = values[0];
  ir::Expr* late = values[1];
  const bool mayClash =
      (ir::hasEffects(*early) && ir::hasEffects(*late)) || disturbs(early, *late) || disturbs(late, *early);
  return {late, mayClash ? spill(early) : early};
}

/// Emits the statements, and gives the value as it was before them.
ir::Expr* Sequencer::ahead(ir::Expr* value, const ir::Block& statements) {
  if (!statements.empty()) value = settle(value, interference_.mayChange(statements, *value));
  llvm::append_range(*out_, statements);
  return value;
}

bool Sequencer::disturbs(ir::Expr* effects, const ir::Expr& value) {
  return ir::hasEffects(*effects) && interference_.mayChange({build_.evaluate(effects)}, value);
}

void Sequencer::cleanUpLater(std::function<void()> cleanup, bool atEndOfScope) {
  if (isConditional()) {
    ir::Variable* isMade = build_.variable("is_made", build_.boolType());
    fullExpression_->declarations.push_back(build_.declare(isMade, build_.zero(isMade->type)));
    emit(build_.store(build_.use(isMade), build_.integer(isMade->type, 1)));
    cleanup = [=, this] { emit(build_.branch(build_.use(isMade), capture(cleanup))); };
  }
  if (atEndOfScope) {
    cleanups.push_back({scope, nullptr, cleanup});
  } else {
    fullExpression_->cleanups.push_back(cleanup);
  }
}

void Sequencer::inScope(const Stmt* owner, Action action) {
  const llvm::SaveAndRestore outerScope(scope, owner);
  const std::size_t outer = cleanups.size();
  action();
  if (!ir::endsInJump(*out_)) emitCleanups(outer);
  cleanups.resize(outer);
}

void Sequencer::emitCleanups(std::size_t keep, const VarDecl* except) {
  for (std::size_t i = cleanups.size(); i-- > keep;) {
    if (except == nullptr || cleanups[i].variable != except) cleanups[i].emit();
  }
}

/// Temporaries made in the body end with each round, as those of an array's elements do.
void Sequencer::repeat(ir::Expr* count, llvm::function_ref<void(ir::Expr*)> body, std::int64_t first) {
  ir::Variable* index = build_.variable("i", count->type);
  ir::Block statements = capture([&] { fullStatement([&] { body(build_.use(index)); }); });
  if (statements.empty()) return;
  ir::Stmt* loop = emit(build_.stmt(
      ir::Stmt::Kind::For, build_.binary(ir::Op::Less, build_.use(index), build_.clone(count)), std::move(statements)));
  loop->setup = {build_.declare(index, build_.integer(index->type, first))};
  loop->step = build_.unary(ir::Op::PreIncrement, build_.use(index));
}

}  // namespace cu2cl::frontend
