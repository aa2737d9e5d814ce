// The clocks run forwards, and __trap ends the kernel with an error.
#include "table.h"

__global__ void spin(int* out) {
  const long long start = clock64();
  const clock_t first = clock();
  while (clock64() - start < 100000) {
  }
  out[0] = unsigned(clock() - first) > 50000;
}

__global__ void trapIf(int condition) {
  if (condition) __trap();
}

int main() {
  int* out = upload(std::vector<int>(1));
  spin<<<1, 1>>>(out);
  std::printf("advanced %d\n", download(out, 1)[0]);
  for (int condition : {0, 1}) {
    trapIf<<<1, 1>>>(condition);
    std::printf("failed %d\n", cudaDeviceSynchronize() != cudaSuccess);
  }
}
