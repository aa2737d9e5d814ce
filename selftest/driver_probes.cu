// Legal kernels that some driver has got wrong. docs/drivers.md says which, and what cu2cl does about it.
#include <cmath>
#include <cstdint>

#include "check.h"

namespace cu2cl::selftest {
namespace {

constexpr unsigned kThreads = 64;

/// Runs `kernel(out, arguments...)` in one block, and expects `out[i]` to be `answer(i)`.
template <class Answer, class Kernel, class... Arguments>
void probe(Answer answer, Kernel kernel, Arguments... arguments) {
  unsigned* out = zeros<unsigned>(kThreads);
  kernel<<<1, kThreads>>>(out, arguments...);
  expectEach(out, kThreads, answer);
}

/// All threads run the inner loop alike, and leave the outer one apart.
__host__ __device__ unsigned mixInRounds(unsigned rank, unsigned steps) {
  unsigned mixed = 0;
  unsigned rounds = rank % 3;
  do {
    for (unsigned i = 0; i < steps; ++i) mixed = mixed * 3 + (i ^ mixed >> 9) + rank;
  } while (rounds-- > 0);
  return mixed;
}

template <bool kWithBarrier>
__global__ void nestLoops(unsigned* out, unsigned steps) {
  out[threadIdx.x] = 1;
  if (kWithBarrier) __syncthreads();
  out[threadIdx.x] = mixInRounds(threadIdx.x, steps);
}

template <bool kWithBarrier>
void nestedLoops() {
  probe([](unsigned i) { return mixInRounds(i, 37); }, nestLoops<kWithBarrier>, 37);
}

__device__ void copyTogether(void* to, const void* from, std::size_t bytes, std::size_t stride) {
  const std::size_t rank = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const std::size_t words = bytes / 4;
  for (std::size_t i = rank; i < words; i += stride)
    static_cast<unsigned*>(to)[i] = static_cast<const unsigned*>(from)[i];
  for (std::size_t i = 4 * words + rank; i < bytes; i += stride)
    static_cast<char*>(to)[i] = static_cast<const char*>(from)[i];
}

/// Only thread 0 enters the loop that copies a single word.
__global__ void copySixBytes(unsigned* out, unsigned stride) {
  __shared__ unsigned from[kThreads];
  __shared__ unsigned to[kThreads];
  from[threadIdx.x] = threadIdx.x * 0x01010101;
  to[threadIdx.x] = 0;
  __syncthreads();
  copyTogether(to, from + 1, 12, stride);
  copyTogether(to + 4, from + 9, 6, stride);
  __syncthreads();
  if (threadIdx.x == 0) out[0] = to[5];
}

void stridedLoop() {
  probe([](unsigned i) { return i == 0 ? 0x0a0a : 0; }, copySixBytes, kThreads);
}

__device__ unsigned& cell(unsigned i) {
  __shared__ unsigned cells[kThreads];
  return cells[i];
}

__global__ void rotateInHelper(unsigned* out) {
  cell(threadIdx.x) = threadIdx.x;
  __syncthreads();
  const unsigned next = cell((threadIdx.x + 1) % kThreads);
  __syncthreads();
  cell(threadIdx.x) = next;
  __syncthreads();
  out[threadIdx.x] = cell((threadIdx.x + 1) % kThreads);
}

void sharedArrayInHelper() {
  probe([](unsigned i) { return (i + 2) % kThreads; }, rotateInHelper);
}

struct alignas(32) Table {
  unsigned values[kThreads];
};

__global__ void scribble(unsigned* out, Table table) {
  __shared__ char before[3];
  __shared__ Table aligned;
  before[threadIdx.x % 3] = 0;
  table.values[threadIdx.x] += 1000;
  __syncthreads();
  const unsigned misalignment = reinterpret_cast<std::uintptr_t>(&aligned) % alignof(Table) + before[threadIdx.x % 3];
  out[threadIdx.x] = table.values[threadIdx.x] + table.values[(threadIdx.x + 1) % kThreads] + misalignment;
}

void changedArgument() {
  Table table;
  for (unsigned& value : table.values) value = 5;
  probe([](unsigned) { return 1010; }, scribble, table);
}

struct __attribute__((packed)) Packed {
  char lead;
  unsigned value;
};

__global__ void unpack(unsigned* out, Packed packed) { out[threadIdx.x] = packed.value + packed.lead; }

void packedArgument() {
  probe([](unsigned) { return 123456790; }, unpack, Packed{1, 123456789});
}

__device__ unsigned& smaller(unsigned& a, unsigned& b) { return b < a ? b : a; }

__global__ void raiseSmaller(unsigned* out) {
  __shared__ unsigned shared[kThreads];
  unsigned own = 80 - threadIdx.x;
  shared[threadIdx.x] = 3 * threadIdx.x;
  smaller(own, shared[threadIdx.x]) += 200;
  out[threadIdx.x] = 1000 * own + shared[threadIdx.x];
}

void runTimeSpace() {
  probe([](unsigned i) { return 1000 * (80 - i) + 3 * i + (i < 20 ? 200 : 200000); }, raiseSmaller);
}

/// Read from memory, so that no compiler works out the answers.
__global__ void approximate(float* values) {
  const float x = values[0];
  values[0] = __fdividef(1, x);
  values[1] = __tanf(x);
  values[2] = __float_as_uint(nextafterf(values[2], x));
}

void fastArithmetic() {
  float* values = upload<float>({0.375f, 0, 0});
  approximate<<<1, 1>>>(values);
  expectValues<float>(values, {1 / 0.375f, std::tan(0.375f), 1}, 1e-5);
}

__global__ void fuse(double* values) { values[0] = fma(values[0], values[0], -1.0); }

void doubleFma() {
  double* values = upload<double>({1 + 0x1p-30});
  fuse<<<1, 1>>>(values);
  expectValues<double>(values, {0x1p-29 + 0x1p-60});
}

__host__ __device__ unsigned mixFromTheMiddle(unsigned rank) {
  unsigned mixed = rank;
  unsigned rounds = rank % 5;
  switch (rank % 3) {
    do {
    case 0: mixed = mixed * 3 + 1; [[fallthrough]];
    case 1: mixed ^= mixed >> 2; [[fallthrough]];
    default: mixed += rounds;
    } while (rounds-- > 0);
  }
  return mixed;
}

__global__ void enterLoop(unsigned* out) { out[threadIdx.x] = mixFromTheMiddle(threadIdx.x); }

void jumpIntoLoop() { probe(mixFromTheMiddle, enterLoop); }

}  // namespace

std::vector<Check> driverProbes() {
  return {{"nested loops that threads leave apart", nestedLoops<false>},
          {"the same, after a barrier", nestedLoops<true>},
          {"a strided loop of one round, between barriers", stridedLoop},
          {"a shared array in a helper", sharedArrayInHelper},
          {"an aligned struct argument that each thread changes", changedArgument},
          {"a packed struct argument", packedArgument},
          {"a pointer to shared or private memory", runTimeSpace},
          {"fast division, and the smallest float", fastArithmetic},
          {"fma in double", doubleFma},
          {"a jump into a loop", jumpIntoLoop}};
}

}  // namespace cu2cl::selftest
