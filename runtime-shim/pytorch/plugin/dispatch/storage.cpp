#include "dispatch/storage.h"

#include <ATen/EmptyTensor.h>
#include <ATen/native/Resize.h>
#include <ATen/native/ResizeCommon.h>
#include <ATen/native/TensorFactories.h>
#include <c10/core/CPUAllocator.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/library.h>

#include "cuda/devices.h"

namespace cu2cl::pytorch {
namespace {

using std::optional;

constexpr c10::DispatchKeySet kCudaKeys(c10::DispatchKey::CUDA);

c10::DeviceIndex startDevice(optional<c10::Device> device, optional<bool> isPinned) {
  TORCH_CHECK(!isPinned.value_or(false), "Only dense CPU tensors can be pinned");
  at::globalContext().lazyInitDevice(c10::kCUDA);
  return resolveDevice(device ? device->index() : -1);
}

at::Tensor prepared(at::Tensor fresh) {
  const at::Context& context = at::globalContext();
  if (context.deterministicAlgorithms() && context.deterministicFillUninitializedMemory())
    at::native::fill_empty_deterministic_(fresh);
  return fresh;
}

at::Tensor empty(at::IntArrayRef sizes, optional<at::ScalarType> type, optional<at::Layout>,
                 optional<c10::Device> device, optional<bool> isPinned, optional<at::MemoryFormat> format) {
  const c10::cuda::CUDAGuard guard(startDevice(device, isPinned));
  c10::Allocator* allocator = c10::cuda::CUDACachingAllocator::get();
  return prepared(at::detail::empty_generic(sizes, allocator, kCudaKeys, c10::dtype_or_default(type), format));
}

at::Tensor emptyStrided(at::IntArrayRef sizes, at::IntArrayRef strides, optional<at::ScalarType> type,
                        optional<at::Layout>, optional<c10::Device> device, optional<bool> isPinned) {
  const c10::cuda::CUDAGuard guard(startDevice(device, isPinned));
  c10::Allocator* allocator = c10::cuda::CUDACachingAllocator::get();
  return prepared(at::detail::empty_strided_generic(sizes, strides, allocator, kCudaKeys, c10::dtype_or_default(type)));
}

/// Autograd's zeros, which have no memory.
at::Tensor zeroTensor(at::IntArrayRef sizes, optional<at::ScalarType> type, optional<at::Layout>,
                      optional<c10::Device> device, optional<bool> isPinned) {
  at::native::ZeroTensorAllocator allocator(c10::Device(c10::kCUDA, startDevice(device, isPinned)));
  const c10::DispatchKeySet keys = kCudaKeys.add(c10::DispatchKey::ZeroTensor);
  return at::detail::empty_generic(sizes, &allocator, keys, c10::dtype_or_default(type), std::nullopt);
}

const at::Tensor& resize(const at::Tensor& self, at::IntArrayRef sizes, optional<at::MemoryFormat> format) {
  at::detail::check_size_nonnegative(sizes);
  TORCH_CHECK(format != at::MemoryFormat::Preserve, "Unsupported memory format ", *format);
  if (self.sizes() != sizes) setLayout(self, sizes, c10::contiguous_strides(sizes), self.storage_offset());
  if (format) self.unsafeGetTensorImpl()->empty_tensor_restride(*format);
  return self;  // NOLINT(bugprone-return-const-ref-from-parameter): the signature is PyTorch's.
}

at::Tensor& setStorage(at::Tensor& self, c10::Storage storage, int64_t offset, at::IntArrayRef sizes,
                       at::IntArrayRef strides) {
  TORCH_CHECK(storage.device() == self.device(), "Attempted to set the storage of a tensor on device \"", self.device(),
              "\" to a storage on different device \"", storage.device(), "\"");
  TORCH_CHECK(offset >= 0, "Tensor: invalid storage offset ", offset);
  TORCH_CHECK(strides.empty() || strides.size() == sizes.size(), "unequal size length (", sizes.size(),
              ") and stride length (", strides.size(), ")");
  at::detail::check_size_nonnegative(sizes);
  self.unsafeGetTensorImpl()->set_storage_keep_dtype(std::move(storage));
  setLayout(self, sizes, strides.empty() ? c10::contiguous_strides(sizes) : strides, offset);
  return self;
}

at::Tensor& setWholeStorage(at::Tensor& self, c10::Storage storage) {
  const auto count = static_cast<int64_t>(storage.nbytes() / self.itemsize());
  return setStorage(self, std::move(storage), 0, count, {});
}

at::Tensor& setNoStorage(at::Tensor& self) { return setWholeStorage(self, self.new_empty({0}).storage()); }

void recordStream(at::Tensor& self, c10::Stream stream) {
  c10::cuda::CUDACachingAllocator::recordStream(self.storage().data_ptr(), c10::cuda::CUDAStream(stream));
}

}  // namespace

void resizeStorage(const c10::Storage& storage, std::size_t bytes) {
  TORCH_CHECK(storage.resizable(), "Trying to resize storage that is not resizable");
  const c10::cuda::CUDAGuard guard(storage.device());
  c10::Allocator& allocator = *c10::cuda::CUDACachingAllocator::get();
  c10::DataPtr memory = allocator.allocate(bytes);
  const std::size_t kept = std::min(bytes, storage.nbytes());
  if (kept > 0) allocator.copy_data(memory.get(), storage.data(), kept);
  storage.set_data_ptr_noswap(std::move(memory));
  storage.set_nbytes(bytes);
}

void setLayout(const at::Tensor& tensor, at::IntArrayRef sizes, at::IntArrayRef strides, int64_t offset) {
  const std::size_t bytes = at::detail::computeStorageNbytes(sizes, strides, tensor.itemsize(), offset);
  if (bytes > tensor.storage().nbytes()) resizeStorage(tensor.storage(), bytes);
  tensor.unsafeGetTensorImpl()->set_sizes_and_strides(sizes, strides, offset);
}

at::Tensor viewIn(c10::Storage storage, const at::Tensor& model) {
  const c10::DispatchKeySet keys(storage.device().is_cuda() ? c10::DispatchKey::CUDA : c10::DispatchKey::CPU);
  at::Tensor view = at::detail::make_tensor<c10::TensorImpl>(std::move(storage), keys, model.dtype());
  view.unsafeGetTensorImpl()->set_sizes_and_strides(model.sizes(), model.strides(), model.storage_offset());
  view._set_conj(model.is_conj());
  view._set_neg(model.is_neg());
  return view;
}

c10::Storage hostAliasOf(const c10::Storage& storage) {
  c10::DataPtr memory(storage.mutable_data(), c10::kCPU);
  return {c10::Storage::use_byte_size_t(), storage.nbytes(), std::move(memory), c10::GetCPUAllocator(), true};
}

TORCH_LIBRARY_IMPL(aten, CUDA, library) {
  library.impl("empty.memory_format", empty);
  library.impl("empty_strided", emptyStrided);
  library.impl("_efficientzerotensor", zeroTensor);
  library.impl("resize_", resize);
  library.impl("set_", setNoStorage);
  library.impl("set_.source_Storage", setWholeStorage);
  library.impl("set_.source_Storage_storage_offset", setStorage);
  library.impl("record_stream", recordStream);
}

}  // namespace cu2cl::pytorch
