// The joining of NVIDIA's PTX into the kernel that runs chains. Only a GPU can run the result.
#include <gmock/gmock.h>

#include "targets/nvidia_chains.h"
#include "targets/nvidia_kernels.h"
#include "targets/nvidia_ptx.h"

namespace cu2cl::targets {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string moduleWith(const std::string& body, const std::string& others = "", const std::string& parameters = "") {
  return "// A comment { with %envreg3\n.version 8.0\n.target sm_90\n.address_size 64" + others + "\n.entry k(" +
         parameters + ")\n.maxntid 128, 1, 1\n{\n" + body + "\n}\n";
}

ChainMember memberOf(const std::string& ptx) {
  const std::optional<ChainMember> member = chainMemberOfPtx(ptx);
  EXPECT_TRUE(member) << ptx;
  return member.value_or(ChainMember());
}

std::string chainOf(const std::string& ptx) { return chainOfPtx(std::array{memberOf(ptx)}, 96); }

TEST(ChainPtx, LaysArgumentsOutAfterTheLink) {
  const std::string ptx = moduleWith("", "",
                                     ".param .u8 k_param_0, .param .f64 k_param_1, .param .align 4 .b8 k_param_2[12],\n"
                                     ".param .u64 .ptr .shared .align 16 k_param_3");
  const ChainMember member = memberOf(ptx);
  EXPECT_THAT(member.arguments, ElementsAre(FieldsAre(64, 1), FieldsAre(72, 8), FieldsAre(80, 12), FieldsAre(96, 0)));
  EXPECT_EQ(member.linkBytes, 112);
  EXPECT_THAT(chainOf(ptx), HasSubstr("add.u64 k_param_2, %cu_link, 80;"));
}

TEST(ChainPtx, PutsAllSharedMemoryInOnePlace) {
  const std::string ptx = moduleWith(".shared .align 4 .b8 k_$_tile[20];\n.shared .align 8 .f64 k_$_sum;\nret;",
                                     std::string(kDynamicShared));
  EXPECT_EQ(memberOf(ptx).staticSharedBytes, 32);
  const std::string chain = chainOf(ptx);
  EXPECT_THAT(chain, HasSubstr("add.u64 k_$_sum, %cu_shared, 24;"));
  EXPECT_THAT(chain, HasSubstr("add.u64 cu_dynamic_shared, %cu_shared, 32;"));
  EXPECT_THAT(chain, Not(HasSubstr("k_$_tile[20]")));
}

TEST(ChainPtx, RewritesWhatWouldMeanSomethingElse) {
  const std::pair<const char*, const char*> cases[] = {
      {"mov.u32 %r1, %tid.y;", "mov.u32 %r1, %cu_tid.y;"},
      {"mov.u32 %r1,%nctaid.z;", "mov.u32 %r1,%cu_nctaid.z;"},
      {"@%p1 ret;", "@%p1 bra cu_end;"},
      {"@%p2 exit;", "@%p2 bra cu_end;"},
      {"ld.global.nc.v2.f32 {%f1, %f2}, [%rd1];", "ld.global.v2.f32 {%f1, %f2}, [%rd1];"},
      {"ld.global.nc.L2::128B.u8 %r1, [%rd1];", "ld.global.L2::128B.u8 %r1, [%rd1];"},
      {"bar.sync 3;", "barrier.sync 3;"},
      {"bar.red.popc.u32 %r1, 0, %p1;", "barrier.red.popc.u32 %r1, 0, %p1;"},
      {"barrier.sync.aligned 4;", "barrier.sync 4;"},
      {"bar.warp.sync %r9;", "bar.warp.sync %r9;"},
  };
  for (const auto& [before, after] : cases) EXPECT_THAT(chainOf(moduleWith(before)), HasSubstr(after));
}

TEST(ChainPtx, KeepsTheFunctionsAndTablesOfMembersApart) {
  const ChainMember member =
      memberOf(moduleWith("call.uni (result), add, (x);\nadd.s32 %r1, %r1, 1;",
                          "\n.const .align 4 .b8 table[2] = {1, 2};\n"
                          ".func (.param .b32 r) add(.param .b32 x) { mov.u64 %rd1, table; ret; }"));
  const std::string chain = chainOfPtx(std::array{member, member}, 64);
  EXPECT_THAT(chain, HasSubstr(" add$cu_member_0(.param .b32 x) { mov.u64 %rd1, table$cu_member_0; ret; }"));
  EXPECT_THAT(chain, HasSubstr("call.uni (result), add$cu_member_1, (x);\nadd.s32 "));
}

TEST(ChainPtx, RefusesWhatItCannotRewrite) {
  for (const std::string& ptx : {
           moduleWith("mov.b32 %r1, %envreg3;"),
           moduleWith("mov.u32 %r1, %dynamic_smem_size;"),
           moduleWith("cp.async.commit_group;"),
           moduleWith(".shared .u32 a, b;"),
           moduleWith(".shared .v4 .u32 a;"),
           moduleWith(".shared .align 128 .b8 a[4];"),
           moduleWith(".local .align 4 .b8 a[100];", "\n.func f() { .local .align 4 .b8 b[40]; }"),
           moduleWith("{"),
           moduleWith("", "\n.shared .u32 a;"),
           moduleWith("", "\n.func f() { mov.u32 %r1, %tid.x; }"),
           moduleWith("", "\n.func f() { exit; }"),
           moduleWith("", "\n.entry other() {}"),
           moduleWith("ld.param.u64 %rd1, [k_param_0];", "", ".param .u64 .ptr .shared .align 8 k_param_0"),
           std::string("no PTX"),
       }) {
    EXPECT_FALSE(chainMemberOfPtx(ptx)) << ptx;
  }
}

TEST(ChainPtx, HasTheNewestVersionThatIsNeeded) {
  const Driver::AddressKernels own = nvidiaAddressKernels();
  EXPECT_THAT(chainOfPtx(std::array{memberOf(own.copy), memberOf(own.fill)}, 112), StartsWith(".version 6.3\n"));
  EXPECT_THAT(chainOfPtx(std::array{memberOf(moduleWith("")), memberOf(own.fill)}, 112), StartsWith(".version 8.0\n"));
}

}  // namespace
}  // namespace cu2cl::targets
