#include "dispatch/host_tensors.h"

#include <ATen/MemoryOverlap.h>
#include <ATen/ops/empty_like.h>
#include <c10/core/CPUAllocator.h>

#include "cuda/devices.h"
#include "dispatch/copy.h"
#include "dispatch/storage.h"

namespace cu2cl::pytorch {
namespace {

bool isStrided(const at::Tensor& tensor) { return tensor.layout() == at::kStrided; }

bool hasGaps(const at::Tensor& tensor) {
  return isStrided(tensor) && at::has_internal_overlap(tensor) == at::MemOverlap::TooHard;
}

/// Its pages are touched only where a tensor is copied in, so a small view of a large storage stays cheap.
c10::Storage blankLike(const c10::Storage& storage) {
  return {c10::Storage::use_byte_size_t(), storage.nbytes(), c10::GetCPUAllocator(), true};
}

/// Without the repeats of a broadcast.
at::Tensor distinctElementsOf(const at::Tensor& tensor) {
  const at::Tensor distinct = viewIn(tensor.storage(), tensor);
  for (int64_t dimension = 0; dimension < tensor.dim(); ++dimension) {
    if (tensor.stride(dimension) == 0 && tensor.size(dimension) > 1)
      distinct.unsafeGetTensorImpl()->set_size(dimension, 1);
  }
  return distinct;
}

void writeBackStrided(const at::Tensor& original, const at::Tensor& standIn) {
  const bool isInPlace = standIn.storage().data() == original.storage().data();
  const bool keepsLayout = standIn.sizes() == original.sizes() && standIn.strides() == original.strides() &&
                           standIn.storage_offset() == original.storage_offset();
  if (!keepsLayout) setLayout(original, standIn.sizes(), standIn.strides(), standIn.storage_offset());
  if (!isInPlace) copy(distinctElementsOf(original), distinctElementsOf(standIn));
}

void writeBackSparse(const at::Tensor& original, const at::Tensor& standIn) {
  const at::Tensor result = standIn.to(original.device());
  if (original.is_sparse()) {
    original.sparse_resize_and_clear_(result.sizes(), result.sparse_dim(), result.dense_dim());
  } else {
    original.resize_as_sparse_(result);
  }
  original.copy_(result);
}

}  // namespace

at::Tensor HostTensors::standInFor(const at::Tensor& tensor, Use use) {
  if (!tensor.is_cuda()) return tensor;
  Pair& pair = tensors_[tensor.unsafeGetTensorImpl()];
  if (!pair.original.defined()) {
    pair.original = tensor;
    pair.isPacked = !use.reads && hasGaps(tensor);
    if (pair.isPacked) {
      pair.standIn = at::empty_like(tensor, at::kCPU, at::MemoryFormat::Contiguous);
    } else {
      pair.standIn = isStrided(tensor) ? viewIn(standInFor(tensor.storage()), tensor) : tensor.cpu();
    }
    // Some kernels save what their gradient needs only if one is wanted.
    if (tensor.requires_grad()) pair.standIn.set_requires_grad(true);
  }
  if (use.reads && !pair.isRead && isStrided(tensor) && !deviceIsHost())
    copy(distinctElementsOf(pair.standIn), distinctElementsOf(tensor));
  pair.isRead |= use.reads;
  pair.isWritten |= use.writes;
  return pair.standIn;
}

const c10::Storage& HostTensors::standInFor(const c10::Storage& storage) {
  Storages& storages = storages_[storage.unsafeGetStorageImpl()];
  if (!storages.original) storages = {storage, deviceIsHost() ? hostAliasOf(storage) : blankLike(storage)};
  return storages.standIn;
}

void HostTensors::writeBack() {
  for (const auto& [key, pair] : tensors_) {
    if (!pair.isWritten) continue;
    if (pair.isPacked) {
      copy(pair.original.resize_(pair.standIn.sizes()), pair.standIn);
    } else if (isStrided(pair.original)) {
      writeBackStrided(pair.original, pair.standIn);
    } else {
      writeBackSparse(pair.original, pair.standIn);
    }
  }
}

at::Tensor HostTensors::toDevice(const at::Tensor& result) const {
  for (const auto& [key, pair] : tensors_) {
    if (result.is_same(pair.standIn)) return pair.original;
  }
  if (!isStrided(result)) return result.to(device_);
  for (const auto& [key, storages] : storages_) {
    if (result.storage().is_alias_of(storages.standIn)) return viewIn(storages.original, result);
  }
  const at::Tensor onDevice = at::empty_like(result, result.options().device(device_));
  copy(onDevice, result);
  return onDevice;
}

}  // namespace cu2cl::pytorch
