// Runs one function on the device and on the host, for several inputs, and compares what it writes.
#pragma once

#include <math.h>
#include <stdio.h>

constexpr int kThreads = 16;

struct Results {
  double values[256];
  int count;

  __host__ __device__ void add(double value) { values[count++] = value; }
};

template <class Work>
__global__ void runOnDevice(Work work, Results* results) {
  work(threadIdx.x, results[threadIdx.x]);
}

template <class Work>
bool agrees(const char* name, const Work& work) {
  static Results device[kThreads];
  Results* results = nullptr;
  cudaMalloc(&results, sizeof device);
  cudaMemset(results, 0, sizeof device);
  runOnDevice<<<1, kThreads>>>(work, results);
  bool isRight = cudaMemcpy(device, results, sizeof device, cudaMemcpyDeviceToHost) == cudaSuccess;
  cudaFree(results);
  for (int thread = 0; thread < kThreads && isRight; ++thread) {
    Results host{};
    work(thread, host);
    isRight = host.count > 0 && host.count == device[thread].count;
    for (int i = 0; i < host.count; ++i) {
      const double expected = host.values[i], actual = device[thread].values[i];
      if (fabs(expected - actual) <= 1e-4 * (1 + fabs(expected))) continue;
      printf("%s: thread %d, value %d: the host has %g and the device %g\n", name, thread, i, expected, actual);
      isRight = false;
    }
  }
  printf("%s: %s\n", name, isRight ? "agrees" : "DIFFERS");
  return isRight;
}
