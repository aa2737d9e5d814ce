#include "analysis/lanes/variance.h"

#include <llvm/ADT/STLExtras.h>

namespace cu2cl::analysis::lanes {

Variance::Variance(const Trace& trace) : trace_(trace), varying_(trace.symbols.size()), divergent_(trace.loops.size()) {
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

/// Returns whether it found anything new.
bool Variance::sweep() {
  using enum Definition::Kind;
  const auto known = varying_.count() + divergent_.count();
  for (Symbol symbol = 0; symbol < trace_.symbols.size(); ++symbol) {
    if (varies(symbol)) continue;
    const Definition& definition = trace_.symbols[symbol];
    const bool isSource = llvm::is_contained({ThreadIndex, Allocation, Unknown}, definition.kind);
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
