// Each kernel's name says which form an AMD GPU runs it in.
#include <cassert>

__global__ void readableTreeThenWarp(const float* in, float* out) {
  __shared__ float sums[256];
  sums[threadIdx.x] = in[blockIdx.x * 256 + threadIdx.x];
  __syncthreads();
  for (int half = 128; half >= 32; half /= 2) {
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x >= 32) return;
  float sum = sums[threadIdx.x];
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(~0u, sum, offset);
  if (threadIdx.x == 0) out[blockIdx.x] = sum;
}

__global__ void readableVolatileSum(volatile int* sums) {
  for (int offset = 16; offset > 0; offset /= 2) sums[threadIdx.x] += sums[threadIdx.x + offset];
}

__global__ void readableWaitForEarlierBlock(volatile int* totals) {
  if (threadIdx.x != 0) return;
  int before = 1;
  while (blockIdx.x > 0 && (before = totals[blockIdx.x - 1]) == 0) {
  }
  totals[blockIdx.x] = before + 1;
}

__global__ void readableAssertBeforeBarrier(int* out) {
  assert(out[threadIdx.x] >= 0);
  __syncthreads();
  out[threadIdx.x] = 1;
}

__device__ __noinline__ void endIfAny(bool isDone) {
  if (__syncthreads_or(isDone)) asm volatile("exit;");
}

__global__ void readableExitInCall(int* values) {
  endIfAny(values[threadIdx.x] < 0);
  __syncthreads();
  values[threadIdx.x] = __shfl_xor_sync(~0u, values[threadIdx.x], 1);
}

__global__ void readableBarrierInEachArm(int* values) {
  if (threadIdx.y == 0) {
    const int first = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x + 32] = first;
  } else {
    __syncthreads();
  }
}

__global__ void scheduledLockAmongLanes(int* lock, volatile int* count) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  *count = *count + 1;
  atomicExch(lock, 0);
}

__global__ void scheduledShufflesOnTwoPaths(int* values) {
  if (threadIdx.x % 2 == 0) {
    values[threadIdx.x] = __shfl_xor_sync(~0u, 1, 1);
  } else {
    values[threadIdx.x] = __shfl_xor_sync(~0u, 2, 1);
  }
}

__global__ void scheduledNamedBarrier() { asm volatile("bar.sync 1, 64;"); }
