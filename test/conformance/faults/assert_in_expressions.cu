// An assert stops its thread from inside a condition, a constructor, a virtual call and a recursion.
#include <cassert>
#include <cstdio>

__device__ bool below(int i, int n) { assert(i < n); return true; }
struct Index {
  int value;
  __device__ Index(int i, int n) : value(i) { assert(i < n); }
};
struct Check { __device__ virtual int operator()(int i) const { return i; } };
struct Strict : Check { __device__ int operator()(int i) const override { assert(i < 4); return i; } };
__device__ int descend(int* out, int depth) {
  assert(depth < 4);
  const int sum = descend(out, depth + 1);
  out[3] = 1;
  return sum + descend(out, depth + 2);
}

__global__ void k(int* out, int bad) {
  Check check;
  Strict strict;
  const Check* chosen = bad ? &strict : &check;
  switch (blockIdx.x) {
  case 0: for (int i = 0; below(i, 4); i++) out[0] = i > 3; break;
  case 1: out[1] = Index(bad, 4).value; break;
  case 2: out[2] = bad > 0 && (*chosen)(bad); break;
  default: out[3] = descend(out, 0);
  }
}

int main() {
  int* out;
  cudaMallocHost(&out, 4 * sizeof(int));
  for (int i = 0; i < 4; i++) out[i] = 0;
  k<<<4, 1>>>(out, 9);
  const cudaError_t status = cudaDeviceSynchronize();
  printf("%s: %d %d %d %d\n", cudaGetErrorName(status), out[0], out[1], out[2], out[3]);
}
