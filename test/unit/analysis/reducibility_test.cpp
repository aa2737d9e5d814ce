#include "analysis/reducibility.h"

#include "fixture.h"

namespace cu2cl::test {
namespace {

bool isReducible(const std::string& statements) {
  ir::Module module;
  read(kernelWith(statements), module);
  return analysis::isReducible(*module.kernels[0]);
}

TEST(Reducibility, HoldsForLoopsWithOneEntry) {
  EXPECT_TRUE(isReducible("(while b (if (< i j) (goto end)) (++_ i)) (label end)"));
  EXPECT_TRUE(isReducible("(label again) (if (< (++_ i) j) (goto again))"));
  EXPECT_TRUE(isReducible("(while b (switch i (case 0) (++_ j) (case 1) (++_ i)))"));
}

TEST(Reducibility, FailsWhereAJumpOrACaseLeadsIntoALoop) {
  EXPECT_FALSE(isReducible("(if b (goto inside)) (while (< i j) (++_ i) (label inside) (++_ i))"));
  EXPECT_FALSE(isReducible("(switch i (case 0) (while b (++_ j) (case 1) (++_ i)))"));
  EXPECT_FALSE(isReducible("(if b (goto second)) (label first) (++_ i) (label second) (if (< i j) (goto first))"));
}

}  // namespace
}  // namespace cu2cl::test
