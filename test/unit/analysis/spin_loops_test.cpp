#include "analysis/spin_loops.h"

#include "fixture.h"

namespace cu2cl::test {
namespace {

/// The statements have a volatile pointer in `v`.
std::string spinsIn(const std::string& statements) {
  ir::Module module;
  read(R"((primitive atomic_cmpxchg i32 atomic) (primitive cu_threadfence void effect)
          (function peek i32 ((flag (ptr i32 global volatile))) (return (deref flag))))" +
           kernelWith("(let (v (ptr i32 global volatile)))" + statements),
       module);
  std::string found;
  for (const analysis::Spin& spin : analysis::SpinLoops(module).in(*module.kernels[0]))
    found += spin.onlyWaits ? "waits" : "works";
  return found;
}

TEST(SpinLoops, WaitOnAnyKindOfPoll) {
  EXPECT_EQ(spinsIn("(while (== (deref v) 0))"), "waits");
  EXPECT_EQ(spinsIn("(while (== (call peek v) 0))"), "waits");
  EXPECT_EQ(spinsIn("(while (== (call atomic_add p 0) 0))"), "waits");
  EXPECT_EQ(spinsIn("(while (!= (call atomic_cmpxchg p i j) i))"), "waits");
  EXPECT_EQ(spinsIn("(while (== (deref p) 0) (call cu_threadfence))"), "waits");
}

TEST(SpinLoops, FollowAPollThroughVariablesAndBranches) {
  EXPECT_EQ(spinsIn("(while b (set i j) (if (> i 0) (set b 0:bool)) (set j (deref v)))"), "waits");
  EXPECT_EQ(spinsIn("(while b (if (== (deref v) 0) (continue)) (break))"), "waits");
}

TEST(SpinLoops, DoMoreThanWaitIfTheyCountOrStore) {
  EXPECT_EQ(spinsIn("(for () (< i 1000) (++_ i) (if (> (deref v) 0) (break)))"), "works");
  EXPECT_EQ(spinsIn("(while (== (deref v) 0) (set+ (deref p) 1))"), "works");
}

TEST(SpinLoops, AreNotThoseThatEndWhateverOthersDo) {
  EXPECT_EQ(spinsIn("(for () (< i 32) (++_ i) (set+ j ([] v i)))"), "");
  EXPECT_EQ(spinsIn("(do (!= i j) (set j i) (set i (call atomic_cmpxchg p j (+ j 1))))"), "");
  EXPECT_EQ(spinsIn("(while (< (call atomic_add p 1) i))"), "");
}

}  // namespace
}  // namespace cu2cl::test
