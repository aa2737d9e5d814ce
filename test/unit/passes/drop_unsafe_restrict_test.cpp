#include "pass_test.h"

namespace cu2cl::test {
namespace {

using DropUnsafeRestrict = PassTest<passes::dropUnsafeRestrict>;

TEST_F(DropUnsafeRestrict, KeepsItWithoutABarrier) { expectNoChange("(kernel k void ((out (ptr i32) restrict)))"); }

TEST_F(DropUnsafeRestrict, KeepsItOnlyOnWhatAKernelWithABarrierCannotWrite) {
  expectChange("(kernel k void ((in (ptr i32 const) restrict) (out (ptr i32) restrict)) (call cu_syncthreads))",
               "(kernel k void ((in (ptr i32 const) restrict) (out (ptr i32))) (call cu_syncthreads))");
}

TEST_F(DropUnsafeRestrict, FollowsCalls) {
  // Another thread may write, through the kernel's pointer, what `waits` only reads.
  expectChange(R"(
    (function works void ((p (ptr i32) restrict)))
    (function waits void ((p (ptr i32 const) restrict)) (call cu_syncthreads))
    (kernel k void ((p (ptr i32) restrict)) (call works p) (call waits p)))",
               R"(
    (function works void ((p (ptr i32) restrict)))
    (function waits void ((p (ptr i32 const))) (call cu_syncthreads))
    (kernel k void ((p (ptr i32))) (call works p) (call waits p)))");
}

TEST_F(DropUnsafeRestrict, CountsAWarpOperationAsABarrier) {
  expectChange("(primitive sync void warp) (kernel k void ((p (ptr i32) restrict)) (call sync))",
               "(primitive sync void warp) (kernel k void ((p (ptr i32))) (call sync))");
}

}  // namespace
}  // namespace cu2cl::test
