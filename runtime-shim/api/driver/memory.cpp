// Allocation, pools, and questions about pointers.
#include "api/driver/entry.h"

using namespace cu2cl::runtime;
using namespace cu2cl::driver_api;

namespace {

/// Unlike the runtime API, the driver API takes a size of 0 for a mistake.
size_t positive(size_t size) {
  require(size > 0);
  return size;
}

Allocation allocationAround(CUdeviceptr pointer) {
  const std::optional<Allocation> found = addressSpace().containing(pointer);
  if (!found) throw Error{cudaErrorSymbolNotFound};
  return *found;
}

/// Memory may be freed by a thread that has no context.
ContextId contextForFreeing(CUdeviceptr pointer) {
  const std::optional<Allocation> found = addressSpace().containing(pointer);
  return found && found->owner ? idOf(*found->owner) : threadContext().value_or(ContextId{});
}

template <class T>
void store(void* place, T value) {
  out(static_cast<T*>(place)) = value;
}

/// All attributes of memory that CUDA does not know are 0.
void describe(void* value, CUpointer_attribute attribute, CUdeviceptr pointer) {
  const std::optional<Allocation> found = addressSpace().containing(pointer);
  const Allocation memory = found.value_or(Allocation{});
  const ContextId owner = memory.owner ? idOf(*memory.owner) : ContextId{};
  cudaPointerAttributes known{.device = cudaInvalidDeviceId};
  if (found) {
    const ContextScope scope(threadContext().value_or(owner));
    check(cudaPointerGetAttributes(&known, pointerTo(pointer)));
  }
  switch (attribute) {
  case CU_POINTER_ATTRIBUTE_CONTEXT: return store(value, found ? handleOf(owner) : nullptr);
  case CU_POINTER_ATTRIBUTE_MEMORY_TYPE: return store<unsigned>(value, known.memoryType);
  case CU_POINTER_ATTRIBUTE_DEVICE_POINTER: return store(value, known.devicePointer);
  case CU_POINTER_ATTRIBUTE_HOST_POINTER: return store(value, known.hostPointer);
  case CU_POINTER_ATTRIBUTE_IS_MANAGED: return store<unsigned>(value, known.isManaged);
  case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL: return store(value, known.device);
  case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR: return store<CUdeviceptr>(value, memory.address);
  case CU_POINTER_ATTRIBUTE_RANGE_SIZE: return store(value, memory.size);
  case CU_POINTER_ATTRIBUTE_MAPPED: return store(value, found.has_value());
  case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE: return store<CUmemoryPool>(value, nullptr);
  default: throw Error{cudaErrorInvalidValue};
  }
}

cudaMemLocation locationOf(const CUmemLocation& location) {
  return {static_cast<cudaMemLocationType>(location.type), location.id};
}

}  // namespace

CUresult cuMemGetInfo(size_t* freeBytes, size_t* totalBytes) {
  return enter([&] { return cudaMemGetInfo(freeBytes, totalBytes); });
}

CUresult cuMemAlloc(CUdeviceptr* pointer, size_t size) {
  return enter([&] { return asInteger(pointer, [&](void** made) { return cudaMalloc(made, positive(size)); }); });
}

CUresult cuMemAllocPitch(CUdeviceptr* pointer, size_t* pitch, size_t width, size_t height, unsigned elementSize) {
  return enter([&] {
    require(elementSize == 4 || elementSize == 8 || elementSize == 16);
    return asInteger(pointer,
                     [&](void** made) { return cudaMallocPitch(made, pitch, positive(width), positive(height)); });
  });
}

CUresult cuMemAllocManaged(CUdeviceptr* pointer, size_t size, unsigned flags) {
  return enter(
      [&] { return asInteger(pointer, [&](void** made) { return cudaMallocManaged(made, positive(size), flags); }); });
}

CUresult cuMemFree(CUdeviceptr pointer) {
  return enterToRelease([&] {
    const ContextScope scope(contextForFreeing(pointer));
    return cudaFree(pointerTo(pointer));
  });
}

CUresult cuMemAllocHost(void** pointer, size_t size) { return cuMemHostAlloc(pointer, size, 0); }

CUresult cuMemHostAlloc(void** pointer, size_t size, unsigned flags) {
  return enter([&] { return cudaHostAlloc(pointer, size, flags); });
}

CUresult cuMemFreeHost(void* pointer) {
  return enterToRelease([&] {
    const ContextScope scope(contextForFreeing(addressOf(pointer)));
    return cudaFreeHost(pointer);
  });
}

CUresult cuMemHostRegister(void* pointer, size_t size, unsigned flags) {
  return enter([&] { return cudaHostRegister(pointer, size, flags); });
}

CUresult cuMemHostUnregister(void* pointer) {
  return enterToRelease([&] {
    const ContextScope scope(contextForFreeing(addressOf(pointer)));
    return cudaHostUnregister(pointer);
  });
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr* devicePointer, void* hostPointer, unsigned flags) {
  return enter([&] {
    return asInteger(devicePointer, [&](void** found) { return cudaHostGetDevicePointer(found, hostPointer, flags); });
  });
}

CUresult cuMemHostGetFlags(unsigned* flags, void* hostPointer) {
  return enter([&] { return cudaHostGetFlags(flags, hostPointer); });
}

CUresult cuMemGetAddressRange(CUdeviceptr* start, size_t* size, CUdeviceptr pointer) {
  return enter([&] {
    const Allocation memory = allocationAround(pointer);
    if (start) *start = memory.address;
    if (size) *size = memory.size;
  });
}

CUresult cuPointerGetAttribute(void* value, CUpointer_attribute attribute, CUdeviceptr pointer) {
  return enterWithoutContext([&] {
    const std::optional<Allocation> found = addressSpace().containing(pointer);
    require(found && (attribute != CU_POINTER_ATTRIBUTE_HOST_POINTER || found->kind > Allocation::Kind::Internal));
    describe(value, attribute, pointer);
  });
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute* attributes, void** values, CUdeviceptr pointer) {
  return enterWithoutContext([&] {
    require(attributes && values);
    for (unsigned i = 0; i < count; ++i) describe(values[i], attributes[i], pointer);
  });
}

CUresult cuMemAllocAsync(CUdeviceptr* pointer, size_t size, CUstream stream) {
  return enter(stream,
               [&] { return asInteger(pointer, [&](void** made) { return cudaMallocAsync(made, size, stream); }); });
}

CUresult cuMemAllocFromPoolAsync(CUdeviceptr* pointer, size_t size, CUmemoryPool pool, CUstream stream) {
  return enter(stream, [&] {
    return asInteger(pointer, [&](void** made) { return cudaMallocFromPoolAsync(made, size, pool, stream); });
  });
}

CUresult cuMemFreeAsync(CUdeviceptr pointer, CUstream stream) {
  return enterToRelease([&] { return cudaFreeAsync(pointerTo(pointer), stream); });
}

CUresult cuDeviceGetDefaultMemPool(CUmemoryPool* pool, CUdevice device) {
  return enterWithoutContext([&] { return cudaDeviceGetDefaultMemPool(pool, device); });
}

CUresult cuDeviceGetMemPool(CUmemoryPool* pool, CUdevice device) {
  return enterWithoutContext([&] { return cudaDeviceGetMemPool(pool, device); });
}

CUresult cuMemPoolCreate(CUmemoryPool* pool, const CUmemPoolProps* properties) {
  return enterWithoutContext([&] {
    const CUmemPoolProps& given = out(properties);
    const cudaMemPoolProps wanted = {.allocType = static_cast<cudaMemAllocationType>(given.allocType),
                                     .handleTypes = static_cast<cudaMemAllocationHandleType>(given.handleTypes),
                                     .location = locationOf(given.location),
                                     .maxSize = given.maxSize};
    return cudaMemPoolCreate(pool, &wanted);
  });
}

CUresult cuMemPoolDestroy(CUmemoryPool pool) {
  return enterToRelease([&] { return cudaMemPoolDestroy(pool); });
}

CUresult cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void* value) {
  return enterWithoutContext(
      [&] { return cudaMemPoolSetAttribute(pool, static_cast<cudaMemPoolAttr>(attribute), value); });
}

CUresult cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void* value) {
  return enterWithoutContext(
      [&] { return cudaMemPoolGetAttribute(pool, static_cast<cudaMemPoolAttr>(attribute), value); });
}

CUresult cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc* access, size_t count) {
  return enterWithoutContext([&] {
    require(access || count == 0);
    for (const CUmemAccessDesc& given : std::span(access, count)) {
      const cudaMemAccessDesc wanted = {locationOf(given.location), static_cast<cudaMemAccessFlags>(given.flags)};
      check(cudaMemPoolSetAccess(pool, &wanted, 1));
    }
  });
}

CUresult cuMemPoolGetAccess(CUmemAccess_flags* flags, CUmemoryPool pool, CUmemLocation* location) {
  return enterWithoutContext([&] {
    cudaMemLocation place = locationOf(out(location));
    cudaMemAccessFlags found{};
    check(cudaMemPoolGetAccess(&found, pool, &place));
    out(flags) = static_cast<CUmemAccess_flags>(found);
  });
}

CUresult cuMemPoolTrimTo(CUmemoryPool pool, size_t bytesToKeep) {
  return enterWithoutContext([&] { return cudaMemPoolTrimTo(pool, bytesToKeep); });
}
