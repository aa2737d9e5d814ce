#include "passes/common/call_hoisting.h"

#include "fixture.h"
#include "ir/text.h"

namespace cu2cl::test {
namespace {

/// Hoists the calls of `next`.
void expectHoisted(const std::string& before, const std::string& after) {
  ir::Module module;
  read(kernelWith(before), module);
  passes::hoistCalls(ir::Builder(module), module.kernels[0]->body,
                     [](const ir::Function& callee) { return callee.name == "next"; });
  EXPECT_EQ(firstViolation(module, true), "");
  EXPECT_EQ(ir::toText(module), normalized(kernelWith(after)));
}

TEST(HoistCalls, ReadsEarlierOperandsBeforeTheCall) {
  expectHoisted("(call use 1 (deref p) (call next) j)", R"(
    (let (value i32) (deref p)) (let (value#2 i32)) (set value#2 (call next))
    (call use 1 value value#2 j))");
}

TEST(HoistCalls, ReadsAnEarlierArraysInitialisersAndSubscripts) {
  expectHoisted(R"((let (a (array (array i32 1) 2))
    (aggregate (array (array i32 1) 2) (aggregate (array i32 1) (deref p)) (aggregate (array i32 1) (call next)))))",
                R"(
    (let (value i32) (deref p)) (let (value#2 i32)) (set value#2 (call next))
    (let (a (array (array i32 1) 2))
      (aggregate (array (array i32 1) 2) (aggregate (array i32 1) value) (aggregate (array i32 1) value#2))))");
  expectHoisted("(let (a (array (array i32 2) 2))) (set i ([] ([] a (deref p)) (call next)))", R"(
    (let (a (array (array i32 2) 2))) (let (value i32) (deref p)) (let (value#2 i32)) (set value#2 (call next))
    (set i ([] ([] a value) value#2)))");
}

TEST(HoistCalls, RunsAnAssignmentsRightSideFirst) {
  expectHoisted("(set ([] (address i) (call next)) (deref p))", R"(
    (let (value i32) (deref p)) (let (value#2 i32)) (set value#2 (call next))
    (set ([] (address i) value#2) value))");
}

TEST(HoistCalls, KeepsACallConditional) {
  expectHoisted("(call use (|| b (> (call next) 0)))", R"(
    (let (value bool) b)
    (if (! value) (let (value#2 i32)) (set value#2 (call next)) (set value (> value#2 0)))
    (call use value))");
}

TEST(HoistCalls, StillRunsALoopsStepAfterContinue) {
  expectHoisted("(for () b (call next) (while b (continue)) (continue))",
                "(for () b () (while b (continue)) (goto next_round) (label next_round) (call next))");
}

}  // namespace
}  // namespace cu2cl::test
