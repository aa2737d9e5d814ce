#include "pass_test.h"

namespace cu2cl::test {
namespace {

class AllowTypePunning : public PassTest<passes::allowTypePunning> {
 protected:
  /// The names of the marked types, in alphabetical order.
  std::vector<std::string> marked(const std::string& statements) {
    const ir::Module& module = run(R"(
      (record Pair 8 4 ((x f32 0) (y f32 4)))
      (record Derived 8 4 ((base Pair 0 base)))
      (record Bits 8 8 ((whole u64 0) (halves (array u32 2) 0)) union)
      (variable (@reals (array f32 0) dynamic_shared))
      (variable (@words (array i32 0) dynamic_shared)))" +
                                   kernelWith("(let (pair Pair)) (let (bits Bits))" + statements));
    std::set<std::string> names;
    for (const ir::Type* type : module.kernels.front()->aliasing.scalars) {
      const char* letter = type->isFloat() ? "f" : type->isSigned ? "i" : "u";
      names.insert(type->isBool() ? "bool" : letter + std::to_string(type->bits));
    }
    if (module.kernels.front()->aliasing.pointers) names.insert("pointers");
    if (module.kernels[0]->body[0]->variable->type->record->mayAlias) names.insert("Pair");
    return {names.begin(), names.end()};
  }
};

TEST_F(AllowTypePunning, MarksWhatAPointerIsCastTo) {
  EXPECT_THAT(marked("(cast (ptr f32) p)"), ElementsAre("f32"));
  EXPECT_THAT(marked("(cast (ptr (array f64 2)) p)"), ElementsAre("f64"));
  EXPECT_THAT(marked("(cast (ptr bool) p)"), ElementsAre("bool"));
  EXPECT_THAT(marked("(cast (ptr Pair) p)"), ElementsAre("Pair"));
  EXPECT_THAT(marked("(cast (ptr (ptr i32)) p)"), ElementsAre("pointers"));
  EXPECT_THAT(marked("(cast (ptr i32) (cast u64 p))"), ElementsAre("i32"));
}

TEST_F(AllowTypePunning, MarksNothingWhereCAllowsTheAccess) {
  EXPECT_THAT(marked("(cast (ptr i32 const) p) (cast (ptr (array i32 2)) p) (cast (ptr u8) p) (cast (ptr void) p)"),
              ElementsAre());
  EXPECT_THAT(marked("(cast (ptr f32) 0) (. whole bits) (address (. x pair))"), ElementsAre());
}

TEST_F(AllowTypePunning, MarksAMemberThatIsReachedByItsAddress) {
  EXPECT_THAT(marked("(address ([] (. halves bits) 1))"), ElementsAre("u32"));
  EXPECT_THAT(marked("(address (. y (deref (cast (ptr Pair) p))))"), ElementsAre("Pair", "f32"));
}

TEST_F(AllowTypePunning, MarksTheBaseOfAMarkedRecord) {
  EXPECT_THAT(marked("(rebase Pair (null (ptr Derived)) 0)"), ElementsAre());
  EXPECT_THAT(marked("(rebase Pair (cast (ptr Derived) p) 0)"), ElementsAre("Pair", "f32"));
}

TEST_F(AllowTypePunning, MarksARecordThatIsIndexedFromAMember) {
  EXPECT_THAT(marked("([] (address (. x pair)) i)"), testing::Contains("Pair"));
}

TEST_F(AllowTypePunning, MarksSeveralViewsOfDynamicSharedMemory) {
  EXPECT_THAT(marked("([] @reals 0) ([] @reals 1)"), ElementsAre());
  EXPECT_THAT(marked("([] @reals 0) ([] @words 1)"), ElementsAre("f32", "i32"));
}

}  // namespace
}  // namespace cu2cl::test
