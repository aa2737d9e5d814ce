#include "graph/block.h"

#include <algorithm>
#include <utility>

#include "devices/devices.h"

namespace cu2cl::graph {
namespace {

using runtime::Allocation;

struct Blocks {
  std::mutex mutex;
  std::map<const void*, Block*> byStart;
  std::map<int, Footprint> footprints;

  void add(Block* block, const Allocation& allocation) {
    byStart[block->pointer()] = block;
    if (allocation.kind != Allocation::Kind::Device) return;
    Footprint& footprint = footprints[allocation.owner->ordinal()];
    footprint.bytes += allocation.size;
    footprint.mostBytes = std::max(footprint.mostBytes, footprint.bytes);
  }

  void remove(const Allocation& allocation) {
    byStart.erase(runtime::pointerTo(allocation.address));
    if (allocation.kind == Allocation::Kind::Device) footprints[allocation.owner->ordinal()].bytes -= allocation.size;
  }
};

Blocks& blocks() {
  static Blocks& instance = *new Blocks;
  return instance;
}

}  // namespace

Block::Block(runtime::Context& context, Allocation::Kind kind, std::size_t size)
    : allocation_(context.memory().allocate(kind, size)) {
  const std::lock_guard lock(blocks().mutex);
  blocks().add(this, allocation_);
}

Block::~Block() {
  {
    const std::lock_guard lock(blocks().mutex);
    if (!allocation_.owner) return;
    blocks().remove(allocation_);
  }
  runtime::finishQuietly(*allocation_.owner);  // A launch may still be using it.
  allocation_.owner->memory().free(allocation_);
}

std::shared_ptr<Block> Block::at(const void* pointer) {
  const std::lock_guard lock(blocks().mutex);
  const auto found = blocks().byStart.find(pointer);
  return found == blocks().byStart.end() ? nullptr : found->second->weak_from_this().lock();
}

void Block::forgetAllOf(const runtime::Context& context) {
  std::vector<std::shared_ptr<Block>> loans;  // These end after the lock.
  const std::lock_guard lock(blocks().mutex);
  for (const auto& [start, block] : std::map(blocks().byStart)) {
    if (block->allocation_.owner != &context) continue;
    blocks().remove(std::exchange(block->allocation_, {}));
    loans.push_back(std::move(block->loan_));
  }
}

bool Block::isLent() const {
  const std::lock_guard lock(blocks().mutex);
  return loan_ != nullptr;
}

void Block::lend() {
  const std::lock_guard lock(blocks().mutex);
  runtime::require(allocation_.owner != nullptr, cudaErrorContextIsDestroyed);
  loan_ = shared_from_this();
}

void Block::takeBack() {
  std::shared_ptr<Block> loan;  // It ends after the lock.
  const std::lock_guard lock(blocks().mutex);
  loan.swap(loan_);
  runtime::require(loan != nullptr);
}

Footprint footprintOn(int ordinal) {
  const std::lock_guard lock(blocks().mutex);
  return blocks().footprints[ordinal];
}

void forgetMostBytesOn(int ordinal) {
  const std::lock_guard lock(blocks().mutex);
  Footprint& footprint = blocks().footprints[ordinal];
  footprint.mostBytes = footprint.bytes;
}

}  // namespace cu2cl::graph
