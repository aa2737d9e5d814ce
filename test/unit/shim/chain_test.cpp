// When launches are held back, and what the driver then gets. A stand-in's chain only writes its links to a log.
#include "streams/chain.h"

#include <gmock/gmock.h>

#include <thread>
#include <utility>

#include "devices/devices.h"
#include "runtime_fixture.h"

namespace cu2cl::runtime {
namespace {

using namespace std::chrono_literals;
using targets::ChainMember;
using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::Field;

struct Logged {
  cl_uint value, member, awaited, linksInChain, blocksInRow, threads;
};

constexpr const char* kLogger = R"(
typedef struct { uint words[1008]; } Table;
kernel void cu_chain(ulong state, Table table, local char *room) {
  if (get_global_id(0) != 0 || get_global_id(1) != 0) return;
  for (uint row = 0; row < get_num_groups(1); ++row) {
    const uint *link = table.words + 20 * row;
    global uint *entry = (global uint *)upsample(link[17], link[16]);
    entry[0] = link[18];
    entry[1] = link[0];
    entry[2] = link[3];
    entry[3] = get_num_groups(1);
    entry[4] = get_num_groups(0);
    entry[5] = get_local_size(0);
  }
})";

class LoggingDriver final : public targets::Driver {
  std::optional<ChainMember> chainMemberOf(std::string_view binary) const override {
    return ChainMember{.binary = std::string(binary), .arguments = {{64, 8}, {72, 4}}, .linkBytes = 80};
  }

  std::string chainOf(std::span<const ChainMember> /*members*/, std::uint32_t /*linkBytes*/) const override {
    return kLogger;
  }

  opencl::Program load(const opencl::Compiler& compiler, std::string_view binary,
                       const std::string& options) const override {
    return compiler.fromSource(binary, options);
  }
};

targets::Profile profileWithChains() {
  static constexpr LoggingDriver kDriver;
  targets::Profile device = currentContext().clContext().device();
  device.driver = &kDriver;
  device.runsChains = true;
  device.computeUnits = 4;
  return device;
}

class Chains : public testing::Test {
 protected:
  void SetUp() override {
    if (!device_.sharesHostMemory()) GTEST_SKIP() << "The log is in the host's memory";
    startRun();
  }

  void TearDown() override { endRun(); }

  void startRun(Specialization mode = Specialization::WhenHot) {
    first_ = Chainable::make(device_, "first");
    second_ = Chainable::make(device_, "second \"quoted\"");
    chainer_ = std::make_unique<Chainer>(clContext_, mode);
    chainer_->preload(note_);
    chain_ = std::make_unique<Chain>(clContext_, *chainer_, currentContext().memory(), clContext_.serviceQueue());
    launches_ = 0;
  }

  void endRun() {
    if (!chain_) return;
    finish();
    note_ = chainer_->finish().value_or(note_);
    chain_.reset();
  }

  void restart(Specialization mode = Specialization::WhenHot) {
    endRun();
    startRun(mode);
  }

  /// Returns whether it is held.
  bool launch(const std::shared_ptr<Chainable>& kernel, std::uint32_t blocks = 1, std::uint32_t threads = 1) {
    const Address words[] = {addressOf(&log_[launches_ % log_.size()]), launches_ + 1};
    ++launches_;
    return chain_->hold({.kernel = kernel, .grid = {blocks, 1, 1}, .block = {1, threads, 1}, .words = words},
                        position_++, std::exchange(isBusy_, true));
  }

  std::size_t countHeld(std::size_t launches) {
    std::size_t held = 0;
    while (launches-- > 0) held += launch(first_) ? 1 : 0;
    return held;
  }

  void finish() {
    chain_->release();
    opencl::cl().Finish(clContext_.serviceQueue());
    isBusy_ = false;
  }

  std::vector<cl_uint> logged(cl_uint Logged::* field) const {
    std::vector<cl_uint> values;
    for (std::size_t i = 0; i < launches_; ++i) values.push_back(log_[i].*field);
    return values;
  }

  const targets::Profile device_ = profileWithChains();
  const ClContext clContext_{device_};
  std::shared_ptr<Chainable> first_, second_;
  std::unique_ptr<Chainer> chainer_;
  std::unique_ptr<Chain> chain_;
  std::string note_;
  std::array<Logged, 200> log_{};
  std::size_t launches_ = 0;
  std::uint64_t position_ = 0;
  bool isBusy_ = false;
};

TEST_F(Chains, GiveEachLaunchOnceAndInOrder) {
  restart(Specialization::Chains);
  for (std::size_t i = 0; i < log_.size(); ++i) ASSERT_TRUE(launch(first_, 2));
  finish();
  std::vector<cl_uint> expected = test::sequence<cl_uint>(log_.size() + 1);
  EXPECT_THAT(logged(&Logged::value), ElementsAreArray(expected.begin() + 1, expected.end()));
  for (cl_uint& count : expected) count *= 2;
  EXPECT_THAT(logged(&Logged::awaited), ElementsAreArray(expected.begin(), expected.end() - 1));
  EXPECT_THAT(logged(&Logged::linksInChain), testing::Each(testing::Le(50)));
}

TEST_F(Chains, HaveRoomForTheirLargestLaunchAndNoMoreThanTheDeviceHas) {
  restart(Specialization::Chains);
  EXPECT_TRUE(launch(first_, 32, 8));
  EXPECT_TRUE(launch(second_, 2, 512));
  EXPECT_TRUE(launch(first_, 32, 8));
  EXPECT_FALSE(launch(first_, 33, 8));
  EXPECT_FALSE(launch(first_, 32, 512));
  finish();
  EXPECT_THAT(logged(&Logged::member), ElementsAre(0, 1, 0, 0, 0));
  EXPECT_THAT(logged(&Logged::blocksInRow), ElementsAre(32, 2, 32, 0, 0));
  EXPECT_THAT(logged(&Logged::threads), ElementsAre(8, 512, 8, 0, 0));
}

TEST_F(Chains, RunThoughTheProgramMakesNoMoreCalls) {
  restart(Specialization::Chains);
  for (int round = 0; round < 2; ++round) {
    ASSERT_TRUE(launch(first_));
    for (int tries = 0; tries < 3000 && log_[round].value == 0; ++tries) {
      std::this_thread::sleep_for(10ms);
      opencl::cl().Finish(clContext_.serviceQueue());
    }
    EXPECT_THAT(log_[round], Field(&Logged::value, round + 1));
    std::this_thread::sleep_for(100ms);  // The timer's thread goes to sleep.
  }
}

TEST_F(Chains, AreBuiltInTheRunAfterOneThatWouldHaveGained) {
  EXPECT_EQ(countHeld(900), 0);
  restart();
  EXPECT_EQ(countHeld(1100), 0);
  restart();
  EXPECT_GT(countHeld(1100), 500);
  EXPECT_FALSE(launch(second_));
  restart();
  EXPECT_GT(countHeld(100), 0);
  restart();
  EXPECT_EQ(countHeld(100), 0);
}

TEST_F(Chains, AreBuiltWithinALongRun) {
  EXPECT_EQ(countHeld(32000), 0);
  bool isBuilt = false;
  for (int tries = 0; tries < 3000 && !isBuilt; ++tries) {
    std::this_thread::sleep_for(10ms);
    isBuilt = countHeld(3) > 0;
  }
  EXPECT_TRUE(isBuilt);
}

TEST_F(Chains, LeaveTheFirstLaunchesOfABurstAlone) {
  countHeld(1100);
  restart();
  for (int burst = 0; burst < 2; ++burst) {
    EXPECT_EQ(countHeld(2), 0);
    EXPECT_EQ(countHeld(1), 1);
    finish();
  }
  EXPECT_EQ(countHeld(2), 0);
  ++position_;  // Another command.
  EXPECT_EQ(countHeld(2), 0);
}

}  // namespace
}  // namespace cu2cl::runtime
