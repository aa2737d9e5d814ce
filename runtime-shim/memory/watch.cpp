#include "memory/watch.h"

#include <algorithm>
#include <utility>

#include "common/round_up.h"
#include "common/settings.h"
#include "memory/pool.h"

namespace cu2cl::runtime {
namespace {

/// As in device/checks.cl. It is a NaN, and a rare integer.
constexpr std::uint32_t kUnsetWord = 0xffcbad5e;
/// Filling more would take long, and touch pages that a program may never use.
constexpr std::size_t kLargestWatched = std::size_t{1} << 30;
constexpr std::size_t kMostHeldBytes = std::size_t{256} << 20;

bool isWatched(const Allocation& allocation) {
  return settings().check && allocation.kind == Allocation::Kind::Device && allocation.size <= kLargestWatched;
}

std::size_t withGap(std::size_t size) { return roundUp(size, sizeof kUnsetWord) + Pool::kAlignment; }

std::size_t wordsIn(const Allocation& allocation) {
  return roundUp(allocation.size, sizeof kUnsetWord) / sizeof kUnsetWord;
}

void fillWithWord(const Slab& slab, cl_command_queue queue, Address start, std::size_t size, std::uint32_t word) {
  constexpr std::size_t kChunkBytes = std::size_t{4} << 20;
  const std::vector<std::uint32_t> chunk(std::min(size, kChunkBytes) / sizeof word + 1, word);
  for (std::size_t done = 0; done < size; done += kChunkBytes)
    slab.enqueueWrite(queue, CL_TRUE, start + done, chunk.data(), std::min(size - done, kChunkBytes));
  opencl::cl().Finish(queue);
}

}  // namespace

std::size_t MemoryWatch::roomFor(const Allocation& allocation) {
  if (!settings().check || allocation.size > SIZE_MAX / 2) return allocation.size;
  return withGap(allocation.size) + (isWatched(allocation) ? wordsIn(allocation) : 0);
}

void MemoryWatch::noteAllocation(const Allocation& allocation, cl_command_queue queue) {
  if (!isWatched(allocation)) return;
  fillWithWord(*allocation.slab, queue, allocation.address, wordsIn(allocation) * sizeof kUnsetWord, kUnsetWord);
  fillWithWord(*allocation.slab, queue, allocation.address + withGap(allocation.size), wordsIn(allocation), 0);
  const std::lock_guard lock(mutex_);
  watched_.insert(allocation.address);
}

void MemoryWatch::noteUpload(const Allocation& to, std::string_view bytes) {
  const std::string_view word(reinterpret_cast<const char*>(&kUnsetWord), sizeof kUnsetWord);
  if (!isWatched(to) || bytes.find(word) == std::string_view::npos) return;
  const std::lock_guard lock(mutex_);
  watched_.erase(to.address);
}

Address MemoryWatch::writtenWordsOf(const Allocation& allocation) {
  const std::lock_guard lock(mutex_);
  return isWatched(allocation) && watched_.contains(allocation.address) ? allocation.address + withGap(allocation.size)
                                                                        : 0;
}

std::vector<Allocation> MemoryWatch::hold(const Allocation& freed) {
  const std::lock_guard lock(mutex_);
  watched_.erase(freed.address);
  freed_.push_back(freed);
  freedBytes_ += roomFor(freed);
  std::vector<Allocation> released;
  for (; freedBytes_ > kMostHeldBytes && freed_.size() > 1; freed_.pop_front()) {
    freedBytes_ -= roomFor(freed_.front());
    released.push_back(freed_.front());
  }
  return released;
}

std::vector<Allocation> MemoryWatch::releaseAll() {
  const std::lock_guard lock(mutex_);
  const std::deque<Allocation> released = std::exchange(freed_, {});
  freedBytes_ = 0;
  return {released.begin(), released.end()};
}

std::vector<Allocation> MemoryWatch::freed() {
  const std::lock_guard lock(mutex_);
  return {freed_.begin(), freed_.end()};
}

}  // namespace cu2cl::runtime
