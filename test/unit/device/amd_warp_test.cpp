// Runs the AMD back end of warp.cl as host code, on stand-ins for AMD's builtins.
#include <gtest/gtest.h>
#include <sys/types.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

namespace {

/// Lanes run one after another. A lane that needs what the others bring to a builtin makes do with zeros, and the wave
/// is run again until every lane has seen the true values.
class Wave {
 public:
  using Lanes = std::array<uint, 64>;

  Lanes run(uint size, std::uint64_t active, const std::function<uint(uint)>& code) {
    size_ = size;
    brought_.clear();
    Lanes results{};
    for (std::vector<Lanes> before(1); before != brought_;) {
      before = brought_;
      for (lane_ = 0; lane_ < size; ++lane_) {
        step_ = 0;
        if ((active >> lane_ & 1) != 0) results.at(lane_) = code(lane_);
      }
    }
    return results;
  }

  const Lanes& exchange(uint value) {
    if (step_ == brought_.size()) brought_.emplace_back();
    brought_[step_].at(lane_) = value;
    return brought_[step_++];
  }

  uint size() const { return size_; }
  std::uint64_t lanesBelow() const { return (std::uint64_t{1} << lane_) - 1; }

 private:
  uint size_ = 0;
  uint lane_ = 0;
  std::size_t step_ = 0;
  std::vector<Lanes> brought_;
} wave;

ulong nonZeroLanes(uint value) {
  const Wave::Lanes& values = wave.exchange(value);
  ulong lanes = 0;
  for (uint lane = 0; lane < wave.size(); ++lane) lanes |= static_cast<ulong>(values.at(lane) != 0) << lane;
  return lanes;
}

using std::max;
using std::min;
uint clz(uint bits) { return std::countl_zero(bits); }
ulong upsample(uint high, uint low) { return static_cast<ulong>(high) << 32 | low; }

#define CU2CL_AMD
#define CU2CL_WAVES
#define CU2CL_AMD_HAS(name) 0
#define CU2CL_INLINE
#define __builtin_amdgcn_mbcnt_lo(mask, base) ((base) + std::popcount((mask) & static_cast<uint>(wave.lanesBelow())))
#define __builtin_amdgcn_mbcnt_hi(mask, base) \
  ((base) + std::popcount((mask) & static_cast<uint>(wave.lanesBelow() >> 32)))
#define __builtin_amdgcn_ds_bpermute(address, value) wave.exchange(value).at((address) / 4 % wave.size())
#define __builtin_amdgcn_uicmp(value, zero, notEqual) nonZeroLanes(value)
#define __builtin_amdgcn_fence(order, scope)
#define __builtin_amdgcn_wave_barrier()
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunknown-pragmas"
#include "device/warp.cl"

constexpr std::uint64_t kAll = ~std::uint64_t{0};

class AmdWave : public testing::TestWithParam<uint> {
 protected:
  void expect(std::uint64_t active, const std::function<uint(uint)>& code, const std::function<uint(uint)>& expected) {
    const Wave::Lanes results = wave.run(GetParam(), active, code);
    for (uint lane = 0; lane < GetParam(); ++lane) {
      if ((active >> lane & 1) == 0) continue;
      EXPECT_EQ(results.at(lane), expected(lane)) << "lane " << lane;
    }
  }
};

TEST_P(AmdWave, ShufflesStayInTheirSegment) {
  for (const uint width : {4U, 16U, 32U}) {
    expect(
        kAll, [=](uint lane) { return cu_shfl(~0U, lane, 35, width); },
        [=](uint lane) { return lane / width * width + 3; });
    expect(
        kAll, [=](uint lane) { return cu_shfl_up(~0U, lane, 3, width); },
        [=](uint lane) { return lane % width < 3 ? lane : lane - 3; });
    expect(
        kAll, [=](uint lane) { return cu_shfl_down(~0U, lane, 3, width); },
        [=](uint lane) { return lane % width + 3 < width ? lane + 3 : lane; });
  }
}

TEST_P(AmdWave, XorReadsEarlierSegmentsOnly) {
  expect(kAll, [](uint lane) { return cu_shfl_xor(~0U, lane, 8, 8); }, [](uint lane) { return lane & ~8U; });
}

TEST_P(AmdWave, EachWarpVotesAlone) {
  expect(
      kAll, [](uint lane) { return cu_ballot(0x00ffffff, lane % 32 == 30 || lane == 1 || lane == 34); },
      [](uint lane) { return lane < 32 ? 2 : 4; });
  expect(0x0000f0000000000f, [](uint) { return cu_activemask(); }, [](uint lane) { return lane < 32 ? 0xf : 0xf000; });
}

TEST_P(AmdWave, MatchesAndReducesOverTheMask) {
  expect(
      kAll, [](uint lane) { return cu_match_any(~0U, ulong{lane % 2} << 40); },
      [](uint lane) { return 0x55555555U << lane % 2; });
  expect(
      0x0000000600000006, [](uint lane) { return cu_reduce_add(6, lane); },
      [](uint lane) { return lane < 32 ? 1 + 2 : 33 + 34; });
}

INSTANTIATE_TEST_SUITE_P(Lanes, AmdWave, testing::Values(32, 64));

}  // namespace
