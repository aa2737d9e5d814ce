#include "pass_test.h"

namespace cu2cl::test {
namespace {

using ShieldUnrolledCounters = PassTest<passes::shieldUnrolledCounters>;

std::string loopWith(const std::string& unrolling, const std::string& test, const std::string& array) {
  return "(kernel k void ((n i32) (p (ptr i32 global))) (let (own (array i32 4)))"
         "(for (let (i i32) 0) (< i 4) (++_ i) " +
         unrolling + " (if " + test + " (set n ([] " + array + " i)))))";
}

TEST_F(ShieldUnrolledCounters, WrapsTheCounterOnEitherSide) {
  const std::string primitive = "(primitive cu_unrolled i32 pure)";
  expectChange(loopWith("(unroll 0)", "(== n i)", "own"),
               primitive + loopWith("(unroll 0)", "(== n (call cu_unrolled i))", "own"));
  expectChange(loopWith("(unroll 0)", "(!= i n)", "own"),
               primitive + loopWith("(unroll 0)", "(!= (call cu_unrolled i) n)", "own"));
}

TEST_F(ShieldUnrolledCounters, LeavesWhatCannotSpoilAnArray) {
  expectNoChange(loopWith("", "(== n i)", "own"));
  expectNoChange(loopWith("(unroll 0)", "(== i 2)", "own"));
  expectNoChange(loopWith("(unroll 0)", "(< i n)", "own"));
  expectNoChange(loopWith("(unroll 0)", "(== n i)", "p"));
}

TEST_F(ShieldUnrolledCounters, OnlyForADriverThatNeedsIt) {
  const std::string text = loopWith("(unroll 0)", "(== n i)", "own");
  ir::Module module;
  read(text, module);
  passes::shieldUnrolledCounters(module);
  EXPECT_EQ(ir::toText(module), normalized(text));
}

}  // namespace
}  // namespace cu2cl::test
