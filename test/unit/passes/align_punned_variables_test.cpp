#include "pass_test.h"

namespace cu2cl::test {
namespace {

class AlignPunnedVariables : public PassTest<passes::alignPunnedVariables> {
 protected:
  std::uint64_t alignmentOf(const std::string& type, const std::string& uses) {
    const ir::Module& module =
        run("(record Four 16 16 ((all (array f32 4) 0))) (record Two 8 4 ((x f32 0) (y f32 4)))"
            "(kernel k void ((p (ptr f32 global))) (let (v " +
            type + ")) " + uses + ")");
    return module.kernels[0]->body[0]->variable->alignment;
  }
};

TEST_F(AlignPunnedVariables, AlignsForTheCastAsFarAsTheSizeAllows) {
  EXPECT_EQ(alignmentOf("(array f32 6)", "(cast (ptr Four private) (address ([] v 0)))"), 16U);
  EXPECT_EQ(alignmentOf("(array f32 3)", "(cast (ptr Four private) (address ([] v 0)))"), 8U);
  EXPECT_EQ(alignmentOf("Two", "(cast (ptr f64 private) (cast (ptr void private) (address (. x v))))"), 8U);
}

TEST_F(AlignPunnedVariables, LeavesWhatNoCastCanReach) {
  EXPECT_EQ(alignmentOf("(array f32 4)", "(address ([] v 0)) (cast (ptr Four global) p)"), 0U);
  EXPECT_EQ(alignmentOf("(array f32 4)", "(cast (ptr u8 private) (address ([] v 0)))"), 0U);
}

}  // namespace
}  // namespace cu2cl::test
