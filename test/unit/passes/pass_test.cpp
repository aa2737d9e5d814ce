#include "pass_test.h"

#include <algorithm>

#include "pipeline/pass_list.h"

namespace cu2cl::test {

void runPass(void (*pass)(ir::Module&), const std::string& text, ir::Module& module) {
  const llvm::ArrayRef<pipeline::Pass> list = pipeline::passList();
  const pipeline::Pass* entry = std::ranges::find(list, pass, &pipeline::Pass::run);
  ASSERT_NE(entry, list.end());
  read(text, module);
  ASSERT_EQ(firstViolation(module, entry != list.begin() && entry[-1].knowsSpaces), "") << text;
  module.forms.workArounds = {.loadsRecordArguments = true, .shieldsUnrolledCounters = true};
  pass(module);
  ASSERT_EQ(firstViolation(module, entry->knowsSpaces), "") << ir::toText(module);
}

}  // namespace cu2cl::test
