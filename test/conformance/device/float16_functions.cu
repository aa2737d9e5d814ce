// Every function of half and bfloat16: bit for bit where CUDA rounds correctly, and within a bound elsewhere.
#include <cuda_bf16.h>

#include "table.h"

__device__ long long exact(half x) { return __hisnan(x) ? -1 : __half_as_ushort(x); }
__device__ long long exact(nv_bfloat16 x) { return __hisnan(x) ? -1 : __bfloat16_as_ushort(x); }
__device__ long long exact(half2 v) { return exact(v.x) * 0x20000 + exact(v.y); }
__device__ long long exact(nv_bfloat162 v) { return exact(v.x) * 0x20000 + exact(v.y); }
__device__ long long exact(float2 v) { return exact(v.x) * 3 + exact(v.y); }

__device__ half2 pair(half x, half y) { return make_half2(x, y); }
__device__ nv_bfloat162 pair(nv_bfloat16 x, nv_bfloat16 y) { return make_bfloat162(x, y); }

template <class T>
__device__ T assignments(T x, T y) {
  x += y;
  x /= y;
  x -= y++;
  x *= --y;
  return -x;
}

// Whether an approximate function is near the float one, on a number and on a pair.
__device__ bool near(float x, float y) { return x == y || (x != x && y != y) || fabsf(x - y) <= fabsf(y) / 64 + 1e-3f; }
#define NEAR(f, reference) near(h##f(a), reference(float(a))) && near(h2##f(pair(b, a)).y, reference(float(a)))
#define P pair(a, b)
#define Q pair(b, c)
#define R pair(c, a)

// clang-format off
#define MODES(X, f, x) \
  X(f##_rn(x)) X(f##_rz(x)) X(f##_ru(x)) X(f##_rd(x))
#define ARITHMETIC(X) \
  X(__hadd(a, b)) X(__hadd_rn(a, b)) X(__hadd_sat(a, b)) X(__hsub(a, b)) X(__hsub_rn(a, b)) X(__hsub_sat(a, b)) \
  X(__hmul(a, b)) X(__hmul_rn(a, b)) X(__hmul_sat(a, b)) X(__hadd2(P, Q)) X(__hadd2_rn(P, Q)) X(__hadd2_sat(P, Q)) \
  X(__hsub2(P, Q)) X(__hsub2_rn(P, Q)) X(__hsub2_sat(P, Q)) X(__hmul2(P, Q)) X(__hmul2_rn(P, Q)) \
  X(__hmul2_sat(P, Q)) X(__hmin(a, b)) X(__hmin_nan(a, b)) X(__hmax(a, b)) X(__hmax_nan(a, b)) X(__hmin2(P, Q)) \
  X(__hmin2_nan(P, Q)) X(__hmax2(P, Q)) X(__hmax2_nan(P, Q)) X(__hfma(a, b, c)) X(__hfma_sat(a, b, c)) \
  X(__hfma_relu(a, b, c)) X(__hfma2(P, Q, R)) X(__hfma2_sat(P, Q, R)) X(__hfma2_relu(P, Q, R)) X(__hcmadd(P, Q, R)) \
  X(__hdiv(a, b)) X(__h2div(P, Q)) X(__hneg(a)) X(__hneg2(P)) X(__habs(a)) X(__habs2(P)) X(__hisnan(a)) \
  X(__hisnan2(P)) X(__hisinf(a)) X(assignments(a, b)) X(assignments(P, Q)) X(hceil(a)) X(hfloor(a)) X(hrint(a)) \
  X(htrunc(a)) X(h2ceil(P)) X(h2floor(P)) X(h2rint(P)) X(h2trunc(P))
#define RELATION(X, r) \
  X(__h##r(a, b)) X(__h##r##2(P, Q)) X(__hb##r##2(P, Q)) X(__h##r##2_mask(P, Q))
#define COMPARISONS(X) \
  RELATION(X, eq) RELATION(X, ne) RELATION(X, lt) RELATION(X, le) RELATION(X, gt) RELATION(X, ge) RELATION(X, equ) \
  RELATION(X, neu) RELATION(X, ltu) RELATION(X, leu) RELATION(X, gtu) RELATION(X, geu) X(a == b) X(a != b) X(a < b) \
  X(a <= b) X(a > b) X(a >= b) X(P == Q) X(P != Q) X(P < Q) X(P <= Q) X(P > Q) X(P >= Q)
#define FROM(X, T) \
  MODES(X, __##T##2short, a) MODES(X, __##T##2ushort, a) MODES(X, __##T##2int, a) MODES(X, __##T##2uint, a) \
  MODES(X, __##T##2ll, a) MODES(X, __##T##2ull, a) X(__##T##2char_rz(a)) X(__##T##2uchar_rz(a)) X(__##T##2float(a)) \
  X(__##T##22float2(P)) X(__##T##_as_short(a)) X(__low2float(P)) X(__high2float(P)) X(__low2##T(P)) \
  X(__high2##T(P)) X(__low2##T##2(P)) X(__high2##T##2(P)) X(__lows2##T##2(P, Q)) X(__highs2##T##2(P, Q)) \
  X(__lowhigh2highlow(P)) X(__halves2##T##2(a, b)) X(__##T##2##T##2(a)) X(int(a)) X(size_t(a)) X(bool(a)) \
  X(half(a)) X(nv_bfloat16(a))
#define TO(X, T, Type) \
  MODES(X, __short2##T, a) MODES(X, __ushort2##T, a) MODES(X, __int2##T, a) MODES(X, __uint2##T, a) \
  MODES(X, __ll2##T, a) MODES(X, __ull2##T, a) MODES(X, __float2##T, __int_as_float(a)) X(__float2##T(a / 1e6f)) \
  X(__double2##T(a / 1e6)) X(__double2##T((a & 0xfff) * (1 + 1e-12))) X(__float2##T##2_rn(a)) \
  X(__floats2##T##2_rn(a, b)) X(__float22##T##2_rn(make_float2(a, b))) X(__short_as_##T(a)) X(__ushort_as_##T(a)) \
  X(Type(int(a))) X(Type(a)) X(Type(a / 7.0))
#define MATHS(X) \
  X(NEAR(sqrt, sqrtf)) X(NEAR(rsqrt, rsqrtf)) X(NEAR(exp, expf)) X(NEAR(exp2, exp2f)) X(NEAR(exp10, exp10f)) \
  X(NEAR(log, logf)) X(NEAR(log2, log2f)) X(NEAR(log10, log10f)) X(NEAR(sin, sinf)) X(NEAR(cos, cosf)) \
  X(NEAR(tanh, tanhf)) X(NEAR(rcp, 1 /)) X(NEAR(tanh_approx, tanhf))
#define HALVES(X) ARITHMETIC(X) COMPARISONS(X) FROM(X, half)
#define BFLOATS(X) ARITHMETIC(X) COMPARISONS(X) FROM(X, bfloat16)
#define INTEGERS(X) TO(X, half, half) TO(X, bfloat16, nv_bfloat16)
// clang-format on

EXACT_TABLE(halves, half, HALVES)
EXACT_TABLE(bfloats, nv_bfloat16, BFLOATS)
EXACT_TABLE(integers, long long, INTEGERS)
EXACT_TABLE(halfMaths, half, MATHS)
EXACT_TABLE(bfloatMaths, nv_bfloat16, MATHS)

static float randomReal() {
  const int whole = int(randomBits()) >> 16;
  return ldexpf(whole, int(randomBits() % 20) - 24);
}

static long long randomInteger() {
  const long long bits = randomBits();
  return bits >> randomBits() % 64;
}

int main() {
  halves(operands<half>({CUDART_ZERO_FP16, CUDART_NEG_ZERO_FP16, CUDART_MIN_DENORM_FP16, CUDART_ONE_FP16, -2.5f,
                         CUDART_MAX_NORMAL_FP16, CUDART_INF_FP16, -INFINITY, CUDART_NAN_FP16},
                        100, randomReal));
  bfloats(operands<nv_bfloat16>({CUDART_ZERO_BF16, CUDART_NEG_ZERO_BF16, CUDART_MIN_DENORM_BF16, CUDART_ONE_BF16, -2.5f,
                                 CUDART_MAX_NORMAL_BF16, CUDART_INF_BF16, -INFINITY, CUDART_NAN_BF16},
                                100, randomReal));
  integers(operands<long long>({0, -1, 65520, 0x40400001, 0x7f800000, LLONG_MAX, LLONG_MIN}, 100, randomInteger));
  const auto small = [] { return int(randomBits()) / 6e8f; };
  halfMaths(operands<half>({}, 20, small));
  bfloatMaths(operands<nv_bfloat16>({}, 20, small));
}
