#include "cuda/pinned_allocator.h"

#include <ATen/cuda/CachingHostAllocator.h>
#include <cu2cl_torch/release.h>

#include "cuda/block_cache.h"

namespace cu2cl::pytorch {
namespace {

BlockCache& pinnedCache() {
  static auto& cache = *new BlockCache({cudaMallocHost, cudaFreeHost});
  return cache;
}

void freePinned(void* address) { pinnedCache().free(address); }

#if CU2CL_TORCH_RELEASE >= 208
class PinnedAllocatorBase : public at::HostAllocator {
 public:
  bool record_event(void* address, void*, c10::Stream stream) override {
    return recordPinnedUse(address, c10::cuda::CUDAStream(stream));
  }
  void empty_cache() override { pinnedCache().releaseUnused(); }
  at::HostStats get_stats() override { TORCH_CHECK_NOT_IMPLEMENTED(false, "cu2cl has no statistics of pinned memory"); }
  void reset_accumulated_stats() override { pinnedCache().resetTotals(); }
  void reset_peak_stats() override { pinnedCache().resetPeaks(); }
};
#else
using PinnedAllocatorBase = c10::Allocator;
#endif

class PinnedAllocator final : public PinnedAllocatorBase {
 public:
  c10::DataPtr allocate(size_t bytes) override {
    void* address = bytes == 0 ? nullptr : pinnedCache().allocate(bytes, std::nullopt);
    TORCH_CHECK_WITH(OutOfMemoryError, bytes == 0 || address != nullptr, "CUDA cannot pin ", bytes, " more bytes");
    return {address, address, freePinned, c10::kCPU};
  }
  c10::DeleterFnPtr raw_deleter() const override { return freePinned; }
  void copy_data(void* to, const void* from, size_t bytes) const override { default_copy_data(to, from, bytes); }
};

PinnedAllocator& thePinnedAllocator = *new PinnedAllocator;

#if CU2CL_TORCH_RELEASE >= 208
REGISTER_HOST_ALLOCATOR(at::kCUDA, &thePinnedAllocator)
#endif

}  // namespace

c10::Allocator* pinnedAllocator() { return &thePinnedAllocator; }

bool recordPinnedUse(const void* address, c10::cuda::CUDAStream stream) {
  return pinnedCache().recordUse(address, stream);
}

}  // namespace cu2cl::pytorch

#if CU2CL_TORCH_RELEASE < 208
c10::Allocator* at::cuda::getCachingHostAllocator() { return cu2cl::pytorch::pinnedAllocator(); }
#endif
