#include "ir/walk.h"
#include "pass_test.h"

namespace cu2cl::test {
namespace {

using enum ir::Space;

class InferSpaces : public PassTest<passes::inferSpaces> {
 protected:
  /// The space of each pointer that is followed in a `(call use (deref ...))`, callees first. The statements have a
  /// global pointer `p`, a private `i`, a shared `@s`, and a private `two` that holds two pointers.
  std::vector<ir::Space> followed(const std::string& statements, const std::string& declarations = "") {
    const ir::Module& module = run("(variable (@s i32 shared)) (record Two 16 8 ((a (ptr i32) 0) (b (ptr i32) 8)))" +
                                   declarations + kernelWith("(let @s) (let (two Two))" + statements));
    std::vector<ir::Space> spaces;
    for (const ir::Function* function : ir::functionsOf(module)) {
      ir::forEachExpr(function->body, [&](const ir::Expr* expr) {
        if (expr->callee == nullptr || expr->callee->name != "use") return;
        for (const ir::Expr* place : expr->operands) spaces.push_back(place->operands[0]->type->space);
      });
    }
    return spaces;
  }
};

TEST_F(InferSpaces, ClonesAFunctionOnceForEachSpace) {
  expectChange(R"(
    (variable (@s i32 shared))
    (function get i32 ((p (ptr i32))) (return (deref p)))
    (kernel k void ((g (ptr i32)) (x i32))
      (let @s) (call get g) (call get (address @s)) (call get (address x)) (call get (+ g 1))))",
               R"(
    (variable (@s i32 shared))
    (function get_global i32 ((p (ptr i32 global))) (return (deref p)))
    (function get_local i32 ((p (ptr i32 shared))) (return (deref p)))
    (function get_private i32 ((p (ptr i32 private))) (return (deref p)))
    (kernel k void ((g (ptr i32 global)) (x i32))
      (let @s) (call get_global g) (call get_local (address @s)) (call get_private (address x))
      (call get_global (+ g 1))))");
}

TEST_F(InferSpaces, TagsAPointerWithSeveralSpaces) {
  expectInKernel("(let (q (ptr i32)) (? b (address i) p))",
                 "(let (q (ptr i32 any)) "
                 "  (? b (cast (ptr i32 any) (call cu_address (address i))) (implicit (ptr i32 any) p)))");
}

TEST_F(InferSpaces, StoresAPointerOfOneSpaceWithoutATag) {
  expectChange(R"(
    (record Box 8 8 ((p (ptr i32) 0)))
    (kernel k void ((x i32)) (let (box Box)) (set (. p box) (address x)) (deref (. p box))))",
               R"(
    (record Box 8 8 ((p (ptr i32 global) 0)))
    (kernel k void ((x i32))
      (let (box Box))
      (set (. p box) (cast (ptr i32 global) (cast u64 (address x))))
      (deref (cast (ptr i32 private) (cast u64 (. p box))))))");
}

TEST_F(InferSpaces, KeepsNullApartFromAddressZeroOfAnotherSpace) {
  expectInKernel("(let (q (ptr i32)) (null (ptr i32))) (set q (address i)) (cast bool q) (deref q)", R"(
    (let (q (ptr i32 any)) (null (ptr i32 any)))
    (set q (cast (ptr i32 any) (call cu_address (address i))))
    (cast bool q)
    (deref (cast (ptr i32 private) (call cu_as_private (cast u64 q)))))");
}

TEST_F(InferSpaces, ComparesPointersOfTwoSpacesWithTheirTags) {
  expectInKernel("(== (address i) p)",
                 "(== (cast (ptr i32 any) (call cu_address (address i))) (implicit (ptr i32 any) p))");
}

TEST_F(InferSpaces, LetsSpacesFlowOneWay) {
  EXPECT_THAT(followed(R"(
    (let (q (ptr i32)) (address @s)) (let (r (ptr i32)) q) (set r p)
    (call use (deref q) (deref r) (deref p)))"),
              ElementsAre(Shared, Any, Global));
}

TEST_F(InferSpaces, KeepsMembersApartThroughCopies) {
  EXPECT_THAT(followed(R"(
    (set two (aggregate Two (address @s) (address i))) (let (copy Two) two)
    (call use (deref (. a copy)) (deref (. b copy))))"),
              ElementsAre(Shared, Private));
}

TEST_F(InferSpaces, FollowsACircularList) {
  EXPECT_THAT(followed(R"(
    (let (node Node)) (set node (aggregate Node (address node) (address @s))) (let (copy Node) node)
    (call use (deref (. held (deref (. next copy))))))",
                       "(record Node 16 8 ((next (ptr Node) 0) (held (ptr i32) 8)))"),
              ElementsAre(Shared));
}

TEST_F(InferSpaces, TreatsAllElementsOfAnArrayAsOne) {
  EXPECT_THAT(followed("(let (all (array (ptr i32) 2)) (aggregate (array (ptr i32) 2) p (address @s)))"
                       "(call use (deref ([] all 0)))"),
              ElementsAre(Any));
}

TEST_F(InferSpaces, DoesNotMixTheResultsOfTwoCalls) {
  EXPECT_THAT(followed("(call use (deref (call same (address @s))) (deref (call same p)))",
                       "(function same (ptr i32) ((x (ptr i32))) (return x))"),
              ElementsAre(Shared, Global));
}

TEST_F(InferSpaces, SeesWhatACalleeStores) {
  EXPECT_THAT(followed("(let (q (ptr i32)) p) (call put (address q) (address @s)) (call use (deref q))",
                       "(function put void ((to (ptr (ptr i32))) (x (ptr i32))) (set (deref to) x))"),
              ElementsAre(Any));
}

TEST_F(InferSpaces, SeesThatTwoArgumentsAreOneObject) {
  EXPECT_THAT(followed("(call f (address two) (address two) (address @s))", R"(
    (function f void ((to (ptr Two)) (from (ptr Two)) (x (ptr i32)))
      (set (. a (deref to)) x) (call use (deref (. a (deref from))))))"),
              ElementsAre(Shared));
}

TEST_F(InferSpaces, FollowsAParameterWhoseAddressIsTaken) {
  EXPECT_THAT(followed("(call f (address @s))", R"(
    (function f void ((x (ptr i32))) (let (to (ptr (ptr i32))) (address x)) (call use (deref (deref to)))))"),
              ElementsAre(Shared));
}

TEST_F(InferSpaces, TakesPointersInGlobalMemoryAsGlobalUntilAnotherKindIsStored) {
  const std::string table = "(let (table (ptr (ptr i32))) (cast (ptr (ptr i32)) p)) (call use (deref ([] table 0)))";
  EXPECT_THAT(followed(table), ElementsAre(Global));
  EXPECT_THAT(followed(table + "(set ([] table 1) (address @s))"), ElementsAre(Any));
}

TEST_F(InferSpaces, FailsClosedOnIntegers) {
  EXPECT_THAT(followed("(call use (deref (cast (ptr i32) (cast u64 p))))"), ElementsAre(Global));
  EXPECT_THAT(followed("(call f (cast u64 (address @s)))",
                       "(function f void ((bits u64)) (call use (deref (cast (ptr i32) bits))))"),
              ElementsAre(Any));
}

TEST_F(InferSpaces, FailsClosedOnUnions) {
  EXPECT_THAT(followed("(let (x U)) (set (. words x) (address @s)) (call use (deref (. reals x)))",
                       "(record U 8 8 ((words (ptr i32) 0) (reals (ptr f32) 0)) union)"),
              ElementsAre(Any));
}

TEST_F(InferSpaces, FailsClosedOnCopiedBytes) {
  EXPECT_THAT(followed(R"(
    (set (. a two) (address @s)) (let (copy Two)) (call __builtin_memcpy (address copy) (address two) 16)
    (call use (deref (. a copy))))"),
              ElementsAre(Any));
}

constexpr const char* kHierarchy = R"(
  (record Base 4 4 ((kind i32 0)) base)
  (record Derived 16 8 ((base Base 0 base) (held (ptr i32) 8))))";

TEST_F(InferSpaces, FollowsAnObjectThroughItsBase) {
  EXPECT_THAT(followed(R"(
    (let (object Derived)) (set (. held object) (address @s)) (let (base (ptr Base)) (address (. base object)))
    (call use (deref (. held (deref (rebase Derived base 0))))))",
                       kHierarchy),
              ElementsAre(Shared));
}

TEST_F(InferSpaces, FailsClosedOnABaseThatWasAVoidPointer) {
  EXPECT_THAT(followed(R"(
    (let (object Derived)) (set (. held object) (address @s))
    (let (base (ptr Base)) (cast (ptr Base) (cast (ptr void) (address object))))
    (call use (deref (. held (deref (rebase Derived base 0))))))",
                       kHierarchy),
              ElementsAre(Any));
}

TEST_F(InferSpaces, FailsClosedOnARecordFoundFromAMember) {
  const std::string node = "(record Node 16 8 ((first i32 0) (second f32 4) (held (ptr i32) 8)))";
  for (const std::string found : {"(address (. first node))", "(cast (ptr void) (address (. first node)))",
                                  "(- (cast (ptr u8) (address (. second node))) 4)"}) {
    EXPECT_THAT(followed("(let (node Node)) (set (. held node) (address @s))"
                         "(call use (deref (. held (deref (cast (ptr Node) " +
                             found + ")))))",
                         node),
                ElementsAre(Any))
        << found;
  }
}

TEST_F(InferSpaces, FailsClosedOnAMemberFoundFromItsNeighbour) {
  EXPECT_THAT(followed("(set two (aggregate Two p (address @s))) (call use (deref ([] (address (. a two)) i)))"),
              ElementsAre(Any));
  EXPECT_THAT(followed("(set two (aggregate Two p (address @s))) (let (run (ptr (ptr i32))) (address (. a two)))"
                       "(call use (deref ([] run i)))"),
              ElementsAre(Any));
}

}  // namespace
}  // namespace cu2cl::test
