// Draws numbers while a kernel is built again in the background.
#include <dlfcn.h>

#include <chrono>

#include "../../samples/common.h"

__global__ void add(unsigned* sum, unsigned term) { sum[threadIdx.x] += term; }

int main() {
  const DeviceArray<unsigned> sum(std::vector<unsigned>{0});
  std::vector<int> drawn;
  std::srand(1);
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  while (std::chrono::steady_clock::now() < end) {
    add<<<1, 1>>>(sum.data(), 1);
    CHECK(cudaDeviceSynchronize());
    drawn.push_back(std::rand());
  }

  // The C library's own, whatever stands in front of them.
  void* library = dlopen("libc.so.6", RTLD_NOW);
  const auto draw = reinterpret_cast<int (*)()>(dlsym(library, "rand"));
  reinterpret_cast<void (*)(unsigned)>(dlsym(library, "srand"))(1);
  bool passed = sum.toHost()[0] == drawn.size();
  for (const int number : drawn) passed &= number == draw();
  return report(passed);
}
