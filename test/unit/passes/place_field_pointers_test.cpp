#include "pass_test.h"

namespace cu2cl::test {
namespace {

using PlaceFieldPointers = PassTest<passes::placeFieldPointers>;

std::string withBox(const std::string& statements) {
  return "(record Box 16 8 ((p (ptr i32 global) 0) (n i32 8))) "
         "(kernel k void ((x i32) (g (ptr i32 global)) (s (ptr i32 shared))) (let (box Box)) "
         "(set (. p box) (cast (ptr i32 global) (cast u64 (address x)))) "
         "(deref (cast (ptr i32 private) (cast u64 (. p box)))) " +
         statements + ")";
}

TEST_F(PlaceFieldPointers, DropsTheCastsAndHoldsTheOffsets) {
  const ir::Module& module = run(withBox(""));
  const ir::Block& body = module.kernels[0]->body;
  const auto& fields = body[0]->variable->type->record->fields;
  EXPECT_EQ(fields[0].type->space, ir::Space::Private);
  EXPECT_EQ(fields[0].alignment, 8U);
  EXPECT_EQ(fields[1].alignment, 8U);
  EXPECT_TRUE(body[1]->value->operands[1]->is(ir::Expr::Kind::AddressOf));
  EXPECT_TRUE(body[2]->value->operands[0]->is(ir::Expr::Kind::Member));
}

TEST_F(PlaceFieldPointers, LeavesAFieldThatAlsoHoldsGlobalPointers) { expectNoChange(withBox("(set (. p box) g)")); }

TEST_F(PlaceFieldPointers, LeavesAFieldThatAlsoHoldsSharedPointers) {
  expectNoChange(withBox("(set (. p box) (cast (ptr i32 global) (cast u64 s)))"));
}

TEST_F(PlaceFieldPointers, NeverCastsAStoredPointerStraightToShared) {
  expectChange(withBox("(cast (ptr i32 shared) (cast u64 (. p box)))"),
               withBox("(cast (ptr i32 shared) (call cu_as_shared (cast u64 (. p box))))"));
}

TEST_F(PlaceFieldPointers, LeavesAFieldWhoseAddressIsTaken) { expectNoChange(withBox("(address (. p box))")); }

}  // namespace
}  // namespace cu2cl::test
