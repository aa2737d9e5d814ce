// cuBLASXt on the host's matrices.
// flags: -lcublas
#include <cstdio>
#include <cstdlib>
#include <cublasXt.h>

#define OK(x) do { int r_ = (int)(x); if (r_ != 0) { printf("line %d: error %d\n", __LINE__, r_); exit(1); } } while (0)
constexpr int M = 5, N = 4, K = 3, LD = 6;
static double a[LD * LD], b[LD * LD], c[2 * LD * LD];
static void show(const char *what) { double sum = 0; for (int i = 0; i < 2 * LD * LD; i++) sum += c[i] * (i % 7 + 1), c[i] = i % 3; printf("%s: %.3f\n", what, sum); }

int main() {
  cublasXtHandle_t h; OK(cublasXtCreate(&h)); int device = 0; OK(cublasXtDeviceSelect(h, 1, &device)); OK(cublasXtSetBlockDim(h, 64));
  for (int i = 0; i < LD * LD; i++) a[i] = i % 5 + 1, b[i] = i % 4 - 1;
  const double two = 2, half = 0.5; const auto LOWER = CUBLAS_FILL_MODE_LOWER;
  OK(cublasXtDgemm(h, CUBLAS_OP_T, CUBLAS_OP_N, M, N, K, &two, a, LD, b, LD, &half, c, LD)); show("gemm");
  OK(cublasXtDsymm(h, CUBLAS_SIDE_RIGHT, LOWER, M, N, &two, a, LD, b, LD, &half, c, LD)); show("symm");
  OK(cublasXtDspmm(h, CUBLAS_SIDE_LEFT, LOWER, M, N, &two, a, b, LD, &half, c, LD)); show("spmm");
  OK(cublasXtDsyr2k(h, LOWER, CUBLAS_OP_N, N, K, &two, a, LD, b, LD, &half, c, LD)); show("syr2k");
  OK(cublasXtDtrmm(h, CUBLAS_SIDE_LEFT, LOWER, CUBLAS_OP_T, CUBLAS_DIAG_UNIT, M, N, &two, a, LD, b, LD, c, LD)); show("trmm");
  OK(cublasXtDtrsm(h, CUBLAS_SIDE_RIGHT, LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, M, N, &two, a, LD, c, LD)); show("trsm");
  OK(cublasXtZherk(h, LOWER, CUBLAS_OP_C, 3, 2, &two, (cuDoubleComplex *)a, 3, &half, (cuDoubleComplex *)c, 3)); show("herk");
  OK(cublasXtDestroy(h));
}
