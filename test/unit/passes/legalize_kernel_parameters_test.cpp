#include "pass_test.h"

namespace cu2cl::test {
namespace {

using LegalizeKernelParameters = PassTest<passes::legalizeKernelParameters>;

/// A kernel whose parameter `r` arrives as `count` words, and is copied out of them before the statements.
std::string unpacking(unsigned wordSize, unsigned count, const std::string& statements = "") {
  const std::string size = std::to_string(wordSize * count);
  return "(record R_bits " + size + " " + std::to_string(wordSize) + " ((words (array u" +
         std::to_string(8 * wordSize) + " " + std::to_string(count) +
         ") 0))) (kernel k void ((r_bits R_bits)) (let (r R)) (call __builtin_memcpy (address r) (address r_bits) " +
         size + ")" + statements + ")";
}

TEST_F(LegalizeKernelParameters, LeavesWhatOpenCLAllows) {
  expectNoChange(R"(
    (record R 8 4 ((x i32 0) (y f32 4)))
    (function f void ((b bool)))
    (kernel k void ((r R) (n u8) (p (ptr bool global))) (call use (. x r)) (call f (deref p))))");
}

TEST_F(LegalizeKernelParameters, PassesABoolAsAByte) {
  expectChange("(kernel k void ((b bool)) (call use b))",
               "(kernel k void ((b_bits u8)) (let (b bool) (implicit bool b_bits)) (call use b))");
}

TEST_F(LegalizeKernelParameters, PassesAPointerToPointersAsAVoidPointer) {
  expectChange("(kernel k void ((rows (ptr (ptr f32 global) global))))", R"(
    (kernel k void ((rows_bits (ptr void global)))
      (let (rows (ptr (ptr f32 global) global)) (implicit (ptr (ptr f32 global) global) rows_bits))))");
}

TEST_F(LegalizeKernelParameters, PassesARecordWithPointersOrBoolsAsWords) {
  const std::string pointers = "(record R 16 8 ((p (array (ptr i32 global) 2) 0)))";
  expectChange(pointers + "(kernel k void ((r R)))", pointers + unpacking(8, 2));
  const std::string flags = "(record Flag 1 1 ((on bool 0))) (record R 3 1 ((flags (array Flag 3) 0)))";
  expectChange(flags + "(kernel k void ((r R)))", flags + unpacking(1, 3));
}

TEST_F(LegalizeKernelParameters, CopiesARecordThatNeedsMoreAlignmentThanAnArgumentGets) {
  const std::string record = "(record R 16 16 ((x (array f32 4) 0)))";
  expectChange(record + "(kernel k void ((r R)))", record + unpacking(8, 2));
}

TEST_F(LegalizeKernelParameters, GivesEachThreadItsOwnCopyOfARecordThatMayChange) {
  const std::string record = "(record R 4 4 ((x i32 0)))";
  for (const std::string change : {"(++_ (. x r))", "(call use (address r))", R"((asm "" (("=r" (. x r)))))"}) {
    expectChange(record + "(kernel k void ((r R))" + change + ")", record + unpacking(4, 1, change));
  }
}

TEST_F(LegalizeKernelParameters, TreatsAScheduledFormAlike) {
  const ir::Module& module = run("(kernel k void ((b bool)) (scheduled twin)) (kernel twin void ((b bool)))");
  EXPECT_TRUE(functionNamed(module, "twin").parameters[0]->type->isInt());
}

}  // namespace
}  // namespace cu2cl::test
