// INSTANCES instances of a tensor-core kernel, of which a run uses one, as in a library of templates. See scaling.py.
#include <cuda_fp16.h>
#include <mma.h>

#include <array>
#include <cstdio>
#include <utility>

namespace wmma = nvcuda::wmma;

constexpr int kSide = 16;
constexpr int kElements = kSide * kSide;

/// Multiplies a matrix of ones by itself `depth` times, and adds `Bias` to the sum of the products.
template <int Bias>
__global__ void biasedProduct(float* result, int depth) {
  __shared__ __align__(32) half ones[kElements];
  for (unsigned i = threadIdx.x; i < kElements; i += blockDim.x) ones[i] = __float2half(1);
  __syncthreads();

  wmma::fragment<wmma::matrix_a, kSide, kSide, kSide, half, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, kSide, kSide, kSide, half, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, kSide, kSide, kSide, float> sum;
  wmma::fill_fragment(sum, static_cast<float>(Bias));
  for (int k = 0; k < depth; ++k) {
    wmma::load_matrix_sync(a, ones, kSide);
    wmma::load_matrix_sync(b, ones, kSide);
    wmma::mma_sync(sum, a, b, sum);
  }
  wmma::store_matrix_sync(result, sum, kSide, wmma::mem_row_major);
}

template <int... Biases>
auto instances(std::integer_sequence<int, Biases...> /*biases*/) {
  return std::array<void (*)(float*, int), sizeof...(Biases)>{biasedProduct<Biases>...};
}

int main() {
  constexpr int kDepth = 3;
  float* device = nullptr;
  float first = 0;
  cudaMalloc(&device, kElements * sizeof(float));
  const auto last = instances(std::make_integer_sequence<int, INSTANCES>()).back();
  last<<<1, 32>>>(device, kDepth);
  cudaMemcpy(&first, device, sizeof first, cudaMemcpyDeviceToHost);
  if (first == INSTANCES - 1 + kDepth * kSide) return 0;
  std::printf("The product is %g: %s\n", first, cudaGetErrorString(cudaGetLastError()));
  return 1;
}
