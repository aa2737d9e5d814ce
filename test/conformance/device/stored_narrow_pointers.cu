// Pointers to private and shared memory that stay in memory: indexed at run time, and passed to functions that are not inlined.
#include <cstdio>

struct Views {
  int* own[3];
  int* shared[2];
};

__device__ __attribute__((noinline)) void bump(const Views& views, int k) { *views.own[k % 3] += *views.shared[k % 2]; }
__device__ __attribute__((noinline)) int read(Views views, int k) { return *views.own[k % 3] + *views.shared[1]; }

__global__ void follow(int* out, int rounds) {
  __shared__ int tile[64];
  int a = 1, b = 2, c[4] = {3, 4, 5, 6};
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  Views views = {{&a, &b, &c[threadIdx.x % 4]}, {&tile[threadIdx.x], &tile[63 - threadIdx.x]}};
  int* turn = views.own[0];
  for (int k = 0; k < rounds; ++k) {
    bump(views, k + threadIdx.x);
    *turn += read(views, k);
    turn = views.own[*turn % 3];
  }
  out[threadIdx.x] = a + 3 * b + 5 * c[threadIdx.x % 4];
}

int main() {
  int *device, host[64];
  cudaMalloc(&device, sizeof host);
  follow<<<1, 64>>>(device, 7);
  const cudaError_t status = cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  unsigned hash = 0;
  for (int value : host) hash = hash * 31 + value;
  printf("%d %d hash %u %s\n", host[0], host[63], hash, cudaGetErrorName(status));
}
