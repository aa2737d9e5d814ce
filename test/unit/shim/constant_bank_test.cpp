// The editing of NVIDIA's PTX that makes a kernel read its constants from the constant bank.
#include <gmock/gmock.h>

#include "targets/nvidia_constants.h"

namespace cu2cl::targets {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kHeading = ".entry k(.param .u64 k_param_0, .param .u64 k_param_1)\n{\n";

std::string kernelWith(const std::string& body) {
  return ".address_size 64\n" + std::string(kHeading) +
         "ld.param.u64 %rd0, [k_param_0];\nld.param.u64 %rd1, [k_param_1];\n" + body + "\n}\n";
}

Constants::mapped_type bytes(std::string text) { return std::make_shared<const std::string>(std::move(text)); }

TEST(ConstantBank, TakesTheLoadsThroughOneParameter) {
  const std::string ptx = kernelWith(
      "add.s64 %rd2, %rd9, %rd1;\n"
      "@%p1 ld.global.nc.v2.f32 {%f1, %f2}, [%rd2+8];\n"
      "ld.global.u8 %r1, [%rd0];");
  EXPECT_EQ(moveToConstantBank(ptx, {{1, bytes({'\1', '\0', '\xff'})}}),
            ".address_size 64\n.const .align 16 .b8 cu_constant_1[3] = {1,0,255};\n" + std::string(kHeading) +
                "ld.param.u64 %rd0, [k_param_0];\n"
                "mov.u64 %rd1, cu_constant_1;\n"
                "add.s64 %rd2, %rd9, %rd1;\n"
                "@%p1 ld.const.v2.f32 {%f1, %f2}, [%rd2+8];\n"
                "ld.global.u8 %r1, [%rd0];\n}\n");
}

TEST(ConstantBank, FollowsAPointerRoundALoop) {
  const std::string ptx = kernelWith(
      "mov.u64 %rd3, %rd1;\nadd.s64 %rd4, %rd1, 64;\n"
      "L:\nld.global.u32 %r1, [%rd3];\nadd.s64 %rd3, %rd3, 4;\nsetp.ne.s64 %p1, %rd3, %rd4;\n@%p1 bra L;");
  EXPECT_THAT(moveToConstantBank(ptx, {{1, bytes("abcd")}}), HasSubstr("ld.const.u32 %r1, [%rd3];"));
}

TEST(ConstantBank, LeavesAConstantWhoseAddressGoesElsewhere) {
  for (const char* use : {
           "st.global.u64 [%rd0], %rd1;",
           "selp.b64 %rd2, %rd0, %rd1, %p1;",
           "mov.u64 %rd2, %rd1;\nmov.u64 %rd2, %rd0;",
           "cvta.global.u64 %rd2, %rd1;",
           "setp.eq.s64 %p1, %rd0, %rd1;",
           "sub.s64 %rd2, %rd0, %rd1;",
           "ld.volatile.global.u32 %r2, [%rd1];",
           "ld.global.u64 %rd1, [%rd1];",
           "{ ld.global.u32 %r2, [%rd1]; ld.global.u32 %r3, [%rd0]; }",
       }) {
    const std::string ptx = kernelWith("ld.global.u32 %r1, [%rd1];\n" + std::string(use));
    EXPECT_EQ(moveToConstantBank(ptx, {{1, bytes("abcd")}}), ptx) << use;
  }
}

TEST(ConstantBank, TakesOnlyWhatFits) {
  const auto large = bytes(std::string(std::size_t{40} << 10, 'a'));
  const std::string edited =
      moveToConstantBank(kernelWith("ld.global.u8 %r0, [%rd0];\nld.global.u8 %r1, [%rd1];"), {{0, large}, {1, large}});
  EXPECT_THAT(edited, HasSubstr("ld.const.u8 %r0, [%rd0];\nld.global.u8 %r1, [%rd1];"));
  EXPECT_THAT(edited, Not(HasSubstr("cu_constant_1")));
}

}  // namespace
}  // namespace cu2cl::targets
