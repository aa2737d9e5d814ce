// Each kernel here counts on the lanes of a warp running in step, at the lines that are marked.

__global__ void shift(int* x) {
  x[threadIdx.x + 1] = x[threadIdx.x];  // races
}

__global__ void byDistance(int* x, int distance) {
  x[threadIdx.x] += x[threadIdx.x + distance];  // races
}

__global__ void oneWordForAll(int* count) {
  *count += 1;  // races
}

__global__ void lastWarpOfSum(float* x) {
  __shared__ float sums[64];
  const int t = threadIdx.x;
  sums[t] = x[t];
  __syncthreads();
  for (int half = 32; half > 0; half /= 2) {
    if (t < half) sums[t] += sums[t + half];  // races
  }
}

__global__ void broadcast(int* x) {
  __shared__ int first[32];
  if (threadIdx.x % 32 == 0) first[threadIdx.x / 32] = x[threadIdx.x];
  x[threadIdx.x] = first[threadIdx.x / 32];  // races
}

__global__ void overwrite(int* x) {
  x[threadIdx.x] = 0;
  if (threadIdx.x == 3) x[7] = 1;  // races
}

__global__ void overlappingChunks(int* x) {
  for (int k = 0; k <= 4; ++k) x[4 * threadIdx.x + k] += 1;  // races
}

__global__ void rowsThenColumns(int* x, int width) {
  extern __shared__ int all[];
  if (threadIdx.x >= 1) all[threadIdx.x * width] = 1;
  x[threadIdx.x] = all[threadIdx.x];  // races
}

__global__ void transposed(int* x) {
  __shared__ int tile[4][4];
  tile[threadIdx.y][threadIdx.x] = threadIdx.x;
  x[4 * threadIdx.y + threadIdx.x] = tile[threadIdx.x][threadIdx.y];  // races
}

__global__ void sameColumn(int* x) {
  x[threadIdx.x] += threadIdx.y;  // races
}

__global__ void bytesThenWords(int* x) {
  __shared__ char bytes[128];
  bytes[threadIdx.x] = 1;
  x[threadIdx.x] = reinterpret_cast<int*>(bytes)[threadIdx.x];  // races
}

__global__ void byTable(int* keys, const int* ranks) {
  keys[ranks[threadIdx.x]] = keys[threadIdx.x];  // races
}

__global__ void barrierOnOnePath(int* x, bool waits) {
  const int next = x[threadIdx.x + 1];
  if (waits) __syncthreads();
  x[threadIdx.x] = next;  // races
}

__global__ void halfOfTheBarriers(int* x, int rounds) {
  __shared__ int line[33];
  for (int round = 0; round < rounds; ++round) {
    line[threadIdx.x] = round;  // races
    __syncthreads();
    x[threadIdx.x] += line[threadIdx.x + 1];
  }
}

__global__ void afterTheLoop(int* x, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    __syncthreads();
    x[threadIdx.x] = round;
  }
  x[32 + threadIdx.x] = x[0];  // races
}

__device__ void advance(int& index) { ++index; }

__global__ void changedByReference(int* x) {
  int index = threadIdx.x;
  const int own = x[index];
  advance(index);
  x[index] = own;  // races
}

__global__ void swappedBuffers(int* from, int* to, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    to[threadIdx.x] = from[threadIdx.x + 1];  // races
    int* const last = to;
    to = from;
    from = last;
  }
}

__global__ void leftApart(int* x, const int* limits) {
  int skipped = 0;
  while (skipped < limits[threadIdx.x]) ++skipped;
  x[threadIdx.x + skipped] += 1;  // races
}

__global__ void chosenApart(int* x) {
  int skipped = 0;
  if (threadIdx.x % 2 == 0 || threadIdx.x > 20) skipped = 1;
  x[threadIdx.x + skipped] += 1;  // races
}

__global__ void wrappedBound(int* x) {
  if (threadIdx.x - 1 < 30) return;
  x[threadIdx.x % 31] += 1;  // races
}

__global__ void storedPointer(int* x) {
  __shared__ int* next;
  next = x + 1;
  __syncthreads();
  next[threadIdx.x] = x[threadIdx.x];  // races
}

__global__ void resetThenCount(int* count) {
  if (threadIdx.x == 5) *count = 0;
  atomicAdd(count, 1);  // races
}

__global__ void hashed(unsigned* x) {
  unsigned* own = x + blockIdx.x * 96;
  const unsigned key = 9 * threadIdx.x + blockIdx.x;
  own[threadIdx.x] = 0;
  atomicAdd(own + key * (key + 47) % 96, 1);  // races
}

__global__ void ring(unsigned* x, unsigned n) {
  x[threadIdx.y * n + threadIdx.x] = 0;
  atomicAdd(x + ((threadIdx.y + 1) * n + threadIdx.x) % 64, 1);  // races
}
