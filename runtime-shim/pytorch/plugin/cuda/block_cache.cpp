#include "cuda/block_cache.h"

#include <ATen/ceil_div.h>
#include <c10/cuda/CUDAGuard.h>

#include <algorithm>

#include "cuda/memory_stats.h"

namespace cu2cl::pytorch {
namespace {

constexpr std::size_t kMebibyte = 1 << 20;
constexpr std::size_t kBlockUnit = 512;
constexpr std::size_t kLargestSmallBlock = kMebibyte;
constexpr std::size_t kSegmentUnit = 2 * kMebibyte;
constexpr std::size_t kSharedSegment = 20 * kMebibyte;

std::size_t segmentSizeFor(std::size_t size) {
  if (size > kLargestSmallBlock && size < kSharedSegment / 2) return kSharedSegment;
  return at::round_up(size, kSegmentUnit);
}

void increase(StatArray& stats, bool isSmall, std::size_t amount) {
  stats[kAllPools].increase(amount);
  stats[isSmall ? kSmallPool : kLargePool].increase(amount);
}

void decrease(StatArray& stats, bool isSmall, std::size_t amount) {
  stats[kAllPools].decrease(amount);
  stats[isSmall ? kSmallPool : kLargePool].decrease(amount);
}

/// Returns null in a forked child or after a fault, where nothing runs that could be waited for.
cudaEvent_t markEndOf(c10::cuda::CUDAStream stream) {
  int previous = 0;
  if (cudaGetDevice(&previous) != cudaSuccess) return nullptr;
  cudaEvent_t event = nullptr;
  cudaSetDevice(stream.device_index());
  if (cudaEventCreateWithFlags(&event, cudaEventDisableTiming) == cudaSuccess) cudaEventRecord(event, stream);
  cudaSetDevice(previous);
  return event;
}

}  // namespace

void* BlockCache::allocate(std::size_t size, Owner owner) {
  const std::lock_guard lock(mutex_);
  retireFinished(false);
  const FreeBlock wanted{owner, size <= kLargestSmallBlock, at::round_up(size, kBlockUnit), nullptr};
  Place place = takeFree(wanted);
  if (place == blocks_.end()) place = addSegment(wanted);
  if (place == blocks_.end()) {
    ++stats_.num_alloc_retries;
    releaseFreeSegments();
    place = takeFree(wanted);
  }
  if (place == blocks_.end()) place = addSegment(wanted);
  if (place == blocks_.end()) {
    ++stats_.num_ooms;
    return nullptr;
  }
  split(place, wanted.size);
  Block& block = place->second;
  block.requested = size;
  increase(stats_.allocation, block.isSmall, 1);
  increase(stats_.allocated_bytes, block.isSmall, block.size);
  increase(stats_.active, block.isSmall, 1);
  increase(stats_.active_bytes, block.isSmall, block.size);
  increase(stats_.requested_bytes, block.isSmall, size);
  return place->first;
}

bool BlockCache::free(void* address) {
  const std::lock_guard lock(mutex_);
  const Place place = find(address);
  if (place == blocks_.end()) return false;
  Block& block = place->second;
  decrease(stats_.allocation, block.isSmall, 1);
  decrease(stats_.allocated_bytes, block.isSmall, block.size);
  std::vector<cudaEvent_t> events;
  for (const c10::cuda::CUDAStream stream : std::exchange(block.users, {})) {
    if (cudaEvent_t event = markEndOf(stream)) events.push_back(event);
  }
  if (events.empty()) {
    retire(place);
  } else {
    waiting_.push_back({place, std::move(events)});
  }
  return true;
}

bool BlockCache::recordUse(const void* address, c10::cuda::CUDAStream stream) {
  const std::lock_guard lock(mutex_);
  const Place place = find(address);
  if (place == blocks_.end()) return false;
  Block& block = place->second;
  const bool isKnown = block.owner == stream.stream() || std::ranges::count(block.users, stream) > 0;
  if (!isKnown) block.users.push_back(stream);
  return true;
}

void BlockCache::releaseUnused() {
  const std::lock_guard lock(mutex_);
  releaseFreeSegments();
}

void BlockCache::setLimit(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  limit_ = bytes;
}

BlockCache::Stats BlockCache::stats() {
  const std::lock_guard lock(mutex_);
  return stats_;
}

void BlockCache::resetPeaks() {
  const std::lock_guard lock(mutex_);
  for (const auto& [name, member] : kStatArrays) {
    for (auto& stat : stats_.*member) stat.reset_peak();
  }
}

void BlockCache::resetTotals() {
  const std::lock_guard lock(mutex_);
  for (const auto& [name, member] : kStatArrays) {
    for (auto& stat : stats_.*member) stat.reset_accumulated();
  }
  for (const auto& [name, member] : kStatCounts) stats_.*member = 0;
}

BlockCache::Place BlockCache::find(const void* address) {
  char* byte = static_cast<char*>(const_cast<void*>(address));
  Place place = blocks_.upper_bound(byte);
  if (place == blocks_.begin()) return blocks_.end();
  --place;
  return byte < place->first + place->second.size && !place->second.isFree ? place : blocks_.end();
}

BlockCache::Place BlockCache::takeFree(const FreeBlock& wanted) {
  const auto best = free_.lower_bound(wanted);
  if (best == free_.end() || best->owner != wanted.owner || best->isSmall != wanted.isSmall) return blocks_.end();
  const Place place = blocks_.find(best->address);
  unlist(place);
  return place;
}

BlockCache::Place BlockCache::addSegment(const FreeBlock& wanted) {
  const std::size_t size = segmentSizeFor(wanted.size);
  if (stats_.reserved_bytes[kAllPools].current + size > limit_) return blocks_.end();
  void* address = nullptr;
  const cudaError_t status = source_.allocate(&address, size);
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    return blocks_.end();
  }
  C10_CUDA_CHECK(status);
  ++stats_.num_device_alloc;
  increase(stats_.segment, wanted.isSmall, 1);
  increase(stats_.reserved_bytes, wanted.isSmall, size);
  char* segment = static_cast<char*>(address);
  return blocks_.emplace(segment, Block{segment, size, wanted.owner, wanted.isSmall}).first;
}

void BlockCache::split(Place place, std::size_t size) {
  Block& block = place->second;
  const std::size_t rest = block.size - size;
  if (rest <= (block.isSmall ? 0 : kLargestSmallBlock)) return;
  block.size = size;
  list(blocks_.emplace_hint(place, place->first + size, Block{block.segment, rest, block.owner, block.isSmall}));
}

void BlockCache::retire(Place place) {
  const Block& block = place->second;
  decrease(stats_.active, block.isSmall, 1);
  decrease(stats_.active_bytes, block.isSmall, block.size);
  decrease(stats_.requested_bytes, block.isSmall, block.requested);
  if (const Place next = std::next(place); hasSuccessor(place) && next->second.isFree) {
    unlist(next);
    place->second.size += next->second.size;
    blocks_.erase(next);
  }
  if (place->first != block.segment && std::prev(place)->second.isFree) {
    const Place previous = std::prev(place);
    unlist(previous);
    previous->second.size += block.size;
    blocks_.erase(place);
    place = previous;
  }
  list(place);
}

void BlockCache::retireFinished(bool wait) {
  const auto hasEnded = [wait](cudaEvent_t event) {
    if ((wait ? cudaEventSynchronize(event) : cudaEventQuery(event)) == cudaErrorNotReady) return false;
    cudaEventDestroy(event);
    return true;
  };
  for (WaitingBlock& waiting : waiting_) {
    std::erase_if(waiting.events, hasEnded);
    if (waiting.events.empty()) retire(waiting.place);
  }
  std::erase_if(waiting_, [](const WaitingBlock& waiting) { return waiting.events.empty(); });
}

void BlockCache::releaseFreeSegments() {
  retireFinished(true);
  for (Place next = blocks_.begin(); next != blocks_.end();) {
    const Place place = next++;
    const Block& block = place->second;
    if (!block.isFree || !isWholeSegment(place)) continue;
    C10_CUDA_CHECK(source_.free(block.segment));
    unlist(place);
    ++stats_.num_device_free;
    decrease(stats_.segment, block.isSmall, 1);
    decrease(stats_.reserved_bytes, block.isSmall, block.size);
    blocks_.erase(place);
  }
}

void BlockCache::list(Place place) {
  Block& block = place->second;
  block.isFree = true;
  free_.insert({block.owner, block.isSmall, block.size, place->first});
  if (isWholeSegment(place)) return;
  increase(stats_.inactive_split, block.isSmall, 1);
  increase(stats_.inactive_split_bytes, block.isSmall, block.size);
}

void BlockCache::unlist(Place place) {
  Block& block = place->second;
  block.isFree = false;
  free_.erase({block.owner, block.isSmall, block.size, place->first});
  if (isWholeSegment(place)) return;
  decrease(stats_.inactive_split, block.isSmall, 1);
  decrease(stats_.inactive_split_bytes, block.isSmall, block.size);
}

bool BlockCache::isWholeSegment(Place place) const {
  return place->first == place->second.segment && !hasSuccessor(place);
}

bool BlockCache::hasSuccessor(Place place) const {
  const Place next = std::next(place);
  return next != blocks_.end() && next->second.segment == place->second.segment;
}

}  // namespace cu2cl::pytorch
