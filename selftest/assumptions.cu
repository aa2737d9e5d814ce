// What cu2cl takes for granted of the GPUs that it has only been compiled for or emulated on.
#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include <mma.h>

#include <algorithm>
#include <cmath>

#include "check.h"

namespace cu2cl::selftest {
namespace {

constexpr unsigned kAllLanes = 0xffffffff;
constexpr unsigned kThreads = 64;
constexpr unsigned kBlocks = 512;

/// Each block first reads its neighbour's part, so that a cache which outlives the fence holds a stale line.
__global__ void sumInLastBlock(unsigned* parts, unsigned* finished, unsigned* total) {
  const unsigned early = parts[(blockIdx.x + 1) % kBlocks];
  parts[blockIdx.x] = early > kBlocks ? 0 : blockIdx.x + 1;
  __threadfence();
  if (atomicAdd(finished, 1) != kBlocks - 1) return;
  __threadfence();
  for (unsigned block = 0; block < kBlocks; ++block) *total += parts[block];
}

void fence() {
  unsigned* total = zeros<unsigned>(1);
  sumInLastBlock<<<kBlocks, 1>>>(zeros<unsigned>(kBlocks), zeros<unsigned>(1), total);
  expectValues<unsigned>(total, {kBlocks * (kBlocks + 1) / 2});
}

__global__ void passOn(volatile unsigned* counts) {
  unsigned count = 0;
  while (blockIdx.x > 0 && count == 0) count = counts[blockIdx.x - 1];
  counts[blockIdx.x] = count + 1;
}

void polling() {
  unsigned* counts = zeros<unsigned>(kBlocks);
  passOn<<<kBlocks, 1>>>(counts);
  expectEach(counts, kBlocks, [](unsigned block) { return block + 1; });
}

__global__ void countAndRead(unsigned* count, unsigned* out) {
  if (threadIdx.x == 0) atomicAdd(count, 1);
  cooperative_groups::this_grid().sync();
  out[blockIdx.x] = *count;
}

void fullGrid() {
  int multiprocessors = 0;
  int blocksInEach = 0;
  expectSuccess(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  expectSuccess(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocksInEach, countAndRead, kThreads, 0));
  const unsigned blocks = multiprocessors * blocksInEach;
  unsigned* count = zeros<unsigned>(1);
  unsigned* out = zeros<unsigned>(blocks);
  void* arguments[] = {&count, &out};
  expectSuccess(cudaLaunchCooperativeKernel(countAndRead, blocks, kThreads, arguments));
  expectEach(out, blocks, [&](unsigned) { return blocks; });
}

constexpr dim3 kOddShape(5, 3, 7);
constexpr unsigned kOddThreads = 5 * 3 * 7;

__global__ void findFirstLane(unsigned* out) {
  const unsigned rank = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const unsigned present = __ballot_sync(rank < 96 ? kAllLanes : 0x1ff, true);
  out[rank] = 1000 * __shfl_sync(present, rank, 0) + __popc(present);
}

void warpsOfOddBlock() {
  unsigned* out = zeros<unsigned>(kOddThreads);
  findFirstLane<<<1, kOddShape>>>(out);
  expectEach(out, kOddThreads, [](unsigned i) { return 1000 * (i / 32 * 32) + (i < 96 ? 32 : 9); });
}

__global__ void scanInStep(unsigned* out) {
  __shared__ unsigned sums[kThreads];
  sums[threadIdx.x] = 1;
  for (unsigned distance = 1; distance < 32; distance *= 2) {
    if (threadIdx.x % 32 >= distance) sums[threadIdx.x] += sums[threadIdx.x - distance];
  }
  out[threadIdx.x] = sums[threadIdx.x];
}

void lanesInStep() {
  unsigned* out = zeros<unsigned>(kThreads);
  scanInStep<<<1, kThreads>>>(out);
  expectEach(out, kThreads, [](unsigned i) { return i % 32 + 1; });
}

constexpr unsigned kSide = 16;

__global__ void multiplyTiles(const __half* a, const __half* b, float* product) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, kSide, kSide, kSide, __half, row_major> left;
  fragment<matrix_b, kSide, kSide, kSide, __half, row_major> right;
  fragment<accumulator, kSide, kSide, kSide, float> sums;
  load_matrix_sync(left, a, kSide);
  load_matrix_sync(right, b, kSide);
  fill_fragment(sums, 1);
  mma_sync(sums, left, right, sums);
  store_matrix_sync(product, sums, kSide, mem_row_major);
}

void matrixProduct() {
  const auto a = [](unsigned i) { return static_cast<float>(i * 7 % 11); };
  const auto b = [](unsigned i) { return static_cast<float>(i * 5 % 13); };
  const auto tileOf = [](auto element) {
    return upload(tabulate(kSide * kSide, [&](unsigned i) { return __float2half(element(i)); }));
  };
  float* product = zeros<float>(std::size_t{kSide} * kSide);
  multiplyTiles<<<1, 32>>>(tileOf(a), tileOf(b), product);
  expectEach(product, kSide * kSide, [&](unsigned i) {
    float sum = 1;
    for (unsigned k = 0; k < kSide; ++k) sum += a(i / kSide * kSide + k) * b(k * kSide + i % kSide);
    return sum;
  });
}

__host__ __device__ float fractionOf(unsigned i) { return static_cast<float>(i * 2654435761U | 1) * 0x1p-32f; }

__global__ void divideExactly(float* quotients, float* roots) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  quotients[i] = __fdiv_rn(fractionOf(i), fractionOf(i + 1));
  roots[i] = __fsqrt_rn(fractionOf(i));
}

void exactDivision() {
  constexpr unsigned kCount = kBlocks * kThreads;
  float* quotients = zeros<float>(kCount);
  float* roots = zeros<float>(kCount);
  divideExactly<<<kBlocks, kThreads>>>(quotients, roots);
  expectEach(quotients, kCount, [](unsigned i) { return fractionOf(i) / fractionOf(i + 1); });
  expectEach(roots, kCount, [](unsigned i) { return std::sqrt(fractionOf(i)); });
}

/// The first half is subnormal, and the second is 0 if the product is rounded before the sum.
__global__ void usePackedNumbers(float* out, float tiny, float nearOne, int bytes) {
  const __half2 factors = __floats2half2_rn(tiny, nearOne);
  const __half2 fused = __hfma2(factors, factors, __floats2half2_rn(0, 1 - 2 * nearOne));
  out[0] = __low2float(fused);
  out[1] = __high2float(fused);
  out[2] = static_cast<float>(__dp4a(bytes, bytes, 5));
  out[3] = static_cast<float>(__dp4a(static_cast<unsigned>(bytes), static_cast<unsigned>(bytes), 5U));
}

void packedNumbers() {
  float* out = zeros<float>(4);
  usePackedNumbers<<<1, 1>>>(out, 0x1p-11f, 1 + 0x1p-10f, 0x7f80ff02);
  expectValues<float>(
      out, {0x1p-22f, 0x1p-20f, 5 + 4 + 1 + 128 * 128 + 127 * 127, 5 + 4 + 255 * 255 + 128 * 128 + 127 * 127});
}

__global__ void addThroughTable(float* const* totals) { atomicAdd(totals[threadIdx.x % 2], 1); }

void atomicsInHostMemory() {
  std::vector<float*> totals(2);
  expectSuccess(cudaMallocManaged(&totals[0], sizeof(float)));
  expectSuccess(cudaMallocHost(&totals[1], sizeof(float)));
  for (float* total : totals) *total = 1;
  addThroughTable<<<kBlocks, kThreads>>>(upload(totals));
  expectSuccess(cudaGetLastError());
  expectSuccess(cudaDeviceSynchronize());
  for (const float* total : totals) expect(*total == kBlocks * kThreads / 2 + 1, "an addition was lost");
}

__global__ void markLast(unsigned* values, std::size_t count) { values[count - 1] = 7; }

void largeAllocation() {
  std::size_t free = 0;
  std::size_t total = 0;
  expectSuccess(cudaMemGetInfo(&free, &total));
  const std::size_t count = std::min(free / 8 * 5, std::size_t{5} << 30) / sizeof(unsigned);
  unsigned* values = nullptr;
  expectSuccess(cudaMalloc(&values, count * sizeof(unsigned)));
  markLast<<<1, 1>>>(values, count);
  expectValues<unsigned>(values + count - 1, {7});
}

struct Large {
  unsigned values[1000];
};

__global__ void pick(unsigned* out, Large large) { out[threadIdx.x] = large.values[999 - threadIdx.x]; }

void largeArgument() {
  Large large;
  std::ranges::copy(tabulate(1000, [](unsigned i) { return 3 * i; }), large.values);
  unsigned* out = zeros<unsigned>(kThreads);
  pick<<<1, kThreads>>>(out, large);
  expectEach(out, kThreads, [](unsigned i) { return 3 * (999 - i); });
}

__global__ void waitForClock(unsigned* hasRun) {
  constexpr int kMostRounds = 1 << 24;
  const long long start = clock64();
  for (int round = 0; round < kMostRounds && !*hasRun; ++round) *hasRun = clock64() - start > 1000;
}

void clockRuns() {
  unsigned* hasRun = zeros<unsigned>(1);
  waitForClock<<<1, 1>>>(hasRun);
  expectValues<unsigned>(hasRun, {1});
}

}  // namespace

std::vector<Check> assumptions() {
  return {{"a fence reaches other blocks", fence},
          {"a block sees what it polls for", polling},
          {"all blocks of a full cooperative launch run at once", fullGrid},
          {"warps follow the order of threads", warpsOfOddBlock},
          {"lanes run in step", lanesInStep},
          {"a product of matrices", matrixProduct},
          {"division and roots round correctly", exactDivision},
          {"half arithmetic and packed dot products", packedNumbers},
          {"float atomics in pinned and managed memory", atomicsInHostMemory},
          {"an allocation of most of the memory, up to 5 GiB", largeAllocation},
          {"an argument of 4,000 bytes", largeArgument},
          {"the clock runs", clockRuns}};
}

}  // namespace cu2cl::selftest
