// Values that only the threads within bounds load, and only those use. The others must neither load nor use any.
#include <cstdio>

constexpr int kThreads = 64, kEach = 4, kCount = 100;

struct Largest {
  float magnitude;
  long long place;
};

__global__ void largest(const float* values, int count, Largest* results) {
  float own[kEach];
#pragma unroll
  for (int i = 0; i < kEach; ++i) {
    if (i * kThreads + threadIdx.x < count) own[i] = values[i * kThreads + threadIdx.x];
  }
  Largest best = results[threadIdx.x];
#pragma unroll
  for (int i = 0; i < kEach; ++i) {
    if (i * kThreads + threadIdx.x >= count) continue;
    const float magnitude = fabsf(own[i]);
    if (best.place < 0 || magnitude > best.magnitude) best = {magnitude, i * kThreads + threadIdx.x};
  }
  results[threadIdx.x] = best;
}

__device__ __noinline__ float scaledIf(bool isThere, float value) { return isThere ? 2 * value : 0; }

__global__ void passesWhatItMayNotHave(const float* values, int count, float* results) {
  float value;
  if (threadIdx.x < count) value = values[threadIdx.x];
  results[threadIdx.x] = scaledIf(threadIdx.x < count, value);
}

__global__ void shufflesAField(const float2* pair, float* results) {
  float2 value;
  if (threadIdx.x % 32 == 0) value = pair[threadIdx.x / 32];
  results[threadIdx.x] = __shfl_sync(~0u, value.y, 0);
}

float sumOf(const float* results) {
  cudaDeviceSynchronize();
  float sum = 0;
  for (int i = 0; i < kThreads; ++i) sum += results[i];
  return sum;
}

int main() {
  float *values, *results;
  Largest* best;
  cudaMallocManaged(&values, kEach * kThreads * sizeof(float));
  cudaMallocManaged(&results, kThreads * sizeof(float));
  cudaMallocManaged(&best, kThreads * sizeof(Largest));
  for (int i = 0; i < kEach * kThreads; ++i) values[i] = -i;
  for (int i = 0; i < kThreads; ++i) best[i] = {0, -1};

  largest<<<1, kThreads>>>(values, kCount, best);
  cudaDeviceSynchronize();
  std::printf("places %lld %lld %lld %lld\n", best[0].place, best[35].place, best[36].place, best[63].place);
  passesWhatItMayNotHave<<<1, kThreads>>>(values, 10, results);
  std::printf("passed %.0f\n", sumOf(results));
  shufflesAField<<<1, kThreads>>>(reinterpret_cast<const float2*>(values), results);
  std::printf("shuffled %.0f\n", sumOf(results));
}
