#include "opencl/printer.h"

#include "fixture.h"

namespace cu2cl::test {
namespace {

opencl::Sources printed(const std::string& text) {
  ir::Module module;
  read(text, module);
  return opencl::print(module);
}

TEST(Printer, PrintsLoopsAndChainsOfBranches) {
  EXPECT_EQ(printed(R"(
    (kernel k void ((n i32))
      (for (let (i i32) 0) (< i n) (++_ i) (unroll 2)
        (if (== i 1) (continue) else (if (== i 2) (break) else (call use i))))
      (do (> n 0) (--_ n))
      (for () () () (return))))")
                .plain.text,
            R"(kernel void k(int n) {
    #pragma unroll 2
    for (int i = 0; i < n; ++i) {
        if (i == 1) {
            continue;
        } else if (i == 2) {
            break;
        } else {
            use(i);
        }
    }
    do {
        --n;
    } while (n > 0);
    for (;;) {
        return;
    }
}
)");
}

TEST(Printer, PutsAStatementAfterEveryLabel) {
  EXPECT_EQ(
      printed("(kernel k void ((n i32)) (switch n (case 1) (let (x i32)) (case) (goto end)) (label end))").plain.text,
      R"(kernel void k(int n) {
    switch (n) {
    case 1:;
        int x;
    default:
        goto end;
    }
end:;
}
)");
}

TEST(Printer, DoesNotRepeatInTheScheduledSourceWhatThePlainOneHas) {
  const opencl::Sources sources =
      printed("(function f void ()) (kernel k void () (scheduled twin) (call f)) (kernel twin void () (call f))");
  EXPECT_EQ(sources.plain.text, "void f(void) {\n}\n\nkernel void k(void) {\n    f();\n}\n");
  EXPECT_EQ(sources.scheduled.text, "kernel void twin(void) {\n    f();\n}\n");
}

TEST(Printer, MapsLinesToTheirOrigins) {
  const opencl::Source source = printed("(record R 4 4 ((x i32 0))) (kernel k void ((r R))\n\n(return))").plain;
  ASSERT_EQ(source.text, "typedef struct R {\n    int x;\n} R;\n\nkernel void k(R r) {\n    return;\n}\n");
  ASSERT_EQ(source.origins.size(), 2U);
  EXPECT_EQ(source.origins[0].first, 5U);
  EXPECT_EQ(source.origins[0].second.line, 1U);
  EXPECT_EQ(source.origins[1].first, 6U);
  EXPECT_EQ(source.origins[1].second.line, 3U);
}

}  // namespace
}  // namespace cu2cl::test
