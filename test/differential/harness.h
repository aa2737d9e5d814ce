// Runs each program of FOR_EACH_PROGRAM on the device and on the host. Each thread has its own input, so they diverge.
#pragma once

#include <stdio.h>

constexpr int kThreads = 40;

template <class Data>
struct Memory {
  Data data[kThreads];
  unsigned long hashes[kThreads];
};

template <class Data>
__global__ void runOnDevice(Memory<Data>* global) {
  __shared__ Data shared[kThreads];
  const unsigned thread = threadIdx.x;
  global->hashes[thread] = run(shared[thread], global->data[thread], thread + 1);
}

template <class Data>
bool report(int program) {
  Memory<Data>* global = nullptr;
  Memory<Data> device;
  if (cudaMalloc(&global, sizeof device) != cudaSuccess) return false;
  runOnDevice<<<1, kThreads>>>(global);
  if (cudaMemcpy(&device, global, sizeof device, cudaMemcpyDeviceToHost) != cudaSuccess) return false;
  for (int thread = 0; thread < kThreads; ++thread) {
    Data shared, host;
    printf("%d %lx %lx\n", program, run(shared, host, thread + 1), device.hashes[thread]);
  }
  return true;
}

int main() {
#define REPORT(n) \
  if (!report<program##n::Data>(n)) return fprintf(stderr, "program %d failed\n", n);
  FOR_EACH_PROGRAM(REPORT)
}
