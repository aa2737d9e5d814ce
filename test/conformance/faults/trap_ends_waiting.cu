// A trap ends the threads that spin on a flag which the trapped thread was to set, in its block and in another.
#include <cstdio>

__device__ void await(volatile int* flag) {
  while (*flag == 0) {
  }
}

__global__ void k(volatile int* flag, int broken) {
  if (blockIdx.x == 0 && threadIdx.x == 0) {
    if (broken) __trap();
    *flag = 1;
  } else if (threadIdx.x % 32 == 0) {
    await(flag);
  }
}

int main() {
  int* flag;
  cudaMalloc(&flag, sizeof(int));
  for (int broken : {0, 1}) {
    cudaMemset(flag, 0, sizeof(int));
    k<<<2, 64>>>(flag, broken);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  }
}
