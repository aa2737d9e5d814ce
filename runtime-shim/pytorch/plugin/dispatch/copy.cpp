#include "dispatch/copy.h"

#include <ATen/TensorIterator.h>
#include <ATen/native/Copy.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/view_as_real.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/library.h>

#include "cuda/devices.h"
#include "cuda/pinned_allocator.h"
#include "dispatch/storage.h"
#include "launch/elementwise.h"

namespace cu2cl::pytorch {
namespace {

using at::Tensor;

/// Whether the same bits are the same value in both.
bool haveOneEncoding(const Tensor& a, const Tensor& b) {
  return a.dtype() == b.dtype() && a.is_conj() == b.is_conj() && a.is_neg() == b.is_neg();
}

bool haveOneDenseLayout(const Tensor& a, const Tensor& b) {
  if (a.sizes() != b.sizes()) return false;
  return (a.is_contiguous() && b.is_contiguous()) || (a.strides() == b.strides() && a.is_non_overlapping_and_dense());
}

/// On a CUDA device, a real that is too large for an integer becomes the nearest one. The CPU's kernel gives another.
bool saturates(const Tensor& to, const Tensor& from) {
  const bool narrows = from.is_floating_point() && at::isIntegralType(to.scalar_type(), false);
  return narrows && to.device() == from.device() && isPlain(to) && isPlain(from);
}

Tensor denseLike(const Tensor& model, c10::Device device) {
  Tensor dense = at::empty_like(model, model.options().device(device));
  dense._set_conj(model.is_conj());
  dense._set_neg(model.is_neg());
  return dense;
}

void copyOnHost(const Tensor& to, const Tensor& from) {
  const auto onHost = [](const Tensor& tensor) {
    if (tensor.is_cpu()) return tensor;
    c10::cuda::getCurrentCUDAStream(tensor.device().index()).synchronize();
    return viewIn(hostAliasOf(tensor.storage()), tensor);
  };
  onHost(to).copy_(onHost(from));
}

void copyBytes(const Tensor& to, const Tensor& from, bool isAsynchronous) {
  const c10::cuda::CUDAStream stream = c10::cuda::getCurrentCUDAStream();
  C10_CUDA_CHECK(cudaMemcpyAsync(to.data_ptr(), from.const_data_ptr(), to.nbytes(), cudaMemcpyDefault, stream));
  if (to.device() == from.device()) return;
  const bool mayGoOn = isAsynchronous && recordPinnedUse((to.is_cpu() ? to : from).const_data_ptr(), stream);
  if (!mayGoOn) waitForCurrentStream();
}

/// The same memory in a type that kernels know.
Tensor bitsOf(const Tensor& tensor) {
  if (tensor.scalar_type() == at::kFloat) return tensor;
  const Tensor plain = viewIn(tensor.storage(), tensor);
  plain._set_conj(false);
  plain._set_neg(false);
  const Tensor real = plain.is_complex() ? at::view_as_real(plain) : plain;
  switch (real.itemsize()) {
  case 1: return real.view(at::kByte);
  case 2: return real.view(at::kShort);
  case 4: return real.view(at::kInt);
  default: return real.view(at::kLong);
  }
}

void copyThroughHost(const Tensor& to, const Tensor& from) {
  const Tensor staged = denseLike(from, c10::kCPU);
  copy(staged, from);
  copy(to, staged);
}

void copyWithinDevice(const Tensor& to, const Tensor& from) {
  if (haveOneEncoding(to, from)) return convert(bitsOf(to), bitsOf(from));
  if (isPlain(to) && isPlain(from)) return convert(to, from);
  copyThroughHost(to, from);
}

/// The CPU converts and broadcasts, and the device only gathers and scatters.
void copyAcrossBus(const Tensor& to, const Tensor& from, bool isAsynchronous) {
  const Tensor& onDevice = to.is_cuda() ? to : from;
  const bool isDense = onDevice.is_non_overlapping_and_dense();
  const Tensor staged = denseLike(onDevice, isDense ? c10::Device(c10::kCPU) : onDevice.device());
  copy(staged, from);
  copy(to, staged, isAsynchronous);
}

void copyOperands(at::TensorIterator& operands, bool isAsynchronous) {
  copy(operands.tensor(0), operands.tensor(1), isAsynchronous);
}

at::Scalar valueOf(const Tensor& self) {
  TORCH_CHECK(self.numel() > 0, "_local_scalar_dense: Empty tensor not supported");
  return self.as_strided({}, {}).cpu().item();
}

[[maybe_unused]] const bool kIsCopyRegistered = (at::native::copy_stub.set_cuda_dispatch_ptr(copyOperands), true);

}  // namespace

void copy(const Tensor& to, const Tensor& from, bool isAsynchronous) {
  if (to.numel() == 0) return;
  const at::AutoDispatchBelowADInplaceOrView belowAutograd;
  if ((deviceIsHost() && !saturates(to, from)) || (to.is_cpu() && from.is_cpu())) return copyOnHost(to, from);
  const c10::cuda::CUDAGuard guard(to.is_cuda() ? to.device() : from.device());
  if (to.is_cuda() && from.is_cuda() && to.device() != from.device()) return copyThroughHost(to, from);
  if (haveOneEncoding(to, from) && haveOneDenseLayout(to, from)) return copyBytes(to, from, isAsynchronous);
  if (to.device() == from.device()) return copyWithinDevice(to, from);
  copyAcrossBus(to, from, isAsynchronous);
}

void waitForCurrentStream() { c10::cuda::stream_synchronize(c10::cuda::getCurrentCUDAStream()); }

TORCH_LIBRARY_IMPL(aten, CUDA, library) { library.impl("_local_scalar_dense", valueOf); }

}  // namespace cu2cl::pytorch
