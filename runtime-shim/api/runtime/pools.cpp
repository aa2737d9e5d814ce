// Stream-ordered allocation. All pools of a device draw on its one store of memory, and differ in what they count.
#include <algorithm>
#include <array>
#include <span>

#include "api/runtime/allocation.h"
#include "api/runtime/graphs.h"
#include "memory/leaks.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;

namespace {

struct MemoryPool {
  int device = 0;
  std::uint64_t maxSize = 0;  ///< 0 for no limit.
  std::uint64_t releaseThreshold = 0;
  std::array<int, 3> reuse = {1, 1, 1};
  std::uint64_t used = 0;
  std::uint64_t mostUsed = 0;
  std::uint64_t mostReserved = 0;
  std::map<int, cudaMemAccessFlags> peerAccess;
};

/// A default pool's handle is its device's number plus one. Those of other pools follow, and are never used twice.
struct Pools {
  std::mutex mutex;
  std::map<Address, MemoryPool> byHandle;
  std::map<int, Address> chosenByDevice;
  std::map<Address, Address> byAllocation;
  std::size_t created = 0;

  MemoryPool& at(cudaMemPool_t pool) {
    const Address handle = addressOf(pool);
    if (isDefault(pool)) byHandle.try_emplace(handle, MemoryPool{static_cast<int>(handle - 1)});
    const auto found = byHandle.find(handle);
    require(found != byHandle.end());
    return found->second;
  }

  cudaMemPool_t current(int device) const {
    const auto chosen = chosenByDevice.find(device);
    return handleOf(chosen != chosenByDevice.end() && byHandle.contains(chosen->second) ? chosen->second : device + 1);
  }

  static Pools& instance() {
    static Pools& pools = *new Pools;
    return pools;
  }

  static bool isDefault(cudaMemPool_t pool) { return addressOf(pool) - 1 < devices().size(); }
  static cudaMemPool_t handleOf(Address number) { return static_cast<cudaMemPool_t>(pointerTo(number)); }
};

template <class Body>
auto withPools(Body body) {
  Pools& pools = Pools::instance();
  const std::lock_guard lock(pools.mutex);
  return body(pools);
}

template <class Body>
cudaError_t enterPools(Body body) {
  return enter([&] { withPools(body); });
}

int deviceOf(const cudaMemLocation& location) {
  require(location.type == cudaMemLocationTypeDevice);
  deviceAt(location.id);
  return location.id;
}

int* reuseSetting(MemoryPool& pool, cudaMemPoolAttr attribute) {
  const std::size_t index = attribute - cudaMemPoolReuseFollowEventDependencies;
  return index < pool.reuse.size() ? &pool.reuse[index] : nullptr;
}

std::uint64_t& counter(MemoryPool& pool, cudaMemPoolAttr attribute) {
  switch (attribute) {
  case cudaMemPoolAttrReleaseThreshold: return pool.releaseThreshold;
  case cudaMemPoolAttrReservedMemCurrent:
  case cudaMemPoolAttrUsedMemCurrent: return pool.used;
  case cudaMemPoolAttrReservedMemHigh: return pool.mostReserved;
  case cudaMemPoolAttrUsedMemHigh: return pool.mostUsed;
  default: throw Error{cudaErrorInvalidValue};
  }
}

void* allocate(cudaMemPool_t handle, std::size_t size, Stream& stream) {
  const int device = withPools([&](Pools& pools) {
    const MemoryPool& pool = pools.at(handle);
    require(pool.maxSize == 0 || size <= pool.maxSize - std::min(pool.used, pool.maxSize), cudaErrorMemoryAllocation);
    return pool.device;
  });
  if (size == 0) return nullptr;
  if (const std::optional<void*> recorded = allocateInGraph(stream, size)) return *recorded;
  // A kernel reaches only the memory of its own context, which need not be the device's primary one.
  Context& context = stream.context().ordinal() == device ? stream.context() : deviceAt(device).context();
  const Address address = context.memory().allocateInOrder(size, stream.id()).address;
  withPools([&](Pools& pools) {
    MemoryPool& pool = pools.at(handle);
    pool.used += size;
    pool.mostUsed = std::max(pool.mostUsed, pool.used);
    pool.mostReserved = std::max(pool.mostReserved, pool.used);
    pools.byAllocation[address] = addressOf(handle);
  });
  noteProgramsAllocation(pointerTo(address));
  return pointerTo(address);
}

/// Only devices have pools of their own.
int deviceAt(const cudaMemLocation* location, cudaMemAllocationType type) {
  require(out(location).type == cudaMemLocationTypeDevice && type == cudaMemAllocationTypePinned,
          cudaErrorNotSupported);
  return location->id;
}

}  // namespace

void cu2cl::api::leavePool(const Allocation& allocation) {
  withPools([&](Pools& pools) {
    const auto entry = pools.byAllocation.extract(allocation.address);
    const auto pool = entry ? pools.byHandle.find(entry.mapped()) : pools.byHandle.end();
    if (pool != pools.byHandle.end()) pool->second.used -= allocation.size;
  });
}

void cu2cl::api::resetPools(int device) {
  withPools([&](Pools& pools) {
    std::erase_if(pools.byHandle, [&](const auto& entry) { return entry.second.device == device; });
    std::erase_if(pools.byAllocation, [&](const auto& entry) { return !pools.byHandle.contains(entry.second); });
  });
}

cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t handle) {
  return enter([&] {
    const std::shared_ptr<Stream> stream = anyStreamOf(handle);
    out(pointer) = nullptr;
    *pointer = allocate(withPools([&](Pools& all) { return all.current(stream->context().ordinal()); }), size, *stream);
  });
}

cudaError_t cudaMallocFromPoolAsync(void** pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
  return enter([&] {
    out(pointer) = nullptr;
    *pointer = allocate(pool, size, *anyStreamOf(stream));
  });
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t handle) {
  noteProgramsFree(pointer);
  return enterToRelease([&] {
    const std::shared_ptr<Stream> stream = anyStreamOf(handle);
    if (!pointer || freeInGraph(*stream, pointer)) return;
    const std::optional<Allocation> found = addressSpace().containing(addressOf(pointer));
    require(found && found->address == addressOf(pointer) && found->kind == Allocation::Kind::Device);
    leavePool(*found);
    stream->limitBacklog();
    found->owner->memory().freeInOrder(*found, stream->id(), stream->mark());
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return enter([&] {
    deviceAt(device);
    out(pool) = Pools::handleOf(device + 1);
  });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return enterPools([&](Pools& pools) {
    deviceAt(device);
    out(pool) = pools.current(device);
  });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  return enterPools([&](Pools& pools) {
    deviceAt(device);
    require(pools.at(pool).device == device);
    pools.chosenByDevice[device] = addressOf(pool);
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  return enterPools([&](Pools& pools) {
    require(pool && properties && properties->allocType != cudaMemAllocationTypeInvalid);
    require(properties->allocType == cudaMemAllocationTypePinned && properties->handleTypes == cudaMemHandleTypeNone &&
                properties->location.type <= cudaMemLocationTypeDevice,
            cudaErrorNotSupported);
    const Address handle = devices().size() + ++pools.created;
    pools.byHandle.emplace(handle, MemoryPool{deviceOf(properties->location), properties->maxSize});
    *pool = Pools::handleOf(handle);
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return enterToRelease([&] {
    withPools([&](Pools& pools) { require(!Pools::isDefault(pool) && pools.byHandle.erase(addressOf(pool)) > 0); });
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t handle, cudaMemPoolAttr attribute, void* value) {
  return enterPools([&](Pools& pools) {
    MemoryPool& pool = pools.at(handle);
    if (int* setting = reuseSetting(pool, attribute)) {
      *setting = out(static_cast<int*>(value));
    } else if (attribute == cudaMemPoolAttrReleaseThreshold) {
      pool.releaseThreshold = out(static_cast<std::uint64_t*>(value));
    } else {
      std::uint64_t& highMark = counter(pool, attribute);
      require(&highMark != &pool.used && out(static_cast<std::uint64_t*>(value)) == 0);
      highMark = pool.used;
    }
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t handle, cudaMemPoolAttr attribute, void* value) {
  return enterPools([&](Pools& pools) {
    MemoryPool& pool = pools.at(handle);
    if (const int* setting = reuseSetting(pool, attribute)) {
      out(static_cast<int*>(value)) = *setting;
    } else {
      out(static_cast<std::uint64_t*>(value)) = counter(pool, attribute);
    }
  });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t handle, const cudaMemAccessDesc* grants, size_t count) {
  return enterPools([&](Pools& pools) {
    MemoryPool& pool = pools.at(handle);
    require(grants || count == 0);
    for (const cudaMemAccessDesc& grant : std::span(grants, count)) {
      const int device = deviceOf(grant.location);
      require(device == pool.device ? grant.flags == cudaMemAccessFlagsProtReadWrite
                                    : grant.flags == cudaMemAccessFlagsProtNone || canAccessPeer(device, pool.device),
              cudaErrorInvalidDevice);
      pool.peerAccess[device] = grant.flags;
    }
  });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags* flags, cudaMemPool_t handle, cudaMemLocation* location) {
  return enterPools([&](Pools& pools) {
    MemoryPool& pool = pools.at(handle);
    const int device = deviceOf(out(location));
    out(flags) = device == pool.device ? cudaMemAccessFlagsProtReadWrite : pool.peerAccess[device];
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t bytesToKeep) {
  return enter([&] {
    deviceAt(withPools([&](Pools& pools) { return pools.at(pool).device; })).context().memory().trim(bytesToKeep);
  });
}

cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t* pool, cudaMemLocation* location, cudaMemAllocationType type) {
  return enter([&] { return cudaDeviceGetDefaultMemPool(pool, deviceAt(location, type)); });
}

cudaError_t cudaMemGetMemPool(cudaMemPool_t* pool, cudaMemLocation* location, cudaMemAllocationType type) {
  return enter([&] { return cudaDeviceGetMemPool(pool, deviceAt(location, type)); });
}

cudaError_t cudaMemSetMemPool(cudaMemLocation* location, cudaMemAllocationType type, cudaMemPool_t pool) {
  return enter([&] { return cudaDeviceSetMemPool(deviceAt(location, type), pool); });
}
