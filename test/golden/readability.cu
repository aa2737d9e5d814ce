// Each rule that makes a port read as one written by hand.
#define TILE 16
#define CELL(i, j) cells[(i) + TILE * (j)]
#define SQUARE(x) ((x) * (x))

__constant__ float spacing;

// Its kernel keeps the plain name, although the host has an overload.
void smooth(int width);

// Macros stay macros, bounds stay sums, and the indices and the constant get names. Long lines are broken.
__global__ void smooth(const float* in, float* out, int width) {
  __shared__ float cells[TILE * (TILE + 1)];
  CELL(threadIdx.x, threadIdx.y) = in[blockIdx.x * TILE + threadIdx.x + width * threadIdx.y];
  __syncthreads();
  const float slope = SQUARE(CELL(threadIdx.x + 1, threadIdx.y) - CELL(threadIdx.x, threadIdx.y));  // It has no room.
  out[blockIdx.x * TILE + threadIdx.x + width * threadIdx.y] =
      slope / spacing + 0.25f * spacing *
                            (CELL(threadIdx.x, threadIdx.y + 1) + CELL(threadIdx.x + 1, threadIdx.y + 1) +
                             CELL(threadIdx.x + 1, threadIdx.y) + CELL(threadIdx.x, threadIdx.y));
}

// Overloads are named only by what tells them apart.
__device__ float clip(float value, int bound) { return fminf(value, bound); }
__device__ int clip(int value, int bound) { return min(value, bound); }

// It puns nothing, so its pointers are plain.
__global__ void clips(float* reals, int* integers) {
  reals[threadIdx.x] = clip(reals[threadIdx.x], 9);
  *integers = clip(*integers, 9);
}

// This one does.
__global__ void negates(float* reals) { ((int*)reals)[threadIdx.x] ^= 1 << 31; }
