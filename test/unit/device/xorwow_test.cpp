#include "cu2cl/xorwow.h"

#include <gtest/gtest.h>

#include <array>

namespace cu2cl::xorwow {
namespace {

using State = std::array<unsigned, 5>;
constexpr State kStart = {123456789, 362436069, 521288629, 88675123, 5783321};

TEST(Xorwow, SkippingIsStepping) {
  for (const unsigned steps : {0, 1, 1023, 1024, 100003}) {
    State skipped = kStart;
    State stepped = kStart;
    skip(steps, skipped.data());
    for (unsigned i = 0; i < steps; ++i) step(stepped.data());
    EXPECT_EQ(skipped, stepped) << steps;
  }
}

TEST(Xorwow, EachJumpOfTheTableIsItsPowerOfTwo) {
  Bits power = {{2}};
  for (int i = 0; i < 67; ++i) power = square(power);
  for (int bit = 0; bit < 64; ++bit) {
    EXPECT_EQ(std::to_array(subsequenceJump(bit).word), std::to_array(power.word)) << bit;
    power = square(power);
  }
}

}  // namespace
}  // namespace cu2cl::xorwow
