#include "pass_test.h"

namespace cu2cl::test {
namespace {

using StopAfterTraps = PassTest<passes::stopAfterTraps>;

const std::string kTrap = "(primitive cu_trap void effect)";

TEST_F(StopAfterTraps, KeepsAThreadFromWhatTheTrapGuards) {
  expectInKernel("(if b (call cu_trap)) (set ([] p i) 1)", "(if b (call cu_trap) (return)) (set ([] p i) 1)", kTrap);
}

TEST_F(StopAfterTraps, LeavesEachCallerInTurn) {
  const std::string helper = "(function check void ((ok bool)) (if ok (return)) (call cu_trap))";
  const std::string text = ir::toText(run(kTrap + helper + kernelWith("(call check b) (set ([] p i) 1)")));
  EXPECT_THAT(
      text, testing::ContainsRegex(R"(\(call cu_trap\)\s+\(set \(deref \(call cu_trap_flag\)\) [^)]+\)\s+\(return\))"));
  EXPECT_THAT(text, testing::ContainsRegex(R"(\(call check b\)\s+\(if \(deref \(call cu_trap_flag\)\)\s+\(return\))"));
}

TEST_F(StopAfterTraps, TurnsAnExitIntoReturnsThatNobodyWatchesFor) {
  const std::string helper = "(primitive cu_exit void effect) (function leave void () (call cu_exit))";
  const std::string text = ir::toText(run(helper + kernelWith("(if b (call leave)) (call cu_syncthreads)")));
  EXPECT_THAT(text, testing::ContainsRegex(R"(\(call leave\)\s+\(if \(deref \(call cu_trap_flag\)\)\s+\(return\))"));
  EXPECT_THAT(text, testing::Not(testing::ContainsRegex("call cu_exit|has_trapped")));
}

TEST_F(StopAfterTraps, AsksAfterABarrierThatATrappedThreadMisses) {
  const std::string body = "(if (cast bool (call get_local_id 0)) (call cu_trap)) (call cu_syncthreads)";
  EXPECT_THAT(ir::toText(run(kTrap + kernelWith(body))),
              testing::ContainsRegex(R"(\(call cu_syncthreads\)\s+\(if \(call cu_block_has_trapped)"));
}

TEST_F(StopAfterTraps, DoesNotAskIfAllThreadsTrapTogether) {
  expectInKernel("(if b (call cu_trap)) (call cu_syncthreads)", "(if b (call cu_trap) (return)) (call cu_syncthreads)",
                 kTrap);
}

TEST_F(StopAfterTraps, LeavesAKernelThatCannotTrap) { expectKept("(call cu_syncthreads) (set ([] p i) 1)"); }

}  // namespace
}  // namespace cu2cl::test
