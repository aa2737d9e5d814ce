// The 4-bit and 6-bit floats: every conversion in both of their rounding modes, on the host and in a kernel.
#include <cuda_fp4.h>
#include <cuda_fp6.h>

#include <cmath>
#include <cstdio>

struct Hash {
  unsigned value = 0;
  __host__ __device__ void add(unsigned word) { value = value * 31 + word; }
  __host__ __device__ void add(__half_raw x) { add(x.x); }
  __host__ __device__ void add(__half2_raw x) { add(x.x), add(x.y); }
  __host__ __device__ void addReal(float x) { add(__half_raw(__float2half(x))); }
};

template <class One, class Two, class Four>
__host__ __device__ unsigned types(float x) {
  Hash hash;
  const One one(x);
  hash.add(one.__x), hash.add(One((double)x).__x), hash.add(One(__float2half(x)).__x);
  hash.add(One(__float2bfloat16(x)).__x), hash.add(One(fabsf(x) < 100 ? (int)x : 1000).__x);
  hash.addReal(float(one)), hash.add(int(one)), hash.add((unsigned char)one), hash.add(bool(one));
  const Two two(make_float2(x, -0.5f * x));
  hash.add(two.__x), hash.addReal(float2(two).y), hash.add(__half2_raw(__half2(two)));
  const Four four(make_float4(x, 2 * x, -x, 0.25f * x));
  hash.add(four.__x), hash.addReal(float4(four).z), hash.addReal(float4(four).w);
  return hash.value;
}

constexpr int kColumns = 5;

__host__ __device__ void convert(float x, unsigned* row) {
  for (int i = 0; i < 2; i++) {
    const cudaRoundMode mode = cudaRoundMode(i);
    Hash hash;
    const double2 near = make_double2(x * (1 + 1e-12), x * (1 - 1e-12));
    const __nv_fp4x2_storage_t pair = __nv_cvt_double2_to_fp4x2(near, __NV_E2M1, mode);
    hash.add(pair), hash.add(__nv_cvt_fp4x2_to_halfraw2(pair, __NV_E2M1));
    hash.add(__nv_cvt_float_to_fp4(x, __NV_E2M1, mode));
    hash.add(__nv_cvt_halfraw_to_fp4(__float2half(x), __NV_E2M1, mode));
    for (int j = 0; j < 2; j++) {
      const __nv_fp6_interpretation_t format = __nv_fp6_interpretation_t(j);
      const __nv_fp6_storage_t bits = __nv_cvt_float_to_fp6(x, format, mode);
      hash.add(bits), hash.add(__nv_cvt_fp6_to_halfraw(bits, format));
      hash.add(__nv_cvt_double2_to_fp6x2(near, format, mode));
      hash.add(__nv_cvt_bfloat16raw2_to_fp6x2(__floats2bfloat162_rn(x, -x), format, mode));
    }
    row[i] = hash.value;
  }
  row[2] = types<__nv_fp4_e2m1, __nv_fp4x2_e2m1, __nv_fp4x4_e2m1>(x);
  row[3] = types<__nv_fp6_e2m3, __nv_fp6x2_e2m3, __nv_fp6x4_e2m3>(x);
  row[4] = types<__nv_fp6_e3m2, __nv_fp6x2_e3m2, __nv_fp6x4_e3m2>(x);
}

__global__ void convertAll(const float* x, unsigned* rows) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  convert(x[i], rows + i * kColumns);
}

int main() {
  constexpr int kCount = 4096;
  float* x;
  unsigned* rows;
  cudaMallocManaged(&x, kCount * sizeof *x);
  cudaMallocManaged(&rows, kCount * kColumns * sizeof *rows);
  for (int i = 0; i < kCount; i++) x[i] = (i - kCount / 2) / 64.0f;
  x[0] = NAN, x[1] = INFINITY, x[2] = -INFINITY, x[3] = -0.0f, x[4] = 1e-30f, x[5] = -1e-30f, x[6] = 1e30f;
  convertAll<<<kCount / 64, 64>>>(x, rows);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));

  Hash onDevice[kColumns], onHost[kColumns];
  for (int i = 0; i < kCount; i++) {
    unsigned row[kColumns];
    convert(x[i], row);
    for (int j = 0; j < kColumns; j++) onDevice[j].add(rows[i * kColumns + j]), onHost[j].add(row[j]);
  }
  const char* names[] = {"nearest", "to zero", "e2m1", "e2m3", "e3m2"};
  for (int j = 0; j < kColumns; j++) printf("%s: %08x %08x\n", names[j], onDevice[j].value, onHost[j].value);
}
