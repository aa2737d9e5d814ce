#pragma once

#include "fixture.h"
#include "ir/text.h"
#include "passes/passes.h"

namespace cu2cl::test {

/// Runs the pass on a fresh module, and validates what goes in and what comes out as the pipeline would.
void runPass(void (*pass)(ir::Module&), const std::string& text, ir::Module& module);

template <void (*Pass)(ir::Module&)>
class PassTest : public testing::Test {
 protected:
  const ir::Module& run(const std::string& text) {
    runPass(Pass, text, module_.emplace());
    return *module_;
  }

  void expectChange(const std::string& before, const std::string& after) {
    EXPECT_EQ(ir::toText(run(before)), normalized(after));
  }
  void expectNoChange(const std::string& text) { expectChange(text, text); }

  /// The same for the statements of `kernelWith`, after `declarations`.
  void expectInKernel(const std::string& before, const std::string& after, const std::string& declarations = "") {
    expectChange(declarations + kernelWith(before), declarations + kernelWith(after));
  }
  void expectKept(const std::string& statements, const std::string& declarations = "") {
    expectInKernel(statements, statements, declarations);
  }

 private:
  std::optional<ir::Module> module_;
};

}  // namespace cu2cl::test
