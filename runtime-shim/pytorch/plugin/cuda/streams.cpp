// c10::cuda's streams. A stream's id is its handle, so that of the default stream is 0.
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <cu2cl_torch/release.h>

#include <array>
#include <map>
#include <mutex>

#include "cuda/devices.h"

namespace c10::cuda {
namespace {

using cu2cl::pytorch::resolveDevice;

/// As in PyTorch, streams are handed out in turn and never destroyed.
class StreamPool {
 public:
  cudaStream_t next(int priority) {
    cudaStream_t& stream = streams_[taken_++ % streams_.size()];
    if (stream == nullptr) C10_CUDA_CHECK(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, priority));
    return stream;
  }

 private:
  std::array<cudaStream_t, 32> streams_{};
  std::size_t taken_ = 0;
};

thread_local std::array<cudaStream_t, C10_COMPILE_TIME_MAX_GPUS> currentStreams{};

}  // namespace

cudaStream_t CUDAStream::stream() const { return reinterpret_cast<cudaStream_t>(id()); }

#if CU2CL_TORCH_RELEASE >= 211
bool CUDAStream::query() const {
  const CUDAGuard guard(device());
  const cudaError_t status = cudaStreamQuery(stream());
  if (status != cudaErrorNotReady) C10_CUDA_CHECK(status);
  return status == cudaSuccess;
}

void CUDAStream::synchronize() const {
  const CUDAGuard guard(device());
  stream_synchronize(stream());
}
#endif

CUDAStream getStreamFromExternal(cudaStream_t stream, DeviceIndex device) {
  const Device owner(kCUDA, resolveDevice(device));
  return CUDAStream(Stream(Stream::UNSAFE, owner, reinterpret_cast<StreamId>(stream)));
}

CUDAStream getStreamFromPool(int priority, DeviceIndex device) {
  static std::mutex mutex;
  static std::map<std::pair<DeviceIndex, int>, StreamPool> pools;
  device = resolveDevice(device);
  priority = std::clamp(priority, 1 - max_compile_time_stream_priorities, 0);
  const CUDAGuard guard(device);
  const std::lock_guard lock(mutex);
  return getStreamFromExternal(pools[{device, priority}].next(priority), device);
}

CUDAStream getStreamFromPool(bool isHighPriority, DeviceIndex device) {
  return getStreamFromPool(isHighPriority ? 1 - max_compile_time_stream_priorities : 0, device);
}

CUDAStream getDefaultCUDAStream(DeviceIndex device) { return getStreamFromExternal(nullptr, device); }

CUDAStream getCurrentCUDAStream(DeviceIndex device) {
  device = resolveDevice(device);
  return getStreamFromExternal(currentStreams[device], device);
}

void setCurrentCUDAStream(CUDAStream stream) { currentStreams[stream.device_index()] = stream.stream(); }

std::ostream& operator<<(std::ostream& text, const CUDAStream& stream) { return text << stream.unwrap(); }

}  // namespace c10::cuda
