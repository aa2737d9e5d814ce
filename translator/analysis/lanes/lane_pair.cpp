#include "analysis/lanes/lane_pair.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cu2cl::analysis::lanes {

Polynomial LanePair::threadIndex(unsigned axis, Side side) {
  return symbols_.add({.kind = Definition::Kind::ThreadIndex,
                       .tag = {nullptr, axis},
                       .operands = {Polynomial(static_cast<int>(side))}});
}

Polynomial LanePair::blockSize(unsigned axis) {
  return symbols_.add({.kind = Definition::Kind::BlockSize, .tag = {nullptr, axis}});
}

Polynomial LanePair::restate(const Polynomial& value, Side side) {
  return value.substituted([&](Symbol symbol) { return restate(symbol, side); });
}

Polynomial LanePair::restate(Symbol symbol, Side side) {
  const auto known = known_.find({symbol, side});
  if (known != known_.end()) return known->second;
  return known_[{symbol, side}] = define(symbol, side);
}

/// Whether both lanes take what arises in the loop from one round of it.
bool LanePair::isSameRound(LoopId loop) const {
  if (pairing_.carrier && trace_.encloses(*pairing_.carrier, loop)) return false;
  for (;; loop = trace_.loops[loop].parent) {
    const bool holdsEarlier = trace_.encloses(loop, pairing_.earlier);
    const bool holdsLater = trace_.encloses(loop, pairing_.later);
    if (holdsEarlier || holdsLater) return holdsEarlier && holdsLater;
    if (variance_.diverges(loop)) return false;
  }
}

Polynomial LanePair::define(Symbol symbol, Side side) {
  constexpr unsigned kMostDepth = 24;
  constexpr std::size_t kMostTerms = 12;
  const llvm::SaveAndRestore depth(depth_, depth_ + 1);
  const Definition& original = trace_.symbols[symbol];
  if (original.is(Definition::Kind::ThreadIndex)) return threadIndex(original.tag.detail, side);

  if (depth_ < kMostDepth) {
    if (const std::optional<Polynomial> closedForm = variance_.closedFormOf(symbol)) {
      Polynomial restated = restate(*closedForm, side);
      if (restated.terms().size() <= kMostTerms) return restated;
    }
    const bool isStableLoad = original.is(Definition::Kind::Load) && regions_.isStable(original);
    if (original.isFunction() || isStableLoad) {
      Definition copy = {.kind = isStableLoad ? Definition::Kind::Opaque : original.kind, .tag = original.tag};
      if (isStableLoad) copy.tag.subject = &regions_;
      for (const Polynomial& operand : original.operands) copy.operands.push_back(restate(operand, side));
      for (const Polynomial& selector : original.selectors) copy.selectors.push_back(restate(selector, side));
      return symbols_.add(std::move(copy));
    }
  }
  const bool isCommon =
      !variance_.varies(symbol) && llvm::all_of(original.loops, [&](LoopId loop) { return isSameRound(loop); });
  const Definition::Kind kind =
      original.is(Definition::Kind::Round) ? Definition::Kind::Natural : Definition::Kind::Opaque;
  return symbols_.add({.kind = kind, .tag = {&original, isCommon ? -1 : static_cast<int>(side)}});
}

}  // namespace cu2cl::analysis::lanes
