// Stands for PyTorch's header, whose interface changes with each release. It declares only what cu2cl's allocator can
// do, so a use of graphs' pools, snapshots or memory shared between processes fails the build by name.
#pragma once

#include <c10/core/CachingDeviceAllocator.h>
#include <c10/cuda/CUDAGraphsC10Utils.h>
#include <c10/cuda/CUDAStream.h>
#include <cu2cl_torch/release.h>

#if CU2CL_TORCH_RELEASE >= 209
namespace c10::cuda {
using c10::CaptureId_t;
using c10::MempoolId_t;
}  // namespace c10::cuda
#endif

namespace c10::cuda::CUDACachingAllocator {

using c10::CachingDeviceAllocator::DeviceStats;

C10_CUDA_API void* raw_alloc(size_t bytes);
C10_CUDA_API void* raw_alloc_with_stream(size_t bytes, cudaStream_t stream);
C10_CUDA_API void raw_delete(void* pointer);
C10_CUDA_API void recordStream(const DataPtr& memory, CUDAStream stream);
C10_CUDA_API void emptyCache();
C10_CUDA_API DeviceStats getDeviceStats(DeviceIndex device);
C10_CUDA_API void resetAccumulatedStats(DeviceIndex device);
C10_CUDA_API void resetPeakStats(DeviceIndex device);
C10_CUDA_API double getMemoryFraction(DeviceIndex device);
C10_CUDA_API void setMemoryFraction(double fraction, DeviceIndex device);

#if CU2CL_TORCH_RELEASE >= 209
using AllocatorBase = DeviceAllocator;
#else
using AllocatorBase = Allocator;
#endif

class CUDAAllocator : public AllocatorBase {
 public:
  void* raw_alloc(size_t bytes) { return CUDACachingAllocator::raw_alloc(bytes); }
  void raw_delete(void* pointer) { CUDACachingAllocator::raw_delete(pointer); }
};

C10_CUDA_API CUDAAllocator* get();

}  // namespace c10::cuda::CUDACachingAllocator
