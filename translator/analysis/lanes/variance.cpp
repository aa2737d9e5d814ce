#include "analysis/lanes/variance.h"

#include <llvm/ADT/STLExtras.h>

namespace cu2cl::analysis::lanes {

Variance::Variance(const Trace& trace, Scope scope)
    : trace_(trace), scope_(scope), varying_(trace.symbols.size()), divergent_(trace.loops.size()) {
  while (sweep()) {
  }
}

/// A value that is used after its loop comes from the round in which each lane left.
bool Variance::variesIn(llvm::ArrayRef<Polynomial> values, std::optional<LoopId> user) const {
  const auto wasLeftApart = [&](LoopId loop) {
    for (; user && !trace_.encloses(loop, *user); loop = trace_.loops[loop].parent) {
      if (diverges(loop)) return true;
    }
    return false;
  };
  const auto symbolVaries = [&](Symbol symbol) {
    return varies(symbol) || llvm::any_of(trace_.symbols[symbol].loops, wasLeftApart);
  };
  return llvm::any_of(values, [&](const Polynomial& value) { return llvm::any_of(value.symbols(), symbolVaries); });
}

bool Variance::parts(Point point, Point other) const {
  for (LoopId loop = point.loop; !trace_.encloses(loop, other.loop); loop = trace_.loops[loop].parent) {
    if (diverges(loop)) return true;
  }
  for (ConditionId own = point.condition; own != other.condition;) {
    const bool isOwn = own > other.condition;
    if (isOwn && varies(trace_.conditions[own].value, point.loop)) return true;
    ConditionId& later = isOwn ? own : other.condition;
    later = trace_.conditions[later].parent;
  }
  return false;
}

bool Variance::isWholeWarps(const Polynomial& count) const {
  const auto isBlockWidth = [&](Symbol symbol) {
    return trace_.symbols[symbol].is(Definition::Kind::BlockSize) && trace_.symbols[symbol].tag.detail == 0;
  };
  return llvm::all_of(count.terms(), [&](const Polynomial::Term& term) {
    return term.coefficient % kWarpSize == 0 || llvm::any_of(term.factors, isBlockWidth);
  });
}

/// Whether it is `threadIdx.x` plus whole warps. Where rows hold whole warps, a warp lies in one row.
bool Variance::isRank(const Polynomial& value) const {
  const auto isThreadIndex = [&](Symbol symbol) { return trace_.symbols[symbol].is(Definition::Kind::ThreadIndex); };
  for (const Symbol symbol : value.symbols()) {
    if (!isThreadIndex(symbol) || trace_.symbols[symbol].tag.detail != 0) continue;
    const Polynomial rest = value.without(symbol);
    const auto isShared = [&](Symbol other) { return isThreadIndex(other) || !varies(other); };
    return value.slope(symbol) == Polynomial(1) && isWholeWarps(rest) && llvm::all_of(rest.symbols(), isShared);
  }
  return false;
}

bool Variance::dependsOnlyOnWarp(const Definition& definition) const {
  using enum Definition::Kind;
  if (scope_ != Scope::Warp || !llvm::is_contained({Quotient, Less, UnsignedLess}, definition.kind)) return false;
  const Polynomial& first = definition.operands[0];
  const Polynomial& second = definition.operands[1];
  if (definition.is(Quotient)) return isRank(first) && second.constant() && isWholeWarps(second);
  return isRank(first - second) || isRank(second - first - 1);
}

/// Returns whether it found anything new.
bool Variance::sweep() {
  using enum Definition::Kind;
  const auto known = varying_.count() + divergent_.count();
  for (Symbol symbol = 0; symbol < trace_.symbols.size(); ++symbol) {
    const Definition& definition = trace_.symbols[symbol];
    if (varies(symbol) || dependsOnlyOnWarp(definition)) continue;
    const bool isSource = llvm::is_contained({ThreadIndex, Allocation, Unknown}, definition.kind) ||
                          (definition.isVolatile && scope_ == Scope::Block);
    const std::optional<LoopId> user = definition.isFunction() ? std::nullopt : std::optional(definition.loops[0]);
    varying_[symbol] = isSource || variesIn(definition.operands, user) || variesIn(definition.selectors, user);
  }
  for (const auto [id, loop] : llvm::enumerate(trace_.loops)) divergent_[id] = variesIn(loop.selectors, id);
  return varying_.count() + divergent_.count() != known;
}

std::optional<Polynomial> Variance::closedFormOf(Symbol symbol) const {
  const Definition& definition = trace_.symbols[symbol];
  if (!definition.is(Definition::Kind::Carried)) return std::nullopt;
  const Polynomial& first = definition.operands[0];
  if (definition.operands.size() == 1) return first;

  const LoopId loop = definition.loops[0];
  const Polynomial step = definition.operands[1] - Polynomial::of(symbol);
  const auto changes = [&](Symbol part) {
    return llvm::any_of(trace_.symbols[part].loops, [&](LoopId inner) { return trace_.encloses(loop, inner); });
  };
  if (llvm::any_of(step.symbols(), changes)) return std::nullopt;
  return first + trace_.loops[loop].round * step;
}

}  // namespace cu2cl::analysis::lanes
