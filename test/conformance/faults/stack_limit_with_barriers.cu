// cudaLimitStackSize deepens a recursion that holds a barrier, from the launch after it is raised.
#include <cstdio>

__device__ int descend(volatile int* shared, int depth) {
  if (depth == 0) return 0;
  __syncthreads();
  const int below = descend(shared, depth - 1);
  return below + *shared + (below < 0 ? descend(shared, depth - 2) : 0);
}

__global__ void k(int* out, int depth) {
  __shared__ int one;
  one = 1;
  out[threadIdx.x] = descend(&one, depth);
}

int main() {
  int *out, host[8];
  cudaMalloc(&out, sizeof host);
  for (int depth : {5, 600}) {
    if (depth > 5) cudaDeviceSetLimit(cudaLimitStackSize, 48 * 1024);
    k<<<1, 8>>>(out, depth);
    const cudaError_t status = cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%s %d %d\n", cudaGetErrorName(status), host[0], host[7]);
  }
  printf("%s\n", cudaGetErrorName(cudaDeviceSetLimit(cudaLimitStackSize, 1024 * 1024)));
}
