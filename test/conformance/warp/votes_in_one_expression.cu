// Counting barriers as operands of one expression, in a block whose last warp is not full.
#include <cstdio>

__global__ void votes(int* out) {
  const int count = __syncthreads_count(threadIdx.x % 3);
  const int all = 2 * !!__syncthreads_and(threadIdx.x + 1) + !!__syncthreads_and(threadIdx.x);
  const int any = 2 * !!__syncthreads_or(threadIdx.x == 69) + !!__syncthreads_or(0);
  if (threadIdx.x == 5) out[0] = count, out[1] = all, out[2] = any;
}

int main() {
  int *device, host[3];
  cudaMalloc(&device, sizeof host);
  votes<<<1, 70>>>(device);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", host[0], host[1], host[2]);
}
