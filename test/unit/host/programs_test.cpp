// Each program in `programs` says, in comments that start with `//>`, what it prints.
#include "fixture.h"

namespace cu2cl::host {
namespace {

struct Program {
  const char* name;
  const char* standard;
};

std::ostream& operator<<(std::ostream& out, const Program& program) { return out << program.name; }

std::string expectedOutput(llvm::StringRef source) {
  std::string output;
  for (source = source.split("//> ").second; !source.empty(); source = source.split("//> ").second) {
    output += source.split('\n').first.str() + '\n';
  }
  return output;
}

class Programs : public RewriterTest, public testing::WithParamInterface<Program> {};

TEST_P(Programs, LaunchTheRightKernelsUnderBothCompilers) {
  const std::string file = std::string(PROGRAM_DIRECTORY "/") + GetParam().name + ".cu";
  standard = GetParam().standard;
  ASSERT_EQ(rewrite(file), "");
  const std::string expected = expectedOutput(readFile(file));
  EXPECT_EQ(buildAndRun(GXX), expected);
  EXPECT_EQ(buildAndRun(CLANGXX), expected);
}

INSTANTIATE_TEST_SUITE_P(Host, Programs,
                         testing::Values(Program{"launches", "-std=c++11"}, Program{"templates", "-std=c++11"},
                                         Program{"modern_templates", "-std=c++20"}, Program{"macros", "-std=c++17"},
                                         Program{"device_functions", "-std=c++17"}, Program{"variables", "-std=c++14"},
                                         Program{"lambdas", "-std=c++17"}));

}  // namespace
}  // namespace cu2cl::host
