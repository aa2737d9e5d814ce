// One thread's failed assert keeps its whole block from passing the next barrier, which is in a helper.
#include <cassert>
#include <cstdio>

__device__ void meet() { __syncthreads(); }

__global__ void fill(int* out, const int* count, int capacity) {
  if (threadIdx.x == 70) assert(*count <= capacity);
  meet();
  if (threadIdx.x < *count) out[threadIdx.x] = 1;
}

int main() {
  int* memory;
  cudaMallocHost(&memory, 129 * sizeof(int));
  for (int count : {100, 128}) {
    for (int i = 0; i < 128; i++) memory[i] = 0;
    memory[128] = count;
    fill<<<1, 128>>>(memory, memory + 128, 100);
    const cudaError_t status = cudaDeviceSynchronize();
    int stored = 0;
    for (int i = 0; i < 128; i++) stored += memory[i];
    printf("%s: %d stored\n", cudaGetErrorName(status), stored);
  }
}
