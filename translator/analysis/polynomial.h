// Sums of products of unknowns, in which two ways of computing one address look the same.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace cu2cl::analysis {

struct Symbol {
  enum class Kind : std::uint8_t {
    Uniform,  ///< The same in all lanes of a warp.
    Varying,
    ThreadIndex,  ///< `number` is the axis.
    BlockWidth,
    Object,  ///< The address of a buffer or a shared variable.
  };
  Kind kind = Kind::Varying;
  unsigned number = 0;

  auto operator<=>(const Symbol&) const = default;
};

class Polynomial {
 public:
  using Factors = std::vector<Symbol>;  ///< Sorted.

  Polynomial() = default;
  explicit Polynomial(std::int64_t constant);
  explicit Polynomial(Symbol symbol) : terms_{{{symbol}, 1}} {}

  /// No coefficient is 0.
  const std::map<Factors, std::int64_t>& terms() const { return terms_; }
  std::optional<std::int64_t> constant() const;
  /// Its first symbol of that kind.
  std::optional<Symbol> find(Symbol::Kind kind) const;
  bool isUniform() const { return !find(Symbol::Kind::Varying) && !find(Symbol::Kind::ThreadIndex); }
  /// The terms that have the symbol, each divided by it once.
  Polynomial slope(Symbol symbol) const;

  Polynomial operator+(const Polynomial& other) const;
  Polynomial operator*(const Polynomial& other) const;
  Polynomial operator-(const Polynomial& other) const { return *this + other * Polynomial(-1); }
  auto operator<=>(const Polynomial&) const = default;

 private:
  void add(const Factors& factors, std::uint64_t coefficient);

  std::map<Factors, std::int64_t> terms_;
};

}  // namespace cu2cl::analysis
