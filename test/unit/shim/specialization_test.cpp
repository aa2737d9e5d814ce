// What a special build counts on, and how it is tuned.
#include <gmock/gmock.h>

#include <sstream>

#include "launch/tuning.h"
#include "targets/installed.h"

namespace cu2cl::runtime {
namespace {

using namespace std::chrono_literals;
using namespace std::string_view_literals;
using format::Parameter;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointee;

TEST(VariableContents, FollowWritesUntilTheyAreForgotten) {
  const std::vector<format::Variable> variables = {
      {.size = 4, .initialBytes = {'a', 'b'}}, {.size = 4, .managed = true}, {.size = 8, .relocations = {{0, 0, 0}}}};
  VariableContents contents;
  contents.startFrom(variables);
  EXPECT_FALSE(contents.of(1));
  EXPECT_FALSE(contents.of(2));

  const auto first = contents.of(0);
  contents.noteWrite(0, 1, "xy");
  EXPECT_THAT(first, Pointee("ab\0\0"sv));
  EXPECT_THAT(contents.of(0), Pointee("axy\0"sv));

  contents.forget(0);
  contents.noteWrite(0, 0, "full");
  contents.startFrom(variables);
  EXPECT_FALSE(contents.of(0));
}

class Specialization : public testing::Test {
 protected:
  Specialization() { contents_.startFrom({{{.size = 4}}}); }

  Assumptions launch(int rounds, dim3 grid = 100000) {
    void* arguments[] = {&rounds, nullptr};
    const Address addresses[2] = {};
    return {kernel_,
            {.grid = grid, .block = 256, .arguments = arguments, .addresses = addresses, .variables = &contents_}};
  }

  std::vector<Tuning> tunings(const Assumptions& assumptions, std::chrono::nanoseconds time) const {
    targets::Profile device = targets::profileOf({});
    device.isGpu = true;
    device.computeUnits = 100;
    device.maxWorkGroup = 1024;
    return tuningsFor(kernel_, assumptions, device, time);
  }

  format::Kernel kernel_ = {
      .mayShareGroup = true,
      .parameters = {
          {.kind = Parameter::Kind::Value, .name = "rounds", .size = 4, .isInteger = true, .boundsUnrolling = true},
          {.kind = Parameter::Kind::Variable, .name = "table", .size = 8, .isConstant = true}}};
  VariableContents contents_;
};

TEST_F(Specialization, HoldsOnlyWhileTheGridAndTheConstantsAreTheSame) {
  Assumptions common = launch(3);
  EXPECT_TRUE(launch(3).imply(common));
  EXPECT_FALSE(launch(3, 99999).imply(common));
  contents_.noteWrite(0, 3, "x");
  EXPECT_FALSE(launch(3).imply(common));
  contents_.noteWrite(0, 3, "\0"sv);
  EXPECT_TRUE(launch(3).imply(common));
  contents_.forget(0);
  EXPECT_FALSE(launch(3).imply(common));

  common.keepOnlyThoseOf(launch(3, 7));
  EXPECT_EQ(common.describe(), "rounds = 3, block 256x1x1");
  EXPECT_THAT(common.constants(), IsEmpty());
}

TEST_F(Specialization, LeavesTheBoundOfALongUnrolledLoopOpen) {
  EXPECT_THAT(launch(64).describe(), HasSubstr("rounds = 64"));
  EXPECT_EQ(launch(65).describe(), "grid 100000x1x1, block 256x1x1");
}

TEST_F(Specialization, IsReadAsItWasWritten) {
  contents_.noteWrite(0, 0, "\"\n\0\\"sv);
  const Assumptions written = launch(3);
  const Tuning tuning = {.usesConstantBank = true, .mergedBlocks = 4};
  std::stringstream note;
  written.write(note);
  std::istringstream cutShort(note.str().substr(0, note.str().size() - 1));
  note << ' ' << tuning;

  const Assumptions read = Assumptions::read(kernel_, note).value();
  EXPECT_TRUE(read.imply(written) && written.imply(read));
  Tuning readTuning;
  note >> readTuning;
  EXPECT_EQ(readTuning, tuning);
  EXPECT_FALSE(Assumptions::read(kernel_, cutShort));
}

TEST_F(Specialization, MergesOnlyBlocksThatAreManyAndBrief) {
  contents_.forget(0);
  EXPECT_THAT(tunings(launch(3), 100us), ElementsAre(Tuning{.mergedBlocks = 4}, Tuning()));
  EXPECT_THAT(tunings(launch(3), 100ms), ElementsAre(Tuning()));
  EXPECT_THAT(tunings(launch(3, 1000), 1us), ElementsAre(Tuning()));
  kernel_.mayShareGroup = false;
  EXPECT_THAT(tunings(launch(3), 100us), ElementsAre(Tuning()));
}

TEST_F(Specialization, TriesConstantsInEitherMemory) {
  EXPECT_THAT(tunings(launch(3), 100ms), ElementsAre(Tuning{.usesConstantBank = true}, Tuning()));
}

}  // namespace
}  // namespace cu2cl::runtime
