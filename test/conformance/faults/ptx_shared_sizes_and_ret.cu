// A helper's PTX reads %dynamic_smem_size in launches of several sizes, and ret leaves only the helper.
#include <cstdio>

__device__ __noinline__ unsigned dynamicBytes() {
  unsigned bytes;
  asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(bytes));
  return bytes;
}

__device__ __noinline__ void mark(unsigned* out) {
  if (threadIdx.x == 1) asm volatile("ret;");
  *out += 1000000;
}

__global__ void k(unsigned* out) {
  extern __shared__ unsigned scratch[];
  const unsigned bytes = dynamicBytes();
  if (bytes > 0) scratch[threadIdx.x] = bytes;
  __syncthreads();
  out[threadIdx.x] = bytes > 0 ? scratch[1 - threadIdx.x] : 0;
  mark(out + threadIdx.x);
  out[threadIdx.x] += 10000000;
}

int main() {
  unsigned* out;
  cudaMallocManaged(&out, 2 * sizeof(unsigned));
  for (int bytes : {0, 8, 100, 48 * 1024}) {
    k<<<1, 2, bytes>>>(out);
    const cudaError_t status = cudaDeviceSynchronize();
    printf("%s %u %u\n", cudaGetErrorName(status), out[0], out[1]);
  }
}
