// The arguments of a boxed call.
#pragma once

#include <ATen/core/LegacyTypeDispatch.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/util/FunctionRef.h>

namespace cu2cl::pytorch {

using Arguments = c10::ArrayRef<c10::IValue>;

Arguments argumentsOf(const c10::FunctionSchema& schema, const torch::jit::Stack& stack);

/// Visits a defined tensor, or those in a list.
void forEachTensor(const c10::IValue& value, c10::function_ref<void(const at::Tensor&)> visit);
/// Returns a value in which they are replaced.
c10::IValue replaceTensors(const c10::IValue& value, c10::function_ref<at::Tensor(const at::Tensor&)> replace);

bool isDeclaredWritten(const c10::Argument& argument);

/// The device that a call runs on. Throws PyTorch's error if it mixes devices.
c10::Device commonDeviceOf(const c10::FunctionSchema& schema, Arguments arguments);

/// Selects a call's device, and keeps autograd and autocast from the operators that its kernel calls in turn.
class KernelScope {
 public:
  explicit KernelScope(c10::Device device) : device_(device) {}

 private:
  c10::cuda::CUDAGuard device_;
  at::AutoDispatchBelowADInplaceOrView belowAutograd_;
  c10::impl::ExcludeDispatchKeyGuard withoutAutocast_{c10::autocast_dispatch_keyset};
};

}  // namespace cu2cl::pytorch
