// Times levels 1 and 2 of cuBLAS in `float`. Build it with `nvcc -lcublas` and with `cu2cl-cc -lcublas` to compare the
// two. Usage: blas_vector_speed [SIZE], for matrices of that side and vectors of as many elements as those have.
#include <cublas_v2.h>

#include "../samples/common.h"

// Small enough that no routine overflows, however often it is repeated.
__global__ void fill(float* data, int count) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) data[i] = (i * 2654435761u >> 8) * 0x1p-40f;
}

template <class Call>
void report(const char* name, Call call) {
  constexpr int kRepeats = 4;
  const double seconds = secondsPer([&] {
    for (int i = 0; i < kRepeats; ++i) {
      if (call() != CUBLAS_STATUS_SUCCESS) std::exit(EXIT_FAILURE);
    }
  });
  std::printf("%-8s %10.1f us\n", name, 1e6 * seconds / kRepeats);
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? std::atoi(argv[1]) : 8192;
  const int count = n * n;
  DeviceArray<float> first(count), second(count);
  float* a = first.data();
  float* x = second.data();
  float* y = x + n;
  for (float* data : {a, x}) fill<<<blocksFor(count, 256), 256>>>(data, count);
  cublasHandle_t h;
  if (cublasCreate(&h) != CUBLAS_STATUS_SUCCESS) return EXIT_FAILURE;
  const float cosine = 0.8f, sine = 0.6f;
  float real = 0;
  int index = 0;
  constexpr cublasFillMode_t kLower = CUBLAS_FILL_MODE_LOWER;

  report("asum", [&] { return cublasSasum(h, count, a, 1, &real); });
  report("iamax", [&] { return cublasIsamax(h, count, a, 1, &index); });
  report("nrm2", [&] { return cublasSnrm2(h, count, a, 1, &real); });
  report("dot", [&] { return cublasSdot(h, count, a, 1, x, 1, &real); });
  report("axpy", [&] { return cublasSaxpy(h, count, &sine, a, 1, x, 1); });
  report("copy", [&] { return cublasScopy(h, count, a, 1, x, 1); });
  report("swap", [&] { return cublasSswap(h, count, a, 1, x, 1); });
  report("rot", [&] { return cublasSrot(h, count, a, 1, x, 1, &cosine, &sine); });
  report("scal", [&] { return cublasSscal(h, count, &cosine, a, 1); });
  report("gemv N", [&] { return cublasSgemv(h, CUBLAS_OP_N, n, n, &sine, a, n, x, 1, &cosine, y, 1); });
  report("gemv T", [&] { return cublasSgemv(h, CUBLAS_OP_T, n, n, &sine, a, n, x, 1, &cosine, y, 1); });
  report("symv", [&] { return cublasSsymv(h, kLower, n, &sine, a, n, x, 1, &cosine, y, 1); });
  report("trmv", [&] { return cublasStrmv(h, kLower, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, n, a, n, y, 1); });
  report("ger", [&] { return cublasSger(h, n, n, &sine, x, 1, y, 1, a, n); });
  report("syr", [&] { return cublasSsyr(h, kLower, n, &sine, x, 1, a, n); });
  report("spmv", [&] { return cublasSspmv(h, kLower, n, &sine, a, x, 1, &cosine, y, 1); });
  report("gbmv", [&] { return cublasSgbmv(h, CUBLAS_OP_N, n, n, n / 8, n / 8, &sine, a, n, x, 1, &cosine, y, 1); });
  report("trsv", [&] { return cublasStrsv(h, kLower, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, n, a, n, y, 1); });
  return cublasDestroy(h) == CUBLAS_STATUS_SUCCESS ? EXIT_SUCCESS : EXIT_FAILURE;
}
