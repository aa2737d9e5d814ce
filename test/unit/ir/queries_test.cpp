#include "ir/queries.h"

#include "fixture.h"

namespace cu2cl::test {
namespace {

bool holds(bool (*query)(const ir::Expr&), const std::string& expr) {
  ir::Module module;
  read("(record S 8 4 ((plain i32 0) (flag i32 4 volatile))) (function defined i32 () (return 1))" +
           kernelWith("(let (s S)) (let (c i32 const) 1) (let (v (ptr S volatile))) " + expr),
       module);
  return query(*module.kernels[0]->body.back()->value);
}

bool endsInJump(const std::string& statements) {
  ir::Module module;
  read(kernelWith(statements), module);
  return ir::endsInJump(module.kernels[0]->body);
}

TEST(Queries, HasEffects) {
  for (const char* expr : {"(+ i (_++ j))", "([] p (call next))", "(call defined)"}) {
    EXPECT_TRUE(holds(ir::hasEffects, expr)) << expr;
  }
  for (const char* expr : {"(deref p)", "(call sqrt f)", "(call get_local_id 0)"}) {
    EXPECT_FALSE(holds(ir::hasEffects, expr)) << expr;
  }
}

TEST(Queries, IsInvariant) {
  for (const char* expr : {"(+ c 1)", "(address (. plain s))", "(call get_local_id 0)"}) {
    EXPECT_TRUE(holds(ir::isInvariant, expr)) << expr;
  }
  for (const char* expr : {"(+ c i)", "(. plain s)", "(address ([] p 1))", "(call next)"}) {
    EXPECT_FALSE(holds(ir::isInvariant, expr)) << expr;
  }
}

TEST(Queries, IsVolatile) {
  EXPECT_TRUE(holds(ir::isVolatile, "(. flag s)"));
  EXPECT_TRUE(holds(ir::isVolatile, "(. plain ([] v i))"));
  EXPECT_FALSE(holds(ir::isVolatile, "(. plain s)"));
  EXPECT_FALSE(holds(ir::isVolatile, "v"));
}

TEST(Queries, NegativeZeroIsNotZero) {
  EXPECT_TRUE(holds(ir::isZero, "0:f32"));
  EXPECT_FALSE(holds(ir::isZero, "-0:f32"));
}

TEST(Queries, EndsInJump) {
  EXPECT_TRUE(endsInJump("(if b (return) else (scope (return)))"));
  EXPECT_FALSE(endsInJump("(if b (return))"));
  EXPECT_FALSE(endsInJump("(while b (return))"));
  EXPECT_FALSE(endsInJump("(goto end) (label end)"));
}

}  // namespace
}  // namespace cu2cl::test
