#include "analysis/lanes/paths.h"

#include <llvm/ADT/STLExtras.h>

#include "ir/queries.h"
#include "ir/walk.h"

namespace cu2cl::analysis::lanes {

void Paths::push(const ir::Variable* variable, Leaves leaves) {
  for (const Leaf& leaf : leaves) cells_.push_back({variable, &leaf, loop_});
  path_.values.resize(cells_.size());
}

void Paths::popTo(std::size_t count) {
  cells_.resize(count);
  path_.values.resize(count);
}

void Paths::declare(std::size_t cell) {
  cells_[cell].declaredIn = loop_;
  path_.values[cell] = nullptr;
}

void Paths::set(std::size_t cell, const Polynomial& value) {
  const Polynomial*& held = path_.values[cell];
  if (held == nullptr || *held != value) held = &values_.emplace_back(value);
}

void Paths::append(Node node) {
  constexpr std::size_t kMostNodes = 16'000;
  if (trace_.nodes.size() == kMostNodes) throw Untraceable();
  node.predecessors.push_back(std::exchange(path_.node, trace_.nodes.size()));
  trace_.nodes.push_back(std::move(node));
}

Polynomial Paths::merge(const Polynomial& first, const Polynomial& second, std::vector<Polynomial> selectors) {
  if (first == second) return first;
  // What the two have in common stays in sight.
  Polynomial common;
  for (const Polynomial::Term& term : first.terms()) {
    if (!llvm::is_contained(second.terms(), term)) continue;
    Polynomial product(term.coefficient);
    for (const Symbol factor : term.factors) product = product * Polynomial::of(factor);
    common = common + product;
  }
  const std::vector<Polynomial> rests = {first - common, second - common};
  const bool isAddress = llvm::any_of(rests, [&](const Polynomial& rest) { return trace_.symbols.holdsAddress(rest); });
  return common + add({.kind = Definition::Kind::Merge,
                       .operands = rests,
                       .selectors = std::move(selectors),
                       .isAddress = isAddress});
}

void Paths::assume(const Polynomial& value, bool holds) {
  if (const auto constant = value.constant()) {
    path_.isLive = path_.isLive && (*constant != 0) == holds;
    return;
  }
  trace_.conditions.push_back({value, holds, path_.condition});
  path_.condition = trace_.conditions.size() - 1;
}

std::vector<Polynomial> Paths::selectorsBetween(ConditionId& first, ConditionId second) const {
  std::vector<Polynomial> selectors;
  while (first != second) {
    ConditionId& later = first > second ? first : second;
    selectors.push_back(trace_.conditions[later].value);
    later = trace_.conditions[later].parent;
  }
  return selectors;
}

void Paths::join(Path other) {
  if (!other.isLive) return;
  if (!path_.isLive) {
    path_ = std::move(other);
    return;
  }
  const Polynomial selector =
      add({.kind = Definition::Kind::Opaque, .operands = selectorsBetween(path_.condition, other.condition)});
  // Other paths may have parted from these, so being here still tells something.
  assume(selector, true);
  for (const auto [cell, value] : llvm::enumerate(other.values)) {
    const Polynomial* own = get(cell);
    if (value == nullptr || value == own) continue;
    set(cell, own != nullptr ? merge(*own, *value, {selector}) : *value);
  }
  if (other.node != path_.node) append({.predecessors = {other.node}});
}

void Paths::enclose(Action body) {
  const auto pending = [&] { return std::pair(jumps_.size(), jumps_.empty() ? 0 : jumps_.back().serial); };
  const ConditionId condition = path_.condition;
  const auto before = pending();
  body();
  if (pending() == before) path_.condition = condition;
}

void Paths::branch(const Polynomial& condition, Action ifTrue, Action ifFalse) {
  enclose([&] {
    Path other = path_;
    assume(condition, true);
    ifTrue();
    std::swap(path_, other);
    assume(condition, false);
    ifFalse();
    join(std::move(other));
  });
}

void Paths::jump(Target target) {
  if (path_.isLive) jumps_.push_back({target, path_, ++serials_});
  path_.isLive = false;
}

void Paths::fork(Target target, const Polynomial& condition) {
  branch(condition, [&] { jump(target); }, [] {});
}

bool Paths::awaits(Target target) const {
  return llvm::any_of(jumps_, [&](const Jump& jump) { return jump.target == target; });
}

void Paths::land(Target target) {
  for (Jump& jump : jumps_) {
    if (jump.target == target) join(std::move(jump.path));
  }
  llvm::erase_if(jumps_, [&](const Jump& jump) { return jump.target == target; });
}

Experience::Key Paths::keyOf(std::size_t cell) const {
  return {trace_.loops[loop_].stmt, cells_[cell].variable, cells_[cell].leaf->offset};
}

/// Until its counter is known to change, a loop of constant length seems endless, and hides all that follows from a
/// run.
void Paths::expectStep(const ir::Stmt& loop) {
  ir::Expr* step = loop.step;
  if (step == nullptr) return;
  ir::forEachExpr(step, [&](const ir::Expr* expr) {
    const ir::Variable* counter = ir::isWrite(*expr) ? expr->operands[0]->variable : nullptr;
    if (counter != nullptr && counter->type->isScalar()) experience_.changed.emplace(&loop, counter, 0);
  });
}

std::vector<Paths::Carried> Paths::startRound() {
  std::vector<Carried> carried;
  for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
    if (!experience_.changed.contains(keyOf(cell))) continue;
    const Polynomial first = get(cell) != nullptr ? *get(cell) : Polynomial();
    const bool isRebased = experience_.rebased.contains(keyOf(cell));
    const Polynomial kept = isRebased ? Polynomial() : first.variableTerms();
    const Polynomial rest =
        add({.kind = Definition::Kind::Carried, .operands = {first - kept}, .isAddress = isRebased});
    carried.push_back({cell, trace_.symbols.size() - 1, kept});
    set(cell, kept + rest);
  }
  return carried;
}

void Paths::endRound(const Path& start, llvm::ArrayRef<Carried> carried) {
  Loop& loop = trace_.loops[loop_];
  loop.latch = path_.node;
  loop.selectors = selectorsBetween(path_.condition, start.condition);
  for (const auto [cell, value] : llvm::enumerate(path_.values)) {
    const bool isOwn = cells_[cell].declaredIn >= loop_;
    if (value != start.values[cell] && !isOwn) experience_.changed.insert(keyOf(cell));
  }
  for (const auto& [cell, symbol, kept] : carried) {
    const Polynomial next = get(cell) != nullptr ? *get(cell) - kept : Polynomial();
    if (trace_.symbols.holdsAddress(next)) experience_.rebased.insert(keyOf(cell));
    trace_.symbols.carry(symbol, next);
  }
}

void Paths::repeat(const ir::Stmt& stmt, Action round) {
  const LoopId outer = std::exchange(loop_, trace_.loops.size());
  append({});
  Loop& loop = trace_.loops.emplace_back(Loop{.stmt = &stmt,
                                              .parent = outer,
                                              .condition = path_.condition,
                                              .round = add({.kind = Definition::Kind::Round}),
                                              .head = path_.node});
  expectStep(stmt);
  const std::vector<Carried> carried = startRound();
  const Path start = path_;
  round();
  if (path_.isLive) endRound(start, carried);
  path_.isLive = false;
  loop.end = trace_.loops.size();
  loop.after = trace_.nodes.size();
  loop_ = outer;
}

}  // namespace cu2cl::analysis::lanes
