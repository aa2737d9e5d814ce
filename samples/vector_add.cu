// Adds two vectors, and compares the sums with the host's.
#include "common.h"

__global__ void vectorAdd(const float* a, const float* b, float* sum, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];
}

int main() {
  constexpr int kSize = 1000000, kThreads = 256;
  std::vector<float> a(kSize), b(kSize);
  for (int i = 0; i < kSize; ++i) {
    a[i] = 0.5f * i;
    b[i] = 1.0f / (i % 97 + 1);
  }

  DeviceArray<float> deviceA(a), deviceB(b), deviceSum(kSize);
  vectorAdd<<<blocksFor(kSize, kThreads), kThreads>>>(deviceA.data(), deviceB.data(), deviceSum.data(), kSize);
  CHECK(cudaGetLastError());
  const std::vector<float> sum = deviceSum.toHost();

  int right = 0;
  for (int i = 0; i < kSize; ++i) right += sum[i] == a[i] + b[i];
  std::printf("%d of %d sums are right\n", right, kSize);
  return report(right == kSize);
}
