// The memory of CUDA tensors.
#pragma once

#include <ATen/core/Tensor.h>

namespace cu2cl::pytorch {

/// Keeps the bytes that fit.
void resizeStorage(const c10::Storage& storage, std::size_t bytes);

/// Grows the tensor's storage if that is too small.
void setLayout(const at::Tensor& tensor, at::IntArrayRef sizes, at::IntArrayRef strides, int64_t offset);

/// A tensor that lies in `storage` as `model` does in its own.
at::Tensor viewIn(c10::Storage storage, const at::Tensor& model);

/// The CPU's name for a storage of a device that is the host. It does not own the memory.
c10::Storage hostAliasOf(const c10::Storage& storage);

}  // namespace cu2cl::pytorch
