// The program adds to arrays that it never set, as PolyBench's GESUMMV does. They come from a heap that nothing has used.
#include <cstdio>
#include <cstdlib>

constexpr int n = 4096;

__global__ void add(unsigned* values) { values[blockIdx.x * blockDim.x + threadIdx.x] += 1; }

int main() {
  unsigned* arrays[] = {(unsigned*)malloc(n * sizeof(unsigned)), (unsigned*)malloc(n * sizeof(unsigned))};
  unsigned* values;
  cudaMalloc(&values, n * sizeof(unsigned));
  for (unsigned* array : arrays) {
    cudaMemcpy(values, array, n * sizeof(unsigned), cudaMemcpyHostToDevice);
    add<<<n / 256, 256>>>(values);
    cudaMemcpy(array, values, n * sizeof(unsigned), cudaMemcpyDeviceToHost);
    int ones = 0;
    for (int i = 0; i < n; i++) ones += array[i] == 1;
    printf("%d\n", ones);
  }
}
