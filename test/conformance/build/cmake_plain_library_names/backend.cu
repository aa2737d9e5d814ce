#include <cublas_v2.h>

int length();

__global__ void count(float* v) { v[threadIdx.x] = threadIdx.x; }

float sum() {
  float *v, total = -1;
  cublasHandle_t blas;
  cudaMalloc(&v, length() * sizeof *v);
  cublasCreate(&blas);
  count<<<1, length()>>>(v);
  cublasSasum(blas, length(), v, 1, &total);
  return total;
}
