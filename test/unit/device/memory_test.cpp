#include <gmock/gmock.h>

#include "harness.h"

namespace cu2cl::device::test {
namespace {

using testing::Each;

constexpr unsigned kGroups = 256;
constexpr unsigned kGroupSize = 64;
constexpr unsigned kThreads = kGroups * kGroupSize;

TEST(Atomics, LoseNoUpdateUnderContention) {
  const std::string source = R"(
    kernel void test(global ulong *words) {
      cu_atomic_add((global float *)&words[0], 0.5f);
      cu_atomic_add((global double *)&words[1], 0.25);
      cu_atomic_inc((global uint *)&words[2], 999u);
      cu_atomic_dec((global uint *)&words[3], 999u);
      cu_system_sub((global uint *)&words[4], 3u);
      global ushort *counter = (global ushort *)&words[5] + get_global_id(0) % 4;
      for (ushort seen = 0, found; (found = cu_atomic_cmpxchg16(counter, seen, (ushort)(seen + 1))) != seen;) seen = found;
      if (get_local_id(0) < 2) cu_half_atomic_add((global ushort *)&words[6] + get_local_id(0), (ushort)0x3c00);
    })";
  const std::vector<Word> words = runKernel(source, std::vector<Word>(7), kGroups, kGroupSize);
  EXPECT_EQ(fromWord<float>(words[0]), kThreads * 0.5F);
  EXPECT_EQ(fromWord<double>(words[1]), kThreads * 0.25);
  EXPECT_EQ(words[2], kThreads % 1000);
  EXPECT_EQ(words[3], 1000 - kThreads % 1000);
  EXPECT_EQ(words[4], -3 * kThreads);
  EXPECT_EQ(words[5], kThreads / 4 * 0x0001000100010001);
  EXPECT_EQ(words[6], 0x5c005c00);  // 256.0 twice
}

TEST(Atomics, AddingToNanEnds) {
  const std::string source = "kernel void test(global ulong *w) { cu_atomic_add((global float *)w, 1.0f); }";
  EXPECT_THAT(fromWord<float>(runKernel(source, {0x7fc00000}, 4, 4)[0]), testing::IsNan());
}

TEST(Pointers, KeepTheirSpaceInAnInteger) {
  const std::string source = R"(
    kernel void test(global ulong *words) {
      local int in_shared;
      int in_private = 0;
      const ulong g = cu_address(words), s = cu_address(&in_shared), p = cu_address(&in_private);
      *(local int *)cu_as_shared(s) = 5;
      *(int *)cu_as_private(p) = 7;
      words[0] = cu_is_global(g) && !cu_is_shared(g) && !cu_is_private(g) && cu_is_global(0);
      words[1] = cu_is_shared(s) && !cu_is_global(s) && !cu_is_private(s) && in_shared == 5;
      words[2] = cu_is_private(p) && !cu_is_global(p) && !cu_is_shared(p) && in_private == 7;
    })";
  EXPECT_THAT(runKernel(source, std::vector<Word>(3), 1, 1), Each(1));
}

}  // namespace
}  // namespace cu2cl::device::test
