#pragma once

#include <ATen/core/Tensor.h>

namespace cu2cl::pytorch {

/// `to.copy_(from)` without its checks. One of the two is a CUDA tensor.
void copy(const at::Tensor& to, const at::Tensor& from, bool isAsynchronous = false);

void waitForCurrentStream();

}  // namespace cu2cl::pytorch
