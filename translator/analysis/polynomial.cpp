#include "analysis/polynomial.h"

#include <algorithm>
#include <iterator>

namespace cu2cl::analysis {

Polynomial::Polynomial(std::int64_t constant) { add({}, constant); }

/// Coefficients wrap, as addresses do.
void Polynomial::add(const Factors& factors, std::uint64_t coefficient) {
  std::int64_t& sum = terms_[factors];
  sum = static_cast<std::int64_t>(sum + coefficient);
  if (sum == 0) terms_.erase(factors);
}

std::optional<std::int64_t> Polynomial::constant() const {
  if (terms_.empty()) return 0;
  return terms_.size() == 1 && terms_.contains({}) ? std::optional(terms_.at({})) : std::nullopt;
}

std::optional<Symbol> Polynomial::find(Symbol::Kind kind) const {
  for (const auto& [factors, coefficient] : terms_) {
    if (const auto found = std::ranges::find(factors, kind, &Symbol::kind); found != factors.end()) return *found;
  }
  return std::nullopt;
}

Polynomial Polynomial::slope(Symbol symbol) const {
  Polynomial result;
  for (const auto& [factors, coefficient] : terms_) {
    Factors others = factors;
    const auto found = std::ranges::find(others, symbol);
    if (found == others.end()) continue;
    others.erase(found);
    result.add(others, coefficient);
  }
  return result;
}

Polynomial Polynomial::operator+(const Polynomial& other) const {
  Polynomial sum = *this;
  for (const auto& [factors, coefficient] : other.terms_) sum.add(factors, coefficient);
  return sum;
}

Polynomial Polynomial::operator*(const Polynomial& other) const {
  Polynomial product;
  for (const auto& [left, leftCoefficient] : terms_) {
    for (const auto& [right, rightCoefficient] : other.terms_) {
      Factors factors;
      std::ranges::merge(left, right, std::back_inserter(factors));
      product.add(factors, static_cast<std::uint64_t>(leftCoefficient) * rightCoefficient);
    }
  }
  return product;
}

}  // namespace cu2cl::analysis
