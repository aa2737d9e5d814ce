#pragma once

#include <ATen/core/Tensor.h>

namespace cu2cl::pytorch {

/// Sets `c` to `alpha * a @ b + beta * c`, with cuBLAS. Each is a batch of matrices of one real type, and `c` is dense.
void multiply(const at::Tensor& c, const at::Tensor& a, const at::Tensor& b, double alpha = 1, double beta = 0);

}  // namespace cu2cl::pytorch
