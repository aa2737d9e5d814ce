#include "ir/validate.h"

#include "fixture.h"

namespace cu2cl::test {
namespace {

constexpr const char* kDeclarations = R"(
  (record Empty 1 1 ())
  (record Pair 8 4 ((empty Empty 0 overlaid) (a i32 0) (b i32 4)))
  (function take void ((p (ptr i32 global)))))";

std::string violationIn(const std::string& statements, bool spacesInferred = false) {
  ir::Module module;
  read(kDeclarations + kernelWith(statements), module);
  return firstViolation(module, spacesInferred);
}

TEST(Validate, AcceptsWhatCAccepts) {
  EXPECT_EQ(violationIn(R"(
    (for (let (n i32) 0) () (++_ n) (switch n (case 1) (continue) (case) (break)))
    (goto end)
    (set ([] (+ p u) 1:u64) (<< i 2:u8))
    (cast void (aggregate Pair))
    (label end))",
                        true),
            "");
}

TEST(Validate, ChecksScopes) {
  EXPECT_EQ(violationIn("(scope (let (x i32))) (set x 1)"), "a variable is out of scope");
  EXPECT_EQ(violationIn("(for (let (x i32)) () ()) (set x 1)"), "a variable is out of scope");
  EXPECT_EQ(violationIn("(if b (let (x i32)) else (set x 1))"), "a variable is out of scope");
  ir::Module module;
  read("(variable (@s i32 shared)) (kernel k void () (let @s) (let @s))", module);
  EXPECT_EQ(firstViolation(module, false), "a variable is declared twice");
}

TEST(Validate, ChecksJumps) {
  EXPECT_EQ(violationIn("(label l) (label l)"), "a label is placed twice");
  EXPECT_EQ(violationIn("(goto l)"), "a goto has no label");
  EXPECT_EQ(violationIn("(while b (case 1))"), "a case is outside a switch");
  EXPECT_EQ(violationIn("(if b (break))"), "a break has nothing to leave");
  EXPECT_EQ(violationIn("(switch i (continue))"), "a continue is outside a loop");
}

TEST(Validate, ChecksTheTypesInStatements) {
  for (const char* text : {"(if i)", "(while i)", "(do i)", "(for () i ())", "(? i 1 2)"}) {
    EXPECT_EQ(violationIn(text), "a condition is not bool") << text;
  }
  EXPECT_EQ(violationIn("(switch f)"), "a switch is not on an integer");
  EXPECT_EQ(violationIn("(let (x i32) u)"), "an initial value has the wrong type");
  EXPECT_EQ(violationIn("(return 1)"), "a returned value has the wrong type");
}

TEST(Validate, ChecksPlaces) {
  for (const char* text : {"(set 1 i)", "(++_ (neg i))", "(address (. a (aggregate Pair)))"}) {
    EXPECT_EQ(violationIn(text), "a value is used as a place") << text;
  }
  EXPECT_EQ(violationIn("(. empty (aggregate Pair))"), "there is no such member");
  EXPECT_EQ(violationIn("([] p f)"), "a subscript is not an integer");
  EXPECT_EQ(violationIn("(let (a (array i32 2))) (deref a)"), "an operand is not a pointer");
  EXPECT_EQ(violationIn("(let (a (array i32 2))) (set a a)"), "an array is assigned");
}

TEST(Validate, ChecksTheTypesInExpressions) {
  EXPECT_EQ(violationIn("(set i f)"), "an assigned value has the wrong type");
  EXPECT_EQ(violationIn("(? b i u)"), "two arms differ in type");
  EXPECT_EQ(violationIn("(cast Pair i)"), "a cast is not between scalars");
  EXPECT_EQ(violationIn("(+ (aggregate Pair) i)"), "an operand is not a scalar");
  EXPECT_EQ(violationIn("(+ i u)"), "two operands differ in type");
  EXPECT_EQ(violationIn("(== p 0)"), "two operands differ in type");
  EXPECT_EQ(violationIn("(call take)"), "a call has the wrong number of arguments");
  EXPECT_EQ(violationIn("(call take (address f))"), "an argument has the wrong type");
}

TEST(Validate, ComparesSpacesOnlyOnceTheyAreInferred) {
  EXPECT_EQ(violationIn("(call take (address i))"), "");
  EXPECT_EQ(violationIn("(call take (address i))", true), "an argument has the wrong type");
  EXPECT_EQ(violationIn("(null (ptr i32))"), "");
  EXPECT_EQ(violationIn("(null (ptr i32))", true), "a pointer has no space");
}

TEST(Validate, FindsAnExpressionWithTwoParents) {
  ir::Module module;
  read(kernelWith("(+ i j)"), module);
  std::vector<ir::Expr*>& operands = module.kernels[0]->body[0]->value->operands;
  operands[1] = operands[0];
  EXPECT_EQ(firstViolation(module, false), "an expression has two parents");
}

TEST(Validate, FindsAStatementWithTwoParents) {
  ir::Module module;
  read(kernelWith("(return) (return)"), module);
  ir::Block& body = module.kernels[0]->body;
  body[1] = body[0];
  EXPECT_EQ(firstViolation(module, false), "a statement has two parents");
}

TEST(Validate, GivesTheLineOfTheFirstViolation) {
  ir::Module module;
  read(kernelWith("(if b\n (set i 1)\n (break))\n (continue)"), module);
  const auto violation = ir::validate(*module.kernels[0], false);
  ASSERT_TRUE(violation.has_value());
  EXPECT_EQ(violation->location.line, 3U);
}

}  // namespace
}  // namespace cu2cl::test
