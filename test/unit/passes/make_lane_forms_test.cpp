#include <llvm/ADT/StringExtras.h>

#include "ir/thread_state.h"
#include "ir/walk.h"
#include "pass_test.h"

namespace cu2cl::test {
namespace {

/// The statements have the thread's index in `t`.
class MakeLaneForms : public testing::Test {
 protected:
  const ir::Function* formOf(const std::string& statements) {
    const std::string kernel =
        "(primitive cu_half_pair_fma i32 pure) (primitive cu_vsub4 i32 pure)"
        "(primitive get_num_groups u64 pure)" +
        kernelWith("(let (t i32) (cast i32 (call get_local_id 0)))" + statements);
    runPass(passes::addScheduledForms, kernel, module_.emplace());
    passes::makeLaneForms(*module_);
    EXPECT_EQ(firstViolation(*module_, true), "");
    return module_->kernels[0]->laneForm;
  }

  /// Its loops over lanes, in their order.
  std::string loopsOf(const std::string& statements) {
    std::vector<llvm::StringRef> loops;
    ir::forEachStmt(formOf(statements)->body, [&](const ir::Stmt& stmt) {
      if (stmt.isOverLanes) loops.push_back(llvm::StringRef(stmt.value->callee->name).split("FOR_").second);
    });
    return llvm::join(loops, " ");
  }

  /// The variables that have a place for each thread.
  std::string arraysOf(const std::string& statements) {
    std::vector<std::string> names;
    ir::forEachStmt(formOf(statements)->body, [&](const ir::Stmt& stmt) {
      if (stmt.variable != nullptr && ir::isStoredByLane(*stmt.variable)) names.push_back(stmt.variable->name);
    });
    return llvm::join(names, " ");
  }

  bool mergesBlocks(const std::string& statements) {
    return formOf(statements) != nullptr && module_->kernels[0]->lanes.mergesBlocks;
  }

 private:
  std::optional<ir::Module> module_;
};

TEST_F(MakeLaneForms, ABarrierEndsALoop) {
  EXPECT_EQ(loopsOf("(set ([] p t) i)"), "ALL_LANES");
  EXPECT_EQ(loopsOf("(set ([] p t) i) (call cu_syncthreads) (set ([] p (+ t 1)) j)"), "ALL_LANES ALL_LANES");
}

TEST_F(MakeLaneForms, SoDoesARaceBetweenLanes) {
  EXPECT_EQ(loopsOf("(set ([] p t) ([] p (+ t 1)))"), "ALL_LANES ALL_LANES");
}

TEST_F(MakeLaneForms, OnlyBranchesThatPartThreadsNeedAMask) {
  EXPECT_EQ(loopsOf("(if b (set ([] p t) i))"), "ALL_LANES");
  EXPECT_EQ(loopsOf("(if (< t i) (set ([] p t) i))"), "ALL_LANES LANES");
}

TEST_F(MakeLaneForms, ThreadsTakeTurnsAtWhatVectorsCannotDo) {
  EXPECT_EQ(loopsOf("(set ([] p t) (* t t)) (call cu_syncthreads) (call atomic_add p t)"), "ALL_LANES THREADS");
  EXPECT_EQ(loopsOf("(if (== t 0) (set (deref p) i))"), "ALL_LANES THREADS");
}

TEST_F(MakeLaneForms, VectorsComputeWithHalvesAndBytes) {
  EXPECT_EQ(loopsOf("(set ([] p t) (call cu_half_pair_fma t i j))"), "ALL_LANES");
  EXPECT_EQ(loopsOf("(set ([] p t) (call cu_vsub4 t i))"), "ALL_LANES");
}

TEST_F(MakeLaneForms, KeepsForEachThreadOnlyWhatItCannotWorkOutAgain) {
  EXPECT_EQ(arraysOf(R"((let (common i32) (deref p)) (let (place i32) (+ t i)) (let (own i32) ([] p place))
                        (call cu_syncthreads) (set ([] p place) (+ own common)))"),
            "own");
}

TEST_F(MakeLaneForms, NotWithAJumpBackward) {
  EXPECT_EQ(formOf("(label again) (set ([] p t) i) (if (< (++_ i) j) (goto again))"), nullptr);
}

TEST_F(MakeLaneForms, DropsALoopThatNeverRuns) {
  const auto loopTo = [](const std::string& bound) {
    return "(set ([] p t) i) (let (words i32) " + bound +
           ") (for (let (k i32) 1) (< k (- words 1)) (++_ k) (call cu_syncthreads)) (set ([] p t) j)";
  };
  EXPECT_EQ(loopsOf(loopTo("2")), "ALL_LANES");
  EXPECT_EQ(loopsOf(loopTo("3")), "ALL_LANES ALL_LANES");
}

TEST_F(MakeLaneForms, MergesTheBlocksOfAGridStrideLoopThatCannotTell) {
  const std::string loop = "(for (let (k i32) t) (< k i) (set k (+ k step)) (set ([] p k) j))";
  const std::string byGrid = "(let (step i32) (cast i32 (call get_num_groups 0)))" + loop;
  EXPECT_TRUE(mergesBlocks(byGrid));
  EXPECT_FALSE(mergesBlocks("(let (step i32) 32)" + loop));
  EXPECT_FALSE(mergesBlocks(byGrid + "(set ([] p t) (cast i32 (call get_local_id 2)))"));
  EXPECT_FALSE(mergesBlocks(byGrid + "(call cu_syncthreads)"));
}

}  // namespace
}  // namespace cu2cl::test
