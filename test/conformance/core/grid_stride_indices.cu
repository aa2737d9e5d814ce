// Grid-stride loops that also record their block and their thread, on grids that can and cannot be split evenly.
#include <cstdio>
#include <vector>

__device__ unsigned placeInGrid() { return 1000003 * blockIdx.y + 1009 * blockIdx.x + 37 * threadIdx.y + threadIdx.x; }
__device__ __noinline__ unsigned blockOutOfLine() { return blockIdx.x; }

template <int kKind>
__global__ void record(unsigned* out, int count) {
  const int stride = gridDim.x * blockDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) {
    const unsigned extra = kKind == 0 ? gridDim.x : kKind == 1 ? blockOutOfLine() : 7 * threadIdx.z + blockDim.z;
    atomicAdd(out + i, placeInGrid() + extra);
  }
}

__global__ void rowsByBlock(unsigned* out, int count) {
  const int rows = count / blockDim.x;
  for (int row = blockIdx.x; row < rows; row += gridDim.x) out[row * blockDim.x + threadIdx.x] = blockIdx.x * row;
}

int main() {
  constexpr int kCount = 100003;
  unsigned* out;
  cudaMalloc(&out, kCount * sizeof(unsigned));
  const dim3 shapes[][2] = {{{512}, {64}}, {{129}, {64}}, {{256, 2}, {32, 2}}, {{512}, {64, 1, 2}}};
  for (const auto kernel : {record<0>, record<1>, record<2>, rowsByBlock}) {
    for (const auto& [grid, block] : shapes) {
      std::vector<unsigned> values(kCount);
      cudaMemset(out, 0, kCount * sizeof(unsigned));
      kernel<<<grid, block>>>(out, kCount);
      cudaMemcpy(values.data(), out, kCount * sizeof(unsigned), cudaMemcpyDeviceToHost);
      unsigned hash = 0;
      for (const unsigned value : values) hash = 31 * hash + value;
      std::printf("%u ", hash);
    }
    std::printf("%s\n", cudaGetErrorName(cudaGetLastError()));
  }
}
