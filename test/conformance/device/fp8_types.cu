// Conversions between the 8-bit formats and every other type, with and without saturation.
#include <cuda_fp8.h>

#include "table.h"

__device__ long long exact(float2 v) { return exact(v.x) * 3 + exact(v.y); }
__device__ long long exact(float4 v) { return exact(make_float2(v.x, v.y)) * 9 + exact(make_float2(v.z, v.w)); }
__device__ long long exact(__half_raw x) { return x.x; }
__device__ long long exact(__half2_raw v) { return v.x * 0x10000ll + v.y; }

// Which of its NaNs e5m2 takes from a double is not defined.
__device__ double wide(float x) { return x == x ? x : 0; }

template <class T>
__device__ T fromBits(unsigned bits) {
  T x;
  x.__x = bits;
  return x;
}

// clang-format off
#define ROUND(X, s, F) \
  X(__nv_cvt_float_to_fp8(a, s, F)) X(__nv_cvt_double_to_fp8(wide(a) * (1 + 1e-12), s, F)) \
  X(__nv_cvt_halfraw_to_fp8(half(a), s, F)) X(__nv_cvt_bfloat16raw_to_fp8(nv_bfloat16(a), s, F)) \
  X(__nv_cvt_float2_to_fp8x2(make_float2(a, b), s, F)) X(__nv_cvt_double2_to_fp8x2(make_double2(wide(a), wide(b)), s, F)) \
  X(__nv_cvt_halfraw2_to_fp8x2(half2(a, b), s, F)) X(__nv_cvt_bfloat16raw2_to_fp8x2(nv_bfloat162(a, b), s, F))
#define TO(X, f, F) \
  ROUND(X, __NV_NOSAT, F) ROUND(X, __NV_SATFINITE, F) X(__nv_fp8_##f(a).__x) X(__nv_fp8_##f(wide(a)).__x) \
  X(__nv_fp8_##f(half(a)).__x) X(__nv_fp8_##f(nv_bfloat16(a)).__x) X(__nv_fp8_##f(__float2int_rz(a)).__x) \
  X(__nv_fp8_##f(__float2ull_rz(a)).__x) X(__nv_fp8x2_##f(make_float2(a, b)).__x) \
  X(__nv_fp8x2_##f(make_double2(wide(a), wide(b))).__x) X(__nv_fp8x2_##f(half2(a, b)).__x) \
  X(__nv_fp8x2_##f(nv_bfloat162(a, b)).__x) X(__nv_fp8x4_##f(make_float4(a, b, c, 1)).__x) \
  X(__nv_fp8x4_##f(half2(a, b), half2(c, a)).__x) X(__nv_fp8x4_##f(nv_bfloat162(a, b), nv_bfloat162(c, a)).__x)
#define FROM(X, f, F) \
  X(__nv_cvt_fp8_to_halfraw(a, F)) X(__nv_cvt_fp8x2_to_halfraw2(a, F)) X(float(fromBits<__nv_fp8_##f>(a))) \
  X(double(fromBits<__nv_fp8_##f>(a))) X(bool(fromBits<__nv_fp8_##f>(a))) X(char(fromBits<__nv_fp8_##f>(a))) \
  X(short(fromBits<__nv_fp8_##f>(a))) X(int(fromBits<__nv_fp8_##f>(a))) X(unsigned(fromBits<__nv_fp8_##f>(a))) \
  X(long(fromBits<__nv_fp8_##f>(a))) X(size_t(fromBits<__nv_fp8_##f>(a))) \
  X(float(nv_bfloat16(fromBits<__nv_fp8_##f>(a)))) X(float2(fromBits<__nv_fp8x2_##f>(a))) \
  X(__half22float2(half2(fromBits<__nv_fp8x2_##f>(a)))) X(float4(fromBits<__nv_fp8x4_##f>(a)))
#define ENCODE(X) TO(X, e4m3, __NV_E4M3) TO(X, e5m2, __NV_E5M2)
#define DECODE(X) FROM(X, e4m3, __NV_E4M3) FROM(X, e5m2, __NV_E5M2)
// clang-format on

EXACT_TABLE(encode, float, ENCODE)
EXACT_TABLE(decode, unsigned, DECODE)

static float randomReal() {
  const int whole = int(randomBits()) >> 25;
  return ldexpf(whole, int(randomBits() % 36) - 23);
}

int main() {
  encode(operands<float>({0, -0.0f, 464, -465, 57344, -61440, INFINITY, -INFINITY, NAN}, 100, randomReal));
  unsigned code = 0;
  decode(operands<unsigned>({}, 256, [&] { return unsigned(randomBits()) << 8 | code++ / 3; }));
}
