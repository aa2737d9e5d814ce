#pragma once

#include <ATen/core/dispatch/Dispatcher.h>

namespace cu2cl::pytorch {

/// Runs an operator on CUDA tensors with PyTorch's kernel for the CPU.
void runOnHost(const c10::OperatorHandle& op, torch::jit::Stack* stack);

}  // namespace cu2cl::pytorch
