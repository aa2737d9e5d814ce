#include "memory/memory.h"

#include <algorithm>

#include "common/error.h"
#include "common/settings.h"
#include "os/os.h"

namespace cu2cl::runtime {
namespace {

/// Asked for more than a GPU has, a driver moves other buffers out, and their addresses go stale. So we stop short.
std::size_t deviceCapacity(const targets::Profile& device) {
  const std::uint64_t driversOwn = std::min(device.globalMemory / 16, std::uint64_t{1} << 30);
  return device.globalMemory - (device.isGpu ? driversOwn : 0);
}

}  // namespace

Memory::Memory(Context& owner, const ClContext& clContext)
    : owner_(owner),
      clContext_(clContext),
      source_(clContext),
      // With a buffer for each allocation, a simulator can check bounds.
      devicePool_([this](std::size_t size) { return source_.deviceSlab(size); }, deviceCapacity(clContext.device()),
                  source_.addressing() != Addressing::BufferOffset),
      hostPool_([this](std::size_t size) { return source_.hostSlab(size); }, os::physicalMemory(), true),
      // What does not fit on the device stays on the host, where it cannot thrash.
      migratingPool_([this](std::size_t size) { return source_.migratingSlab(size); },
                     deviceCapacity(clContext.device()), true) {}

Memory::~Memory() { addressSpace().removeAllOf(owner_); }

std::size_t Memory::freeDeviceBytes() {
  const std::lock_guard lock(mutex_);
  finishPendingFrees(false);
  releaseHeld();
  return devicePool_.freeBytes();
}

void Memory::trim(std::size_t bytesToKeep) {
  const std::lock_guard lock(mutex_);
  finishPendingFrees(false);
  releaseHeld();
  devicePool_.dropSparesOver(bytesToKeep);
}

Pool& Memory::poolOf(const Allocation& allocation) {
  if (pagerOf(allocation)) return migratingPool_;
  return allocation.onHost() ? hostPool_ : devicePool_;
}

Allocation Memory::take(Allocation allocation) {
  Pool& pool = poolOf(allocation);
  finishPendingFrees(false);
  const std::size_t plenty = clContext_.device().globalMemory / 2;
  if (!allocation.onHost() && devicePool_.freeBytes() < plenty + allocation.size) clContext_.giveUpSpareContext();
  Pool::Block block;
  if (allocation.kind == Allocation::Kind::Managed) block = migratingPool_.allocate(MemoryWatch::roomFor(allocation));
  if (!block.slab) block = pool.allocate(MemoryWatch::roomFor(allocation));
  if (!block.slab) {
    finishPendingFrees(true);
    releaseHeld();
    block = pool.allocate(MemoryWatch::roomFor(allocation));
  }
  // Some drivers give more than they promise, so the limit only explains a failure.
  const std::uint64_t limit = clContext_.device().largestAllocation;
  if (!block.slab && allocation.size > limit && allocation.size < pool.freeBytes()) {
    report("cannot allocate " + std::to_string(allocation.size >> 20) + " MiB at once: the driver of " +
           clContext_.device().name + " allows " + std::to_string(limit >> 20));
  }
  require(block.slab != nullptr, cudaErrorMemoryAllocation);
  allocation.address = block.address;
  allocation.slab = block.slab;
  allocation.owner = &owner_;
  if (!addressSpace().add(allocation)) {
    report("the driver gave out memory that is in use: the device is full, or memory was freed while registered");
    returnToPool(allocation);
    throw Error{cudaErrorMemoryAllocation};
  }
  watch_.noteAllocation(allocation, clContext_.serviceQueue());
  return allocation;
}

void Memory::giveBack(const Allocation& allocation) {
  const bool isOurs = allocation.kind == Allocation::Kind::Internal || allocation.kind == Allocation::Kind::Mirror;
  if (!settings().check || isOurs) return returnToPool(allocation);
  for (const Allocation& oldest : watch_.hold(allocation)) returnToPool(oldest);
}

void Memory::releaseHeld() {
  for (const Allocation& held : watch_.releaseAll()) returnToPool(held);
}

void Memory::returnToPool(const Allocation& allocation) {
  poolOf(allocation).free({allocation.address, allocation.slab}, MemoryWatch::roomFor(allocation));
}

void Memory::finishPendingFrees(bool wait) {
  for (; !pendingFrees_.empty(); pendingFrees_.pop_front()) {
    const PendingFree& oldest = pendingFrees_.front();
    if (!wait && !oldest.lastUse.complete()) return;
    oldest.lastUse.wait();
    giveBack(oldest.allocation);
  }
}

Allocation Memory::allocate(Allocation::Kind kind, std::size_t size, unsigned flags) {
  const std::lock_guard lock(mutex_);
  return take({.kind = kind, .size = size, .flags = flags});
}

void Memory::free(const Allocation& allocation) {
  require(addressSpace().remove(allocation.address));
  const std::lock_guard lock(mutex_);
  giveBack(allocation);
}

void Memory::writeNow(const Allocation& to, const void* from, std::size_t size) {
  noteVisibleToKernels(from, size);
  to.slab->enqueueWrite(clContext_.serviceQueue(), CL_TRUE, to.address, from, size);
  opencl::cl().Finish(clContext_.serviceQueue());
}

void Memory::readNow(void* to, const Allocation& from, std::size_t offset, std::size_t size) const {
  from.slab->enqueueRead(clContext_.serviceQueue(), CL_TRUE, to, from.address + offset, size);
}

Allocation Memory::allocateInOrder(std::size_t size, std::uint64_t stream) {
  const std::lock_guard lock(mutex_);
  // The stream's own order makes what it has freed safe to use again at once.
  const auto reusable = std::ranges::find_if(pendingFrees_, [&](const PendingFree& pending) {
    return pending.stream == stream && pending.allocation.size == size;
  });
  if (reusable == pendingFrees_.end() || settings().check) return take({.size = size});
  Allocation allocation = reusable->allocation;
  pendingFrees_.erase(reusable);
  addressSpace().add(allocation);
  return allocation;
}

void Memory::freeInOrder(const Allocation& allocation, std::uint64_t stream, opencl::Event lastUse) {
  require(addressSpace().remove(allocation.address));
  const std::lock_guard lock(mutex_);
  pendingFrees_.push_back({allocation, stream, std::move(lastUse)});
}

bool Memory::reachesDirectly(const Allocation& host) const {
  return clContext_.device().sharesHostMemory() ||
         (host.slab && host.owner == &owner_ && source_.hostAccess() == HostAccess::Direct);
}

bool Memory::reachesUnmapped(const Allocation& host) const {
  return host.slab && host.owner == &owner_ && source_.hostAccess() == HostAccess::Unmapped;
}

Allocation Memory::mirrorOf(const Allocation& host) {
  const std::lock_guard lock(mutex_);
  const auto found = mirrors_.find(host.address);
  if (found != mirrors_.end() && found->second.size == host.size) return found->second;
  return mirrors_[host.address] = take({.kind = Allocation::Kind::Mirror, .size = host.size, .mirrored = host.address});
}

Address Memory::deviceAddress(const Allocation& host, Address address) {
  if (reachesDirectly(host) || reachesUnmapped(host)) return address;
  return mirrorOf(host).address + (address - host.address);
}

void Memory::dropMirrorOf(const Allocation& host) {
  const std::lock_guard lock(mutex_);
  const auto mirror = mirrors_.extract(host.address);
  if (!mirror) return;
  addressSpace().remove(mirror.mapped().address);
  giveBack(mirror.mapped());
}

void Memory::scanForAddresses(const void* bytes, std::size_t size) {
  std::vector<Exposure::Range> ranges;
  for (const Allocation& mirror : mirrors()) ranges.push_back({mirror.address, mirror.size});
  for (const std::shared_ptr<Slab>& slab : hostSlabs()) ranges.push_back({slab->address, slab->size});
  exposure_.scan({static_cast<const char*>(bytes), size}, std::move(ranges));
}

void Memory::noteCopy(const Slab& slab, opencl::Event done) {
  const std::lock_guard lock(mutex_);
  while (!copies_.empty() && copies_.front().second.complete()) copies_.pop_front();
  copies_.emplace_back(slab.address, std::move(done));
}

void Memory::awaitCopies(const Slab& slab) {
  std::unique_lock lock(mutex_);
  const auto copies = copies_;
  lock.unlock();
  for (const auto& [address, done] : copies) {
    if (address == slab.address) done.wait();
  }
}

std::vector<Allocation> Memory::mirrors() {
  const std::lock_guard lock(mutex_);
  std::vector<Allocation> live;
  for (const auto& [address, mirror] : mirrors_) {
    // The host's side vanishes without notice when a library is unloaded or another device is reset.
    const std::optional<Allocation> host = addressSpace().containing(address);
    if (host && host->onHost() && host->holds(address, mirror.size)) live.push_back(mirror);
  }
  return live;
}

std::uint64_t Memory::slabChanges() {
  const std::lock_guard lock(mutex_);
  return devicePool_.changes() + hostPool_.changes();
}

std::vector<std::shared_ptr<Slab>> Memory::deviceSlabs() {
  const std::lock_guard lock(mutex_);
  return {devicePool_.slabsInUse().begin(), devicePool_.slabsInUse().end()};
}

std::vector<std::shared_ptr<Slab>> Memory::hostSlabs() {
  const std::lock_guard lock(mutex_);
  return {hostPool_.slabsInUse().begin(), hostPool_.slabsInUse().end()};
}

}  // namespace cu2cl::runtime
