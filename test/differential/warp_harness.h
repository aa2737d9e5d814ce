// What the kernels of warp_programs.py call, and the code that runs them.
#pragma once

#include <cstdio>
#include <vector>

template <class T>
__device__ __noinline__ unsigned load(T* memory, unsigned index) {
  return memory[index];
}

template <class T>
__device__ void store(T* memory, unsigned index, unsigned value) {
  memory[index] = value;
}

/// The value of the lane `lane ^ distance`, or 0 if the mask lacks it.
__device__ inline unsigned fromLane(unsigned mask, unsigned value, unsigned lane, int distance) {
  const unsigned other = __shfl_xor_sync(mask, value, distance);
  return (mask >> (lane ^ distance) & 1) != 0 ? other : 0;
}

using Kernel = void (*)(unsigned* results, unsigned* memory, unsigned three);

inline void report(int seed, unsigned expected, Kernel kernel, unsigned blocks, dim3 shape, unsigned words) {
  const unsigned threads = shape.x * shape.y;
  std::vector<unsigned> results(blocks * threads);
  std::vector<unsigned> memory;
  for (unsigned block = 0; block < blocks; ++block) {
    for (unsigned word = 0; word < words; ++word) memory.push_back(11 * word + block);
  }
  const auto onDevice = [](const std::vector<unsigned>& values) {
    unsigned* copy = nullptr;
    cudaMalloc(&copy, values.size() * sizeof(unsigned));
    cudaMemcpy(copy, values.data(), values.size() * sizeof(unsigned), cudaMemcpyDefault);
    return copy;
  };
  const auto fetch = [](std::vector<unsigned>& values, unsigned* copy) {
    cudaMemcpy(values.data(), copy, values.size() * sizeof(unsigned), cudaMemcpyDefault);
    cudaFree(copy);
  };
  unsigned* deviceResults = onDevice(results);
  unsigned* deviceMemory = onDevice(memory);
  kernel<<<blocks, shape>>>(deviceResults, deviceMemory, 3);
  fetch(results, deviceResults);
  fetch(memory, deviceMemory);

  unsigned digest = 0;
  for (unsigned block = 0; block < blocks; ++block) {
    for (unsigned thread = 0; thread < threads; ++thread) digest = digest * 31 + results[block * threads + thread];
    for (unsigned word = 0; word < words; ++word) digest = digest * 31 + memory[block * words + word];
  }
  std::printf("%d %u %u\n", seed, expected, digest);
}
