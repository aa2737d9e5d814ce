#include <cstdio>

__device__ int calls = 100;

__global__ void advance(int* total) {
  total[0] += STEP;
  total[1] = ++calls;
}

extern "C" int* allocate() {
  int* total;
  cudaMalloc(&total, 2 * sizeof(int));
  cudaMemset(total, 0, 2 * sizeof(int));
  return total;
}

extern "C" void step(int* total) {
  int host[2] = {};
  advance<<<1, 1>>>(total);
  const cudaError_t status = cudaMemcpy(host, total, sizeof host, cudaMemcpyDeviceToHost);
  printf("%s: total %d, calls %d\n", cudaGetErrorName(status), host[0], host[1]);
}
