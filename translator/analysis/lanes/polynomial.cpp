#include "analysis/lanes/polynomial.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <numeric>

namespace cu2cl::analysis::lanes {

bool Polynomial::Term::operator<(const Term& other) const {
  return factors != other.factors ? factors < other.factors : coefficient < other.coefficient;
}

Polynomial::Polynomial(std::int64_t constant) { add({}, constant); }

Polynomial Polynomial::of(Symbol symbol) {
  Polynomial result;
  result.add({symbol}, 1);
  return result;
}

void Polynomial::add(const Factors& factors, std::uint64_t coefficient) {
  auto* term = llvm::partition_point(terms_, [&](const Term& other) { return other.factors < factors; });
  if (term == terms_.end() || term->factors != factors) term = terms_.insert(term, {factors, 0});
  term->coefficient = static_cast<std::int64_t>(term->coefficient + coefficient);
  if (term->coefficient == 0) terms_.erase(term);
}

llvm::SmallVector<Symbol> Polynomial::symbols() const {
  llvm::SmallVector<Symbol> symbols;
  for (const Term& term : terms_) llvm::append_range(symbols, term.factors);
  llvm::sort(symbols);
  symbols.erase(llvm::unique(symbols), symbols.end());
  return symbols;
}

bool Polynomial::has(Symbol symbol) const {
  return llvm::any_of(terms_, [&](const Term& term) { return llvm::is_contained(term.factors, symbol); });
}

std::optional<std::int64_t> Polynomial::constant() const {
  if (!terms_.empty() && !terms_.back().factors.empty()) return std::nullopt;
  return constantTerm();
}

std::optional<Symbol> Polynomial::symbol() const {
  if (terms_.size() != 1 || terms_[0].factors.size() != 1 || terms_[0].coefficient != 1) return std::nullopt;
  return terms_[0].factors[0];
}

std::int64_t Polynomial::constantTerm() const {
  return !terms_.empty() && terms_[0].factors.empty() ? terms_[0].coefficient : 0;
}

Polynomial Polynomial::variableTerms() const { return *this - constantTerm(); }

std::int64_t Polynomial::content() const {
  std::uint64_t divisor = 0;
  for (const auto& [factors, coefficient] : terms_) {
    const auto bits = static_cast<std::uint64_t>(coefficient);
    if (!factors.empty()) divisor = std::gcd(divisor, coefficient < 0 ? -bits : bits);
  }
  return divisor > INT64_MAX ? 1 : static_cast<std::int64_t>(divisor);
}

Polynomial Polynomial::slope(Symbol symbol) const {
  Polynomial result;
  for (Term term : terms_) {
    const auto* factor = llvm::find(term.factors, symbol);
    if (factor == term.factors.end()) continue;
    term.factors.erase(factor);
    result.add(term.factors, term.coefficient);
  }
  return result;
}

Polynomial Polynomial::without(Symbol symbol) const {
  Polynomial result = *this;
  llvm::erase_if(result.terms_, [&](const Term& term) { return llvm::is_contained(term.factors, symbol); });
  return result;
}

Polynomial Polynomial::dividedBy(std::int64_t divisor) const {
  Polynomial result;
  for (const auto& [factors, coefficient] : terms_) result.add(factors, llvm::divideFloorSigned(coefficient, divisor));
  return result;
}

Polynomial Polynomial::substituted(llvm::function_ref<Polynomial(Symbol)> valueOf) const {
  Polynomial sum;
  for (const auto& [factors, coefficient] : terms_) {
    Polynomial product(coefficient);
    for (const Symbol factor : factors) product = product * valueOf(factor);
    sum = sum + product;
  }
  return sum;
}

Polynomial Polynomial::operator+(const Polynomial& other) const {
  Polynomial sum = *this;
  for (const auto& [factors, coefficient] : other.terms_) sum.add(factors, coefficient);
  return sum;
}

Polynomial Polynomial::operator*(const Polynomial& other) const {
  Polynomial product;
  for (const Term& left : terms_) {
    for (const Term& right : other.terms_) {
      Factors factors;
      std::ranges::merge(left.factors, right.factors, std::back_inserter(factors));
      product.add(factors, static_cast<std::uint64_t>(left.coefficient) * right.coefficient);
    }
  }
  return product;
}

}  // namespace cu2cl::analysis::lanes
