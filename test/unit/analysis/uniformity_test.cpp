#include "analysis/uniformity.h"

#include "fixture.h"

namespace cu2cl::test {
namespace {

/// The statements have the thread's index in `t`.
analysis::Uniformity uniformityOf(const std::string& statements) {
  ir::Module module;
  read("(primitive cu_trap void effect)" + kernelWith("(let (t i32) (cast i32 (call get_local_id 0)))" + statements),
       module);
  return analysis::analyzeUniformity(*module.kernels[0], analysis::threadDependentFunctions(module));
}

TEST(Uniformity, OfBarriersFollowsValuesAndJumps) {
  EXPECT_TRUE(uniformityOf("(if (< i j) (call cu_syncthreads))").barriersAreUniform);
  EXPECT_FALSE(uniformityOf("(set i t) (if (< i j) (call cu_syncthreads))").barriersAreUniform);
  EXPECT_FALSE(uniformityOf("(if (< t j) (return)) (call cu_syncthreads)").barriersAreUniform);
}

TEST(Uniformity, WaitsOnTwoArmsDoNotMeetInPlace) {
  EXPECT_TRUE(uniformityOf("(if (< t j) (call cu_syncthreads))").waitsMeetInPlace);
  EXPECT_FALSE(uniformityOf("(if (< t j) (call cu_syncthreads)) (if (>= t j) (call cu_syncthreads))").waitsMeetInPlace);
}

TEST(Uniformity, OfTraps) {
  EXPECT_TRUE(uniformityOf("(if b (call cu_trap))").trapsAreUniform);
  EXPECT_FALSE(uniformityOf("(if (< t j) (call cu_trap))").trapsAreUniform);
}

}  // namespace
}  // namespace cu2cl::test
