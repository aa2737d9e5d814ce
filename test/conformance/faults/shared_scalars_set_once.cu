// A shared scalar that is given one constant, such as an address, and is then read, also as another type.
#include <cstdio>

__global__ void pointer(int* out) {
  __shared__ int values[32];
  __shared__ int* first;
  values[threadIdx.x] = 3 * threadIdx.x;
  if (threadIdx.x == 0) first = values;
  __syncthreads();
  out[threadIdx.x] = first[31 - threadIdx.x];
}

__global__ void halves(int* out) {
  __shared__ long long both;
  if (threadIdx.x == 0) both = 0x700000003;
  __syncthreads();
  out[threadIdx.x] = reinterpret_cast<int*>(&both)[threadIdx.x % 2];
}

int main() {
  int *out, host[2];
  cudaMalloc(&out, 32 * sizeof(int));
  for (auto kernel : {pointer, halves}) {
    kernel<<<1, 32>>>(out);
    const cudaError_t status = cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%s %d %d\n", cudaGetErrorName(status), host[0], host[1]);
  }
}
