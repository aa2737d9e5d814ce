#include "opencl/type_printer.h"

#include "fixture.h"

namespace cu2cl::test {
namespace {

class TypePrinter : public testing::Test {
 protected:
  const ir::Type* type(const std::string& text, const std::string& records = "") {
    read(records + "(kernel k void ((x " + text + ")))", module);
    return module.kernels.back()->parameters[0]->type;
  }

  std::string declared(const std::string& text) { return printer.declare(type(text), "x"); }

  std::string defined(const std::string& records) {
    printer.declare(type("R", records));
    return printer.takeDefinitions();
  }

  ir::Module module;
  opencl::TypePrinter printer{{}};
};

TEST_F(TypePrinter, SpellsScalars) {
  EXPECT_EQ(declared("bool"), "bool x");
  EXPECT_EQ(declared("i8"), "char x");
  EXPECT_EQ(declared("u16"), "ushort x");
  EXPECT_EQ(declared("i64"), "long x");
  EXPECT_EQ(declared("f64"), "double x");
}

TEST_F(TypePrinter, SpellsSpaces) {
  EXPECT_EQ(declared("(ptr f32 global const)"), "global const float *x");
  EXPECT_EQ(declared("(ptr f32 shared volatile)"), "local volatile float *x");
  EXPECT_EQ(declared("(ptr void private)"), "void *x");
  EXPECT_EQ(declared("(ptr i32 any)"), "CU2CL_ANY int *x");
}

TEST_F(TypePrinter, NestsDeclarators) {
  EXPECT_EQ(declared("(array (array i32 3) 2)"), "int x[2][3]");
  EXPECT_EQ(declared("(array (ptr i32 global) 2)"), "global int *x[2]");
  EXPECT_EQ(declared("(ptr (array i32 2) shared)"), "local int (*x)[2]");
  EXPECT_EQ(declared("(ptr (ptr i32 global) shared const)"), "global int *local const *x");
  EXPECT_EQ(declared("(ptr (array (ptr i32 global) 2) shared)"), "global int *local (*x)[2]");
}

TEST_F(TypePrinter, QualifiesTheObjectItself) {
  EXPECT_EQ(printer.declare(type("(ptr i32 global)"), "x", "local "), "global int *local x");
  EXPECT_EQ(printer.declare(type("(array i32 4)"), "x", "local ", {"SIZE"}), "local int x[SIZE]");
}

TEST_F(TypePrinter, SpellsTypesForCasts) {
  EXPECT_EQ(printer.declare(type("(ptr (array f32 4) global)")), "global float (*)[4]");
  EXPECT_EQ(printer.declare(type("(array f32 4)")), "float[4]");
}

TEST_F(TypePrinter, DefinesARecordOnceAndAfterItsMembers) {
  EXPECT_EQ(defined("(record R 8 4 ((a In 0) (b In 4))) (record In 4 4 ((x i32 0)) union)"),
            "typedef union In {\n    int x;\n} In;\n\ntypedef struct R {\n    In a;\n    In b;\n} R;\n\n");
}

TEST_F(TypePrinter, NamesARecordByItsTagInsideItself) {
  EXPECT_EQ(defined("(record R 8 8 ((next (ptr R global) 0)))"),
            "typedef struct R {\n    global struct R *next;\n} R;\n\n");
}

TEST_F(TypePrinter, KeepsARecordsLayout) {
  EXPECT_THAT(defined("(record R 16 16 ((x f32 0)))"), HasSubstr("struct __attribute__((aligned(16))) R {"));
  EXPECT_THAT(defined("(record R 6 2 ((c i16 0) (x i32 2)) packed)"), HasSubstr("((packed, aligned(2)))"));
}

TEST_F(TypePrinter, UsesAnAliasingTypeOnlyBehindPointers) {
  printer.setAliasing({.scalars = {type("u32")}});
  EXPECT_EQ(declared("(array u32 2)"), "uint x[2]");
  EXPECT_EQ(declared("(ptr u32 global)"), "global cu_aliasing_uint *x");
  EXPECT_EQ(printer.takeDefinitions(), "typedef uint cu_aliasing_uint __attribute__((may_alias));\n\n");
}

}  // namespace
}  // namespace cu2cl::test
