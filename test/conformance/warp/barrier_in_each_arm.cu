// Warps that take different arms of a branch, and meet at the barriers that each arm has for itself.
#include <cstdio>

constexpr int kWarps = 4, kThreads = 32 * kWarps;

__device__ void combine(int* shared, int* out) {
  const int lane = threadIdx.x, warp = threadIdx.y;
  if (warp == 0) {
    const int kept[2] = {shared[lane], shared[32 + lane]};
    __syncthreads();
    shared[lane] = kept[0] * kept[1];
    __syncthreads();
    out[lane] = shared[64 + lane] + kept[0];
  } else if (warp == 1) {
    __syncthreads();
    __syncthreads();
    out[32 + lane] = __shfl_xor_sync(~0u, shared[lane], 1);
  } else {
    {
      const int own = shared[lane];
      __syncthreads();
      shared[32 * warp + lane] = own + 1000 * warp;
    }
    __syncthreads();
    out[32 * warp + lane] = shared[32 * (5 - warp) + lane];
  }
}

__global__ void threeArms(int* out, int rounds) {
  __shared__ int shared[kThreads];
  const int rank = 32 * threadIdx.y + threadIdx.x;
  for (int round = 0; round < rounds; ++round) {
    shared[rank] = rank + round;
    __syncthreads();
    combine(shared, out);
    __syncthreads();
  }
}

// One arm has its barriers in a loop.
__global__ void producerAndConsumers(int* out, int rounds) {
  __shared__ int message;
  const int rank = 32 * threadIdx.y + threadIdx.x;
  if (threadIdx.y == 0) {
    if (threadIdx.x == 0) message = 7;
    __syncthreads();
    __syncthreads();
    out[rank] = 0;
  } else {
    int sum = 0;
    for (int round = 0; round < rounds; ++round) {
      __syncthreads();
      sum += message;
    }
    out[rank] = sum;
  }
}

int main() {
  int* out;
  cudaMallocManaged(&out, kThreads * sizeof(int));
  for (const auto kernel : {threeArms, producerAndConsumers}) {
    kernel<<<1, dim3(32, kWarps)>>>(out, 2);
    const cudaError_t status = cudaDeviceSynchronize();
    std::printf("%s %d %d %d %d\n", cudaGetErrorName(status), out[5], out[32 + 5], out[64 + 5], out[96 + 5]);
  }
}
