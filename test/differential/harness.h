// Runs each program of FOR_EACH_PROGRAM on the device and on the host. One kernel serves all, to save builds.
#pragma once

#include <stdio.h>

struct Memory {
#define DECLARE(n) program##n::Data data##n;
  FOR_EACH_PROGRAM(DECLARE)
  unsigned long hash;
};

__host__ __device__ void run(int program, Memory& shared, Memory& global, unsigned long input){
#define RUN(n) \
  if (program == n) global.hash = program##n::run(shared.data##n, global.data##n, input);
    FOR_EACH_PROGRAM(RUN)}

__global__ void runOnDevice(int program, Memory* global, unsigned long input) {
  __shared__ Memory shared;
  run(program, shared, *global, input);
}

int main() {
#define LIST(n) n,
  const int programs[] = {FOR_EACH_PROGRAM(LIST)};
  Memory* global = nullptr;
  if (cudaMalloc(&global, sizeof *global) != cudaSuccess) return 1;
  for (const int program : programs) {
    for (unsigned long input = 1; input <= 8; ++input) {
      Memory shared, host, device;
      run(program, shared, host, input);
      runOnDevice<<<1, 1>>>(program, global, input);
      if (cudaMemcpy(&device, global, sizeof device, cudaMemcpyDeviceToHost) != cudaSuccess) {
        fprintf(stderr, "program %d failed\n", program);
        return 1;
      }
      printf("%d %lx %lx\n", program, host.hash, device.hash);
    }
  }
}
