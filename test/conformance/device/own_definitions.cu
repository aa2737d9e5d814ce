// A program's own functions may have the names of CUDA's, and CUDA's min and max go with those of std.
#include <algorithm>
#include <memory>

#include "table.h"

using namespace std;

// Kernels call CUDA's functions, not these.
__device__ float rhypotf(float x, float y) { return x + y; }
__device__ double norm3d(double x, double y, double z) { return x + y + z; }

double norm(double x) { return x * x; }

template <class T>
__device__ T __ldg(const T* p) {
  return *p;
}

__noinline__ __device__ float atomicMax(float* p, float value) {
  return __int_as_float(atomicMax((int*)p, __float_as_int(value)));
}

__global__ void __launch_bounds__(32) compute(float* __restrict__ v) {
  v[0] = rhypotf(v[0], v[2]) + min(v[1], v[2]) + __ldg((const float3*)v).z;
  v[1] = norm3d(1.0, 2.0, 2.0 * v[1]);
  atomicMax(&v[2], 9.5f);
}

int main() {
  float* v = upload<float>({4, 1, 3});
  compute<<<1, 1>>>(v);
  for (float x : download(v, 3)) printf("%f\n", x);
  const size_t size = 3;
  printf("%f %f %zu %d %u\n", rsqrtf(16), norm(3.0), max(size, size), min<int>(2, 1.5f), min(-1, 2u));
}
