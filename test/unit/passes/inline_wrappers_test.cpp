#include "pass_test.h"

namespace cu2cl::test {
namespace {

using InlineWrappers = PassTest<passes::inlineWrappers>;

constexpr const char* kLibrary = R"(
  (function root f32 ((x f32)) library (return (call sqrt x)))
  (function outer f32 ((x f32)) library (return (call root x)))
  (function square i32 ((x i32)) library (return (* x x)))
  (function minus i32 ((x i32) (y i32)) library (return (- x y)))
  (function swapped i32 ((x i32) (y i32)) library (return (- y x)))
  (function first i32 ((x i32) (y i32)) library (return x))
  (function either i32 ((c bool) (x i32)) library (return (? c x 0)))
  (function store void ((p (ptr i32)) (x i32)) library (set (deref p) x)))";

TEST_F(InlineWrappers, InlinesWrappersOfWrappers) {
  expectInKernel("(set f (call outer (+ f f)))", "(set f (call sqrt (+ f f)))", kLibrary);
}

TEST_F(InlineWrappers, SeesThroughAnAddress) { expectInKernel("(call store (address i) j)", "(set i j)", kLibrary); }

TEST_F(InlineWrappers, KeepsTheUsersFunctionsAndLongerOnes) {
  expectKept("(call own f)", "(function own f32 ((x f32)) (return (call sqrt x)))");
  expectKept("(call long f)", "(function long f32 ((x f32)) library (call use x) (return x))");
}

TEST_F(InlineWrappers, RepeatsOnlyTrivialArguments) {
  expectInKernel("(call square i)", "(* i i)", kLibrary);
  expectKept("(call square (+ i j))", kLibrary);
  expectKept("(let (v i32 volatile)) (call square v)", kLibrary);
}

TEST_F(InlineWrappers, RepeatsNoReadOfAVolatileMember) {
  expectKept("(let (s S)) (call square (. flag s))", kLibrary + std::string("(record S 4 4 ((flag i32 0 volatile)))"));
}

TEST_F(InlineWrappers, KeepsEachEffectOnceAndInOrder) {
  expectInKernel("(call minus (call next) j)", "(- (call next) j)", kLibrary);
  expectKept("(call square (call next))", kLibrary);
  expectKept("(call swapped (call next) (deref p))", kLibrary);
  expectKept("(call first i (call next))", kLibrary);
  expectKept("(call either b (call next))", kLibrary);
}

TEST_F(InlineWrappers, KeepsACallThatChangesItsOwnCopy) {
  expectKept("(call bump i)", "(function bump i32 ((x i32)) library (return (++_ x)))");
  expectKept("(call lend i)", "(function lend void ((x i32)) library (call use (address x)))");
}

TEST_F(InlineWrappers, KeepsACallThatHasAnEffectBeforeItReadsAParameter) {
  expectKept("(call late (deref p))", "(function late i32 ((x i32)) library (return (+ (call next) x)))");
}

TEST_F(InlineWrappers, KeepsACallOfItself) {
  expectKept("(call endless i)", "(function endless i32 ((x i32)) library (return (call endless x)))");
}

TEST_F(InlineWrappers, WritesOutTheConversionsOfArgumentsAndResults) {
  expectInKernel("(call root (implicit f32 i))", "(call sqrt (cast f32 i))", kLibrary);
  expectInKernel("(call low i)", "(cast u8 i)", "(function low u8 ((x i32)) library (return (implicit u8 x)))");
}

}  // namespace
}  // namespace cu2cl::test
