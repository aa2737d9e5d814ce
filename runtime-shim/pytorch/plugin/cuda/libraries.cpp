// The handles of cuBLAS and cuSPARSE, and the products, that PyTorch lends to extensions.
#include <ATen/cuda/CUDABlas.h>
#include <ATen/cuda/CUDAContextLight.h>
#include <ATen/cuda/CUDADataType.h>
#include <ATen/cuda/Exceptions.h>
#include <c10/core/Scalar.h>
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
  if (NoTF32Guard::should_disable_tf32()) return false;
#if CU2CL_TORCH_RELEASE >= 210
  return globalContext().float32Precision(Float32Backend::CUDA, Float32Op::MATMUL) == Float32Precision::TF32;
#else
  return globalContext().allowTF32CuBLAS();
#endif
}

cublasOperation_t operationOf(char letter) {
  switch (std::tolower(letter)) {
  case 'n': return CUBLAS_OP_N;
  case 't': return CUBLAS_OP_T;
  case 'c': return CUBLAS_OP_C;
  default: TORCH_CHECK(false, "trans should be 't', 'n' or 'c', but got '", letter, "'");
  }
}

template <class T>
void multiplyBatches(CUDABLAS_BGEMM_ARGTYPES(T)) {
  const cudaDataType type = ScalarTypeToCudaDataType(c10::CppTypeToScalarType<T>::value);
  const auto count = [](int64_t number) { return c10::Scalar(number).toInt(); };
  TORCH_CUDABLAS_CHECK(cublasGemmStridedBatchedEx(
      getCurrentCUDABlasHandle(), operationOf(transa), operationOf(transb), count(m), count(n), count(k), &alpha, a,
      type, count(lda), stridea, b, type, count(ldb), strideb, &beta, c, type, count(ldc), stridec, count(num_batches),
      std::is_same_v<T, double> ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
}

}  // namespace

#define CU2CL_DEFINE_PRODUCTS(T)                                                                  \
  template <>                                                                                     \
  void blas::bgemm<T>(CUDABLAS_BGEMM_ARGTYPES(T)) {                                               \
    multiplyBatches<T>(CUDABLAS_BGEMM_ARGS(T));                                                   \
  }                                                                                               \
  template <>                                                                                     \
  void blas::gemm<T>(CUDABLAS_GEMM_ARGTYPES(T)) {                                                 \
    multiplyBatches<T>(transa, transb, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta, c, ldc, 0, 1); \
  }
CU2CL_DEFINE_PRODUCTS(Half)
CU2CL_DEFINE_PRODUCTS(BFloat16)
CU2CL_DEFINE_PRODUCTS(float)
CU2CL_DEFINE_PRODUCTS(double)
#undef CU2CL_DEFINE_PRODUCTS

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
