#include "opencl/expression_printer.h"

#include "fixture.h"

namespace cu2cl::test {
namespace {

class ExpressionPrinter : public testing::Test {
 protected:
  ir::Expr& parsed(const std::string& text) {
    read("(record S 8 4 ((x i32 0) (y i32 4))) (record U 4 4 ((n i32 0) (r f32 0)) union)" +
             kernelWith("(let (s (ptr S global))) (let (a (array i32 2))) " + text),
         module);
    return *module.kernels.back()->body.back()->value;
  }

  std::string printed(const std::string& text) { return printer.print(parsed(text)); }

  ir::Module module;
  opencl::TypePrinter types{{}};
  opencl::Accesses marked;
  opencl::ExpressionPrinter printer{types, marked};
};

TEST_F(ExpressionPrinter, AddsTheParenthesesThatCNeeds) {
  EXPECT_EQ(printed("(+ i (* j 2))"), "i + j * 2");
  EXPECT_EQ(printed("(* (+ i j) 2)"), "(i + j) * 2");
  EXPECT_EQ(printed("(- (- i j) 1)"), "i - j - 1");
  EXPECT_EQ(printed("(- i (- j 1))"), "i - (j - 1)");
  EXPECT_EQ(printed("(+ f (+ f f))"), "f + (f + f)");
  EXPECT_EQ(printed("(set i (set+ j 1))"), "i = j += 1");
  EXPECT_EQ(printed("(+ (set i 1) (? b i j))"), "(i = 1) + (b ? i : j)");
  EXPECT_EQ(printed("(? b i (set j 1))"), "b ? i : (j = 1)");
  EXPECT_EQ(printed("(? (? b b b) i (? b j 0))"), "(b ? b : b) ? i : b ? j : 0");
  EXPECT_EQ(printed("(call use (, i j) 1)"), "use((i, j), 1)");
}

TEST_F(ExpressionPrinter, AddsTheParenthesesThatReadersNeed) {
  EXPECT_EQ(printed("(|| b (&& b b))"), "b || (b && b)");
  EXPECT_EQ(printed("(<< i (+ j 1))"), "i << (j + 1)");
  EXPECT_EQ(printed("(| (& i 1) (<< j 2))"), "(i & 1) | (j << 2)");
  EXPECT_EQ(printed("(== (< i j) b)"), "(i < j) == b");
  EXPECT_EQ(printed("(&& (< i j) (== i 0))"), "i < j && i == 0");
}

TEST_F(ExpressionPrinter, KeepsSignsApart) {
  EXPECT_EQ(printed("(neg (neg i))"), "-(-i)");
  EXPECT_EQ(printed("(neg -1)"), "-(-1)");
  EXPECT_EQ(printed("(neg (--_ i))"), "-(--i)");
  EXPECT_EQ(printed("(- i -1)"), "i - -1");
  EXPECT_EQ(printed("(/ i (deref p))"), "i / *p");
}

TEST_F(ExpressionPrinter, PrintsPlaces) {
  EXPECT_EQ(printed("(. x (deref s))"), "s->x");
  EXPECT_EQ(printed("(. x (deref (+ s 1)))"), "(s + 1)->x");
  EXPECT_EQ(printed("(_++ (deref p))"), "(*p)++");
  EXPECT_EQ(printed("(deref (_++ p))"), "*p++");
  EXPECT_EQ(printed("(address ([] a 0))"), "a");
  EXPECT_EQ(printed("(address ([] a 1))"), "&a[1]");
}

TEST_F(ExpressionPrinter, PrintsOnlyExplicitCasts) {
  EXPECT_EQ(printed("(cast f32 (+ i j))"), "(float)(i + j)");
  EXPECT_EQ(printed("(* f (implicit f32 (+ i j)))"), "f * (i + j)");
  EXPECT_EQ(printed("([] (cast (ptr u8 global) p) 1)"), "((global uchar *)p)[1]");
  EXPECT_EQ(printed("(rebase i32 s 0)"), "(global int *)s");
  EXPECT_EQ(printed("(rebase i32 s 4)"), "(global int *)((global char *)s + 4)");
}

TEST_F(ExpressionPrinter, PrintsAggregates) {
  EXPECT_EQ(printed("(. y (aggregate S 1 2))"), "((S){1, 2}).y");
  EXPECT_EQ(printed("(union U r f)"), "(U){.r = f}");
  EXPECT_EQ(printer.printInitializer(parsed("(aggregate (array S 2) (aggregate S i))")), "{{i}}");
}

TEST_F(ExpressionPrinter, GivesIntegersTheirType) {
  EXPECT_EQ(printed("4294967295:u32"), "4294967295u");
  EXPECT_EQ(printed("1:i64"), "1L");
  EXPECT_EQ(printed("-1:u64"), "18446744073709551615UL");
  EXPECT_EQ(printed("-2147483648"), "INT_MIN");
  EXPECT_EQ(printed("-9223372036854775808:i64"), "LONG_MIN");
  EXPECT_EQ(printed("1:bool"), "true");
  EXPECT_EQ(printed("97:i8"), "'a'");
  EXPECT_EQ(printed("39:i8"), "39");
}

TEST_F(ExpressionPrinter, KeepsHexadecimalUnlessItWouldChangeTheType) {
  ir::Expr& literal = parsed("255");
  literal.isHex = true;
  EXPECT_EQ(printer.print(literal), "0xff");
  literal.integer = -1;
  EXPECT_EQ(printer.print(literal), "-1");
}

TEST_F(ExpressionPrinter, PrintsTheShortestExactReal) {
  EXPECT_EQ(printed("0.100000001490116119:f32"), "0.1f");
  EXPECT_EQ(printed("0.100000001490116119:f64"), "0.10000000149011612");
  EXPECT_EQ(printed("2:f32"), "2.0f");
  EXPECT_EQ(printed("-0:f64"), "-0.0");
  EXPECT_EQ(printed("1e30:f32"), "1e+30f");
  EXPECT_EQ(printed("-inf:f32"), "-INFINITY");
  EXPECT_EQ(printed("nan:f32"), "as_float(0x7fc00000u)");
}

TEST_F(ExpressionPrinter, DefinesANamedConstantOnce) {
  ir::Expr& sum = parsed("(+ -2 -2)");
  for (ir::Expr* operand : sum.operands) operand->text = "LOW";
  EXPECT_EQ(printer.print(sum), "LOW + LOW");
  EXPECT_EQ(printer.takeConstants(), "#define LOW (-2)\n");
}

TEST(Quoted, KeepsEveryByte) {
  EXPECT_EQ(opencl::quoted("\"%d\\\n"), R"("\"%d\\\n")");
  EXPECT_EQ(opencl::quoted(std::string{'\0', '1', '\xff'}), R"("\0001\377")");
  EXPECT_EQ(opencl::quoted("?\?\?!"), R"("?\?\?!")");
}

}  // namespace
}  // namespace cu2cl::test
