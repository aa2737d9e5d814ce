#include "analysis/lane_races.h"

#include "fixture.h"

namespace cu2cl::test {
namespace {

class LaneRaces : public testing::Test {
 protected:
  /// The statements have the thread's index in `t`.
  analysis::LaneAnalysis analyze(const std::string& statements) {
    read(kernelWith("(let (t i32) (cast i32 (call get_local_id 0)))" + statements), module_.emplace());
    return analysis::analyzeLanes(*module_->kernels[0], analysis::SpinLoops(*module_));
  }

  /// How often the lanes meet before reads, before writes and after rounds.
  std::array<std::size_t, 3> meetingsIn(const std::string& statements) {
    const analysis::MeetingPoints meetings = analyze(statements).meetings;
    return {meetings.reads.size(), meetings.writes.size(), meetings.rounds.size()};
  }

 private:
  std::optional<ir::Module> module_;
};

TEST_F(LaneRaces, LanesMeetBeforeTheLaterAccess) {
  EXPECT_THAT(meetingsIn("(set ([] p t) 1) (set j ([] p t))"), ElementsAre(0, 0, 0));
  EXPECT_THAT(meetingsIn("(set ([] p t) 1) (set j ([] p (+ t 1)))"), ElementsAre(1, 0, 0));
  EXPECT_THAT(meetingsIn("(set j ([] p (+ t 1))) (set ([] p t) 1)"), ElementsAre(0, 1, 0));
}

TEST_F(LaneRaces, OneMeetingServesAllThatItComesBefore) {
  EXPECT_THAT(meetingsIn("(set ([] p t) 1) (set j ([] p 1)) (set i ([] p 2))"), ElementsAre(1, 0, 0));
  EXPECT_THAT(meetingsIn("(set ([] p t) 1) (if b (set j ([] p 1))) (set i ([] p 2))"), ElementsAre(2, 0, 0));
}

TEST_F(LaneRaces, ARaceAcrossRoundsEndsEachWithAMeeting) {
  EXPECT_THAT(meetingsIn("(for () (< i j) (++_ i) (set ([] p (+ t i)) i))"), ElementsAre(0, 0, 1));
}

TEST_F(LaneRaces, AMeetingInALoopDoesNotServeThoseThatLeaveItEarly) {
  const std::string loop = "(for () () () (set ([] p t) i) (if (== ([] p (+ t 1)) j) (break)) (++_ i))";
  EXPECT_THAT(meetingsIn(loop + "(set j ([] p 0))"), ElementsAre(2, 0, 1));
}

TEST_F(LaneRaces, LanesOfDifferentWarpsDoNotCount) {
  EXPECT_EQ(analyze("(set ([] p t) ([] p (+ t 31)))").facts.verdict, format::LaneRaces::Found);
  EXPECT_EQ(analyze("(set ([] p t) ([] p (+ t 32)))").facts.verdict, format::LaneRaces::None);
}

TEST_F(LaneRaces, AJumpBackwardMakesLanesMeetEverywhere) {
  const std::string loop = "(label again) (set+ ([] p t) 1) (if (< (++_ i) j) (goto again))";
  EXPECT_EQ(analyze(loop).facts.verdict, format::LaneRaces::Unknown);
  EXPECT_THAT(meetingsIn(loop), ElementsAre(1, 1, 1));
}

TEST_F(LaneRaces, FollowsAnyNumberOfCountedLoops) {
  std::string loops;
  for (int loop = 0; loop < 40; ++loop) {
    loops += "(for (let (n i32) 0) (< n 4) (++_ n) (set+ ([] p t) n))";
    loops += "(set j 0) (while (< j 4) (set+ ([] p t) j) (++_ j))";
  }
  EXPECT_EQ(analyze(loops).facts.verdict, format::LaneRaces::None);
}

TEST_F(LaneRaces, OnlyARaceThatACompilerMayReorderForbidsSpecializing) {
  EXPECT_TRUE(analyze("(set ([] p t) ([] p (+ t 1)))").facts.memory.has_value());
  EXPECT_FALSE(analyze("(set ([] p t) 1) (set j ([] p (+ t 1)))").facts.memory.has_value());
}

}  // namespace
}  // namespace cu2cl::test
