// Dot products of bytes and of halves, against the host's.
#include <cstdio>

constexpr int kThreads = 64;

__global__ void dots(const int* a, const int* b, int* sums) {
  const int i = threadIdx.x;
  sums[i] = __dp2a_hi(a[i], b[i], __dp4a(a[i], b[i], i));
}

int main() {
  int* words;
  cudaMallocManaged(&words, 3 * kThreads * sizeof(int));
  for (unsigned i = 0; i < 2 * kThreads; ++i) words[i] = static_cast<int>(i * 2654435761U);
  dots<<<1, kThreads>>>(words, words + kThreads, words + 2 * kThreads);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;

  int wrong = 0;
  for (int i = 0; i < kThreads; ++i) {
    const auto byteOf = [](int word, int place) { return static_cast<signed char>(word >> 8 * place); };
    const int a = words[i], b = words[kThreads + i];
    int sum = i + static_cast<short>(a) * byteOf(b, 2) + (a >> 16) * byteOf(b, 3);
    for (int place = 0; place < 4; ++place) sum += byteOf(a, place) * byteOf(b, place);
    wrong += sum != words[2 * kThreads + i];
  }
  std::printf("%d wrong\n", wrong);
  return wrong;
}
