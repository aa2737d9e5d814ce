// The parts of the runtime that turn text into text.
#include <gmock/gmock.h>

#include <bit>

#include "programs/origins.h"
#include "streams/printf_format.h"
#include "targets/installed.h"
#include "targets/nvidia_ptx.h"

namespace cu2cl::runtime {
namespace {

using namespace std::string_view_literals;
using format::Parameter;
using targets::hideOwnInstructions;
using targets::hidePointerParameters;
using targets::placeDynamicShared;
using targets::targetOwnArchitecture;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

format::Description everything() {
  return {.source = "a \"$b\".cu",
          .fastMath = true,
          .kernels = {{.key = "key",
                       .name = "k<int>",
                       .location = "a.cu:1",
                       .entry = "k",
                       .scheduledEntry = "k_scheduled",
                       .parameters = {{Parameter::Kind::Value, "n", 4}, {Parameter::Kind::Variable, "v", 8, 1}},
                       .features = {format::Feature::Double, format::Feature::StoredPointers},
                       .staticSharedBytes = 128,
                       .maxThreads = 256}},
          .variables = {{"p", "p", 16, 8, true, {0, 0xab}, {{8, 1, -4}}}, {"", "v", std::uint64_t{1} << 33}},
          .files = {"a.cu"},
          .lines = {{1, 0, 5}},
          .scheduledLines = {{2, 0, 6}}};
}

std::string faultOf(std::string_view json) {
  std::string fault;
  EXPECT_FALSE(format::fromJson(json, fault));
  return fault;
}

TEST(Description, IsWrittenInTheFormThatStoredPortsHave) {
  const std::string stored = R"({
  "version": 1,
  "source": "a \"$b\".cu",
  "fastMath": true,
  "kernels": [
    {
      "name": "k<int>",
      "key": "key",
      "location": "a.cu:1",
      "entry": "k",
      "scheduledEntry": "k_scheduled",
      "parameters": [
        {"name":"n","kind":"value","size":4},
        {"name":"v","kind":"variable","size":8,"variable":1}
      ],
      "features": ["double","storedPointers"],
      "staticSharedBytes": 128,
      "maxThreads": 256
    }
  ],
  "variables": [
    {
      "name": "p",
      "key": "p",
      "size": 16,
      "alignment": 8,
      "managed": true,
      "initialBytes": "00ab",
      "relocations": [
        {"offset":8,"variable":1,"addend":-4}
      ]
    },
    {"name":"v","size":8589934592,"alignment":1}
  ],
  "files": ["a.cu"],
  "lines": [
    [1,0,5]
  ],
  "scheduledLines": [
    [2,0,6]
  ]
}
)";
  EXPECT_EQ(toJson(everything()), stored);
  std::string fault;
  EXPECT_EQ(toJson(format::fromJson(stored, fault).value()), stored);
}

TEST(Description, ReplacesBytesThatAreNotUtf8) {
  std::string fault;
  EXPECT_EQ(format::fromJson(toJson(format::Description{.source = "caf\xe9.cu"}), fault).value().source,
            "caf\uFFFD.cu");
}

TEST(Description, NamesWhatIsWrong) {
  EXPECT_THAT(faultOf(R"({"version": 1, "kern)"), HasSubstr("parse error"));
  EXPECT_THAT(faultOf("[]"), HasSubstr("no format version"));
  EXPECT_THAT(faultOf(R"({"version": 2})"), HasSubstr("newer cu2cl"));
  EXPECT_THAT(faultOf(R"({"version": 1, "kernels": [{"name": "k"}]})"), HasSubstr("'k' has no entry"));
  EXPECT_THAT(faultOf(R"({"version": 1, "kernels": [{"features": ["wings"]}]})"), HasSubstr("unknown name 'wings'"));
  EXPECT_THAT(faultOf(R"({"version": 1, "variables": [{"size": -1}]})"),
              HasSubstr("variables: size: expected a count"));
  EXPECT_THAT(faultOf(R"({"version": 1, "variables": [{"initialBytes": "0g"}]})"), HasSubstr("hexadecimal"));
  EXPECT_THAT(faultOf(R"({"version": 1, "variables": [{"size": 8, "relocations": [{"offset": 1}]}]})"),
              HasSubstr("past its end"));
  EXPECT_THAT(faultOf(R"({"version": 1, "lines": [[1, 0, 1]]})"), HasSubstr("unknown file"));
}

std::string slice(std::string_view source) {
  const SourceIndex index(source);
  const SourceIndex* indices[] = {&index};
  return SourceIndex::slice(indices, "k")[0];
}

TEST(Slice, KeepsWhatIsReachedOnItsOwnLines) {
  EXPECT_EQ(slice("int used(void);\n"
                  "// unused() {\n"
                  "double unused(void) {\n"
                  "#if A\n"
                  "#pragma unroll\n"
                  "  for (;;) puts(\"}\");\n"
                  "#endif\n"
                  "}\n"
                  "int used(void) { return '{'; }\n"
                  "kernel void other(void) { unused(); }\n"
                  "kernel void k(int other) { used(); /* unused */ }"),
            "int used(void);\n\n\n#if A\n\n\n#endif\n\nint used(void) { return '{'; }\n\n"
            "kernel void k(int other) { used(); /* unused */ }\n");
}

TEST(Slice, FollowsMacrosTypesAndTables) {
  const std::string text = slice(R"(
#define DEFINE(name, T) \
  T name(T x) { return helper(x); }
int helper(int x) { return x; }
DEFINE(wanted, int)
DEFINE(dropped_1,
       double)
typedef struct __attribute__((aligned(16))) { int x; } Inner;
struct Outer { Inner inner; };
typedef struct { double x; } dropped_2;
constant int first[] = {1, 2}, table[2] = {(3), 4};
constant double dropped_3 = (1);
enum { RED, GREEN };
typedef int (*Rows)[4];
static __attribute__((overloadable)) float twin(float x) { return x; }
static __attribute__((overloadable)) int twin(int x) { return x; }
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void k(struct Outer o) { twin(wanted(table[GREEN])); })");
  for (const char* kept :
       {"int helper", "DEFINE(wanted", "} Inner;", "Outer {", "table[2]", "RED", "Rows", "float twin", "int twin"})
    EXPECT_THAT(text, HasSubstr(kept));
  EXPECT_THAT(text, Not(HasSubstr("dropped")));
}

TEST(Slice, PassesOnTextThatIsCutShort) {
  const std::string_view whole =
      "#define A \\\r\n 1\nkernel __attribute__((a)) void k(void) { /* c */ f(\"\\\"\", 'x'); }";
  for (std::size_t size = 0; size < whole.size(); ++size) EXPECT_LE(slice(whole.substr(0, size)).size(), size + 1);
}

TEST(KernelSource, RaisesTheBlockLimitOnAmd) {
  const std::string json = toJson(format::Description{.kernels = {{.key = "k", .entry = "k"}}});
  const KernelCode kernel{std::make_shared<DeviceCode>(format::Translation{json, "kernel void k(void) {}"})};
  const targets::Profile amd{{.roundsDivisionCorrectly = true}, &targets::amdDriver()};
  const KernelSource source = sourceOf(kernel, {amd}, {.blockThreads = 1024});
  EXPECT_THAT(source.program.text,
              HasSubstr("kernel __attribute__((amdgpu_flat_work_group_size(1, 1024))) void k(void) {}"));
  EXPECT_THAT(source.program.options, AllOf(HasSubstr("-DCU2CL_AMD"), HasSubstr("correctly-rounded")));
}

TEST(KernelSource, TakesTheScheduledFormWhereADriverCompilesBranchesSlowly) {
  const char* plain = "kernel void k(void) {}";
  const char* scheduled = "kernel void folding(void) {}";
  const std::string json = toJson(format::Description{
      .fingerprint = format::fingerprintOf(plain, scheduled),
      .kernels = {{.key = "k", .entry = "k", .foldingEntry = "folding", .branchesWithBarriers = 4}}});
  const KernelCode kernel{std::make_shared<DeviceCode>(format::Translation{json, plain, scheduled})};
  EXPECT_EQ(sourceOf(kernel, {targets::profileOf({.platformName = "Portable Computing Language"})}, {}).entry,
            "folding");
  EXPECT_EQ(sourceOf(kernel, {targets::profileOf({.platformName = "Any other"})}, {}).entry, "k");
}

TEST(KernelSource, TurnsLargeDynamicSharedMemoryIntoAnArray) {
  const std::string json = toJson(format::Description{
      .kernels = {{.key = "k", .entry = "k", .parameters = {{Parameter::Kind::DynamicShared, "s"}}}}});
  const KernelCode kernel{std::make_shared<DeviceCode>(
      format::Translation{json, "kernel void k(int n,\n local uint4 *s, int m) { f(s); }"})};
  const targets::Profile nvidia{{}, &targets::nvidiaDriver()};
  EXPECT_THAT(sourceOf(kernel, {nvidia}, {.sharedArrayBytes = 65536}).program.text,
              HasSubstr("kernel void k(int n,\n int cu_unused, int m) { local uint4 cu_shared_array[4096]; "
                        "local uint4 *s = cu_shared_array; f(s); }"));
}

TEST(KernelSource, AddsLaunchBoundsToPtx) {
  using targets::addLaunchBounds;
  const std::string heading = ".func f()\n{}\n.entry k(.param .u32 n)\n";
  EXPECT_EQ(addLaunchBounds(heading + "{}", {}), heading + "{}");
  EXPECT_EQ(addLaunchBounds(heading + "{}", {4096, 0}), heading + ".maxntid 1024, 1, 1\n{}");
  EXPECT_EQ(addLaunchBounds(heading + "{}", {128, 2}), heading + ".maxntid 128, 1, 1\n.minnctapersm 2\n{}");
  EXPECT_EQ(addLaunchBounds(heading + ".reqntid 64, 1, 1\n{}", {128, 2}),
            heading + ".reqntid 64, 1, 1\n.minnctapersm 2\n{}");
}

TEST(KernelSource, RemovesTheRefusedKernelFromPtx) {
  std::string ptx = ".entry k()\n{}\n.visible .entry cu_refused(\n)\n{\nrefused;\n}\n.func f()\n{}";
  EXPECT_TRUE(targets::removeRefusedKernel(ptx));
  EXPECT_EQ(ptx, ".entry k()\n{}\n\n.func f()\n{}");
  EXPECT_FALSE(targets::removeRefusedKernel(ptx));
}

TEST(KernelSource, HidesOnlyTheGlobalPointersOfOneEntryInPtx) {
  const std::string other = ".entry k2(.param .u64 .ptr .global .align 1 p)\n";
  EXPECT_EQ(hidePointerParameters(
                other + ".entry k(.param .u64 .ptr .global .align 16 a, .ptr .shared .align 4 s)" + other, "k"),
            other + ".entry k(.param .u64 a, .ptr .shared .align 4 s)" + other);
  EXPECT_THROW(hidePointerParameters(other, "k"), opencl::Error);
  EXPECT_THROW(hidePointerParameters(".entry k(.param .u64 .ptr.global a)", "k"), opencl::Error);
}

TEST(KernelSource, MakesTheAddressOfDynamicSharedMemoryAConstantInPtx) {
  const std::string entry =
      ".entry k(.param .u64 p10, .param .u64 .ptr .shared .align 16 p1\n) { ld.param.u64 a, [p10];";
  const std::string ptx = ".address_size 64\n" + entry + " ld.param.u64 b, [p1]; ld.param.u32 c, [p1]; }";
  EXPECT_EQ(placeDynamicShared(ptx, "k"), ".address_size 64 .extern .shared .align 16 .b8 cu_dynamic_shared[];\n" +
                                              entry + " mov.u64 b, cu_dynamic_shared; mov.u32 c, cu_dynamic_shared; }");
  EXPECT_EQ(placeDynamicShared(ptx + ".entry other()", "other"), ptx + ".entry other()");
}

TEST(KernelSource, HidesHoppersInstructionsUntilThePtxHasItsTarget) {
  const std::string plain = R"(__asm__("bar.sync 0;"); puts("wgmma.");)";
  EXPECT_EQ(hideOwnInstructions(plain + R"(__asm__ volatile("{\"" "wgmma.fence;}" : : "r"(x));)"),
            plain + R"(__asm__ volatile("/*cu2cl<{\"" "wgmma.fence;}>cu2cl*/" : : "r"(x));)");
  EXPECT_EQ(targetOwnArchitecture(".target sm_90, x /*cu2cl<wgmma.fence;>cu2cl*/"),
            ".target sm_90a, x         wgmma.fence;        ");
  EXPECT_EQ(targetOwnArchitecture(".target sm_90 bar.sync 0;"), ".target sm_90 bar.sync 0;");
}

TEST(KernelSource, MapsEachPartOfABuildLog) {
  EXPECT_EQ(mapBuildLog("<kernel>:103:1: error: a\n"
                        "error: /tmp/x.cl:112:9: b\n\n"
                        "input.cl:100:1: note: c\n"
                        "opencl-c.h:103:1: note: d ? e:f\n",
                        {.libraryLines = 100, .plainLines = 10}, everything()),
            "\na.cu:5: OpenCL C:3:1: error: a"
            "\nerror: a.cu:6: scheduled OpenCL C:2:9: b"
            "\ncu2cl.cl:100:1: note: c"
            "\nopencl-c.h:103:1: note: d ? e:f");
}

std::string formatted(std::string_view text, std::vector<std::uint64_t> arguments, std::string_view strings = {}) {
  return formatPrintf(text, arguments, strings);
}

TEST(Printf, ReadsEachArgumentAtTheWidthOfItsConversion) {
  const auto minusOne = static_cast<std::uint64_t>(-1);
  EXPECT_EQ(formatted("%d %u %hhx %hu %llu %zu", std::vector(6, minusOne)),
            "-1 4294967295 ff 65535 18446744073709551615 18446744073709551615");
  EXPECT_EQ(formatted("%+06.2lf %c %p", {std::bit_cast<std::uint64_t>(1.5), 'x', 16}), "+01.50 x 0x10");
  EXPECT_EQ(formatted("[%*d] [%.*s] [%-3s]", {static_cast<std::uint64_t>(-3), 7, minusOne, 0, 0}, "ab\0c\0"sv),
            "[7  ] [ab] [c  ]");
}

TEST(Printf, PrintsWhatItCannotConvertAsItStands) {
  EXPECT_EQ(formatted("%n %y %d %*d 100%", {0, 0, 5, 1}), "%n %y 5 %*d 100%");
}

}  // namespace
}  // namespace cu2cl::runtime
