// The memory of one context.
#pragma once

#include <list>
#include <mutex>
#include <vector>

#include "memory/exposure.h"
#include "memory/pool.h"
#include "memory/watch.h"

namespace cu2cl::runtime {

class Memory {
 public:
  Memory(Context& owner, const ClContext& clContext);
  ~Memory();

  const SlabSource& source() const { return source_; }
  MemoryWatch& watch() { return watch_; }
  std::size_t freeDeviceBytes();
  /// Gives unused device memory back to the driver.
  void trim(std::size_t bytesToKeep);

  /// Throws CUDA's error when the memory has run out. The size may not be zero.
  Allocation allocate(Allocation::Kind kind, std::size_t size, unsigned flags = 0);
  /// No queued command may still use it.
  void free(const Allocation& allocation);

  /// Writes the start of device memory that no queued command uses.
  void writeNow(const Allocation& to, const void* from, std::size_t size);
  void readNow(void* to, const Allocation& from, std::size_t offset, std::size_t size) const;

  /// Device memory that only the commands which are queued from now on in the stream with that id may use.
  Allocation allocateInOrder(std::size_t size, std::uint64_t stream);
  void freeInOrder(const Allocation& allocation, std::uint64_t stream, opencl::Event lastUse);

  /// Whether kernels can use this host memory at its own address, with no help.
  bool reachesDirectly(const Allocation& host) const;
  /// Whether they can once the host has unmapped it.
  bool reachesUnmapped(const Allocation& host) const;
  /// The stand-in for host memory that they cannot reach. It is made when first asked for.
  Allocation mirrorOf(const Allocation& host);
  /// What to give a kernel for an address inside `host`.
  Address deviceAddress(const Allocation& host, Address address);
  void dropMirrorOf(const Allocation& host);

  /// Must be told of all bytes that kernels come to be able to read. They may hold addresses of the host's memory.
  void noteVisibleToKernels(const void* bytes, std::size_t size) {
    if (isHostMemoryUnmapped_) scanForAddresses(bytes, size);
  }
  /// Whether they may have held one of the slab or the mirror that starts here. Memory that kernels reach directly is
  /// never searched, so where there is some, they may have.
  bool isExposed(Address start) { return !isHostMemoryUnmapped_ || exposure_.has(start); }

  /// A slab may not be unmapped before a copy to or from it is done.
  void noteCopy(const Slab& slab, opencl::Event done);
  void awaitCopies(const Slab& slab);

  std::vector<Allocation> mirrors();
  std::vector<std::shared_ptr<Slab>> deviceSlabs();
  std::vector<std::shared_ptr<Slab>> hostSlabs();
  /// Grows whenever either list changes.
  std::uint64_t slabChanges();

 private:
  struct PendingFree {
    Allocation allocation;
    std::uint64_t stream;
    opencl::Event lastUse;
  };

  void scanForAddresses(const void* bytes, std::size_t size);

  // These need the mutex.
  Allocation take(Allocation allocation);
  Pool& poolOf(const Allocation& allocation);
  void giveBack(const Allocation& allocation);
  void returnToPool(const Allocation& allocation);
  void finishPendingFrees(bool wait);
  void releaseHeld();

  Context& owner_;
  const ClContext& clContext_;
  SlabSource source_;
  const bool isHostMemoryUnmapped_ = source_.hostAccess() == HostAccess::Unmapped;
  std::mutex mutex_;
  Pool devicePool_;
  Pool hostPool_;
  Pool migratingPool_;
  std::list<PendingFree> pendingFrees_;
  std::map<Address, Allocation> mirrors_;
  MemoryWatch watch_;
  Exposure exposure_;
  std::list<std::pair<Address, opencl::Event>> copies_;  ///< By the address of the slab.
};

}  // namespace cu2cl::runtime
