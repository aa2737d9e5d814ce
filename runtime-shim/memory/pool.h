// Carves allocations out of slabs, since asking the driver can take a millisecond.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>

#include "memory/slab.h"

namespace cu2cl::runtime {

/// Not thread-safe.
class Pool {
 public:
  static constexpr std::size_t kAlignment = 512;

  struct Block {
    Address address = 0;
    std::shared_ptr<Slab> slab;  ///< Null if the memory has run out.
  };

  using Source = std::function<std::shared_ptr<Slab>(std::size_t size)>;

  /// The slabs never total more than `capacity`. Without `carves`, each allocation is exactly one slab.
  Pool(Source source, std::size_t capacity, bool carves)
      : source_(std::move(source)), capacity_(capacity), carves_(carves) {}

  Block allocate(std::size_t size);
  void free(const Block& block, std::size_t size);
  /// Gives empty slabs back to the driver, until no more than `bytes` of them are kept.
  void dropSparesOver(std::size_t bytes);

  std::size_t freeBytes() const { return capacity_ - usedBytes_; }
  const std::set<std::shared_ptr<Slab>>& slabsInUse() const { return slabsInUse_; }
  std::uint64_t changes() const { return changes_; }

 private:
  struct Range {
    std::size_t size;
    std::shared_ptr<Slab> slab;
  };
  using Ranges = std::map<Address, Range>;

  Block carve(std::size_t size);
  void merge(const Block& block, std::size_t length);
  void addRange(Address address, Range range);
  Range takeRange(Ranges::iterator range);
  std::shared_ptr<Slab> acquire(std::size_t size);
  void retire(const std::shared_ptr<Slab>& slab);

  Source source_;
  std::size_t capacity_;
  bool carves_;
  std::size_t usedBytes_ = 0;
  std::size_t slabBytes_ = 0;
  std::size_t spareBytes_ = 0;
  std::set<std::shared_ptr<Slab>> slabsInUse_;
  std::uint64_t changes_ = 0;
  std::deque<std::shared_ptr<Slab>> spares_;  ///< Oldest first.
  Ranges freeRanges_;
  std::set<std::pair<std::size_t, Address>> freeRangesBySize_;
};

}  // namespace cu2cl::runtime
