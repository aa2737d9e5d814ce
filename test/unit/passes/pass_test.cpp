#include "pass_test.h"

#include <algorithm>

namespace cu2cl::test {

void runPass(void (*pass)(ir::Module&), const std::string& text, ir::Module& module) {
  const llvm::ArrayRef<passes::Pass> pipeline = passes::pipeline();
  const passes::Pass* entry = std::ranges::find(pipeline, pass, &passes::Pass::run);
  ASSERT_NE(entry, pipeline.end());
  read(text, module);
  ASSERT_EQ(firstViolation(module, entry != pipeline.begin() && entry[-1].knowsSpaces), "") << text;
  pass(module);
  ASSERT_EQ(firstViolation(module, entry->knowsSpaces), "") << ir::toText(module);
}

}  // namespace cu2cl::test
