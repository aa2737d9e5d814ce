// The host adds to a managed counter right after launching a kernel that adds to it too.
#include <cstdio>

__global__ void add(int* counter) {
  for (int i = 0; i < 20; i++) atomicAdd_system(counter, 1);
}

int main() {
  int* counter;
  cudaMallocManaged(&counter, sizeof(int));
  *counter = 0;
  add<<<64, 256>>>(counter);
  for (int i = 0; i < 300000; i++) __sync_fetch_and_add(counter, 1);
  const cudaError_t status = cudaDeviceSynchronize();
  printf("%s %d\n", cudaGetErrorName(status), *counter);
}
