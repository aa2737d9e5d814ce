#include "pass_test.h"

namespace cu2cl::test {
namespace {

using LoadRecordArguments = PassTest<passes::loadRecordArguments>;

std::string withPairsIn(const std::string& space, const std::string& statements) {
  return "(record Two 8 4 ((x i32 0) (y i32 4))) (function first i32 ((two Two)) (return (. x two)))"
         "(kernel k void ((n i32) (p (ptr Two " +
         space + "))) " + statements + ")";
}

TEST_F(LoadRecordArguments, CopiesFromGlobalMemoryOnly) {
  const std::string call = "(set n (call first ([] p 1)))";
  expectChange(withPairsIn("global", call),
               withPairsIn("global", "(let (argument Two) ([] p 1)) (set n (call first argument))"));
  expectNoChange(withPairsIn("shared", call));
}

TEST_F(LoadRecordArguments, KeepsALoadBehindAConditionOrAnEffect) {
  expectNoChange(withPairsIn("global", "(set n (? (< n 4) (call first ([] p n)) 0))"));
  expectNoChange(withPairsIn("global", "(set n (+ (set (. x ([] p 1)) 2) (call first ([] p 1))))"));
}

TEST_F(LoadRecordArguments, OnlyForADriverThatNeedsIt) {
  const std::string text = withPairsIn("global", "(set n (call first ([] p 1)))");
  ir::Module module;
  read(text, module);
  passes::loadRecordArguments(module);
  EXPECT_EQ(ir::toText(module), normalized(text));
}

}  // namespace
}  // namespace cu2cl::test
