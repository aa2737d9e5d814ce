#include "analysis/divergence.h"

#include "analysis/strides.h"
#include "fixture.h"
#include "passes/lanes/forward_jumps.h"

namespace cu2cl::test {
namespace {

/// The statements have the thread's index in `t`, and end with one that is asked about.
class Divergence : public testing::Test {
 protected:
  bool lastVaries(const std::string& statements) {
    const ir::Stmt& last = analyze(statements);
    return divergence_->varies(*last.value);
  }

  bool lastIsRunByAll(const std::string& statements) {
    const ir::Stmt& last = analyze(statements);
    return divergence_->isRunByAll(last);
  }

  /// In bytes.
  std::optional<std::int64_t> stepOf(const std::string& subscript) {
    const ir::Stmt& last = analyze("(let (v i32) ([] p " + subscript + "))");
    return analysis::Strides(module_->kernels[0]->body, *divergence_).ofAddress(*last.value).step;
  }

 private:
  const ir::Stmt& analyze(const std::string& statements) {
    read(kernelWith("(let (t i32) (cast i32 (call get_local_id 0))) (let (n i32) 0)" + statements), module_.emplace());
    ir::Block& body = module_->kernels[0]->body;
    const ir::Stmt& last = *body.back();
    passes::reduceToForwardJumps(ir::Builder(*module_), body);
    divergence_.emplace(body, none_);
    return last;
  }

  std::optional<ir::Module> module_;
  analysis::StmtSet none_;
  std::optional<analysis::Divergence> divergence_;
};

TEST_F(Divergence, FollowsValues) {
  EXPECT_FALSE(lastVaries("(let (v i32) (+ ([] p i) j))"));
  EXPECT_TRUE(lastVaries("(set n t) (let (v i32) ([] p n))"));
  EXPECT_TRUE(lastVaries("(let (v i32) (call atomic_add p 1))"));
}

TEST_F(Divergence, SpreadsToWhatOnlySomeThreadsWrite) {
  EXPECT_FALSE(lastVaries("(if b (set n 1)) (let (v i32) n)"));
  EXPECT_TRUE(lastVaries("(if (< t i) (set n 1)) (let (v i32) n)"));
  EXPECT_TRUE(lastVaries("(while (< n t) (++_ n)) (let (v i32) n)"));
}

TEST_F(Divergence, IgnoresThreadsThatHaveReturned) {
  EXPECT_FALSE(lastVaries("(if (< t i) (return)) (set n 1) (let (v i32) n)"));
  EXPECT_FALSE(lastIsRunByAll("(if (< t i) (return)) (let (v i32) n)"));
}

TEST_F(Divergence, EndsWhereThreadsMeetAgain) {
  EXPECT_TRUE(lastIsRunByAll("(if b (return)) (let (v i32) n)"));
  EXPECT_TRUE(lastIsRunByAll("(while (< n t) (++_ n)) (let (v i32) n)"));
}

TEST_F(Divergence, GivesTheStepsBetweenLanes) {
  EXPECT_EQ(stepOf("(+ i j)"), 0);
  EXPECT_EQ(stepOf("(+ (* i j) t)"), 4);
  EXPECT_EQ(stepOf("(- i (* t 2))"), -8);
  EXPECT_EQ(stepOf("(/ t 32)"), 0);
  EXPECT_EQ(stepOf("(* t i)"), std::nullopt);
  EXPECT_EQ(stepOf("([] p t)"), std::nullopt);
}

}  // namespace
}  // namespace cu2cl::test
