// What CU2CL_CHECK=1 adds to allocations: a gap after each, a record of what has been written, and a wait before reuse.
#pragma once

#include <deque>
#include <mutex>
#include <set>

#include "memory/address_space.h"
#include "memory/slab.h"

namespace cu2cl::runtime {

/// It does nothing unless checks are on.
class MemoryWatch {
 public:
  /// The bytes to take from a pool.
  static std::size_t roomFor(const Allocation& allocation);

  /// Fills new device memory with a word that stands for "never set".
  void noteAllocation(const Allocation& allocation, cl_command_queue queue);
  /// That word means nothing in an allocation to which the host has copied it.
  void noteUpload(const Allocation& to, std::string_view bytes);
  /// Where kernels mark each word that they write; 0 if the allocation is not watched.
  Address writtenWordsOf(const Allocation& allocation);

  /// Keeps freed memory from reuse. Returns the oldest that may now be reused.
  std::vector<Allocation> hold(const Allocation& freed);
  std::vector<Allocation> releaseAll();
  std::vector<Allocation> freed();

 private:
  std::mutex mutex_;
  std::set<Address> watched_;
  std::deque<Allocation> freed_;
  std::size_t freedBytes_ = 0;
};

}  // namespace cu2cl::runtime
