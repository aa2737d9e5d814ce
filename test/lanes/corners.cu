// What vector instructions could get wrong where threads that run one at a time cannot.
#include <climits>
#include <cstddef>

#include "../runtime/expect.h"

template <class T>
T* managed(size_t count) {
  T* values = nullptr;
  CHECK(cudaMallocManaged(&values, count * sizeof(T)));
  return values;
}

/// Both the subscript and its 8 low bits wrap in the middle of a vector.
__global__ void readAround(const int* table, unsigned first, int* out) {
  const unsigned i = first + threadIdx.x;
  out[threadIdx.x] = table[static_cast<unsigned char>(i)] + (i < 64 ? table[i] : -1);
}

void subscriptsWrap() {
  int* table = managed<int>(256);
  int* out = managed<int>(64);
  for (int i = 0; i < 256; ++i) table[i] = 3 * i;
  readAround<<<1, 64>>>(table, UINT_MAX - 4, out);
  CHECK(cudaDeviceSynchronize());
  for (int t = 0; t < 64; ++t) EXPECT(out[t] == (t < 5 ? 3 * (251 + t) - 1 : 6 * (t - 5)));
}

__global__ void divideIfThere(int* const* pointers, const long* divisors, const int* absent, int* out) {
  const unsigned t = threadIdx.x;
  if (t > 1000) out[t] = *absent;
  if (pointers[t] == nullptr) return;
  if (divisors[t] != 0) *pointers[t] /= divisors[t];
  out[t] = divisors[t] > 2 ? absent[t] : *pointers[t];
}

void idleLanesTouchNothing() {
  constexpr int kThreads = 50;
  int** pointers = managed<int*>(kThreads);
  long* divisors = managed<long>(kThreads);
  int* values = managed<int>(kThreads);
  int* out = managed<int>(kThreads);
  for (int t = 0; t < kThreads; ++t) {
    pointers[t] = t % 4 == 0 ? nullptr : values + t;
    divisors[t] = t % 3;
    values[t] = 60;
    out[t] = -1;
  }
  divideIfThere<<<1, kThreads>>>(pointers, divisors, nullptr, out);
  CHECK(cudaDeviceSynchronize());
  for (int t = 0; t < kThreads; ++t) EXPECT(out[t] == (t % 4 == 0 ? -1 : t % 3 == 2 ? 30 : 60));
}

/// One lane alone sets a variable that has no first value, and uses it after a barrier.
__global__ void keepInOneLane(int value, int* out) {
  int kept;
  if (threadIdx.x == 0) kept = value;
  __syncthreads();
  int result = 1;
  if (threadIdx.x == 0) result = kept + 1;
  __syncthreads();
  out[threadIdx.x] = result;
}

__global__ void mirror(int* out) {
  __shared__ int ranks[1024];
  const int size = blockDim.x * blockDim.y * blockDim.z;
  const int rank = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  if (rank % 5 != 0) ranks[rank] = rank;
  if (rank % 5 == 0) ranks[rank] = -rank;
  __syncthreads();
  out[rank] = ranks[size - 1 - rank];
}

void blocksOfAnyShape() {
  int* out = managed<int>(1024);
  for (const dim3 block : {dim3(1), dim3(3), dim3(12), dim3(33), dim3(1, 40), dim3(24, 3), dim3(5, 7, 3)}) {
    const int size = block.x * block.y * block.z;
    mirror<<<1, block>>>(out);
    CHECK(cudaDeviceSynchronize());
    for (int rank = 0; rank < size; ++rank) EXPECT(out[size - 1 - rank] == (rank % 5 == 0 ? -rank : rank));
  }
  for (const int threads : {1, 16, 64}) {
    keepInOneLane<<<1, threads>>>(41, out);
    CHECK(cudaDeviceSynchronize());
    for (int t = 0; t < threads; ++t) EXPECT(out[t] == (t == 0 ? 42 : 1));
  }
}

__global__ void number(int* out) { out[threadIdx.x] = blockDim.x - threadIdx.x; }

/// Only the first few get the lane form.
void manySizesOfBlock() {
  int* out = managed<int>(16);
  for (const int threads : {7, 8, 9, 10, 11, 12, 8}) {
    number<<<1, threads>>>(out);
    CHECK(cudaDeviceSynchronize());
    for (int t = 0; t < threads; ++t) EXPECT(out[t] == threads - t);
  }
}

__global__ void markLast(size_t last, size_t* out) {
  const size_t i = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i == last) *out = i;
}

void gridsBeyond32Bits() {
  constexpr size_t kBlocks = (size_t{1} << 22) + 1;
  size_t* out = managed<size_t>(1);
  *out = 0;
  markLast<<<kBlocks, 1024>>>(kBlocks * 1024 - 1, out);
  CHECK(cudaDeviceSynchronize());
  EXPECT(*out == kBlocks * 1024 - 1);
}

int main() {
  subscriptsWrap();
  idleLanesTouchNothing();
  blocksOfAnyShape();
  manySizesOfBlock();
  gridsBeyond32Bits();
  return failures;
}
