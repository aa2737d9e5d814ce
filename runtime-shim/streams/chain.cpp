#include "streams/chain.h"

#include <algorithm>
#include <cstring>
#include <set>
#include <thread>
#include <utility>

#include "common/error.h"

namespace cu2cl::runtime {
namespace {

using namespace std::chrono_literals;
using Extent = ChainProgram::Extent;
using Shape = std::array<std::uint32_t, 3>;

/// These go straight to the driver, so that a launch that is waited for at once loses nothing.
constexpr std::size_t kFirstOfBurst = 2;
/// Blocks that do not all run at once would each wait for memory more often than in a command of their own.
constexpr std::uint32_t kMostBlocksPerUnit = 8;
constexpr std::uint32_t kMostThreadsPerUnit = 2048;

std::uint32_t volumeOf(const Shape& shape) {
  return std::min<std::uint64_t>(std::uint64_t{shape[0]} * shape[1] * shape[2], UINT32_MAX);
}

targets::LinkShape linkShapeOf(const Shape& shape) {
  const auto reciprocalOf = [](std::uint32_t extent) { return (INT32_MAX + extent) / extent; };
  return {shape, {reciprocalOf(shape[0]), reciprocalOf(shape[1])}};
}

/// The usual sizes need no call.
void copyArgument(std::byte* to, const void* from, std::size_t size) {
  switch (size) {
  case 4: std::memcpy(to, from, 4); break;
  case 8: std::memcpy(to, from, 8); break;
  default: std::memcpy(to, from, size);
  }
}

Extent covering(Extent a, Extent b) {
  return {std::max(a.blocks, b.blocks), std::max(a.threads, b.threads), std::max(a.sharedBytes, b.sharedBytes)};
}

}  // namespace

/// Sees that no launch is held for more than two ticks. Its thread sleeps while none has been for some time.
class Chain::Timer {
 public:
  static Timer& instance() {
    static Timer& timer = *new Timer;
    return timer;
  }

  void add(Chain& chain) {
    const std::lock_guard lock(mutex_);
    if (!hasThread_) std::thread(&Timer::run, this).detach();
    hasThread_ = true;
    chains_.insert(&chain);
  }

  void remove(Chain& chain) {
    const std::lock_guard lock(mutex_);
    chains_.erase(&chain);
  }

  void wake() {
    if (!isAwake_ && !isAwake_.exchange(true)) isAwake_.notify_one();
  }

  void stop() {
    const std::lock_guard lock(mutex_);
    isStopped_ = true;
  }

 private:
  [[noreturn]] void run() {
    constexpr int kTicksBeforeSleep = 100;
    for (;;) {
      isAwake_.wait(false);
      for (int quiet = 0; quiet < kTicksBeforeSleep; quiet = tick() ? 0 : quiet + 1) std::this_thread::sleep_for(50us);
      isAwake_ = false;
      // A launch may have come just before that.
      if (tick()) isAwake_ = true;
    }
  }

  bool tick() {
    const std::lock_guard lock(mutex_);
    return !isStopped_ && std::ranges::count_if(chains_, &Chain::tick) > 0;
  }

  std::atomic<bool> isAwake_ = false;
  std::mutex mutex_;
  bool hasThread_ = false;
  bool isStopped_ = false;
  std::set<Chain*> chains_;
};

Chain::~Chain() {
  Timer::instance().remove(*this);
  if (state_) memory_.free(*state_);
}

void Chain::stopTimer() { Timer::instance().stop(); }

bool Chain::suits(Extent extent) const {
  const targets::Profile& device = clContext_.device();
  return extent.blocks <= device.computeUnits * kMostBlocksPerUnit &&
         extent.blocks * extent.threads <= device.computeUnits * kMostThreadsPerUnit &&
         extent.sharedBytes <= device.quirks.mostSharedBytesWithArgument;
}

bool Chain::hold(const ChainedLaunch& launch, std::uint64_t position, bool isStreamBusy) {
  const auto sharedBytes =
      static_cast<std::uint32_t>(launch.kernel->member().staticSharedBytes + launch.dynamicSharedBytes);
  const Extent extent = {volumeOf(launch.grid), volumeOf(launch.block), sharedBytes};
  if (!suits(extent)) return false;
  const std::lock_guard lock(mutex_);
  const bool followsShortLaunch = std::exchange(nextPosition_, position + 1) == position && isStreamBusy;
  burst_ = followsShortLaunch ? burst_ + 1 : 1;
  if (burst_ <= kFirstOfBurst && !chainer_.isForced()) return false;
  const auto [program, member] = chainer_.placeOf(launch.kernel);
  if (!program) return false;
  if (!state_ && !start()) return false;

  const bool isFull = (links_ + 1) * program->linkBytes() > table_.size();
  // Chains grow as the burst goes on, so that the device need not wait for a long one to fill.
  const bool isDue = links_ > burst_ / 2 && !chainer_.isForced();
  if (isFull || isDue || program != program_ || !suits(covering(extent_, extent))) enqueue();
  program_ = program;
  append(launch, member, extent);
  Timer::instance().wake();
  return true;
}

/// Returns false if there is no memory or no thread for it.
bool Chain::start() {
  try {
    Timer::instance().add(*this);
    const std::array<std::byte, targets::kChainStateBytes> zeros{};
    const Allocation state = memory_.allocate(Allocation::Kind::Internal, zeros.size());
    memory_.writeNow(state, zeros.data(), zeros.size());
    state_ = state;
    return true;
  } catch (const Error&) {
    return false;
  } catch (const std::system_error&) {
    return false;
  }
}

void Chain::append(const ChainedLaunch& launch, std::uint32_t member, Extent extent) {
  const targets::Link link = {.member = member,
                              .threads = extent.threads,
                              .blocks = extent.blocks,
                              .awaited = blocksSoFar_,
                              .nearly = blocksBeforeLatest_,
                              .block = linkShapeOf(launch.block),
                              .grid = linkShapeOf(launch.grid)};
  std::byte* start = &table_[links_ * program_->linkBytes()];
  std::memcpy(start, &link, sizeof link);
  const std::vector<targets::ChainMember::Argument>& arguments = launch.kernel->member().arguments;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const void* value = i < launch.given.size() ? launch.given[i] : &launch.words[i];
    copyArgument(start + arguments[i].offset, value, arguments[i].size);
  }

  blocksBeforeLatest_ = std::exchange(blocksSoFar_, blocksSoFar_ + extent.blocks);
  extent_ = covering(extent_, extent);
  hasNews_ = true;
  if (links_++ == 0) isHolding_ = true;
}

/// If the driver refuses, the launches stay held, and each later use of the stream fails.
void Chain::enqueue() {
  if (links_ == 0 || !state_) return;
  program_->enqueue(queue_, state_->address, table_, links_, extent_);
  links_ = 0;
  extent_ = {};
  hasMissedTick_ = false;
  isHolding_ = false;
}

void Chain::releaseNow() {
  const std::lock_guard lock(mutex_);
  enqueue();
}

bool Chain::tick() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return true;
  if (links_ > 0 && std::exchange(hasMissedTick_, true)) {
    burst_ = 0;
    try {
      enqueue();
    } catch (const opencl::Error&) {
      return false;
    }
  }
  return std::exchange(hasNews_, false) || links_ > 0;
}

}  // namespace cu2cl::runtime
