// The handles of cuBLAS and cuSPARSE that PyTorch lends to extensions.
#include <ATen/cuda/CUDAContextLight.h>
#include <ATen/cuda/Exceptions.h>
#include <c10/cuda/CUDAStream.h>
#include <cu2cl_torch/release.h>

#include <array>

namespace at::cuda {
namespace {

template <class Handle>
Handle& handleOfThread() {
  thread_local std::array<Handle, C10_COMPILE_TIME_MAX_GPUS> handles{};
  return handles[c10::cuda::current_device()];
}

bool allowsTf32() {
#if CU2CL_TORCH_RELEASE >= 210
  return globalContext().float32Precision(Float32Backend::CUDA, Float32Op::MATMUL) == Float32Precision::TF32;
#else
  return globalContext().allowTF32CuBLAS();
#endif
}

}  // namespace

const char* blas::_cublasGetErrorEnum(cublasStatus_t status) { return cublasGetStatusName(status); }

#if CU2CL_TORCH_RELEASE >= 212
cublasHandle_t getCurrentCUDABlasHandle(bool) {
#else
cublasHandle_t getCurrentCUDABlasHandle() {
#endif
  auto& handle = handleOfThread<cublasHandle_t>();
  if (handle == nullptr) TORCH_CUDABLAS_CHECK(cublasCreate(&handle));
  TORCH_CUDABLAS_CHECK(cublasSetStream(handle, c10::cuda::getCurrentCUDAStream()));
  TORCH_CUDABLAS_CHECK(cublasSetMathMode(handle, allowsTf32() ? CUBLAS_TF32_TENSOR_OP_MATH : CUBLAS_DEFAULT_MATH));
  return handle;
}

cublasLtHandle_t getCurrentCUDABlasLtHandle() {
  auto& handle = handleOfThread<cublasLtHandle_t>();
  if (handle == nullptr) TORCH_CUDABLAS_CHECK(cublasLtCreate(&handle));
  return handle;
}

cusparseHandle_t getCurrentCUDASparseHandle() {
  auto& handle = handleOfThread<cusparseHandle_t>();
  if (handle == nullptr) TORCH_CUDASPARSE_CHECK(cusparseCreate(&handle));
  TORCH_CUDASPARSE_CHECK(cusparseSetStream(handle, c10::cuda::getCurrentCUDAStream()));
  return handle;
}

}  // namespace at::cuda
