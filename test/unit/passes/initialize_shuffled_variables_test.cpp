#include "pass_test.h"

namespace cu2cl::test {
namespace {

using InitializeShuffledVariables = PassTest<passes::initializeShuffledVariables>;

constexpr const char* kShuffle = "(primitive cu_shfl u32 warp)";

TEST_F(InitializeShuffledVariables, WithZeroOrTheParameterThatOneLaneGivesThem) {
  expectInKernel("(let (v i32)) (if b (set v (deref p))) (call cu_shfl v)",
                 "(let (v i32) 0) (if b (set v (deref p))) (call cu_shfl v)", kShuffle);
  expectInKernel("(let (v i32)) (if b (set v i)) (call cu_shfl v)", "(let (v i32) i) (if b (set v i)) (call cu_shfl v)",
                 kShuffle);
}

TEST_F(InitializeShuffledVariables, AndNoOthers) {
  expectKept("(let (v i32)) (if b (set v i)) (call use v) (call cu_shfl j)", kShuffle);
}

}  // namespace
}  // namespace cu2cl::test
