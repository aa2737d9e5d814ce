// Cooperative launches as large as the occupancy figure allows, on two streams, and one that is too large.
#include <cooperative_groups.h>

#include <cstdio>

namespace cg = cooperative_groups;

constexpr int kSteps = 3, kLive = 80;

// Counts the times that a block passed the barrier before all had come to it. `live` asks for many registers.
__global__ void meet(unsigned* counts) {
  const cg::grid_group grid = cg::this_grid();
  unsigned live[kLive];
#pragma unroll
  for (int i = 0; i < kLive; ++i) live[i] = counts[2] + i * threadIdx.x;
#pragma unroll 1
  for (unsigned step = 1; step <= kSteps; ++step) {
    if (threadIdx.x == 1) atomicAdd(&counts[0], 1);
    grid.sync();
    const unsigned seen = counts[0];
    if (seen != step * grid.num_blocks()) atomicAdd(&counts[1], 1);
#pragma unroll
    for (int i = 0; i < kLive; ++i) live[i] = live[i] * seen + live[(i + 7) % kLive];
    grid.barrier_wait(grid.barrier_arrive());
  }
  unsigned mixed = 0;
#pragma unroll
  for (int i = 0; i < kLive; ++i) mixed ^= live[i];
  atomicXor(&counts[3], mixed);
}

__global__ void askValidity(unsigned* valid) { *valid = cg::this_grid().is_valid(); }

static void say(const char* what, cudaError_t error) { std::printf("%s: %s\n", what, cudaGetErrorName(error)); }

static unsigned read(const unsigned* word) {
  unsigned value = ~0u;
  cudaMemcpy(&value, word, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}

int main() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  std::printf("supported %d\n", device.cooperativeLaunch);
  unsigned* counts[2];
  cudaStream_t streams[2];
  for (int i : {0, 1}) {
    cudaMalloc(&counts[i], 4 * sizeof(unsigned));
    cudaStreamCreate(&streams[i]);
  }

  const struct {
    int threads, sharedBytes;
  } shapes[] = {{96, 0}, {32, 13568}, {256, 30000}};
  for (const auto& shape : shapes) {
    int blocks = 0;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, meet, shape.threads, shape.sharedBytes);
    blocks *= device.multiProcessorCount;
    for (unsigned* words : counts) cudaMemset(words, 0, 4 * sizeof(unsigned));
    for (int i : {0, 1}) {
      void* arguments[] = {&counts[i]};
      say("launch", cudaLaunchCooperativeKernel(meet, blocks, shape.threads, arguments, shape.sharedBytes, streams[i]));
    }
    for (const unsigned* words : counts)
      std::printf("all came %d, early %u\n", read(words) == unsigned(kSteps * blocks), read(words + 1));
  }

  void* arguments[] = {&counts[0]};
  say("too large", cudaLaunchCooperativeKernel((void*)meet, 100 * device.multiProcessorCount, 64, arguments));
  say("last error", cudaGetLastError());

  cudaLaunchAttribute attribute = {};
  attribute.id = cudaLaunchAttributeCooperative;
  const cudaLaunchConfig_t configuration = {dim3(1), dim3(1), 0, nullptr, &attribute, 1};
  for (int cooperative : {1, 0}) {
    attribute.val.cooperative = cooperative;
    say("attribute", cudaLaunchKernelEx(&configuration, askValidity, counts[0]));
    std::printf("valid %u\n", read(counts[0]));
  }
}
