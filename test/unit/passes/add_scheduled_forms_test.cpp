#include "pass_test.h"

namespace cu2cl::test {
namespace {

class AddScheduledForms : public PassTest<passes::addScheduledForms> {
 protected:
  /// The statements have the thread's index in `t`.
  bool isScheduled(const std::string& statements) { return needsOf(statements) != ir::Threading::WorkGroups; }

  ir::Threading needsOf(const std::string& statements) {
    const ir::Module& module = run(R"(
      (primitive cu_ballot u32 warp)
      (primitive cu_named_sync void barrier)
      (primitive atomic_cmpxchg i32 atomic)
      (function wait void () (call cu_syncthreads))
      (function thread i32 () (return (cast i32 (call get_local_id 0)))))" +
                                   kernelWith("(let (t i32) (call thread))" + statements));
    return module.kernels[0]->needs;
  }
};

TEST_F(AddScheduledForms, NotWithoutABarrier) { EXPECT_FALSE(isScheduled("(if (< t i) (return)) (set ([] p t) 1)")); }

TEST_F(AddScheduledForms, NotWhereAllThreadsReachEachBarrierTogether) {
  EXPECT_FALSE(isScheduled("(call cu_syncthreads)"));
  EXPECT_FALSE(isScheduled("(if b (call wait))"));
  EXPECT_FALSE(isScheduled("(for (let (n i32) 0) (< n i) (++_ n) (if (< t n) (set ([] p t) n)) (call wait))"));
  EXPECT_FALSE(isScheduled("(for () (< t i) (++_ t) (if (== t j) (break))) (call wait)"));
  EXPECT_FALSE(isScheduled("(call wait) (if (< t i) (return)) (set ([] p t) 1)"));
}

TEST_F(AddScheduledForms, WhereOnlySomeThreadsReachABarrier) {
  EXPECT_TRUE(isScheduled("(if (< t i) (call cu_syncthreads))"));
  EXPECT_TRUE(isScheduled("(if (< t i) (return)) (call wait)"));
  EXPECT_TRUE(isScheduled("(if (< t i) (goto end)) (call wait) (label end)"));
  EXPECT_TRUE(isScheduled("(switch t (case 0) (call wait))"));
}

TEST_F(AddScheduledForms, WhereThreadsLeaveALoopApart) {
  EXPECT_TRUE(isScheduled("(for () (< t i) (++_ t) (call wait))"));
  EXPECT_TRUE(isScheduled("(for () (< j i) (++_ j) (call wait) (if (== t j) (break)))"));
}

TEST_F(AddScheduledForms, WhereAConditionDependsOnTheThreadIndirectly) {
  EXPECT_TRUE(isScheduled("(if (< t i) (set b 1:bool)) (if b (call wait))"));
  EXPECT_TRUE(isScheduled("(if (> ([] p t) 0) (call wait))"));
  EXPECT_TRUE(isScheduled("(if (> (call atomic_add p 1) 0) (call wait))"));
  EXPECT_TRUE(isScheduled("(let (q (ptr i32 private)) (address i)) (set (deref q) t) (if (> i 0) (call wait))"));
}

TEST_F(AddScheduledForms, WithAWarpOperation) { EXPECT_TRUE(isScheduled("(call cu_ballot 1:u32 t)")); }

TEST_F(AddScheduledForms, WhereLanesRace) {
  EXPECT_EQ(needsOf("(set ([] p t) ([] p (+ t 1)))"), ir::Threading::Warps);
  EXPECT_FALSE(isScheduled("(set j ([] p (+ t 1))) (call wait) (set ([] p t) j)"));
}

TEST_F(AddScheduledForms, WhereTheAnalysisOfLanesCannotTell) {
  EXPECT_EQ(needsOf("(label again) (set ([] p t) i) (if (< (++_ i) j) (goto again))"), ir::Threading::Warps);
}

TEST_F(AddScheduledForms, WhereALoopWaitsForAnotherThread) {
  EXPECT_TRUE(isScheduled("(while (!= (call atomic_cmpxchg p 0 1) 0))"));
  for (const char* loop : {"(while (== (deref v) 0))", "(for () (< i 1000) (++_ i) (if (== (deref v) 0) (break)))",
                           "(while b (set j (deref v)) (if (> j 0) (set b 0:bool)))",
                           "(label again) (if (== (deref v) 0) (goto again))"}) {
    const std::string waiting = "(let (v (ptr i32 global volatile)) p)" + std::string(loop);
    EXPECT_TRUE(isScheduled(waiting)) << loop;
    EXPECT_EQ(needsOf(waiting + "(set ([] v t) 1)"), ir::Threading::IndependentThreads) << loop;
  }
}

TEST_F(AddScheduledForms, NotWhereALoopEndsWhateverOthersDo) {
  EXPECT_FALSE(isScheduled("(do (!= i j) (set j i) (set i (call atomic_cmpxchg p j (+ j 1))))"));
  EXPECT_FALSE(isScheduled("(let (v (ptr i32 global volatile))) (for () (< i 9) (++_ i) (set j (deref v)))"));
  EXPECT_FALSE(isScheduled("(while (< (call atomic_add p 1) i))"));
}

TEST_F(AddScheduledForms, LeavesToLockstepWarpsWhatMeetsInOnePlace) {
  EXPECT_EQ(needsOf("(if (< t i) (return)) (call wait)"), ir::Threading::Warps);
  EXPECT_EQ(needsOf("(call cu_ballot 1:u32 t) (if (< t i) (call cu_ballot 1:u32 t))"), ir::Threading::Warps);
  EXPECT_EQ(needsOf("(if b (call cu_ballot 1:u32 t)) (if (! b) (call cu_ballot 1:u32 t))"), ir::Threading::Warps);
}

TEST_F(AddScheduledForms, HasThreadsMeetBeforeOneThatHasWrittenReturns) {
  const auto hasTwin = [&](const std::string& statements) {
    const std::string kernel = kernelWith("(let (t i32) (cast i32 (call get_local_id 0)))" + statements);
    return run(kernel).kernels[0]->lockstepForm != nullptr;
  };
  EXPECT_TRUE(hasTwin("(if (== t i) (set (deref p) 1) (return)) (call cu_syncthreads)"));
  EXPECT_FALSE(hasTwin("(if (== t i) (return)) (call cu_syncthreads)"));
  EXPECT_FALSE(hasTwin("(call cu_syncthreads) (if (== t i) (set (deref p) 1) (return))"));
}

TEST_F(AddScheduledForms, NeedsIndependentThreadsToMeetOnDifferentPaths) {
  for (const char* statements : {"(if (< t i) (call cu_ballot 1:u32 t)) (if (>= t i) (call cu_ballot 1:u32 t))",
                                 "(if (< t i) (call wait) (return)) (call wait)", "(call cu_named_sync 1:u32 64:u32)",
                                 "(while (!= (call atomic_cmpxchg p 0 1) 0)) (set (deref p) 0)"})
    EXPECT_EQ(needsOf(statements), ir::Threading::IndependentThreads) << statements;
}

}  // namespace

}  // namespace cu2cl::test
