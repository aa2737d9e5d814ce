// Starting the device and building a kernel leave the host's rand() sequence alone.
#include <cstdio>
#include <cstdlib>

__global__ void store(int* out) { *out = 1; }

int main() {
  srand(7);
  const int expected[3] = {rand(), rand(), rand()};
  srand(7);
  const bool before = rand() == expected[0];
  int* out;
  cudaMalloc(&out, sizeof *out);
  const bool afterStart = rand() == expected[1];
  store<<<1, 1>>>(out);
  const cudaError_t status = cudaDeviceSynchronize();
  printf("%d %d %d %s\n", before, afterStart, rand() == expected[2], cudaGetErrorName(status));
}
