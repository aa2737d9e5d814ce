// Programs of several files, and what the two sides of a source must agree on.
#include <gmock/gmock.h>

#include "fixture.h"

namespace cu2cl::host {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Files = RewriterTest;
using Agreement = RewriterTest;

TEST_F(Files, SourcesShareAnEditedHeader) {
  folder.write("include/common.h", R"(#pragma once
    #include <stdio.h>
    #include "sizes.h"
    __constant__ int each;
    __global__ void elsewhere(int);
    template <class T> __global__ void fill(T) {}
    template <class T> void start(T value) { fill<<<BLOCKS, 1>>>(value); })");
  folder.write("include/sizes.h", "#define BLOCKS 3\n");
  folder.write("include/chain.h", "#include \"common.h\"\n");
  parseArguments = {"-I", folder.path("include")};
  ASSERT_EQ(rewrite("a.cu", R"(#include "include/common.h"
    #include <chain.h>
    void other();
    int main() { start(1); other(); elsewhere<<<2, 2>>>(0); })"),
            "");
  ASSERT_EQ(rewrite("b.cu", R"(#include <chain.h>
    __global__ void elsewhere(int) {}
    void other() { start(1); start(1.0); })"),
            "");
  EXPECT_EQ(code.headers.size(), 2U);
  EXPECT_FALSE(code.definesMain);
  EXPECT_EQ(buildAndRun(), "fill<int> 3x1\nfill<int> 3x1\nfill<double> 3x1\nelsewhere 2x2\n");
}

TEST_F(Files, EachSourceHasItsOwnVariablesAndTheKernelsThatSeeThem) {
  folder.write("common.h", "__device__ int n;\ntemplate <class T> __global__ void k(T) { ++n; }\n");
  ASSERT_EQ(rewrite("a.cu", "#include \"common.h\"\nvoid* first[] = {&n, (void*)k<int>};"), "");
  ASSERT_EQ(rewrite("b.cu", R"(#include "common.h"
    extern void* first[];
    int main() { printf("%d %d\n", first[0] == &n, first[1] == (void*)k<int>); })"),
            "");
  EXPECT_EQ(buildAndRun(), "0 0\n");
}

TEST_F(Files, AHeaderReadTwiceIsEditedTwice) {
  folder.write("typed.inc", "#define NAME(t) JOIN(fill_, t)\n__global__ void NAME(TYPE)(TYPE) {}\n");
  ASSERT_EQ(rewrite("a.cu", R"(#define JOIN(a, b) a##b
    #define FILE_NAME "typed.inc"
    #define TYPE int
    #include FILE_NAME
    #undef TYPE
    #define TYPE float
    #include "typed.inc"
    int main() { fill_int<<<1, 1>>>(1); fill_float<<<1, 1>>>(1); })"),
            "");
  EXPECT_EQ(buildAndRun(), "fill_int 1x1\nfill_float 1x1\n");
}

TEST_F(Files, SelfContainedCodeNeedsNoOriginal) {
  folder.write("in/x/util.h", "#ifndef X\n#define X\n#include \"../y/util.h\"\n__global__ void k() {}\n#endif\n");
  folder.write("in/y/util.h", "#ifndef Y\n#define Y 4\n#include \"../x/util.h\"\n#endif\n");
  folder.write("in/forced.h", "#define FORCED 5\n");
  selfContained = true;
  parseArguments = {"-I", folder.path("in/x"), "-include", folder.path("in/forced.h")};
  ASSERT_EQ(rewrite("in/a.cu", "#include <util.h>\nint main() { k<<<Y, FORCED>>>(); }"), "");
  EXPECT_THAT(code.userHeaders, ElementsAre(EndsWith("forced.h"), EndsWith("x/util.h"), EndsWith("y/util.h")));
  EXPECT_TRUE(code.definesMain);
  std::filesystem::remove_all(folder.path("in"));
  EXPECT_EQ(buildAndRun(), "k 4x5\n");
}

TEST_F(Files, LineEndsAndByteOrderMarksMakeNoDifference) {
  ASSERT_EQ(rewrite("a.cu", "// caf\xE9\n__global__ void k() {\n\n\n\n\n\n\n}\nint main() { k<<<1,\n1>>>(); }\n"), "");
  const std::string clean = code.source;
  ASSERT_EQ(rewrite("a.cu",
                    "\xEF\xBB\xBF// caf\xE9\r\n__global__ void k() {\r\n\r\n\r\n\r\n\r\n\r\n\r\n}\r\n"
                    "int main() { k<<<1,\r\n1>>>(); }"),
            "");
  EXPECT_EQ(code.source, clean);
}

TEST_F(Files, TheHostCompilerNamesTheUsersLines) {
  ASSERT_EQ(rewrite("a\"b.cu", "__global__ void k() {}\n#ifndef __CU2CL_PARSER__\n#error here\n#endif\n"), "");
  EXPECT_THAT(buildAndRun(), HasSubstr(folder.path("a\"b.cu:3:2: error")));
}

TEST_F(Files, CallingDeviceCodeOnTheHostStopsTheProgram) {
  ASSERT_EQ(rewrite("a.cu", "__device__ int f() { return 1; }\nint main() { int (*p)() = f; return p(); }"), "");
  EXPECT_THAT(buildAndRun(), AllOf(HasSubstr("the __device__ function 'f'"), HasSubstr("status")));
}

TEST_F(Agreement, TheHostCompilerChecksLayouts) {
  parseArguments = {"-DINTEGER=int"};
  compilerArguments = {"-DINTEGER=short"};
  ASSERT_EQ(rewrite("a.cu", R"(
    struct Inner { char c; INTEGER i; double d; };
    struct Outer { Inner* inner; };
    __global__ void k(Outer) {}
    int main() {})"),
            "");
  EXPECT_THAT(buildAndRun(), HasSubstr("the device code has another layout"));
}

TEST_F(Agreement, ArgumentsHaveOneLayout) {
  EXPECT_THAT(rewrite("a.cu", R"(struct S {
    #ifdef __CUDA_ARCH__
      int a, b;
    #else
      int b, a;
    #endif
    };
    __global__ void k(S) {})"),
              AllOf(StartsWith("failed"), HasSubstr("a.cu:8:21: error: the layout of the arguments of 'k'")));
}

TEST_F(Agreement, AKernelOnlyTheHostSeesIsNamed) {
  EXPECT_THAT(rewrite("a.cu", R"(template <int> __global__ void k() {}
    void f() {
    #ifndef __CUDA_ARCH__
      k<1><<<1, 1>>>();
    #endif
    })"),
              AllOf(Not(StartsWith("failed")), HasSubstr("a.cu:1:32: warning: kernel 'k<1>' exists only")));
}

TEST_F(Agreement, LambdasThatCannotBeNamedOrLaidOutAreErrors) {
  EXPECT_THAT(rewrite("a.cu", R"(void f() { [](auto) { [] __device__ {}; }(1); }
    template <bool B> void g(int x) { [=] __device__ { if constexpr (B) (void)+x; }; }
    void h() { g<true>(1); g<false>(1); })"),
              AllOf(HasSubstr("a.cu:1:23: error: an extended lambda cannot be defined inside a generic lambda"),
                    HasSubstr("a.cu:2:39: error: an extended lambda must capture the same variables")));
}

}  // namespace
}  // namespace cu2cl::host
