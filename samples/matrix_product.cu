// Multiplies two matrices through tiles in shared memory, and compares the product with the host's.
#include <cmath>
#include <random>

#include "common.h"

constexpr int kTile = 16;

// c (rows x columns) = a (rows x depth) * b (depth x columns), all in row-major order.
__global__ void matrixProduct(const float* a, const float* b, float* c, int rows, int columns, int depth) {
  __shared__ float tileA[kTile][kTile];
  __shared__ float tileB[kTile][kTile];

  int x = threadIdx.x;
  int y = threadIdx.y;
  int row = blockIdx.y * kTile + y;
  int column = blockIdx.x * kTile + x;

  float sum = 0.0f;
  for (int start = 0; start < depth; start += kTile) {
    // Each thread loads one element of each tile, or zero past the matrix's edge.
    tileA[y][x] = row < rows && start + x < depth ? a[row * depth + start + x] : 0.0f;
    tileB[y][x] = start + y < depth && column < columns ? b[(start + y) * columns + column] : 0.0f;
    __syncthreads();

    for (int k = 0; k < kTile; ++k) sum += tileA[y][k] * tileB[k][x];
    __syncthreads();
  }
  if (row < rows && column < columns) c[row * columns + column] = sum;
}

int main() {
  constexpr int kRows = 300, kColumns = 200, kDepth = 250;  // None is a multiple of the tile.
  std::mt19937 generator(1);
  std::uniform_real_distribution<float> uniform(-1.0f, 1.0f);
  std::vector<float> a(kRows * kDepth), b(kDepth * kColumns);
  for (float& value : a) value = uniform(generator);
  for (float& value : b) value = uniform(generator);

  DeviceArray<float> deviceA(a), deviceB(b), deviceC(kRows * kColumns);
  const dim3 grid(blocksFor(kColumns, kTile), blocksFor(kRows, kTile)), block(kTile, kTile);
  matrixProduct<<<grid, block>>>(deviceA.data(), deviceB.data(), deviceC.data(), kRows, kColumns, kDepth);
  CHECK(cudaGetLastError());
  const std::vector<float> c = deviceC.toHost();

  int right = 0;
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      double expected = 0;
      for (int k = 0; k < kDepth; ++k) expected += double{a[row * kDepth + k]} * b[k * kColumns + column];
      right += std::abs(c[row * kColumns + column] - expected) < 1e-4;
    }
  }
  std::printf("%d of %d elements are right\n", right, kRows * kColumns);
  return report(right == kRows * kColumns);
}
