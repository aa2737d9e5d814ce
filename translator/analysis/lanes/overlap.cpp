#include "analysis/lanes/overlap.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include "analysis/lanes/constraints.h"

namespace cu2cl::analysis::lanes {
namespace {

constexpr unsigned kAxes = 3;

/// The constraints under which two lanes meet.
class Meeting {
 public:
  Meeting(const Trace& trace, LanePair& pair) : trace_(trace), pair_(pair) {}

  /// Returns false if that is never so.
  bool requireOverlap(const Polynomial& earlier, std::int64_t earlierSize, const Polynomial& later,
                      std::int64_t laterSize) {
    const Polynomial first = pair_.restate(earlier, Side::Earlier);
    const Polynomial second = pair_.restate(later, Side::Later);
    const Polynomial distance = second - first;
    const std::int64_t unit = std::max<std::int64_t>(distance.content(), 1);
    const Polynomial units = distance.variableTerms().dividedBy(unit);
    const std::int64_t offset = distance.constantTerm();
    if (!llvm::isInt<48>(offset)) return true;
    const std::int64_t least = llvm::divideCeilSigned(1 - laterSize - offset, unit);
    const std::int64_t most = llvm::divideFloorSigned(earlierSize - 1 - offset, unit);
    if (least == most) {
      requireZero(units - least, first, second);
    } else {
      constraints_.nonNegative.insert(constraints_.nonNegative.end(), {units - least, Polynomial(most) - units});
    }
    assumeRowsHoldBlock(first, Side::Earlier);
    assumeRowsHoldBlock(second, Side::Later);
    return least <= most;
  }

  void requireLaterRound(const Polynomial& round) {
    requireLess(pair_.restate(round, Side::Earlier), pair_.restate(round, Side::Later));
  }

  void requireConditions(ConditionId id, Side side) {
    constexpr int kMostConditions = 16;
    for (int count = 0; id != 0 && count < kMostConditions; ++count) {
      const Condition& condition = trace_.conditions[id];
      require(pair_.restate(condition.value, side), condition.holds);
      id = condition.parent;
    }
  }

  /// Tries each axis as the highest along which the lanes differ.
  bool isPossible(std::int64_t lanes) const {
    Constraints constraints = withRanges();
    for (unsigned axis = kAxes; axis-- > 0;) {
      // Lanes that differ only along an axis that the kernel never reads do the same.
      const unsigned axes = trace_.axes != 0 ? trace_.axes : 1;
      if ((axes >> axis & 1) == 0) continue;
      const Polynomial distance = pair_.threadIndex(axis, Side::Later) - pair_.threadIndex(axis, Side::Earlier);
      for (const Polynomial& directed : {distance, distance * -1}) {
        Constraints apart = constraints;
        apart.nonNegative.insert(apart.nonNegative.end(), {directed - 1, Polynomial(lanes - 1) - directed});
        if (apart.mayHold()) return true;
      }
      constraints.zero.push_back(distance);
    }
    return false;
  }

 private:
  const Definition& definitionOf(Symbol symbol) const { return pair_.symbols()[symbol]; }

  void requireLess(const Polynomial& less, const Polynomial& greater) {
    constraints_.nonNegative.push_back(greater - less - 1);
  }

  /// What both addresses multiply by is the length of a row, so the rows and the places in them must each agree.
  void requireZero(const Polynomial& distance, const Polynomial& first, const Polynomial& second) {
    for (const Symbol symbol : distance.symbols()) {
      const Polynomial slope = distance.slope(symbol);
      const Polynomial rest = distance.without(symbol);
      const bool isRowLength = first.has(symbol) && second.has(symbol) && (!slope.constant() || isColumnDistance(rest));
      if ((!isRowLength || wrapsRows(distance, symbol)) && !spansBlock(symbol, rest)) continue;
      requireZero(slope, first, second);
      return requireZero(rest, first, second);
    }
    constraints_.zero.push_back(distance);
  }

  /// Whether it takes a remainder of a product with the symbol, as `a[(y * n + x) % size]` does. Rows may then meet.
  bool wrapsRows(const Polynomial& distance, Symbol length) const {
    return llvm::any_of(distance.symbols(), [&](Symbol symbol) {
      const Definition& definition = definitionOf(symbol);
      return definition.is(Definition::Kind::Quotient) && !definition.operands[0].slope(length).constant();
    });
  }

  /// Whether it is the difference of one expression in the two lanes, as `x` is in `a[x + n]` and `a[x + 2 * n]`.
  bool isColumnDistance(const Polynomial& distance) const {
    return distance.terms().size() == 2 && distance.terms()[0].coefficient == -distance.terms()[1].coefficient &&
           llvm::all_of(distance.symbols(),
                        [&](Symbol symbol) { return definitionOf(symbol).is(Definition::Kind::ThreadIndex); });
  }

  /// Whether the symbol is the block's size along an axis, and the distance that of the two lanes along it.
  bool spansBlock(Symbol symbol, const Polynomial& distance) const {
    if (!definitionOf(symbol).is(Definition::Kind::BlockSize)) return false;
    const auto axis = static_cast<unsigned>(definitionOf(symbol).tag.detail);
    return distance == pair_.threadIndex(axis, Side::Later) - pair_.threadIndex(axis, Side::Earlier);
  }

  void assumeRowsHoldBlock(const Polynomial& address, Side side) {
    std::map<std::int64_t, Polynomial> byStride;
    for (unsigned axis = 0; axis < kAxes; ++axis) {
      const Polynomial index = pair_.threadIndex(axis, side);
      const std::int64_t stride = address.slope(index.symbols()[0]).constant().value_or(0);
      if (stride > 0) byStride[stride] = index;
    }
    for (const auto& [inner, outer] : llvm::zip(byStride, llvm::drop_begin(byStride, byStride.empty() ? 0 : 1)))
      requireLess(inner.second * inner.first, Polynomial(outer.first));
  }

  void require(const Polynomial& value, bool holds) {
    const std::optional<Symbol> symbol = value.symbol();
    const Definition::Kind kind = symbol ? definitionOf(*symbol).kind : Definition::Kind::Opaque;
    const std::vector<Polynomial> operands = symbol ? definitionOf(*symbol).operands : std::vector<Polynomial>();
    if (kind == Definition::Kind::IsZero) return require(operands[0], !holds);
    if (kind == Definition::Kind::Both && holds) {
      for (const Polynomial& operand : operands) require(operand, true);
    } else if (kind == Definition::Kind::Less || kind == Definition::Kind::UnsignedLess) {
      const Polynomial& greater = operands[holds ? 1 : 0];
      const bool mayHaveWrapped = kind == Definition::Kind::UnsignedLess &&
                                  llvm::any_of(greater.terms(), [](const auto& term) { return term.coefficient < 0; });
      if (!mayHaveWrapped) requireLess(holds ? operands[0] : operands[1] - 1, greater);
    } else if (!holds) {
      constraints_.zero.push_back(value);
    } else if (kind == Definition::Kind::ThreadIndex) {
      requireLess(Polynomial(), value);
    }
  }

  bool isNatural(Symbol symbol) const { return definitionOf(symbol).kind <= Definition::Kind::Natural; }

  /// Adds what is known of each symbol and product in the constraints.
  Constraints withRanges() const {
    Constraints result = constraints_;
    std::vector<Polynomial> pending = result.zero;
    llvm::append_range(pending, result.nonNegative);
    std::set<Polynomial::Factors> seen;
    while (!pending.empty()) {
      const Polynomial value = pending.back();
      pending.pop_back();
      for (const auto& [factors, coefficient] : value.terms()) {
        if (factors.empty() || !seen.insert(factors).second) continue;
        const std::vector<Polynomial> ranges = rangesOf(factors);
        llvm::append_range(result.nonNegative, ranges);
        llvm::append_range(pending, ranges);
        for (const Symbol factor : factors) pending.push_back(Polynomial::of(factor));
      }
    }
    return result;
  }

  std::vector<Polynomial> rangesOf(const Polynomial::Factors& factors) const {
    Polynomial product(1);
    for (const Symbol factor : factors) product = product * Polynomial::of(factor);
    const Definition& definition = definitionOf(factors[0]);
    if (factors.size() == 1 && definition.is(Definition::Kind::Quotient)) {
      const Polynomial remainder = definition.operands[0] - product * definition.operands[1];
      return {remainder, definition.operands[1] - remainder - 1};
    }
    if (factors.size() == 1 && definition.is(Definition::Kind::ThreadIndex))
      return {product, pair_.blockSize(definition.tag.detail) - product - 1};
    if (llvm::all_of(factors, [&](Symbol factor) { return isNatural(factor); })) return {product};
    return {};
  }

  const Trace& trace_;
  LanePair& pair_;
  Constraints constraints_;
};

}  // namespace

bool Overlap::isPossible(const Access& earlier, const Access& later, std::optional<LoopId> carrier) {
  const Polynomial* round = carrier ? &trace_.loops[*carrier].round : nullptr;
  return isPossible(earlier, later, {earlier.loop, later.loop, carrier}, round, kWarpSize);
}

bool Overlap::isPossibleAmong(std::int64_t threads, const Access& first, const Access& second) {
  LoopId outermost = first.loop;
  while (trace_.loops[outermost].parent != 0) outermost = trace_.loops[outermost].parent;
  systems_ = 0;
  return isPossible(first, second, {first.loop, second.loop, outermost}, nullptr, threads);
}

bool Overlap::isPossible(const Access& earlier, const Access& later, Pairing pairing, const Polynomial* round,
                         std::int64_t lanes) {
  constexpr std::size_t kMostSystems = 6000;
  if (!mayShareSpace(earlier.space, later.space)) return false;
  Meeting meeting(trace_, pairs_.try_emplace(pairing, trace_, variance_, regions_, pairing).first->second);

  // Accesses through pointers in memory meet only if the loads of those pointers do.
  std::array addresses = {earlier.address, later.address};
  std::array sizes = {earlier.size, later.size};
  for (bool areRows = true; areRows;) {
    if (!regions_.of(addresses[0]).meets(regions_.of(addresses[1]))) return false;
    if (systems_ > kMostSystems) return true;
    const std::optional<Symbol> first = trace_.symbols.baseOf(addresses[0]);
    const std::optional<Symbol> second = trace_.symbols.baseOf(addresses[1]);
    if (first && first == second && trace_.symbols[*first].is(Definition::Kind::Allocation)) return false;
    areRows = first && second && regions_.isRow(trace_.symbols[*first]) && regions_.isRow(trace_.symbols[*second]);
    const std::array offsets =
        areRows ? std::array{addresses[0].without(*first), addresses[1].without(*second)} : addresses;
    if (!meeting.requireOverlap(offsets[0], sizes[0], offsets[1], sizes[1])) return false;
    if (areRows) addresses = {trace_.symbols[*first].operands[0], trace_.symbols[*second].operands[0]};
    sizes = {1, 1};
  }
  if (round != nullptr) meeting.requireLaterRound(*round);
  if (!meeting.isPossible(lanes)) return false;
  ++systems_;
  meeting.requireConditions(earlier.condition, Side::Earlier);
  meeting.requireConditions(later.condition, Side::Later);
  return meeting.isPossible(lanes);
}

}  // namespace cu2cl::analysis::lanes
