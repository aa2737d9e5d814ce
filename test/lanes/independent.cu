// No kernel here has a race between the lanes of a warp.

__device__ int globalIndex() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void inPlace(float* x, const float* y, int n) {
  const int i = globalIndex();
  if (i < n) x[i] = 2 * x[i] + y[i];
}

__global__ void gridStride(float* x, int n) {
  for (int i = globalIndex(); i < n; i += blockDim.x * gridDim.x) x[i] += 1;
}

__global__ void steppedPointer(float* x, int n) {
  for (float* p = x + threadIdx.x; p < x + n; p += blockDim.x) *p *= 2;
}

__global__ void chunks(int* x, int each) {
  for (int k = 0; k < each; ++k) x[globalIndex() * each + k] += k;
}

__global__ void constantChunks(int* x) {
  for (int k = 0; k < 5; ++k) x[5 * threadIdx.x + k] += x[5 * threadIdx.x];
}

__global__ void rows(float* c, const float* a, const float* b, int n) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  c[row * n + column] *= 3;
  for (int k = 0; k < n; ++k) c[row * n + column] += a[row * n + k] * b[k * n + column];
}

__global__ void quotientAndRemainder(float* x, int width, int pitch) {
  const int i = globalIndex();
  x[i / width * pitch + i % width] += 1;
}

__global__ void planes(float* x, int n) {
  const int i = globalIndex();
  if (i >= n) return;
  x[i] += x[i + n];
  x[i + n] += x[i + 2 * n];
}

__global__ void elimination(float* a, int n, int k) {
  const int i = k + 1 + blockIdx.y * blockDim.y + threadIdx.y;
  const int j = k + 1 + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && j < n) a[i * n + j] -= a[i * n + k] * a[k * n + j];
}

__global__ void halvingSum(float* x) {
  extern __shared__ float sums[];
  const unsigned t = threadIdx.x;
  sums[t] = x[globalIndex()];
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half >>= 1) {
    if (t < half) sums[t] += sums[t + half];
    __syncthreads();
  }
  if (t == 0) x[blockIdx.x] = sums[0];
}

__global__ void interleavedSum(float* x) {
  __shared__ float sums[256];
  const unsigned t = threadIdx.x;
  sums[t] = x[t];
  __syncthreads();
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    if (t % (2 * step) == 0) sums[t] += sums[t + step];
    __syncthreads();
  }
}

__global__ void tiles(float* c, const float* a, int n) {
  __shared__ float tile[16][17];
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    tile[threadIdx.y][threadIdx.x] = a[threadIdx.y * n + start + threadIdx.x];
    tile[threadIdx.y][threadIdx.x] *= 2;
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += tile[k][threadIdx.x];
    __syncthreads();
  }
  c[threadIdx.y * n + threadIdx.x] = sum;
}

__global__ void halo(float* y, const float* x) {
  __shared__ float line[256 + 2];
  line[threadIdx.x + 1] = x[globalIndex()];
  if (threadIdx.x == 0) line[0] = x[globalIndex() - 1];
  if (threadIdx.x == blockDim.x - 1) line[blockDim.x + 1] = x[globalIndex() + 1];
  __syncthreads();
  y[globalIndex()] = line[threadIdx.x] + line[threadIdx.x + 2];
}

__device__ int pushAndPop(int* stack, int depth) {
  for (int i = 0; i < 8; ++i) stack[i] = depth + i;
  return stack[3];
}

__global__ void ownRow(int* x) {
  __shared__ int stacks[64][8];
  const int self = threadIdx.x;
  x[self] = pushAndPop(stacks[self], x[self]);
}

__global__ void oneLaneOfEachWarp(int* totals) {
  if ((threadIdx.x & 31) == 0) totals[threadIdx.x >> 5] += 1;
}

__global__ void oneThread(int* x, int n) {
  if (globalIndex() != 0) return;
  for (int i = 1; i < n; ++i) x[i] += x[i - 1];
}

__global__ void warpBarrier(int* x) {
  const int next = x[threadIdx.x + 1];
  __syncwarp();
  x[threadIdx.x] = next;
}

struct Particle {
  float3 position;
  float3 velocity;
};

__global__ void fields(Particle* particles) {
  Particle& own = particles[globalIndex()];
  own.velocity.x += particles[globalIndex() + 1].position.x;
}

struct Image {
  float* pixels;
  int width;
  __device__ float& at(int x, int y) const { return pixels[y * width + x]; }
};

__global__ void viewsByValue(Image to, Image from) {
  to.at(threadIdx.x, threadIdx.y) += from.at(threadIdx.x + 1, threadIdx.y);
}

__global__ void viewsInMemory(const Image* images) { images[0].at(threadIdx.x, blockIdx.x) += 1; }

__global__ void rowPointers(float** rowsOfMatrix, int n) {
  for (int k = 1; k < n; ++k) rowsOfMatrix[threadIdx.x][k] += rowsOfMatrix[threadIdx.x][k - 1];
}

__global__ void eitherBuffer(float* even, float* odd, int step) {
  float* own = step % 2 == 0 ? even : odd;
  own[threadIdx.x] += 1;
}

__global__ void histogram(int* bins, const int* x, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) atomicAdd(&bins[x[i]], 1);
}

__global__ void marks(bool* seen, const int* x, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) seen[x[i]] = true;
}

__global__ void retriedSwap(int* largest, const int* x) {
  int old = *largest;
  for (int assumed = ~old; assumed != old;) {
    assumed = old;
    old = atomicCAS(largest, assumed, max(assumed, x[threadIdx.x]));
  }
}

__global__ void cases(int* x, int mode) {
  switch (mode) {
  case 0: x[threadIdx.x] = 0; [[fallthrough]];
  case 1: x[threadIdx.x] += 1; break;
  default: goto done;
  }
  x[threadIdx.x] *= 2;
done:;
}
