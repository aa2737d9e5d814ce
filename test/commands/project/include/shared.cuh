// Shared by the three sources.
#pragma once

#include <type_traits>

namespace metric {
struct Unit {
  __host__ __device__ static int size() { return 100; }
};
}  // namespace metric

namespace imperial {
struct Unit {
  __host__ __device__ static int size() { return 12; }
};
}  // namespace imperial

template <class Unit>
__global__ void measure(int* out, int count) {
  *out = count * Unit::size();
}

inline int* result() {
  static int* cell = nullptr;
  if (!cell) cudaMalloc(&cell, sizeof(int));
  return cell;
}

inline int fetch() {
  int value = -1;
  cudaMemcpy(&value, result(), sizeof value, cudaMemcpyDeviceToHost);
  return value;
}

template <class Unit>
int measured(int count) {
  measure<Unit><<<1, 1>>>(result(), count);
  return fetch();
}

#define RUN_ONCE(kernel, argument) (kernel<<<1, 1>>>(result(), argument), fetch())

void printUnits();
void printKinds();
