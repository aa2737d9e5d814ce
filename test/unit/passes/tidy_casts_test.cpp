#include "pass_test.h"

namespace cu2cl::test {
namespace {

class TidyCasts : public PassTest<passes::tidyCasts> {
 protected:
  /// `$` stands for `threadIdx.x`: a call of 64 bits, cast to 32.
  static std::string withIndex(std::string text, const std::string& cast) {
    return text.replace(text.find('$'), 1, "(" + cast + " u32 (call get_local_id 0))");
  }
  void expectHidden(const std::string& text) { expectInKernel(withIndex(text, "cast"), withIndex(text, "implicit")); }
  void expectShown(const std::string& text) { expectKept(withIndex(text, "cast")); }
};

TEST_F(TidyCasts, HidesAnIndexCastWhereOnlyLowBitsAreUsed) {
  expectHidden("(let (x i32) (implicit i32 (+ (* u u) $)))");
  expectHidden("(set- u $)");
  expectHidden("(cast i32 (^ u $))");
}

TEST_F(TidyCasts, HidesAnIndexCastThatStandsAlone) {
  expectHidden("([] p $)");
  expectHidden("(< $ (implicit u32 32))");
}

TEST_F(TidyCasts, KeepsAnIndexCastWhereArithmeticMayWrap) {
  expectShown("([] p (+ $ (implicit u32 i)))");
  expectShown("(< (- $ 1:u32) 30:u32)");
  expectShown("(set u (/ (- $ 1:u32) 2:u32))");
  expectShown("(set u (>> (- $ 1:u32) 1))");
  expectShown("(set f (implicit f32 (- $ 1:u32)))");
  expectShown("(let (x u64) (implicit u64 (* $ u)))");
}

TEST_F(TidyCasts, KeepsAnIndexCastWhereANegativeNumberWouldWiden) {
  expectShown("(== $ (implicit u32 i))");
  expectShown("(set/ i $)");
}

TEST_F(TidyCasts, KeepsAnIndexCastThatChoosesAnOverload) { expectShown("(call use $)"); }

TEST_F(TidyCasts, ShowsConversionsOfAPrimitivesArguments) {
  expectInKernel("(call sqrt (implicit f32 d))", "(call sqrt (cast f32 d))");
  expectInKernel(R"((asm "" (("l" (implicit u64 u)))))", R"((asm "" (("l" (cast u64 u)))))");
  expectKept("(call own (implicit f32 d))", "(function own void ((x f32)))");
}

TEST_F(TidyCasts, WritesAConvertedLiteralInItsNewType) {
  expectInKernel("(call use (implicit f32 2) (implicit u64 3) (implicit u32 -1))",
                 "(call use 2:f32 3:u64 (cast u32 -1))");
}

TEST_F(TidyCasts, UndoesThePromotionOfNarrowArguments) {
  expectInKernel("(call use 1:u8 (? b 1:i16 2:i16))", "(call use (cast u8 1:u8) (cast i16 (? b 1:i16 2:i16)))");
}

}  // namespace
}  // namespace cu2cl::test
