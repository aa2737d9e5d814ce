// Substitution and the GCD test for the equations, and then Fourier-Motzkin elimination for the inequalities.
#include "analysis/lanes/constraints.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace cu2cl::analysis::lanes {
namespace {

using Factors = Polynomial::Factors;

constexpr std::size_t kMostInequalities = 160;
constexpr std::size_t kMostTerms = 48;

/// Products of two such coefficients cannot overflow.
bool isSmall(const Polynomial& value) {
  const auto fits = [](const Polynomial::Term& term) {
    return term.coefficient > INT32_MIN && term.coefficient < INT32_MAX;
  };
  return value.terms().size() <= kMostTerms && llvm::all_of(value.terms(), fits);
}

std::int64_t coefficientOf(const Polynomial& value, const Factors& factors) {
  const auto* term =
      llvm::find_if(value.terms(), [&](const Polynomial::Term& term) { return term.factors == factors; });
  return term != value.terms().end() ? term->coefficient : 0;
}

/// Replaces a symbol that the equation determines, in all other constraints. Returns whether it found one.
bool solve(const Polynomial& equation, Constraints& others) {
  for (const Symbol symbol : equation.symbols()) {
    const std::int64_t slope = equation.slope(symbol).constant().value_or(0);
    if (slope != 1 && slope != -1) continue;
    const Polynomial value = equation.without(symbol) * -slope;
    for (Polynomial& other : llvm::concat<Polynomial>(others.zero, others.nonNegative)) {
      if (other.has(symbol))
        other = other.substituted([&](Symbol part) { return part == symbol ? value : Polynomial::of(part); });
    }
    return true;
  }
  return false;
}

std::optional<Symbol> commonFactorOf(const Polynomial& equation) {
  for (const Symbol symbol : equation.symbols()) {
    if (!equation.slope(symbol).constant() && equation.without(symbol) == Polynomial()) return symbol;
  }
  return std::nullopt;
}

/// Keeps the tightest bound on each sum of terms.
class Inequalities {
 public:
  void add(const Polynomial& value) {
    if (!isSmall(value)) return;
    if (const auto constant = value.constant()) {
      isContradictory_ |= *constant < 0;
      return;
    }
    const Polynomial reduced = value.dividedBy(value.content());
    std::int64_t& bound = bounds_.try_emplace(reduced.variableTerms(), INT64_MAX).first->second;
    bound = std::min(bound, reduced.constantTerm());
  }

  bool mayHold() {
    while (!isContradictory_ && !bounds_.empty() && bounds_.size() <= kMostInequalities) eliminate(cheapestUnknown());
    return !isContradictory_;
  }

 private:
  Factors cheapestUnknown() const {
    std::map<Factors, std::array<int, 2>> counts;
    for (const auto& [sum, bound] : bounds_) {
      for (const auto& [factors, coefficient] : sum.terms()) ++counts[factors][coefficient > 0 ? 1 : 0];
    }
    const auto cost = [](const auto& entry) { return entry.second[0] * entry.second[1]; };
    return std::ranges::min_element(counts, {}, cost)->first;
  }

  void eliminate(const Factors& unknown) {
    std::vector<Polynomial> lower;
    std::vector<Polynomial> upper;
    std::erase_if(bounds_, [&](const auto& entry) {
      const std::int64_t coefficient = coefficientOf(entry.first, unknown);
      if (coefficient != 0) (coefficient > 0 ? lower : upper).push_back(entry.first + entry.second);
      return coefficient != 0;
    });
    for (const Polynomial& below : lower) {
      for (const Polynomial& above : upper)
        add(below * -coefficientOf(above, unknown) + above * coefficientOf(below, unknown));
    }
  }

  std::map<Polynomial, std::int64_t> bounds_;
  bool isContradictory_ = false;
};

}  // namespace

bool Constraints::mayHold() const {
  Constraints rest = *this;
  while (!rest.zero.empty()) {
    const Polynomial equation = rest.zero.back();
    rest.zero.pop_back();
    if (equation == Polynomial() || !isSmall(equation)) continue;
    const std::int64_t content = equation.content();
    if (content == 0 || equation.constantTerm() % content != 0) return false;

    const Polynomial reduced = equation.dividedBy(content);
    if (const std::optional<Symbol> factor = commonFactorOf(reduced)) {
      Constraints vanishing = rest;
      vanishing.zero.push_back(Polynomial::of(*factor));
      if (vanishing.mayHold()) return true;
      rest.zero.push_back(reduced.slope(*factor));
    } else if (!solve(reduced, rest)) {
      rest.nonNegative.insert(rest.nonNegative.end(), {reduced, reduced * -1});
    }
  }
  Inequalities inequalities;
  for (const Polynomial& value : rest.nonNegative) inequalities.add(value);
  return inequalities.mayHold();
}

}  // namespace cu2cl::analysis::lanes
