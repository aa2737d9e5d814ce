#include "memory/pool.h"

#include <algorithm>

namespace cu2cl::runtime {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;
constexpr std::size_t kLargestCarved = kMebibyte;
constexpr std::size_t kCarvedSlabSize = 8 * kMebibyte;
constexpr std::size_t kMostIdleBytes = 64 * kMebibyte;  // Beyond a tenth of what is in use.

// Unused space at each end of a slab. Many stencils read a row outside their array, and on CUDA get away with it.
constexpr std::size_t kMargin = kMebibyte / 16;

std::size_t aligned(std::size_t size) { return (size + Pool::kAlignment - 1) / Pool::kAlignment * Pool::kAlignment; }

/// A pointer to the end of one block must not be the start of another, or it would not say which a kernel uses.
std::size_t carvedSize(std::size_t size) { return aligned(size + 1); }

Address firstUsable(const Slab& slab) { return aligned(slab.address + kMargin); }

}  // namespace

Pool::Block Pool::allocate(std::size_t size) {
  if (size > freeBytes()) return {};
  Block block;
  if (carves_ && size <= kLargestCarved) {
    block = carve(carvedSize(size));
  } else if ((block.slab = acquire(carves_ ? aligned(size) + 2 * kMargin : size))) {
    block.address = carves_ ? firstUsable(*block.slab) : block.slab->address;
  }
  if (block.slab) usedBytes_ += size;
  return block;
}

Pool::Block Pool::carve(std::size_t size) {
  if (freeRangesBySize_.lower_bound({size, 0}) == freeRangesBySize_.end()) {
    const std::shared_ptr<Slab> slab = acquire(kCarvedSlabSize + 2 * kMargin);
    if (!slab) return {};
    addRange(firstUsable(*slab), {kCarvedSlabSize, slab});
  }
  const Address address = freeRangesBySize_.lower_bound({size, 0})->second;
  const Range range = takeRange(freeRanges_.find(address));
  if (range.size > size) addRange(address + size, {range.size - size, range.slab});
  return {address, range.slab};
}

void Pool::free(const Block& block, std::size_t size) {
  usedBytes_ -= size;
  carves_&& size <= kLargestCarved ? merge(block, carvedSize(size)) : retire(block.slab);
  const std::size_t allowed = carves_ ? usedBytes_ + usedBytes_ / 10 + kMostIdleBytes : 0;
  dropSparesOver(allowed - std::min(allowed, slabBytes_ - spareBytes_));
}

void Pool::merge(const Block& block, std::size_t length) {
  // The margins keep the ranges of different slabs from ever meeting.
  Address start = block.address;
  if (const auto next = freeRanges_.find(start + length); next != freeRanges_.end()) length += takeRange(next).size;
  if (const auto after = freeRanges_.lower_bound(start); after != freeRanges_.begin()) {
    const auto previous = std::prev(after);
    if (previous->first + previous->second.size == start) {
      start = previous->first;
      length += takeRange(previous).size;
    }
  }
  if (length == kCarvedSlabSize) return retire(block.slab);
  addRange(start, {length, block.slab});
}

void Pool::addRange(Address address, Range range) {
  freeRangesBySize_.emplace(range.size, address);
  freeRanges_.emplace(address, std::move(range));
}

Pool::Range Pool::takeRange(Ranges::iterator range) {
  freeRangesBySize_.erase({range->second.size, range->first});
  return std::move(freeRanges_.extract(range).mapped());
}

std::shared_ptr<Slab> Pool::acquire(std::size_t size) {
  std::shared_ptr<Slab> slab;
  if (const auto spare = std::ranges::find(spares_, size, &Slab::size); spare != spares_.end()) {
    slab = *spare;
    spares_.erase(spare);
    spareBytes_ -= size;
  } else {
    const auto create = [&] { return size <= capacity_ - slabBytes_ ? source_(size) : nullptr; };
    if (!(slab = create())) {
      dropSparesOver(0);
      if (!(slab = create())) return nullptr;
    }
    slabBytes_ += size;
  }
  slabsInUse_.insert(slab);
  ++changes_;
  return slab;
}

void Pool::retire(const std::shared_ptr<Slab>& slab) {
  spares_.push_back(slab);
  spareBytes_ += slab->size;
  slabsInUse_.erase(slab);
  ++changes_;
}

void Pool::dropSparesOver(std::size_t bytes) {
  for (; spareBytes_ > bytes; spares_.pop_front()) {
    spareBytes_ -= spares_.front()->size;
    slabBytes_ -= spares_.front()->size;
  }
}

}  // namespace cu2cl::runtime
