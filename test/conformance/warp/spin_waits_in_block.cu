// Threads of one block wait for each other without barriers: a lock for every thread, a flag between warps, and a
// warp-synchronous sum after loops of different lengths over volatile bounds.
#include <cstdio>

__global__ void lockPerThread(int* out) {
  __shared__ int lock;
  __shared__ volatile int total;
  if (threadIdx.x == 0) lock = 0, total = 0;
  __syncthreads();
  while (atomicCAS(&lock, 0, 1) != 0) {
  }
  total = total + threadIdx.x;
  __threadfence_block();
  atomicExch(&lock, 0);
  __syncthreads();
  if (threadIdx.x == 0) *out = total;
}

// The first warp waits for the last.
__global__ void flagBetweenWarps(volatile int* flag, int* out) {
  if (threadIdx.x == 0) {
    while (*flag == 0) {
    }
    *out = *flag + 1;
  } else if (threadIdx.x == blockDim.x - 1) {
    *flag = 41;
  }
}

__global__ void raggedSum(int* out) {
  __shared__ volatile int bounds[2], sums[48];
  const int lane = threadIdx.x;
  if (lane < 2) bounds[lane] = lane * 1000 + 3;
  if (lane < 16) sums[32 + lane] = 0;
  __syncthreads();
  int sum = 0;
  for (int i = bounds[0] + lane * lane; i < bounds[1]; i += 32) sum += i;
  __syncwarp();
  sums[lane] = sum;
  for (int distance = 16; distance > 0; distance /= 2) sums[lane] += sums[lane + distance];
  if (lane == 0) *out = sums[0];
}

int main() {
  int *device, host[3];
  cudaMalloc(&device, 4 * sizeof(int));
  cudaMemset(device, 0, 4 * sizeof(int));
  lockPerThread<<<1, 70>>>(device);
  flagBetweenWarps<<<1, 96>>>(device + 3, device + 1);
  raggedSum<<<1, 32>>>(device + 2);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", host[0], host[1], host[2]);
}
