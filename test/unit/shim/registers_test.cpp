#include <gtest/gtest.h>

#include "targets/nvidia_ptx.h"
#include "targets/nvidia_registers.h"

namespace cu2cl::targets {
namespace {

TEST(Registers, AreReadFromTheAssemblersLog) {
  const RegisterUse use = registerUseIn(
      "ptxas info    : Function properties for k\n"
      "ptxas         .     40 bytes stack frame, 32 bytes spill stores, 36 bytes spill loads\n"
      "ptxas info    : Used 127 registers, used 1 barriers, 65536 bytes smem\n"
      "ptxas info    : Function properties for f\n"
      "ptxas         .     0 bytes stack frame, 112 bytes spill stores, 4 bytes spill loads\n");
  EXPECT_EQ(use.registers, 127);
  EXPECT_EQ(use.spilledBytes, 144);
  EXPECT_EQ(registerUseIn("\n").registers, 0);
}

TEST(Registers, AreGivenUpOnlyWhenFewAndCheap) {
  EXPECT_FALSE(narrowlyMissesTwoBlocks({128}));
  EXPECT_TRUE(narrowlyMissesTwoBlocks({130}));
  EXPECT_FALSE(narrowlyMissesTwoBlocks({168}));
  EXPECT_TRUE(spillsLittleMore({128, 32}, {136, 0}));
  EXPECT_TRUE(spillsLittleMore({128, 232}, {136, 200}));
  EXPECT_FALSE(spillsLittleMore({128, 96}, {144, 0}));
}

TEST(Registers, AreLimitedUnlessTheKernelHasSettledThem) {
  const std::string head = ".func f()\n{}\n.entry k()\n.maxntid 256, 1, 1\n";
  EXPECT_EQ(limitRegisters(head + "{}", 128), head + ".maxnreg 128\n{}");
  EXPECT_FALSE(limitRegisters(head + ".minnctapersm 1\n{}", 128));
  EXPECT_FALSE(limitRegisters(head + "{ setmaxnreg.inc.sync.aligned.u32 232; }", 128));
  EXPECT_FALSE(limitRegisters(head + "{}\n.entry other()\n{}", 128));
}

}  // namespace
}  // namespace cu2cl::targets
