// Functions of libtorch_cuda that PyTorch's own CUDA headers call.
#include <ATen/cuda/EmptyTensor.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_strided.h>
#include <c10/cuda/CUDAStream.h>

#include <ATen/cuda/detail/IndexUtils.cuh>
#include <algorithm>

namespace at {

TensorBase detail::empty_cuda(IntArrayRef sizes, const TensorOptions& options) { return empty(sizes, options); }

TensorBase detail::empty_cuda(IntArrayRef sizes, ScalarType type, std::optional<Device> device,
                              std::optional<MemoryFormat> format) {
  return empty(sizes, dtype(type).device(device.value_or(kCUDA)), format);
}

TensorBase detail::empty_strided_cuda(IntArrayRef sizes, IntArrayRef strides, const TensorOptions& options) {
  return empty_strided(sizes, strides, options);
}

/// Elements are apart if each stride, from the least up, passes all that the lesser ones reach.
bool cuda::detail::maybeOverlappingIndices(const TensorBase& tensor) {
  c10::SmallVector<std::pair<int64_t, int64_t>> stridesAndSizes;
  for (int64_t i = 0; i < tensor.dim(); ++i) {
    if (tensor.size(i) > 1) stridesAndSizes.emplace_back(tensor.stride(i), tensor.size(i));
  }
  std::ranges::sort(stridesAndSizes);
  int64_t reach = 0;
  for (const auto& [stride, size] : stridesAndSizes) {
    if (stride <= reach) return true;
    reach += (size - 1) * stride;
  }
  return false;
}

}  // namespace at

/// For extensions on PyTorch's stable interface.
extern "C" int32_t aoti_torch_get_current_cuda_stream(int32_t device, void** stream) {
  *stream = c10::cuda::getCurrentCUDAStream(static_cast<c10::DeviceIndex>(device)).stream();
  return 0;
}
