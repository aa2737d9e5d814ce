// Compares expressions on the device with references on the host, bit for bit.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <type_traits>

#include "harness.h"

namespace cu2cl::device::test {

/// Expressions of `a`, `b` and `c`, which are Ts.
template <class T>
class ExactChecks {
 public:
  /// `reference(a, b, c)` has the expression's type. Any NaN matches any other.
  void add(const std::string& expression, const auto& reference) {
    using Result = decltype(reference(T{}, T{}, T{}));
    expressions_.push_back(expression);
    references_.push_back([reference](const Operands& set, Word actual) {
      const Result expected = reference(fromWord<T>(set.a), fromWord<T>(set.b), fromWord<T>(set.c));
      if constexpr (std::is_floating_point_v<Result>) {
        if (std::isnan(expected) && std::isnan(fromWord<Result>(actual))) return actual;
      }
      return toWord(expected);
    });
  }

  /// Reports the first difference of each expression.
  void run(const std::string& type, const std::vector<Operands>& operands, const std::string& options = "") const {
    const auto results = evaluate(type, expressions_, operands, options);
    for (std::size_t e = 0; e < expressions_.size(); ++e) {
      for (std::size_t i = 0; i < operands.size(); ++i) {
        const Word expected = references_[e](operands[i], results[e][i]);
        if (expected == results[e][i]) continue;
        ADD_FAILURE() << expressions_[e] << std::hex << " on the bits " << operands[i].a << ", " << operands[i].b
                      << ", " << operands[i].c << " gave " << results[e][i] << ", not " << expected;
        break;
      }
    }
  }

 private:
  std::vector<std::string> expressions_;
  std::vector<std::function<Word(const Operands&, Word)>> references_;
};

/// Every triple of the values.
inline std::vector<Operands> triplesOf(const std::vector<Word>& values) {
  std::vector<Operands> triples;
  for (Word a : values) {
    for (Word b : values) {
      for (Word c : values) triples.push_back({a, b, c});
    }
  }
  return triples;
}

}  // namespace cu2cl::device::test
