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
