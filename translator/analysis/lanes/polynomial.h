// Sums of products of unknowns, in which two ways of computing one address look the same.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <optional>

namespace cu2cl::analysis::lanes {

using Symbol = unsigned;

/// Its arithmetic wraps at 64 bits.
class Polynomial {
 public:
  using Factors = llvm::SmallVector<Symbol, 2>;  ///< Sorted.

  struct Term {
    Factors factors;
    std::int64_t coefficient = 0;

    bool operator==(const Term&) const = default;
    bool operator<(const Term& other) const;
  };

  Polynomial() = default;
  explicit Polynomial(std::int64_t constant);
  static Polynomial of(Symbol symbol);

  /// In the order of their factors. No coefficient is 0.
  llvm::ArrayRef<Term> terms() const { return terms_; }
  llvm::SmallVector<Symbol> symbols() const;
  bool has(Symbol symbol) const;

  /// Its value, if it is only a number.
  std::optional<std::int64_t> constant() const;
  /// Its symbol, if it is only that.
  std::optional<Symbol> symbol() const;
  std::int64_t constantTerm() const;
  Polynomial variableTerms() const;
  /// The greatest common divisor of the coefficients of its variable terms, or 0 if it has none.
  std::int64_t content() const;

  /// The terms that have the symbol, each divided by it once.
  Polynomial slope(Symbol symbol) const;
  /// The other terms.
  Polynomial without(Symbol symbol) const;
  /// Each coefficient is rounded down.
  Polynomial dividedBy(std::int64_t divisor) const;
  Polynomial substituted(llvm::function_ref<Polynomial(Symbol)> valueOf) const;

  Polynomial operator+(const Polynomial& other) const;
  Polynomial operator-(const Polynomial& other) const { return *this + other * -1; }
  Polynomial operator*(const Polynomial& other) const;
  Polynomial operator+(std::int64_t constant) const { return *this + Polynomial(constant); }
  Polynomial operator-(std::int64_t constant) const { return *this - Polynomial(constant); }
  Polynomial operator*(std::int64_t constant) const { return *this * Polynomial(constant); }
  bool operator==(const Polynomial&) const = default;
  bool operator<(const Polynomial& other) const { return terms_ < other.terms_; }

 private:
  void add(const Factors& factors, std::uint64_t coefficient);

  llvm::SmallVector<Term, 1> terms_;
};

}  // namespace cu2cl::analysis::lanes
