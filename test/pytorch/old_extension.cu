// Uses names that PyTorch has removed, and what libtorch_cuda lends to extensions.
#include <ATen/ATen.h>
#include <ATen/cuda/CUDABlas.h>
#include <ATen/cuda/CUDAGeneratorImpl.h>
#include <THC/THC.h>
#include <curand_kernel.h>
#include <math.h>
#include <torch/library.h>

#include <ATen/cuda/CUDAApplyUtils.cuh>
#include <ATen/cuda/CUDAGraphsUtils.cuh>
#include <THC/THCAtomics.cuh>
#include <THC/THCDeviceUtils.cuh>

__host__ __device__ float lerp(float a, float b, float t) { return a + t * (b - a); }

template <class T>
__global__ void addHalves(const T* values, int64_t count, T* sum) {
  const int64_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) atomicAdd(sum, static_cast<T>(lerp(0.0f, static_cast<float>(values[i]), 0.5f)));
}

at::Tensor sumHalves(const at::Tensor& values) {
  AT_CHECK(values.type().is_cuda(), "values must be a CUDA tensor");
  THCState* state = at::globalContext().lazyInitCUDA();
  at::Tensor sum = at::empty({}, values.options());
  void* scratch = THCudaMalloc(state, sum.nbytes());
  cudaStream_t stream = THCState_getCurrentStream(state);
  THCudaCheck(cudaMemsetAsync(scratch, 0, sum.nbytes(), stream));
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(values.type(), "sumHalves", [&] {
    addHalves<<<THCCeilDiv(values.numel(), 64L), 64, 0, stream>>>(values.data<scalar_t>(), values.numel(),
                                                                  static_cast<scalar_t*>(scratch));
  });
  THCudaCheck(cudaMemcpyAsync(sum.data_ptr(), scratch, sum.nbytes(), cudaMemcpyDeviceToDevice, stream));
  THCudaFree(state, scratch);
  return sum;
}

__global__ void drawUniform(at::PhiloxCudaState philox, float* values) {
  const auto [seed, offset] = at::cuda::philox::unpack(philox);
  curandStatePhilox4_32_10_t state;
  curand_init(seed, threadIdx.x, offset, &state);
  values[threadIdx.x] = curand_uniform(&state);
}

at::Tensor draw(int64_t count) {
  auto* generator = at::check_generator<at::CUDAGeneratorImpl>(at::cuda::detail::getDefaultCUDAGenerator());
  at::Tensor values = at::empty(count, at::kCUDA);
  drawUniform<<<1, count>>>(generator->philox_cuda_state(4), values.data_ptr<float>());
  return values;
}

/// Once through cuBLAS itself, which the extension does not link, and once more through PyTorch.
at::Tensor twiceSquare(const at::Tensor& matrix) {
  at::Tensor square = at::empty_like(matrix);
  const int n = matrix.size(0);
  const float* a = matrix.data_ptr<float>();
  const float one = 1, zero = 0;
  THCublasCheck(cublasSgemm(at::cuda::getCurrentCUDABlasHandle(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, a, n,
                            &zero, square.data_ptr<float>(), n));
  at::cuda::blas::gemm<float>('n', 'n', n, n, n, 1, a, n, a, n, 1, square.data_ptr<float>(), n);
  return square;
}

void addOne(const at::Tensor& to, const at::Tensor& from) {
  at::cuda::CUDA_tensor_apply2<float, float>(to, from, [] __device__(float& a, float& b) { a = b + 1; });
}

TORCH_LIBRARY(old, library) {
  library.def("sum_halves", sumHalves);
  library.def("draw", draw);
  library.def("twice_square", twiceSquare);
  library.def("add_one", addOne);
}
