// The allocator of CUDA tensors: a block cache for each device.
#include <ATen/cuda/CUDAContextLight.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAGuard.h>

#include <deque>

#include "cuda/block_cache.h"
#include "cuda/devices.h"
#include "cuda/memory_stats.h"

namespace c10::cuda::CUDACachingAllocator {
namespace {

using cu2cl::pytorch::BlockCache;

struct DeviceMemory {
  BlockCache cache{{cudaMalloc, cudaFree}};
  double fraction = 1;
};

std::deque<DeviceMemory>& memories() {
  // Tensors may outlive static objects.
  static auto& all = *new std::deque<DeviceMemory>(device_count());
  return all;
}

DeviceMemory& memoryOf(DeviceIndex device) { return memories()[cu2cl::pytorch::resolveDevice(device)]; }

[[noreturn]] void failForMemory(size_t bytes) {
  using namespace CachingDeviceAllocator;
  size_t free = 0;
  size_t total = 0;
  C10_CUDA_CHECK(cudaMemGetInfo(&free, &total));
  const DeviceStats stats = getDeviceStats(current_device());
  const int64_t allocated = stats.allocated_bytes[cu2cl::pytorch::kAllPools].current;
  const int64_t reserved = stats.reserved_bytes[cu2cl::pytorch::kAllPools].current;
  C10_THROW_ERROR(OutOfMemoryError,
                  c10::str("CUDA out of memory. Tried to allocate ", format_size(bytes), ". GPU ",
                           int{current_device()}, " has a total capacity of ", format_size(total), " of which ",
                           format_size(free), " is free. PyTorch has allocated ", format_size(allocated),
                           ", and holds ", format_size(reserved - allocated), " more in reserve."));
}

class CachingAllocator final : public CUDAAllocator {
 public:
  DataPtr allocate(size_t bytes) override {
    void* address = raw_alloc(bytes);
    return {address, address, CUDACachingAllocator::raw_delete, Device(kCUDA, current_device())};
  }
  DeleterFnPtr raw_deleter() const override { return CUDACachingAllocator::raw_delete; }
  void copy_data(void* to, const void* from, size_t bytes) const override {
    C10_CUDA_CHECK(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, getCurrentCUDAStream()));
  }

#if CU2CL_TORCH_RELEASE >= 209
  bool initialized() override { return true; }
  void emptyCache(MempoolId_t) override { CUDACachingAllocator::emptyCache(); }
  void recordStream(const DataPtr& memory, Stream stream) override {
    CUDACachingAllocator::recordStream(memory, CUDAStream(stream));
  }
  DeviceStats getDeviceStats(DeviceIndex device) override { return CUDACachingAllocator::getDeviceStats(device); }
  void resetAccumulatedStats(DeviceIndex device) override { CUDACachingAllocator::resetAccumulatedStats(device); }
  void resetPeakStats(DeviceIndex device) override { CUDACachingAllocator::resetPeakStats(device); }
#endif
#if CU2CL_TORCH_RELEASE >= 210
  std::pair<size_t, size_t> getMemoryInfo(DeviceIndex device) override {
    const CUDAGuard guard(device);
    std::pair<size_t, size_t> freeAndTotal;
    C10_CUDA_CHECK(cudaMemGetInfo(&freeAndTotal.first, &freeAndTotal.second));
    return freeAndTotal;
  }
#endif
};

}  // namespace

CUDAAllocator* get() {
  static auto* allocator = new CachingAllocator;
  return allocator;
}

REGISTER_ALLOCATOR(kCUDA, get());

void* raw_alloc(size_t bytes) { return raw_alloc_with_stream(bytes, getCurrentCUDAStream()); }

void* raw_alloc_with_stream(size_t bytes, cudaStream_t stream) {
  if (bytes == 0) return nullptr;
  const bool couldFit = bytes <= at::cuda::getCurrentDeviceProperties()->totalGlobalMem;
  void* address = couldFit ? memoryOf(-1).cache.allocate(bytes, stream) : nullptr;
  if (address == nullptr) failForMemory(bytes);
  return address;
}

void raw_delete(void* address) {
  if (address == nullptr) return;
  const auto frees = [address](DeviceMemory& memory) { return memory.cache.free(address); };
  TORCH_CHECK(std::ranges::any_of(memories(), frees), "invalid device pointer: ", address);
}

void recordStream(const DataPtr& memory, CUDAStream stream) {
  memoryOf(memory.device().index()).cache.recordUse(memory.get(), stream);
}

void emptyCache() {
  for (DeviceMemory& memory : memories()) memory.cache.releaseUnused();
}

DeviceStats getDeviceStats(DeviceIndex device) { return memoryOf(device).cache.stats(); }
void resetAccumulatedStats(DeviceIndex device) { memoryOf(device).cache.resetTotals(); }
void resetPeakStats(DeviceIndex device) { memoryOf(device).cache.resetPeaks(); }
double getMemoryFraction(DeviceIndex device) { return memoryOf(device).fraction; }

void setMemoryFraction(double fraction, DeviceIndex device) {
  const size_t total = at::cuda::getDeviceProperties(device)->totalGlobalMem;
  memoryOf(device).fraction = fraction;
  memoryOf(device).cache.setLimit(static_cast<size_t>(fraction * total));
}

}  // namespace c10::cuda::CUDACachingAllocator

c10::Allocator* at::cuda::getCUDADeviceAllocator() { return c10::cuda::CUDACachingAllocator::get(); }
