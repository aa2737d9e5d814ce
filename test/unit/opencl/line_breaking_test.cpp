#include "opencl/line_breaking.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>

#include "opencl/accesses.h"
#include "opencl/expression_printer.h"

namespace cu2cl::test {
namespace {

using opencl::withLineBreaks;

std::string name(char letter, std::size_t length) { return std::string(length, letter); }

std::size_t widestLineOf(const std::string& text) {
  std::size_t widest = 0;
  for (const llvm::StringRef line : llvm::split(text, '\n')) widest = std::max(widest, opencl::widthOf(line));
  return widest;
}

TEST(LineBreaking, LeavesALineThatFits) {
  const std::string line = "x = " + name('a', 50) + " + " + name('b', 62) + ";";
  ASSERT_EQ(line.size(), opencl::kLineWidth);
  EXPECT_EQ(withLineBreaks(line), line);
}

TEST(LineBreaking, BreaksAtTheOperatorThatBindsLeast) {
  const std::string first = name('a', 40) + " * " + name('b', 40) + " +";
  const std::string second = name('c', 20) + " * " + name('d', 20) + ";";
  EXPECT_EQ(withLineBreaks("    x = " + first + ' ' + second), "    x = " + first + "\n        " + second);
}

TEST(LineBreaking, AlignsArgumentsWithTheirBracket) {
  EXPECT_EQ(withLineBreaks("call(" + name('a', 70) + ", " + name('b', 70) + ");"),
            "call(" + name('a', 70) + ",\n     " + name('b', 70) + ");");
}

TEST(LineBreaking, GivesMarksNoWidth) {
  const std::string line = "x = " + opencl::withAccessMarks(name('a', 50), "rd") + " + " + name('b', 62) + ";";
  EXPECT_EQ(withLineBreaks(line), line);
}

TEST(LineBreaking, SplitsAStringBetweenItsEscapes) {
  const std::string broken = withLineBreaks("f(" + opencl::quoted(std::string(100, '\1')) + ");");
  EXPECT_LE(widestLineOf(broken), opencl::kLineWidth);
  EXPECT_EQ(llvm::StringRef(broken).count("\\001"), 100U);
  EXPECT_EQ(llvm::count(broken, '"'), 2 * (llvm::count(broken, '\n') + 1));
}

TEST(LineBreaking, FitsALongTableAndDeepCalls) {
  std::string table = "int t[] = {0";
  for (int i = 1; i < 20000; ++i) table += ", " + std::to_string(i);
  EXPECT_LE(widestLineOf(withLineBreaks(table + "};")), opencl::kLineWidth);
  std::string calls = "x";
  for (int i = 0; i < 30; ++i) calls = "function(" + calls + ", argument)";
  EXPECT_LE(widestLineOf(withLineBreaks(calls + ";")), opencl::kLineWidth);
}

}  // namespace
}  // namespace cu2cl::test
