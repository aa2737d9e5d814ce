// half, bfloat16 and the 8-bit formats. A number is passed as its bits, and a pair as twice as many with the first in
// the low ones. No device needs cl_khr_fp16.

// Rounds a float to a narrower format: cu_soft_convert in 32 bits, for speed.
static uint cu_narrow(int2 format, float a, int mode) {
  const uint magnitude = as_uint(a) & 0x7fffffff;
  const bool negative = as_int(a) < 0;
  const int field = max((int)(magnitude >> 23), 1);
  const uint significand = magnitude - ((field - 1) << 23);
  const int target = field - 127 + cu_soft_bias(format);
  const int dropped = min(23 - format.x + max(1 - target, 0), 25);
  const uint kept = significand >> dropped;
  const uint rest = significand << (32 - dropped);
  const bool away = mode == (negative ? CU2CL_DOWN : CU2CL_UP);
  const bool increment = mode == CU2CL_NEAREST ? (rest | (kept & 1)) > 1u << 31 : away && rest != 0;
  const bool stays_finite = mode != CU2CL_NEAREST && !away && magnitude < 0x7f800000;
  const uint limit = cu_soft_infinity(format) - stays_finite;
  const uint rounded = min(((max(target, 1) - 1) << format.x) + kept + increment, limit);
  return magnitude > 0x7f800000 ? cu_soft_nan(format) : rounded | (negative ? cu_soft_sign(format) : 0);
}

#ifdef __AMDGCN__
static float cu_widen_half(ushort a) { return __builtin_bit_cast(_Float16, a); }
static ushort cu_round_to_half(float a) {
  const ushort rounded = __builtin_bit_cast(ushort, (_Float16)cu_opaque(a));
  return isnan(a) ? 0x7fff : rounded;
}
#elif defined(CU2CL_HALF_ARITHMETIC)
static float cu_widen_half(ushort a) { return as_half(a); }
static ushort cu_round_to_half(float a) { return isnan(a) ? 0x7fff : as_ushort(convert_half_rte(a)); }
#else
static float cu_widen_half(ushort a) {
  const uint magnitude = a & 0x7fff;
  const uint bits = magnitude < 0x0400   ? as_uint(magnitude * 0x1p-24f)
                    : magnitude < 0x7c00 ? (magnitude << 13) + ((127 - 15) << 23)
                                         : magnitude << 13 | 0x7f800000;
  return magnitude > 0x7c00 ? as_float(0x7fffffff) : as_float((uint)(a & 0x8000) << 16 | bits);
}
// Beside 0.5, a float's last place is that of a subnormal half, so the addition rounds those.
static ushort cu_round_to_half(float a) {
  const uint magnitude = as_uint(a) & 0x7fffffff;
  const uint subnormal = as_uint(as_float(magnitude) + 0.5f) - as_uint(0.5f);
  const uint normal = (magnitude - ((127 - 15) << 23) + 0xfff + (magnitude >> 13 & 1)) >> 13;
  const uint rounded = magnitude < as_uint(0x1p-14f) ? subnormal : min(normal, 0x7c00u);
  return magnitude > 0x7f800000 ? 0x7fff : rounded | (as_uint(a) >> 16 & 0x8000);
}
#endif

CU2CL_UNARY(cu_half_to_float, float, ushort, 30, "cvt.f32.f16", cu_widen_half(a))
CU2CL_UNARY(cu_half_from_float, ushort, float, 30, "cvt.rn.f16.f32", cu_round_to_half(a))
CU2CL_UNARY(cu_half_from_float_rz, ushort, float, 30, "cvt.rz.f16.f32", cu_narrow(CU2CL_HALF, a, CU2CL_TO_ZERO))
CU2CL_UNARY(cu_half_from_float_ru, ushort, float, 30, "cvt.rp.f16.f32", cu_narrow(CU2CL_HALF, a, CU2CL_UP))
CU2CL_UNARY(cu_half_from_float_rd, ushort, float, 30, "cvt.rm.f16.f32", cu_narrow(CU2CL_HALF, a, CU2CL_DOWN))

static float cu_bfloat16_to_float(ushort a) { return as_float((uint)a << 16); }
CU2CL_UNARY(cu_bfloat16_from_float, ushort, float, 80, "cvt.rn.bf16.f32", cu_narrow(CU2CL_BFLOAT16, a, CU2CL_NEAREST))
CU2CL_UNARY(cu_bfloat16_from_float_rz, ushort, float, 80, "cvt.rz.bf16.f32",
            cu_narrow(CU2CL_BFLOAT16, a, CU2CL_TO_ZERO))
CU2CL_UNARY(cu_bfloat16_from_float_ru, ushort, float, 90, "cvt.rp.bf16.f32", cu_narrow(CU2CL_BFLOAT16, a, CU2CL_UP))
CU2CL_UNARY(cu_bfloat16_from_float_rd, ushort, float, 90, "cvt.rm.bf16.f32", cu_narrow(CU2CL_BFLOAT16, a, CU2CL_DOWN))

// Like the instruction, these take the high element first.
CU2CL_BINARY(cu_half_pack, uint, float, 80, "cvt.rn.f16x2.f32", upsample(cu_half_from_float(a), cu_half_from_float(b)))
CU2CL_BINARY(cu_bfloat16_pack, uint, float, 80, "cvt.rn.bf16x2.f32",
             upsample(cu_bfloat16_from_float(a), cu_bfloat16_from_float(b)))

// A float has more than twice the digits of either format, so rounding a sum or product to float first does no harm.
#define CU2CL_IN_FLOAT(operator, widen, narrow) narrow(widen(a) operator widen(b))
#define CU2CL_HALF_IN_FLOAT(operator) CU2CL_IN_FLOAT(operator, cu_half_to_float, cu_half_from_float)
#define CU2CL_BFLOAT16_IN_FLOAT(operator) CU2CL_IN_FLOAT(operator, cu_bfloat16_to_float, cu_bfloat16_from_float)

// It does harm to a fused multiply-add, but only if the float falls on a tie of the format. A product of halves is
// exact in float, so the sum's error can be found, and an inexact sum made odd, which is no tie.
static CU2CL_INLINE ushort cu_half_fma_in_float(ushort a, ushort b, ushort c) {
  const float product = cu_half_to_float(a) * cu_half_to_float(b);
  const float addend = cu_half_to_float(c);
  const float sum = product + addend;
  const float added = sum - product;
  const float error = (product - (sum - added)) + (addend - added);
  const uint truncated = as_uint(sum) - ((as_uint(sum) ^ as_uint(error)) >> 31);
  return cu_half_from_float(fabs(error) > 0 ? as_float(truncated | 1) : sum);
}
static ushort cu_bfloat16_fma_in_float(ushort a, ushort b, ushort c) {
  const float r = fma(cu_bfloat16_to_float(a), cu_bfloat16_to_float(b), cu_bfloat16_to_float(c));
  const bool doubtful = (as_uint(r) & 0xffff) == 0x8000;
  return doubtful ? cu_soft_fma(CU2CL_BFLOAT16, a, b, c, CU2CL_NEAREST) : cu_bfloat16_from_float(r);
}

// The smaller or larger operand, where -0 is below +0 and a NaN is passed over.
static ushort cu_small_extreme(int2 format, ushort a, ushort b, bool larger) {
  const bool a_is_nan = (a & 0x7fff) > cu_soft_infinity(format);
  if ((b & 0x7fff) > cu_soft_infinity(format)) return a_is_nan ? 0x7fff : a;
  const bool a_is_larger = (a | b) & 0x8000 ? a < b : a > b;
  return !a_is_nan && a_is_larger == larger ? a : b;
}

// An operation on pairs, whose portable form is the scalar one on each element.
#define CU2CL_PAIRS(name, sm, instruction, scalar) \
  CU2CL_BINARY(name, uint, uint, sm, instruction, upsample(scalar(a >> 16, b >> 16), scalar(a, b)))
#define CU2CL_PAIRS_FMA(name, sm, instruction, scalar) \
  CU2CL_TERNARY(name, uint, uint, sm, instruction, upsample(scalar(a >> 16, b >> 16, c >> 16), scalar(a, b, c)))

// Other GPUs have arithmetic on halves too, and most have it on pairs. A NaN keeps its own bits there.
#ifdef CU2CL_HALF_ARITHMETIC
#define CU2CL_HALF_RESULT(operator) as_ushort((half)(as_half(a) operator as_half(b)))
#define CU2CL_HALF_PAIRS(name, instruction, operator, scalar) \
  CU2CL_BINARY(name, uint, uint, 53, instruction, as_uint(as_half2(a) operator as_half2(b)))
static ushort cu_fuse_halves(ushort a, ushort b, ushort c) {
  return as_ushort(fma(as_half(a), as_half(b), as_half(c)));
}
#else
#define CU2CL_HALF_RESULT CU2CL_HALF_IN_FLOAT
#define CU2CL_HALF_PAIRS(name, instruction, operator, scalar) CU2CL_PAIRS(name, 53, instruction, scalar)
#define cu_fuse_halves cu_half_fma_in_float
#endif

// Compilers may fuse the forms without _rn, as NVIDIA's does under nvcc. Intel's and Mesa's would fuse any product.
#ifdef __AMDGCN__
#define CU2CL_HALF_PRODUCT CU2CL_HALF_RESULT(*)
#else
#define CU2CL_HALF_PRODUCT CU2CL_HALF_IN_FLOAT(*)
#endif
CU2CL_BINARY(cu_half_add, ushort, ushort, 53, "add.f16", CU2CL_HALF_RESULT(+))
CU2CL_BINARY(cu_half_sub, ushort, ushort, 53, "sub.f16", CU2CL_HALF_RESULT(-))
CU2CL_BINARY(cu_half_mul, ushort, ushort, 53, "mul.f16", CU2CL_HALF_RESULT(*))
CU2CL_BINARY(cu_half_add_rn, ushort, ushort, 53, "add.rn.f16", CU2CL_HALF_RESULT(+))
CU2CL_BINARY(cu_half_sub_rn, ushort, ushort, 53, "sub.rn.f16", CU2CL_HALF_RESULT(-))
CU2CL_BINARY(cu_half_mul_rn, ushort, ushort, 53, "mul.rn.f16", CU2CL_HALF_PRODUCT)
CU2CL_BINARY(cu_half_min, ushort, ushort, 80, "min.f16", cu_small_extreme(CU2CL_HALF, a, b, false))
CU2CL_BINARY(cu_half_max, ushort, ushort, 80, "max.f16", cu_small_extreme(CU2CL_HALF, a, b, true))
CU2CL_TERNARY(cu_half_fma, ushort, ushort, 53, "fma.rn.f16", cu_fuse_halves(a, b, c))
CU2CL_HALF_PAIRS(cu_half_pair_add, "add.f16x2", +, cu_half_add)
CU2CL_HALF_PAIRS(cu_half_pair_sub, "sub.f16x2", -, cu_half_sub)
CU2CL_HALF_PAIRS(cu_half_pair_mul, "mul.f16x2", *, cu_half_mul)
CU2CL_HALF_PAIRS(cu_half_pair_add_rn, "add.rn.f16x2", +, cu_half_add_rn)
CU2CL_HALF_PAIRS(cu_half_pair_sub_rn, "sub.rn.f16x2", -, cu_half_sub_rn)
#ifdef __AMDGCN__
CU2CL_HALF_PAIRS(cu_half_pair_mul_rn, "mul.rn.f16x2", *, cu_half_mul_rn)
#else
CU2CL_PAIRS(cu_half_pair_mul_rn, 53, "mul.rn.f16x2", cu_half_mul_rn)
#endif
CU2CL_PAIRS(cu_half_pair_min, 80, "min.f16x2", cu_half_min)
CU2CL_PAIRS(cu_half_pair_max, 80, "max.f16x2", cu_half_max)
#ifdef CU2CL_HALF_ARITHMETIC
static uint cu_half_pair_fma(uint a, uint b, uint c) { return as_uint(fma(as_half2(a), as_half2(b), as_half2(c))); }
#else
CU2CL_PAIRS_FMA(cu_half_pair_fma, 53, "fma.rn.f16x2", cu_half_fma)
#endif
CU2CL_ATOMIC(cu_half_atomic_add, ushort, ushort, cu_atomic_cmpxchg16, 70, ".add.noftz.f16", cu_half_add_rn(a, b))
CU2CL_ATOMIC(cu_half_pair_atomic_add, uint, uint, atomic_cmpxchg, 60, ".add.noftz.f16x2", cu_half_pair_add_rn(a, b))

CU2CL_BINARY(cu_bfloat16_add, ushort, ushort, 90, "add.bf16", CU2CL_BFLOAT16_IN_FLOAT(+))
CU2CL_BINARY(cu_bfloat16_sub, ushort, ushort, 90, "sub.bf16", CU2CL_BFLOAT16_IN_FLOAT(-))
CU2CL_BINARY(cu_bfloat16_mul, ushort, ushort, 90, "mul.bf16", CU2CL_BFLOAT16_IN_FLOAT(*))
CU2CL_BINARY(cu_bfloat16_add_rn, ushort, ushort, 90, "add.rn.bf16", CU2CL_BFLOAT16_IN_FLOAT(+))
CU2CL_BINARY(cu_bfloat16_sub_rn, ushort, ushort, 90, "sub.rn.bf16", CU2CL_BFLOAT16_IN_FLOAT(-))
CU2CL_BINARY(cu_bfloat16_mul_rn, ushort, ushort, 90, "mul.rn.bf16", CU2CL_BFLOAT16_IN_FLOAT(*))
CU2CL_BINARY(cu_bfloat16_min, ushort, ushort, 80, "min.bf16", cu_small_extreme(CU2CL_BFLOAT16, a, b, false))
CU2CL_BINARY(cu_bfloat16_max, ushort, ushort, 80, "max.bf16", cu_small_extreme(CU2CL_BFLOAT16, a, b, true))
CU2CL_TERNARY(cu_bfloat16_fma, ushort, ushort, 80, "fma.rn.bf16", cu_bfloat16_fma_in_float(a, b, c))
CU2CL_PAIRS(cu_bfloat16_pair_add, 90, "add.bf16x2", cu_bfloat16_add)
CU2CL_PAIRS(cu_bfloat16_pair_sub, 90, "sub.bf16x2", cu_bfloat16_sub)
CU2CL_PAIRS(cu_bfloat16_pair_mul, 90, "mul.bf16x2", cu_bfloat16_mul)
CU2CL_PAIRS(cu_bfloat16_pair_add_rn, 90, "add.rn.bf16x2", cu_bfloat16_add_rn)
CU2CL_PAIRS(cu_bfloat16_pair_sub_rn, 90, "sub.rn.bf16x2", cu_bfloat16_sub_rn)
CU2CL_PAIRS(cu_bfloat16_pair_mul_rn, 90, "mul.rn.bf16x2", cu_bfloat16_mul_rn)
CU2CL_PAIRS(cu_bfloat16_pair_min, 80, "min.bf16x2", cu_bfloat16_min)
CU2CL_PAIRS(cu_bfloat16_pair_max, 80, "max.bf16x2", cu_bfloat16_max)
CU2CL_PAIRS_FMA(cu_bfloat16_pair_fma, 80, "fma.rn.bf16x2", cu_bfloat16_fma)
CU2CL_ATOMIC(cu_bfloat16_atomic_add, ushort, ushort, cu_atomic_cmpxchg16, 90, ".add.noftz.bf16",
             cu_bfloat16_add_rn(a, b))
CU2CL_ATOMIC(cu_bfloat16_pair_atomic_add, uint, uint, atomic_cmpxchg, 90, ".add.noftz.bf16x2",
             cu_bfloat16_pair_add_rn(a, b))

// The 8-bit formats. e5m2 is the top byte of a half. e4m3 has no infinity; scaled by 2^-8 it has the exponents of a
// half, whose top one it leaves unused. Both saturate.
static uchar cu_round_to_e5m2(float a) {
  return isnan(a) ? 0x7f : cu_narrow((int2)(2, 5), clamp(a, -57344.0f, 57344.0f), CU2CL_NEAREST);
}
static uchar cu_round_to_e4m3(float a) {
  const uchar magnitude = cu_narrow((int2)(3, 5), fmin(fabs(a), 448.0f) * 0x1p-8f, CU2CL_NEAREST);
  return isnan(a) ? 0x7f : (as_uint(a) >> 24 & 0x80) | magnitude;
}
static ushort cu_e4m3_to_half(uchar a) {
  return (a & 0x7f) == 0x7f ? 0x7fff : cu_half_from_float(256 * cu_half_to_float((a & 0x80) << 8 | (a & 0x7f) << 7));
}
CU2CL_BINARY(cu_e5m2_pack, ushort, float, 89, "cvt.rn.satfinite.e5m2x2.f32",
             upsample(cu_round_to_e5m2(a), cu_round_to_e5m2(b)))
CU2CL_BINARY(cu_e4m3_pack, ushort, float, 89, "cvt.rn.satfinite.e4m3x2.f32",
             upsample(cu_round_to_e4m3(a), cu_round_to_e4m3(b)))
CU2CL_UNARY(cu_e4m3_to_half_pair, uint, ushort, 89, "cvt.rn.f16x2.e4m3x2",
            upsample(cu_e4m3_to_half(a >> 8), cu_e4m3_to_half(a)))
