// The host compiler's macros hold in device code after standard headers, and so does its lack of Clang's operators.
// flags: -Xcompiler -ffast-math,-fno-inline
#include <cfloat>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <vector>

#ifndef __has_warning
#define __has_warning(name) 0
#endif
#include <string>

__host__ __device__ long long answer(int question) {
  switch (question) {
  case 0: return __GNUC__ * 10000 + __GNUC_MINOR__ * 100 + __GNUC_PATCHLEVEL__;
  case 1: return __GNUC_PREREQ(7, 0);
  case 2: return sizeof __VERSION__;
  case 3: return __GXX_ABI_VERSION;
  case 4: return __cpp_constexpr;
  case 5: return INT64_C(1) << 40 | (LONG_MAX & 1) | (DBL_MAX > FLT_MAX) << 1;
#if defined(__llvm__) || defined(__clang_major__) || __has_warning("-Wall")
  case 6: return 1;
#endif
#if defined(__FAST_MATH__) && defined(__NO_INLINE__)
  case 7: return 1;
#endif
  default: return 0;
  }
}

__global__ void k(long long* out) { out[threadIdx.x] = answer(threadIdx.x); }

int main() {
  long long* out;
  cudaMallocManaged(&out, 8 * sizeof *out);
  k<<<1, 8>>>(out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 8; i++) printf("%d: %s\n", i, out[i] == answer(i) ? "same" : "different");
}
