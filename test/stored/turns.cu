// Its threads spin until their turn comes, and its lanes then count on running in step. Prints 64 496.
#include <cstdio>

__global__ void takeTurns(int* results) {
  const int turn = blockDim.x - 1 - threadIdx.x;
  while (atomicAdd(results, 0) != turn) {
  }
  atomicAdd(results, 1);
  __syncthreads();

  __shared__ volatile int sums[64];
  sums[threadIdx.x] = threadIdx.x < 32 ? threadIdx.x : 0;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  for (int half = 16; half > 0; half /= 2) sums[threadIdx.x] += sums[threadIdx.x + half];
  if (threadIdx.x == 0) results[1] = sums[0];
}

int main() {
  int* device = nullptr;
  int host[2] = {};
  cudaMalloc(&device, sizeof host);
  cudaMemset(device, 0, sizeof host);
  takeTurns<<<1, 64>>>(device);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  std::printf("%d %d\n", host[0], host[1]);
}
