#include "pass_test.h"

namespace cu2cl::test {
namespace {

class ZeroUnsetVariables : public PassTest<passes::zeroUnsetVariables> {
 protected:
  void expectZeroed(const std::string& statements) {
    expectInKernel("(let (v i32))" + statements, "(let (v i32) 0)" + statements);
  }
  void expectLeft(const std::string& statements) { expectKept("(let (v i32))" + statements); }
};

TEST_F(ZeroUnsetVariables, WhereAPathPassesTheAssignmentBy) {
  expectZeroed("(if b (set v i)) (if b (set j v))");
  expectZeroed("(while b (set v i)) (set j v)");
  expectZeroed("(while b (set j v) (set v i))");
  expectZeroed("(if b (goto end)) (set v i) (label end) (set j v)");
  expectZeroed("(switch i (case 0) (set v i) (case 1) (set j v))");
  expectZeroed("(set v (+ v 1))");
}

TEST_F(ZeroUnsetVariables, ButNotWhatIsSetFirst) {
  expectLeft("(set v i) (set j v)");
  expectLeft("(if b (set v i) else (set v j)) (set j v)");
  expectLeft("(if b (return) else (set v j)) (set j v)");
  expectLeft("(while b (set v i) (set j v))");
  expectKept("(if b (let (v i32)) (set v i) (set j v)) (goto end) (label end)");
}

TEST_F(ZeroUnsetVariables, InArraysThatCanBeRegisters) {
  const std::string loop = "(for (let (k i32) 0) (< k 4) (++_ k) (if b (set ([] own k) i)))";
  expectInKernel("(let (own (array i32 4)))" + loop, "(let (own (array i32 4)) (aggregate (array i32 4)))" + loop);
  expectKept("(let (own (array i32 1000)))" + loop);
  expectKept("(let (stack (array i32 4))) (while b (set ([] stack (++_ i)) j))");
}

TEST_F(ZeroUnsetVariables, ButNotInArraysThatLoopsFill) {
  expectKept("(let (own (array i32 4))) (for (let (k i32) 0) (< k 4) (++_ k) (set ([] own k) i)) (set j ([] own 2))");
  expectKept(
      "(let (own (array (array i32 4) 2)))"
      "(for (let (k i32) 0) (< k (* 2 2)) (++_ k) (for (let (l i32) 0) (< l 2) (++_ l) (set ([] ([] own l) k) i)))"
      "(set j ([] ([] own 1) 3))");
}

TEST_F(ZeroUnsetVariables, WhereALoopMayLeaveAnElementOut) {
  for (const std::string loop : {
           "(for (let (k i32) 0) (< k 3) (++_ k) (set ([] own k) i))",
           "(for (let (k i32) 1) (< k 4) (++_ k) (set ([] own k) i))",
           "(for (let (k i32) 0) (< k j) (++_ k) (set ([] own k) i))",
           "(for (let (k i32) 0) (< k 4) (++_ k) (set ([] own 0) i))",
           "(for (let (k i32) 0) (< k 4) (++_ k) (if b (break)) (set ([] own k) i))",
           "(for (let (k i32) 0) (< k 4) (++_ k) (set ([] own k) i) (++_ k))",
           "(for (let (k i32) 0) (< k 4) (++_ k) (set ([] own k) ([] own 3)))",
           "(if b (for (let (k i32) 0) (< k 4) (++_ k) (set ([] own k) i)))",
       }) {
    const std::string rest = loop + "(set j ([] own 3))";
    expectInKernel("(let (own (array i32 4)))" + rest, "(let (own (array i32 4)) (aggregate (array i32 4)))" + rest);
  }
}

}  // namespace
}  // namespace cu2cl::test
