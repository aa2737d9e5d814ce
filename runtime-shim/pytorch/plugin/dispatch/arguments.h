// The arguments of a boxed call.
#pragma once

#include <ATen/core/dispatch/Dispatcher.h>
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

}  // namespace cu2cl::pytorch
