#include "targets/nvidia_kernels.h"

namespace cu2cl::targets {
namespace {

constexpr const char* kHeading = ".version 5.0\n.target sm_30, texmode_independent\n.address_size 64\n";

constexpr const char* kLocate = R"(
.entry locate(.param .u64 .ptr .global .align 1 locate_param_0, .param .u64 .ptr .global .align 8 locate_param_1)
{
  .reg .b64 %buffer, %answer;
  ld.param.u64 %buffer, [locate_param_0];
  ld.param.u64 %answer, [locate_param_1];
  st.global.u64 [%answer], %buffer;
  ret;
}
)";

constexpr const char* kCopy = R"(
.entry copy(.param .u64 copy_param_0, .param .u64 copy_param_1, .param .u64 copy_param_2, .param .u64 copy_param_3,
            .param .u64 copy_param_4, .param .u64 copy_param_5)
{
  .reg .pred %test;
  .reg .b32 %a, %b, %c, %d;
  .reg .b64 %to, %toPitch, %from, %fromPitch, %width, %height, %x, %y, %rows, %target, %source, %left, %bits;
  ld.param.u64 %to, [copy_param_0];
  ld.param.u64 %toPitch, [copy_param_1];
  ld.param.u64 %from, [copy_param_2];
  ld.param.u64 %fromPitch, [copy_param_3];
  ld.param.u64 %width, [copy_param_4];
  ld.param.u64 %height, [copy_param_5];
  COLUMN_AND_ROW
  setp.ge.u64 %test, %x, %width;
  @%test ret;
  add.u64 %to, %to, %x;
  add.u64 %from, %from, %x;
row:
  mad.lo.u64 %target, %y, %toPitch, %to;
  mad.lo.u64 %source, %y, %fromPitch, %from;
  sub.u64 %left, %width, %x;
  or.b64 %bits, %target, %source;
  and.b64 %bits, %bits, 15;
  setp.ne.u64 %test, %bits, 0;
  setp.lt.or.u64 %test, %left, 16, %test;
  @%test bra bytes;
  ld.global.v4.u32 {%a, %b, %c, %d}, [%source];
  st.global.v4.u32 [%target], {%a, %b, %c, %d};
  bra next;
bytes:
  min.u64 %left, %left, 16;
byte:
  .pragma "nounroll";
  ld.global.u8 %a, [%source];
  st.global.u8 [%target], %a;
  add.u64 %source, %source, 1;
  add.u64 %target, %target, 1;
  sub.u64 %left, %left, 1;
  setp.ne.u64 %test, %left, 0;
  @%test bra byte;
)";

/// Each thread sets the part of an aligned 16 bytes that lies inside the row.
constexpr const char* kFill = R"(
.entry fill(.param .u64 fill_param_0, .param .u64 fill_param_1, .param .u64 fill_param_2, .param .u64 fill_param_3,
            .param .u64 fill_param_4)
{
  .reg .pred %test;
  .reg .b32 %a, %b, %c, %word;
  .reg .b64 %start, %pitch, %width, %height, %x, %y, %rows, %first, %end, %at, %stop, %count;
  ld.param.u64 %start, [fill_param_0];
  ld.param.u64 %pitch, [fill_param_1];
  ld.param.u64 %width, [fill_param_2];
  ld.param.u64 %height, [fill_param_3];
  ld.param.u32 %word, [fill_param_4];
  COLUMN_AND_ROW
row:
  mad.lo.u64 %first, %y, %pitch, %start;
  add.u64 %end, %first, %width;
  and.b64 %at, %first, -16;
  add.u64 %at, %at, %x;
  add.u64 %stop, %at, 16;
  max.u64 %at, %at, %first;
  min.u64 %stop, %stop, %end;
  sub.u64 %count, %stop, %at;
  setp.ne.u64 %test, %count, 16;
  @%test bra byte;
  st.global.v4.u32 [%at], {%word, %word, %word, %word};
  bra next;
byte:
  .pragma "nounroll";
  setp.ge.u64 %test, %at, %stop;
  @%test bra next;
  cvt.u32.u64 %a, %at;
  and.b32 %a, %a, 3;
  prmt.b32 %a, %word, %word, %a;
  st.global.u8 [%at], %a;
  add.u64 %at, %at, 1;
  bra byte;
)";

/// A thread takes the 16 bytes from `%x` on, in row `%y` and in every `%rows` after it.
constexpr const char* kColumnAndRow = R"(mov.u32 %a, %ctaid.x;
  mov.u32 %b, %ntid.x;
  mov.u32 %c, %tid.x;
  cvt.u64.u32 %x, %c;
  mad.wide.u32 %x, %a, %b, %x;
  shl.b64 %x, %x, 4;
  mov.u32 %a, %ctaid.y;
  cvt.u64.u32 %y, %a;
  mov.u32 %a, %nctaid.y;
  cvt.u64.u32 %rows, %a;)";

/// Ends the loop that a kernel starts at `row`, and the kernel.
constexpr const char* kNextRow = R"(next:
  add.u64 %y, %y, %rows;
  setp.lt.u64 %test, %y, %height;
  @%test bra row;
  ret;
}
)";

std::string overRows(std::string kernel) {
  constexpr std::string_view kPlace = "COLUMN_AND_ROW";
  return kernel.replace(kernel.find(kPlace), kPlace.size(), kColumnAndRow) + kNextRow;
}

}  // namespace

Driver::AddressKernels nvidiaAddressKernels() {
  const std::string copy = overRows(kCopy);
  const std::string fill = overRows(kFill);
  return {.all = kHeading + copy + fill + kLocate, .copy = kHeading + copy, .fill = kHeading + fill};
}

}  // namespace cu2cl::targets
