#include "pass_test.h"

namespace cu2cl::test {
namespace {

using LowerRunTimePointers = PassTest<passes::lowerRunTimePointers>;

/// A body that returns `operation` in each space. `$` stands for the pointer to `element` in that space.
std::string inEachSpace(const std::string& element, const std::string& operation, bool withPrivate = true) {
  auto returned = [&](const std::string& pointer) {
    return "(return " + std::string(operation).replace(operation.find('$'), 1, pointer) + ")";
  };
  auto branch = [&](const std::string& space) {
    return "(if (call cu_is_" + space + " (cast u64 pointer))" +
           returned("(cast (ptr " + element + " " + space + ") (call cu_as_" + space + " (cast u64 pointer)))") + ")";
  };
  const std::string generic = "(cast (ptr " + element + " generic) (call cu_as_generic (cast u64 pointer)))";
  const std::string direct = withPrivate ? "(if (call cu_has_generic_space)" + returned(generic) + ")" : "";
  return direct + branch("shared") + (withPrivate ? branch("private") : "") +
         returned("(implicit (ptr " + element + " global) pointer)");
}

TEST_F(LowerRunTimePointers, LeavesKnownSpacesAndMereAddresses) {
  expectKept("(set (deref p) i) (let (q (ptr i32 any))) (set q (address ([] (+ q 1) 2))) (++_ q)");
}

TEST_F(LowerRunTimePointers, SharesOneFunctionBetweenLoads) {
  expectChange("(kernel k void ((q (ptr i32 any))) ([] q (deref q)))",
               "(function load_int_in_any_space i32 ((pointer (ptr i32 any)))" + inEachSpace("i32", "(deref $)") +
                   ") (kernel k void ((q (ptr i32 any))) (call load_int_in_any_space (address ([] q (call "
                   "load_int_in_any_space q)))))");
}

TEST_F(LowerRunTimePointers, StoresOnlyTheMember) {
  const std::string record = "(record Pair 8 4 ((x f32 0) (y f32 4)))";
  expectChange(
      record + "(kernel k void ((q (ptr Pair any))) (set (. y (deref q)) 1:f32))",
      record + "(function store_float_in_any_space f32 ((pointer (ptr f32 any)) (value f32))" +
          inEachSpace("f32", "(set (deref $) value)") +
          ") (kernel k void ((q (ptr Pair any))) (call store_float_in_any_space (address (. y (deref q))) 1:f32))");
}

TEST_F(LowerRunTimePointers, GivesEachOperatorItsOwnFunction) {
  expectChange(
      "(kernel k void ((q (ptr i32 any))) (_++ (deref q)) (++_ (deref q)))",
      "(function update_int_in_any_space i32 ((pointer (ptr i32 any)))" + inEachSpace("i32", "(_++ (deref $))") +
          ") (function update_int_in_any_space#2 i32 ((pointer (ptr i32 any)))" +
          inEachSpace("i32", "(++_ (deref $))") +
          ") (kernel k void ((q (ptr i32 any))) (call update_int_in_any_space q) (call update_int_in_any_space#2 q))");
}

TEST_F(LowerRunTimePointers, NeverGivesAnAtomicAPrivatePointer) {
  expectChange("(kernel k void ((q (ptr i32 any))) (call atomic_add q 1))",
               "(function atomic_add_int_in_any_space i32 ((pointer (ptr i32 any)) (value i32))" +
                   inEachSpace("i32", "(call atomic_add $ value)", false) +
                   ") (kernel k void ((q (ptr i32 any))) (call atomic_add_int_in_any_space q 1))");
}

TEST_F(LowerRunTimePointers, StillShowsThatAMemberIsPackedOrPunned) {
  for (const std::string flag : {"union", "packed", "may_alias"}) {
    const std::string record = "(record R 8 4 ((words (array i32 2) 0)) " + flag + ")";
    expectChange(record + "(kernel k void ((q (ptr R any))) (set ([] (. words (deref q)) 1:u32) 7))",
                 record + "(function store_int_in_any_space i32 ((pointer (ptr R any)) (value u32) (value#2 i32))" +
                     inEachSpace("R", "(set ([] (. words (deref $)) value) value#2)") +
                     ") (kernel k void ((q (ptr R any))) (call store_int_in_any_space q 1:u32 7))");
  }
}

TEST_F(LowerRunTimePointers, DoesNotShareAFunctionBetweenTwoMembers) {
  const std::string record = "(record R 8 1 ((x i32 0) (y i32 4)) packed)";
  expectChange(
      record + "(kernel k void ((q (ptr R any))) (. x (deref q)) (. y (deref q)))",
      record + "(function load_int_in_any_space i32 ((pointer (ptr R any)))" + inEachSpace("R", "(. x (deref $))") +
          ") (function load_int_in_any_space#2 i32 ((pointer (ptr R any)))" + inEachSpace("R", "(. y (deref $))") +
          ") (kernel k void ((q (ptr R any))) (call load_int_in_any_space q) (call load_int_in_any_space#2 q))");
}

TEST_F(LowerRunTimePointers, LetsAssemblyWriteAVariable) {
  expectChange(R"((kernel k void ((q (ptr i32 any))) (asm "" (("+r" (deref q))))))",
               "(function load_int_in_any_space i32 ((pointer (ptr i32 any)))" + inEachSpace("i32", "(deref $)") +
                   ") (function store_int_in_any_space i32 ((pointer (ptr i32 any)) (value i32))" +
                   inEachSpace("i32", "(set (deref $) value)") + R"()
    (kernel k void ((q (ptr i32 any)))
      (let (result i32) (call load_int_in_any_space q))
      (asm "" (("+r" result)))
      (call store_int_in_any_space q result)))");
}

}  // namespace
}  // namespace cu2cl::test
