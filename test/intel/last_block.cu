// With no barrier in the kernel, only __threadfence can leave a fence in the machine code.
__device__ unsigned finished;

__global__ void sumInLastBlock(int* parts) {
  parts[blockIdx.x] = blockIdx.x;
  __threadfence();
  if (atomicAdd(&finished, 1) != gridDim.x - 1) return;
  for (unsigned block = 1; block < gridDim.x; ++block) parts[0] += parts[block];
}

int main() {
  int* parts = nullptr;
  cudaMallocManaged(&parts, 100 * sizeof(int));
  sumInLastBlock<<<100, 1>>>(parts);
  return cudaDeviceSynchronize() == cudaSuccess && parts[0] == 4950 ? 0 : 1;
}
