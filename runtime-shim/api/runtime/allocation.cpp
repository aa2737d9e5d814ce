// Device, pinned, managed and registered memory, and questions about pointers.
#include "api/runtime/allocation.h"

#include <algorithm>

#include "api/runtime/graphs.h"
#include "memory/leaks.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;

namespace {

using Kind = Allocation::Kind;

void allocate(void** pointer, Kind kind, std::size_t size, unsigned flags = 0) {
  Memory& memory = currentContext().memory();
  out(pointer) = nullptr;
  cu2cl::graph::forbidUnsafeCall();
  if (size == 0) return;
  *pointer = pointerTo(memory.allocate(kind, size, flags).address);
  noteProgramsAllocation(*pointer);
}

std::size_t product(std::size_t a, std::size_t b) {
  std::size_t result = 0;
  require(!__builtin_mul_overflow(a, b, &result), cudaErrorMemoryAllocation);
  return result;
}

/// The allocation that starts exactly at `pointer`.
Allocation allocationAt(const void* pointer, std::initializer_list<Kind> kinds, cudaError_t otherwise) {
  const std::optional<Allocation> found = addressSpace().containing(addressOf(pointer));
  require(found && found->address == addressOf(pointer) && std::ranges::count(kinds, found->kind) > 0, otherwise);
  return *found;
}

Allocation hostAllocationAround(const void* pointer) {
  const std::optional<Allocation> found = addressSpace().containing(addressOf(pointer));
  require(found && found->onHost());
  return *found;
}

/// As in CUDA, freeing waits for the device. Any device may be using host memory.
void waitUntilUnused(const Allocation& allocation) {
  if (!allocation.onHost()) return allocation.owner->synchronize();
  for (Context* context : startedContexts()) {
    context->synchronize();
    context->memory().dropMirrorOf(allocation);
  }
}

void forget(const Allocation& allocation) { isManaged(allocation) ? forgetAdvice(allocation) : leavePool(allocation); }

void release(void* pointer, std::initializer_list<Kind> kinds) {
  currentContext();  // Programs call cudaFree(0) to start the device.
  if (!pointer) return;
  cu2cl::graph::forbidUnsafeCall();
  const Allocation allocation = allocationAt(pointer, kinds, cudaErrorInvalidValue);
  waitUntilUnused(allocation);
  if (const auto block = cu2cl::graph::Block::at(pointer)) return block->takeBack();
  forget(allocation);
  allocation.owner->memory().free(allocation);
}

cudaPointerAttributes attributesOf(const void* pointer) {
  Context& context = currentContext();
  const Address address = addressOf(pointer);
  const std::optional<Allocation> found = addressSpace().containing(address);
  if (!found) return {.type = cudaMemoryTypeUnregistered, .device = cudaInvalidDeviceId};

  cudaPointerAttributes attributes{.type = cudaMemoryTypeDevice,
                                   .device = found->owner ? found->owner->ordinal() : context.ordinal(),
                                   .devicePointer = pointerTo(address),
                                   .isManaged = isManaged(*found)};
  if (found->kind == Kind::Mirror) attributes.hostPointer = pointerTo(found->mirrored + (address - found->address));
  if (found->onHost()) attributes.hostPointer = pointerTo(address);
  if (attributes.hostPointer) attributes.type = isManaged(*found) ? cudaMemoryTypeManaged : cudaMemoryTypeHost;
  attributes.memoryType = isManaged(*found) ? cudaMemoryTypeDevice : attributes.type;
  return attributes;
}

}  // namespace

void cu2cl::api::forgetAllocationsOf(const Context& context) {
  for (const Allocation& allocation : addressSpace().all()) {
    if (allocation.owner == &context) forget(allocation);
  }
}

cudaError_t cudaMalloc(void** pointer, size_t size) {
  return enter([&] { allocate(pointer, Kind::Device, size); });
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return enter([&] {
    out(pitch) = product(width / Pool::kAlignment + (width % Pool::kAlignment != 0), Pool::kAlignment);
    allocate(pointer, Kind::Device, product(*pitch, height));
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
  return enter([&] {
    out(pointer) = {.xsize = extent.width, .ysize = extent.height};
    return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, product(extent.height, extent.depth));
  });
}

cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned flags) {
  return enter([&] {
    require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
    allocate(pointer, Kind::Managed, size);
  });
}

cudaError_t cudaFree(void* pointer) {
  noteProgramsFree(pointer);
  return enterToRelease([&] { release(pointer, {Kind::Device, Kind::Managed}); });
}

cudaError_t cudaMallocHost(void** pointer, size_t size) { return cudaHostAlloc(pointer, size, cudaHostAllocDefault); }

cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned flags) {
  return enter([&] {
    require((flags & ~(cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined)) == 0);
    allocate(pointer, Kind::Pinned, size, flags);
  });
}

cudaError_t cudaFreeHost(void* pointer) {
  noteProgramsFree(pointer);
  return enterToRelease([&] { release(pointer, {Kind::Pinned}); });
}

cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned flags) {
  return enter([&] {
    Context& context = currentContext();
    const unsigned allowed = cudaHostRegisterPortable | cudaHostRegisterMapped | cudaHostRegisterReadOnly;
    require(pointer && size > 0 && size <= UINTPTR_MAX - addressOf(pointer) && (flags & ~allowed) == 0);
    require(
        addressSpace().add(
            {.kind = Kind::Registered, .address = addressOf(pointer), .size = size, .owner = &context, .flags = flags}),
        cudaErrorHostMemoryAlreadyRegistered);
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return enterToRelease([&] {
    currentContext();
    const Allocation allocation = allocationAt(pointer, {Kind::Registered}, cudaErrorHostMemoryNotRegistered);
    waitUntilUnused(allocation);
    addressSpace().remove(allocation.address);
  });
}

cudaError_t cudaHostGetDevicePointer(void** devicePointer, void* hostPointer, unsigned flags) {
  return enter([&] {
    Memory& memory = currentContext().memory();
    require(devicePointer && flags == 0);
    *devicePointer = pointerTo(memory.deviceAddress(hostAllocationAround(hostPointer), addressOf(hostPointer)));
  });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* hostPointer) {
  return enter([&] { out(flags) = hostAllocationAround(hostPointer).flags | cudaHostAllocMapped; });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return enter([&] { out(attributes) = attributesOf(pointer); });
}

cudaError_t cudaMemGetInfo(size_t* freeBytes, size_t* totalBytes) {
  return enter([&] {
    Context& context = currentContext();
    if (freeBytes) *freeBytes = context.memory().freeDeviceBytes();
    if (totalBytes) *totalBytes = context.properties().totalGlobalMem;
  });
}
