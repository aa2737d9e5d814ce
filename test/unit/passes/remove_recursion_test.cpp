#include "ir/walk.h"
#include "pass_test.h"

namespace cu2cl::test {
namespace {

using RemoveRecursion = PassTest<passes::removeRecursion>;

constexpr const char* kFactorial = R"(
  (function factorial i32 ((n i32)) (return (? (< n 2) 1 (* n (call factorial (- n 1))))))
  (kernel k void () (call use (call factorial 5))))";

bool hasRecursion(const ir::Module& module) {
  return std::ranges::any_of(ir::functionsOf(module), [](ir::Function* function) {
    return std::ranges::count(ir::reachableFrom(ir::calleesOf(*function)), function) != 0;
  });
}

TEST_F(RemoveRecursion, LeavesCallsWithoutACycle) {
  expectNoChange(R"(
    (function leaf void ())
    (function branch void () (call leaf) (call leaf))
    (kernel k void () (call leaf) (call branch)))");
}

TEST_F(RemoveRecursion, LeavesCallersAsTheyAre) {
  const ir::Module& module = run(kFactorial);
  EXPECT_FALSE(hasRecursion(module));
  EXPECT_THAT(ir::toText(module), HasSubstr("(function factorial i32 ((n i32))"));
  EXPECT_THAT(ir::toText(module), HasSubstr("(kernel k void ()\n  (call use (call factorial 5)))"));
}

TEST_F(RemoveRecursion, FailsAloudWhenTheStackIsFull) {
  EXPECT_THAT(
      ir::toText(run(kFactorial)),
      HasSubstr(
          R"((call cu_fail (address @output) "the recursion of 'factorial' overflowed the stack: raise cudaLimitStackSize"))"));
}

TEST_F(RemoveRecursion, HandlesAGroupWithTwoEntries) {
  EXPECT_FALSE(hasRecursion(run(R"(
    (function even bool ((n i32)) (return (|| (== n 0) (call odd (- n 1)))))
    (function odd bool ((n i32)) (return (&& (!= n 0) (call even (- n 1)))))
    (kernel k void () (call use (call even 4) (call odd 4))))")));
}

TEST_F(RemoveRecursion, HandlesOneGroupInsideAnother) {
  EXPECT_FALSE(hasRecursion(run(R"(
    (function inner void ((n i32)) (if (> n 0) (call inner (- n 1))))
    (function outer void ((n i32)) (call inner n) (if (> n 0) (call outer (- n 1))))
    (kernel k void () (call outer 3)))")));
}

TEST_F(RemoveRecursion, HandlesCallsInEveryPartOfALoop) {
  EXPECT_FALSE(hasRecursion(run(R"(
    (function f i32 ((n i32))
      (for (let (i i32) (call f 0)) (< i (call f 1)) (set+ i (call f 2))
        (switch (call f i) (case 0) (continue) (case) (break)))
      (do (> (call f (call f 3)) 0) (continue))
      (return n))
    (kernel k void () (call f 4)))")));
}

}  // namespace
}  // namespace cu2cl::test
