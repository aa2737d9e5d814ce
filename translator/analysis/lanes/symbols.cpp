#include "analysis/lanes/symbols.h"

#include <llvm/ADT/STLExtras.h>

namespace cu2cl::analysis::lanes {

Polynomial Symbols::add(Definition definition, LoopId loop) {
  if (definition.isFunction()) {
    const auto [entry, isNew] =
        functions_.try_emplace({definition.kind, definition.tag, definition.operands, definition.selectors}, size());
    if (!isNew) return Polynomial::of(entry->second);
    auto& loops = definition.loops;
    for (const Polynomial& input : llvm::concat<Polynomial>(definition.operands, definition.selectors)) {
      for (const Symbol symbol : input.symbols()) llvm::append_range(loops, definitions_[symbol].loops);
    }
    llvm::sort(loops);
    loops.erase(llvm::unique(loops), loops.end());
  } else {
    definition.loops = {loop};
  }
  definitions_.push_back(std::move(definition));
  return Polynomial::of(size() - 1);
}

std::optional<Symbol> Symbols::baseOf(const Polynomial& pointer) const {
  llvm::SmallVector<Symbol> addresses = pointer.symbols();
  llvm::erase_if(addresses, [&](Symbol symbol) { return !definitions_[symbol].isAddress; });
  if (addresses.size() != 1 || pointer.slope(addresses[0]) != Polynomial(1)) return std::nullopt;
  return addresses[0];
}

bool Symbols::holdsAddress(const Polynomial& value) const {
  return llvm::any_of(value.symbols(), [&](Symbol symbol) { return definitions_[symbol].isAddress; });
}

}  // namespace cu2cl::analysis::lanes
