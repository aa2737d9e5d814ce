// Every kernel that the host side of a Thrust program registers must be one that the device side described.
#include <cu2cl/registration.h>
#include <thrust/device_vector.h>
#include <thrust/sort.h>

#include <cstdio>
#include <vector>

void sortOnDevice(thrust::device_vector<int>& values) { thrust::sort(values.begin(), values.end()); }

static std::vector<const void*>& stubs() {
  static std::vector<const void*> all;
  return all;
}

// The linker sends the registrations here.
extern "C" void __real_cu2clRegisterKernel(cu2clModule* module, const void* stub, const char* key);
extern "C" void __wrap_cu2clRegisterKernel(cu2clModule* module, const void* stub, const char* key) {
  stubs().push_back(stub);
  __real_cu2clRegisterKernel(module, stub, key);
}

int main() {
  size_t found = 0;
  for (const void* stub : stubs()) {
    cudaFuncAttributes attributes;
    found += cudaFuncGetAttributes(&attributes, stub) == cudaSuccess;
  }
  std::printf("%zu of %zu kernels were found\n", found, stubs().size());
  return found > 0 && found == stubs().size() ? 0 : 1;
}
