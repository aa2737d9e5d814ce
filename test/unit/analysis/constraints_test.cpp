#include "analysis/lanes/constraints.h"

#include <gtest/gtest.h>

#include <random>

namespace cu2cl::analysis::lanes {
namespace {

class IntegerConstraints : public testing::Test {
 protected:
  const Polynomial x = Polynomial::of(0);
  const Polynomial y = Polynomial::of(1);
  const Polynomial z = Polynomial::of(2);
};

TEST_F(IntegerConstraints, PolynomialsHaveOneForm) {
  EXPECT_EQ((x + y) * (x - y), x * x - y * y);
  EXPECT_EQ((x * 3 + 2 - x * 3).constant(), 2);
  EXPECT_EQ((x * y * 2 + x * 4 + y).slope(0), y * 2 + 4);
  EXPECT_EQ((x * 6 - y * 4 + 1).content(), 2);
  EXPECT_EQ((x * 6 - 1).dividedBy(2), x * 3 - 1);
}

TEST_F(IntegerConstraints, EvenIsNeverOdd) {
  EXPECT_FALSE((Constraints{.zero = {x * 2 - y * 2 + 1}}.mayHold()));
  EXPECT_TRUE((Constraints{.zero = {x * 2 - y * 3 + 1}}.mayHold()));
}

TEST_F(IntegerConstraints, NoIntegerLiesBetweenNeighbours) {
  EXPECT_FALSE((Constraints{.nonNegative = {x * 4 - 1, Polynomial(3) - x * 4}}.mayHold()));
  EXPECT_TRUE((Constraints{.nonNegative = {x * 4 - 1, Polynomial(4) - x * 4}}.mayHold()));
}

TEST_F(IntegerConstraints, AProductIsZeroOnlyIfAFactorIs) {
  const Polynomial product = z * (x * 2 + 1);
  EXPECT_TRUE((Constraints{.zero = {product}}.mayHold()));
  EXPECT_FALSE((Constraints{.zero = {product}, .nonNegative = {z - 1}}.mayHold()));
}

TEST_F(IntegerConstraints, WhatAPointSatisfiesIsNeverRefuted) {
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): a failure must repeat.
  const auto draw = [&] { return std::uniform_int_distribution<std::int64_t>(-5, 5)(random); };
  for (int trial = 0; trial < 2000; ++trial) {
    const std::array point = {draw(), draw(), draw()};
    const auto vanishingAtPoint = [&] {
      const Polynomial sum = x * draw() + y * draw() + z * draw() + x * z * (draw() / 4);
      return sum - sum.substituted([&](Symbol symbol) { return Polynomial(point.at(symbol)); });
    };
    Constraints constraints = {.zero = {vanishingAtPoint()}};
    for (int count = 0; count < 5; ++count) constraints.nonNegative.push_back(vanishingAtPoint() + std::abs(draw()));
    ASSERT_TRUE(constraints.mayHold()) << trial;
  }
}

}  // namespace
}  // namespace cu2cl::analysis::lanes
