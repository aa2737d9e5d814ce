#include <llvm/ADT/StringRef.h>

#include <regex>

#include "fixture.h"

namespace cu2cl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The numbers in the calls of `mark`, and of the destructors of guards, in the order of a kernel's OpenCL C.
std::string marksIn(const std::string& body) {
  const Translated result = translate(R"(
      __device__ int seen;
      __device__ __noinline__ int mark(int value) { return seen = value; }
      template <int Value> struct Guard { __device__ ~Guard() { mark(Value); } };
      __global__ void kernel_under_test(int* p) {)" +
                                      body + "}");
  EXPECT_EQ(result.messages, "");
  const std::string kernel = llvm::StringRef(result.code.source).rsplit("kernel_under_test").second.str();
  const std::regex call(R"(mark\(([0-9])|Guard_([0-9])\w*\()");
  std::string marks;
  for (std::sregex_iterator match(kernel.begin(), kernel.end(), call); match != std::sregex_iterator(); ++match)
    marks += match->str(1) + match->str(2);
  return marks;
}

TEST(Lowering, DestroysInReverseOnEachWayOut) {
  EXPECT_EQ(marksIn("Guard<5> first; Guard<6> second; if (*p) return; mark(7);"), "65765");
}

TEST(Lowering, EndsATemporaryWithItsFullExpression) { EXPECT_EQ(marksIn("(Guard<5>(), mark(6)); mark(7);"), "657"); }

TEST(Lowering, LeavesOutTheBranchThatAConstantRulesOut) {
  EXPECT_EQ(marksIn("if constexpr (sizeof(int) == 4) mark(5); else mark(6);"), "5");
}

TEST(Lowering, CallsDirectlyThroughAConstantPointer) {
  const std::string choices = R"(
      using Step = int (*)(int);
      struct Steps { Step first, second; };
      __device__ int wanted(int x) { return x + 1; }
      __device__ int unwanted(int x) { return x + 2; }
      constexpr __device__ Steps stepsOf(int n) { return n == 0 ? Steps{wanted, unwanted} : Steps{unwanted, wanted}; }
      constexpr __device__ Step pick(int n) { return stepsOf(n).first; }
      __global__ void k(int* p) {)";
  for (const char* call : {"constexpr Step step = pick(0); *p = step(*p);", "*p = pick(0)(*p);",
                           "*p = stepsOf(1).second(*p);", "const Step step = pick(0); *p = (*step)(*p);"}) {
    const std::string source = translate(choices + call + "}").code.source;
    EXPECT_THAT(source, HasSubstr("= wanted(")) << call;
    EXPECT_THAT(source, testing::Not(HasSubstr("unwanted"))) << call;
  }
  EXPECT_THAT(translate(choices + "*p = pick(*p)(1); }").code.source, HasSubstr("unwanted"));
}

TEST(Lowering, KnowsAStaticMemberThatIsNamedThroughAnObject) {
  const std::string tile = R"(
      struct Shape { int rows; int sides[3]; };
      template <int N> struct Tile {
        static constexpr int size = N;
        static const int twice = 2 * N;
        static constexpr Shape shape = {N + 1, {N + 2}};
        static constexpr float scale = 0.5f;
      };
      __global__ void k(Tile<40>* tiles, float* p) { const Tile<40>& tile = *tiles; *p = )";
  const std::pair<std::string, std::string> cases[] = {
      {"tile.size", "40"},       {"tiles->twice", "80"},          {"tiles[1].scale", "0.5f"},
      {"tile.shape.rows", "41"}, {"(tile.shape).sides[0]", "42"}, {"tile.shape.sides[2]", "0"}};
  for (const auto& [member, value] : cases) {
    const Translated result = translate(tile + member + "; }");
    EXPECT_THAT(result.code.source, HasSubstr("*p = " + value)) << member;
    EXPECT_THAT(result.code.description.variables, testing::IsEmpty()) << member;
  }
  EXPECT_THAT(translate(tile + "(tiles++)->size; }").code.source, HasSubstr("tiles++"));
}

TEST(Lowering, DescribesEachInstanceOfAKernel) {
  const Translated result = translate(R"(
      template <class T> __global__ void fill(T* p, T value) { *p = value; }
      template __global__ void fill(char*, char);
      template __global__ void fill(double*, double);)");
  const std::vector<format::Kernel>& kernels = result.code.description.kernels;
  ASSERT_EQ(kernels.size(), 2U);
  EXPECT_EQ(kernels[0].name, "fill<char>");
  EXPECT_EQ(kernels[0].parameters.at(1).size, 1U);
  EXPECT_THAT(kernels[1].features, ElementsAre(format::Feature::Double));
}

TEST(Lowering, DescribesLaunchBounds) {
  const Translated result = translate(R"(
      __global__ void __launch_bounds__(256) one() {}
      template <int N> __global__ void __launch_bounds__(32 * N, N) two() {}
      template __global__ void two<4>();)");
  const std::vector<format::Kernel>& kernels = result.code.description.kernels;
  ASSERT_EQ(kernels.size(), 2U);
  EXPECT_EQ(std::pair(kernels[0].maxThreads, kernels[0].minBlocks), std::pair(256U, 0U));
  EXPECT_EQ(std::pair(kernels[1].maxThreads, kernels[1].minBlocks), std::pair(128U, 4U));
}

TEST(Lowering, GivesVariablesTheirBytesAndAddresses) {
  const Translated result = translate(R"(
      __device__ short pair[2] = {1, 258};
      __device__ short* second = pair + 1;
      __global__ void use(int* p) { *p = *second; })");
  const std::vector<format::Variable>& variables = result.code.description.variables;
  ASSERT_EQ(variables.size(), 2U);
  EXPECT_THAT(variables[0].initialBytes, ElementsAre(1, 0, 2, 1));
  EXPECT_THAT(variables[1].relocations, ElementsAre(testing::FieldsAre(0, 0, 2)));
}

TEST(Lowering, NamesTheLineOfWhatItCannotTranslate) {
  const Translated result =
      translate("__device__ int elsewhere();\n__global__ void use(int* p) {\n*p = elsewhere(); }");
  EXPECT_THAT(result.messages, testing::ContainsRegex("x.cu:[13]:[0-9]+: error: .*'elsewhere"));
  EXPECT_TRUE(result.code.lacksDefinitions);
  EXPECT_THAT(result.code.source, testing::Not(HasSubstr("use(")));
}

}  // namespace
}  // namespace cu2cl::test
