#include "opencl/naming.h"

#include "fixture.h"
#include "ir/text.h"
#include "opencl/reserved_names.h"

namespace cu2cl::test {
namespace {

void expectNames(const std::string& before, const std::string& after) {
  ir::Module module;
  read(before, module);
  opencl::chooseNames(module);
  EXPECT_EQ(ir::toText(module), normalized(after));
}

TEST(ReservedNames, KnowsKeywords) {
  for (const char* name : {"kernel", "local", "half", "float4", "uchar16", "M_PI_F", "FLT_MAX", "cu_trap", "__x"}) {
    EXPECT_TRUE(opencl::isKeyword(name)) << name;
  }
  for (const char* name : {"kernels", "locals", "floats", "M", "cube", "dot"}) {
    EXPECT_FALSE(opencl::isKeyword(name)) << name;
  }
}

TEST(ReservedNames, KnowsFunctions) {
  for (const char* name : {"dot", "step", "clamp", "convert_int", "vload4", "get_local_id"}) {
    EXPECT_TRUE(opencl::isBuiltinFunction(name)) << name;
  }
  for (const char* name : {"dots", "convert", "get_value"}) EXPECT_FALSE(opencl::isBuiltinFunction(name)) << name;
}

TEST(ChooseNames, RenamesKeywordsEverywhere) {
  expectNames("(record uint 4 4 ((local i32 0))) (kernel kernel void ((global uint) (cu_x i32)) (label private))",
              "(record uint_ 4 4 ((local_ i32 0))) (kernel kernel_ void ((global_ uint_) (my_cu_x i32)) "
              "(label private_))");
}

TEST(ChooseNames, LetsOnlyLocalsAndMembersTakeABuiltinsName) {
  expectNames("(record R 4 4 ((length i32 0))) (kernel dot void ((step R)))",
              "(record R 4 4 ((length i32 0))) (kernel dot_ void ((step R)))");
}

TEST(ChooseNames, KeepsALocalFromHidingWhatItsFunctionUses) {
  expectNames("(record R 1 1 ()) (kernel k void ((sqrt f32) (R R)) (call sqrt sqrt))",
              "(record R 1 1 ()) (kernel k void ((sqrt_2 f32) (R_2 R)) (call sqrt sqrt_2))");
}

TEST(ChooseNames, RenamesAnInnerVariableButNotASibling) {
  expectNames("(kernel k void ((x i32)) (scope (let (x#2 i32) x) (let (y i32))) (scope (let (y i32))))",
              "(kernel k void ((x i32)) (scope (let (x_2 i32) x) (let (y i32))) (scope (let (y i32))))");
}

TEST(ChooseNames, LetsKernelsChooseFirst) {
  expectNames("(function f#2 void ()) (kernel f void () (call f#2))",
              "(function f_2 void ()) (kernel f void () (call f_2))");
}

TEST(ChooseNames, GivesEachValueOfAConstantItsOwnMacro) {
  ir::Module module;
  read("(kernel k void ((N i32)) (call use 1 2 1))", module);
  const std::vector<ir::Expr*>& literals = module.kernels[0]->body[0]->value->operands;
  for (ir::Expr* literal : literals) literal->text = "N";
  opencl::chooseNames(module);
  EXPECT_THAT((std::vector{literals[0]->text, literals[1]->text, literals[2]->text}), ElementsAre("N", "N_2", "N"));
  EXPECT_EQ(module.kernels[0]->parameters[0]->name, "N_3");
}

}  // namespace
}  // namespace cu2cl::test
