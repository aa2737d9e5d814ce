#include "parse/parse.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>
#include <gmock/gmock.h>

#include "parse/annotations.h"
#include "parse/walk.h"
#include "scratch_folder.h"

namespace cu2cl::parse {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Parse : public testing::Test {
 protected:
  /// Returns the messages, after "failed" if the parse did.
  std::string parse(const std::string& text, Side side = Side::Host,
                    llvm::function_ref<void(Source&)> use = ignoreSource) {
    folder_.write("a.cu", text);
    const Outcome outcome = parseSource({folder_.path("a.cu"), {}, HEADER_DIRECTORY}, side, use);
    return (outcome.succeeded ? "" : "failed\n") + textOf(outcome.diagnostics);
  }

  /// Parses for the device, and visits the declarations of the source itself.
  void forEachOwnDecl(const std::string& text, llvm::function_ref<void(const clang::Decl&)> visit) {
    const auto use = [&](Source& source) {
      forEachDecl(*source.context.getTranslationUnitDecl(), [&](const clang::Decl& decl) {
        if (source.context.getSourceManager().isInMainFile(decl.getLocation())) visit(decl);
      });
    };
    EXPECT_EQ(parse(text, Side::Device, use), "");
  }

  template <class Node>
  int count(const std::string& text, bool (*matches)(const Node&)) {
    int found = 0;
    forEachOwnDecl(text, [&](const clang::Decl& decl) {
      forEachStmtOf(decl, [&](const clang::Stmt& stmt) {
        const auto* node = llvm::dyn_cast<Node>(&stmt);
        found += node != nullptr && matches(*node) ? 1 : 0;
        return true;
      });
    });
    return found;
  }

 private:
  static void ignoreSource(Source&) {}

  test::ScratchFolder folder_;
};

TEST_F(Parse, ExecutionSpacesAreTheUnionOfAllDeclarations) {
  std::vector<ExecutionSpace> spaces;
  const char* text = R"(
    __device__ int cube(int);
    __host__ int cube(int v) { return v * v * v; }
    struct Counter { __device__ void add(); };
    void Counter::add() {}
    void __global__ kernel() { [] { return 1; }(); }
    void plain() { auto f = [=] __device__ (int) {}; auto g = [] __host__ __device__ {}; })";
  forEachOwnDecl(text, [&](const clang::Decl& decl) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl);
    if (function != nullptr && function->doesThisDeclarationHaveABody() && !function->isImplicit()) {
      spaces.push_back(executionSpace(*function));
    }
  });
  using enum ExecutionSpace;
  EXPECT_THAT(spaces, ElementsAre(Both, Device, Kernel, Device, Host, Device, Both));
}

TEST_F(Parse, LocalSharedVariablesAreStaticUnlessExtern) {
  std::string storage;
  const char* text = R"(
    namespace n { __shared__ int a; }
    __global__ void kernel() {
      __shared__ int b;
      volatile __shared__ static int c;
      __shared__ extern int d[];
      struct { int x; } __shared__ e;
      __shared__ union { int x; float y; } f;
    })";
  forEachOwnDecl(text, [&](const clang::Decl& decl) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl);
    if (variable == nullptr || !hasQualifier(*variable, Qualifier::Shared)) return;
    storage += variable->getName().str() + (variable->getStorageClass() == clang::SC_Static ? "=static " : " ");
  });
  EXPECT_EQ(storage, "a b=static c=static d e=static f=static ");
}

TEST_F(Parse, LaunchesInEverySpelling) {
  const char* text = R"(
    #define CONFIG(n) <<<n, 1>>>
    template <class T> struct Box { static const int size = 4; };
    template <class T> const int blocks = 2;
    template <class T> int threads(int) { return 1; }
    template <class T> struct Stream { template <class U> int operator<<(U); };
    __global__ void k(int) {}
    void launch(int n) {
      k<<<1, 1>>>(n);
      k << < n >> 1, 1 >> > (n);
      k CONFIG(2) (n);
      k<<<threads<Box<Box<int>>>(n), Box<Box<Box<int>>>::size>>>(n);
      k<<<1, blocks<Box<int>>>>>(n);
      k<<<{1, 2}, {3, 4, 5}, 0, 0>>>(n);
      Stream<int>().operator<<<int>(n);
    })";
  EXPECT_EQ(count<clang::Expr>(text, isLaunch), 6);
}

TEST_F(Parse, UnrollStaysOnlyWhereItHasAMeaning) {
  const char* text = R"(
    __device__ void f(int* p, int n) {
      #pragma unroll
      int limit = n;
      #pragma unroll 2 * 2
      for (int i = 0; i < limit; ++i) p[i] = 0;
      #pragma unroll 2
      #pragma unroll
      for (int i = 0; i < 4; ++i) p[i] = 0;
      #pragma unroll n
      for (int i = 0; i < n; ++i) p[i] = 0;
      #pragma unroll -1
      for (int i = 0; i < n; ++i) p[i] = 0;
      #pragma unroll UNKNOWN
      for (int i = 0; i < n; ++i) p[i] = 0;
    })";
  EXPECT_EQ(count<clang::AttributedStmt>(text, [](const clang::AttributedStmt&) { return true; }), 2);
}

TEST_F(Parse, PtxKeepsItsConstraintsAndGetsItsPercentsDoubled) {
  const char* text = R"(
    __device__ void f(short h, int r, long l, float f, double d) {
      asm volatile("{ mov.u32 %1, %laneid; mov.u32 %1, %%warpid; add %" "5; }"
                   : "=h"(h), "+r"(r), "=l"(l), "=f"(f), "=d"(d) : "n"(4) : "memory");
    })";
  const auto isAsExpected = [](const clang::GCCAsmStmt& statement) {
    return statement.getAsmString()->getString() == "{ mov.u32 %1, %%laneid; mov.u32 %1, %%warpid; add %5; }" &&
           statement.getOutputConstraint(3) == "=f";
  };
  EXPECT_EQ(count<clang::GCCAsmStmt>(text, isAsExpected), 1);
}

TEST_F(Parse, AcceptsInSilenceWhatNvccAccepts) {
  EXPECT_EQ(parse(R"(
    #include <emmintrin.h>
    void release(void*);
    void* acquire() __attribute__((malloc(release)));
    int counter;  //< Almost a Doxygen comment.
    #define FORMAT "d"
    #pragma nv_diag_suppress 177
    template <class T> struct Traits { template <int K> __device__ static T times(T v); template <class U> U as(); };
    template <class T> __device__ T f(T v, Traits<T> t) { return Traits<T>::times<5>(v) + t.as<int>(); }
    template <class T, int K> __device__ void late(T v) { Traits<T>::times<K>(v); }
    __device__ int sum(int* p) {
      late<int, 2>(*p);
      extern __shared__ int sum[];
      register int unused;
      short parts[2] = {p[0], 2.75};
      char* text = "%"FORMAT;
      return (int)p + int(p + 1) + f(sum[0], {});
    }
    __global__ void k(int* p, void* raw) {
      extern __shared__ int bytes[];
      raw += reinterpret_cast<short>(raw + 1);
      switch (*p) { case 0: const int one = bytes[0]; *p = one; case 1: break; }
    }
    extern "C" __global__ void c(int* p) { extern __shared__ int bytes[]; *p = bytes[0]; }
    main(int n, char**) {
      int counts[n] = {0};
      asm("movl %k0, %%eax" : : "r"(n) : "eax");
    })"),
            "");
}

TEST_F(Parse, OnlyTheDeviceSideHasAnArchitecture) {
  const char* text = "#if __CUDA_ARCH__ == 750 && __CUDA_ARCH_LIST__ == 750\n#error device\n#endif\n";
  EXPECT_EQ(parse(text, Side::Host), "");
  EXPECT_THAT(parse(text, Side::Device), HasSubstr("a.cu:2:2: error: device"));
}

TEST_F(Parse, HostMistakesAreErrorsAtTheirLines) {
  EXPECT_THAT(parse("__global__ void k();\n"
                    "__device__ int d();\n"
                    "void h() { k(); }\n"
                    "void i() { h<<<1, 1>>>(); }\n"
                    "template <class T> int j() { return sizeof(d()) + d(); }\n"
                    "int n = j<int>();\n"
                    "__global__ int r();\n"
                    "struct S { static __global__ void m(); };\n"),
              AllOf(HasSubstr("failed"), HasSubstr("a.cu:3:12: error: kernel 'k' must be launched"),
                    HasSubstr("a.cu:4:12: error: 'h' cannot be launched"),
                    HasSubstr("a.cu:5:51: error: host code cannot call the '__device__' function 'd'"),
                    HasSubstr("a.cu:6:9: note: in 'j<int>'"), HasSubstr("a.cu:7:16: error: kernel 'r' must return"),
                    HasSubstr("a.cu:8:35: error: kernel 'm' cannot be a member")));
}

TEST_F(Parse, SyntaxErrorsAreReportedOnce) {
  const std::string messages = parse("int f(int* p) { return (int)p + missing; }\n");
  EXPECT_THAT(messages, HasSubstr("a.cu:1:33: error: use of undeclared identifier 'missing'"));
  EXPECT_EQ(llvm::StringRef(messages).count("error:"), 1U);
}

TEST_F(Parse, UnfinishedCodeIsAnError) {
  EXPECT_THAT(parse("void f() { k<<<1, 1>>(0); }"), HasSubstr("a.cu:1:13: error: expected '>>>'"));
  EXPECT_THAT(parse("__global__ void k() { if (1) { asm("), HasSubstr("failed"));
}

TEST_F(Parse, Utf16IsNamed) {
  EXPECT_THAT(parse(std::string("\xFF\xFEi\0n\0t\0", 8)), AllOf(HasSubstr("failed"), HasSubstr("UTF-16")));
}

}  // namespace
}  // namespace cu2cl::parse
