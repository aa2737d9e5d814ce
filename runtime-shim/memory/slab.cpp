#include "memory/slab.h"

#include "os/os.h"

namespace cu2cl::runtime {
namespace {

using opencl::cl;
using opencl::Svm;

/// Drivers have several ways to say it.
bool meansNoMemory(const opencl::Error& error) {
  const cl_int code = error.code();
  return code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_RESOURCES || code == CL_OUT_OF_HOST_MEMORY ||
         code == CL_INVALID_BUFFER_SIZE || code == CL_MAP_FAILURE;
}

std::shared_ptr<void> mapPages(std::size_t size, bool isAccessible) {
  std::shared_ptr<void> pages = os::mapPages(size, isAccessible);
  if (!pages) throw opencl::Error("mapping pages", CL_OUT_OF_HOST_MEMORY);
  return pages;
}

std::shared_ptr<Slab> makeSlab(std::size_t size, const auto& provide) {
  auto slab = std::make_shared<Slab>();
  slab->size = size;
  try {
    provide(*slab);
  } catch (const opencl::Error& error) {
    if (!meansNoMemory(error)) throw;
    return nullptr;
  }
  return slab;
}

}  // namespace

void Slab::enqueueWrite(cl_command_queue queue, cl_bool blocking, Address to, const void* from, std::size_t bytes,
                        cl_event* event) const {
  if (!buffer) return calls->copy(queue, blocking, pointerTo(to), from, bytes, 0, nullptr, event);
  cl().EnqueueWriteBuffer(queue, buffer.get(), blocking, to - address, bytes, from, 0, nullptr, event);
}

void Slab::enqueueRead(cl_command_queue queue, cl_bool blocking, void* to, Address from, std::size_t bytes,
                       cl_event* event) const {
  if (!buffer) return calls->copy(queue, blocking, to, pointerTo(from), bytes, 0, nullptr, event);
  cl().EnqueueReadBuffer(queue, buffer.get(), blocking, from - address, bytes, to, 0, nullptr, event);
}

SlabSource::SlabSource(const ClContext& clContext)
    : clContext_(clContext), bufferAddresses_(BufferAddresses::probe(clContext)) {}

Addressing SlabSource::addressing() const {
  if (bufferAddresses_) return Addressing::BufferAddress;
  const targets::Profile& device = clContext_.device();
  return device.svm != Svm::None || device.usesUsm() ? Addressing::Svm : Addressing::BufferOffset;
}

HostAccess SlabSource::hostAccess() const {
  const Svm svm = clContext_.device().svm;
  if (bufferAddresses_ || svm == Svm::Fine || clContext_.device().usesUsm()) return HostAccess::Direct;
  return svm == Svm::Coarse ? HostAccess::Unmapped : HostAccess::Mirrored;
}

std::shared_ptr<Slab> SlabSource::deviceSlab(std::size_t size) const {
  const targets::Profile& device = clContext_.device();
  return makeSlab(size, [&](Slab& slab) {
    switch (addressing()) {
    case Addressing::BufferAddress:
      slab.buffer = makeBuffer(0, size);
      slab.address = bufferAddresses_->locate(slab.buffer.get());
      break;
    case Addressing::Svm:
      slab.calls = &clContext_.pointerCalls();
      slab.storage = device.usesUsm() ? allocateUsm(/*onHost=*/false, size) : allocateSvm(0, size);
      if (!device.usesUsm() && !device.quirks.copiesBuffersOverSvm)
        slab.buffer = makeBuffer(CL_MEM_USE_HOST_PTR, size, slab.storage.get());
      slab.address = addressOf(slab.storage.get());
      break;
    case Addressing::BufferOffset: {
      // No host pointer can fall in pages that are reserved. With a gap on either side, a pointer a little out of
      // bounds is still nearest to its own buffer.
      const std::size_t gap = (size / 4096 + 1) * 4096;
      slab.buffer = makeBuffer(0, size);
      slab.storage = mapPages(size + 2 * gap, /*isAccessible=*/false);
      slab.address = addressOf(slab.storage.get()) + gap;
    }
    }
  });
}

std::shared_ptr<Slab> SlabSource::hostSlab(std::size_t size) const {
  return makeSlab(size, [&](Slab& slab) {
    slab.storage = allocateForHost(size);
    slab.address = addressOf(slab.storage.get());
  });
}

std::shared_ptr<Slab> SlabSource::migratingSlab(std::size_t size) {
  const targets::Profile& device = clContext_.device();
  if (!pager_) pager_ = bufferAddresses_ ? device.driver->findPager(device) : nullptr;
  const targets::Pager* pager = pager_->get();
  const std::shared_ptr<void> pages = pager ? pager->allocate(size) : nullptr;
  if (!pages) return nullptr;
  return std::make_shared<Slab>(
      Slab{.address = addressOf(pages.get()), .size = size, .storage = pages, .pager = pager});
}

opencl::Buffer SlabSource::makeBuffer(cl_mem_flags flags, std::size_t size, void* storage) const {
  return opencl::Buffer(cl().CreateBuffer.create(clContext_.get(), CL_MEM_READ_WRITE | flags, size, storage));
}

std::shared_ptr<void> SlabSource::allocateSvm(cl_svm_mem_flags flags, std::size_t size) const {
  cl_context context = clContext_.get();
  void* storage = cl().SVMAlloc.unchecked(context, CL_MEM_READ_WRITE | flags, size, 0);
  if (!storage) throw opencl::Error(cl().SVMAlloc.name, CL_MEM_OBJECT_ALLOCATION_FAILURE);
  return {storage, [context](void* start) { cl().SVMFree.unchecked(context, start); }};
}

std::shared_ptr<void> SlabSource::allocateUsm(bool onHost, std::size_t size) const {
  const targets::Profile& device = clContext_.device();
  const targets::PointerCalls& calls = clContext_.pointerCalls();
  cl_context context = clContext_.get();
  const cl_ulong* properties = size > device.largestAllocation ? device.largeAllocationProperties.data() : nullptr;
  void* storage = onHost ? calls.allocateOnHost.create(context, properties, size, 0)
                         : calls.allocateOnDevice.create(context, device.id, properties, size, 0);
  return {storage, [context, free = calls.free.unchecked](void* start) { free(context, start); }};
}

std::shared_ptr<void> SlabSource::allocatePinned(std::size_t size) const {
  cl_command_queue queue = clContext_.serviceQueue();
  opencl::Buffer buffer = makeBuffer(CL_MEM_ALLOC_HOST_PTR, size);
  void* storage = cl().EnqueueMapBuffer.create(queue, buffer.get(), CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, size, 0,
                                               nullptr, nullptr);
  return {storage, [queue, buffer = std::move(buffer)](void* start) mutable {
            cl().EnqueueUnmapMemObject.unchecked(queue, buffer.get(), start, 0, nullptr, nullptr);
            cl().Finish.unchecked(queue);
            buffer.reset();
          }};
}

std::shared_ptr<void> SlabSource::allocateForHost(std::size_t size) const {
  if (bufferAddresses_) return allocatePinned(size);
  if (hostAccess() == HostAccess::Mirrored) return mapPages(size, /*isAccessible=*/true);
  const targets::Profile& device = clContext_.device();
  if (device.usesUsm()) return allocateUsm(/*onHost=*/true, size);
  const cl_svm_mem_flags uncached = device.quirks.cachesFineSvm && device.hasSvmAtomics ? CL_MEM_SVM_ATOMICS : 0;
  if (hostAccess() == HostAccess::Direct) return allocateSvm(CL_MEM_SVM_FINE_GRAIN_BUFFER | uncached, size);
  std::shared_ptr<void> storage = allocateSvm(0, size);
  cl().EnqueueSVMMap(clContext_.serviceQueue(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, storage.get(), size, 0, nullptr,
                     nullptr);
  return storage;
}

}  // namespace cu2cl::runtime
