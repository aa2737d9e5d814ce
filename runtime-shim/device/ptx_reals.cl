// Floating point in the portable forms of inline PTX. A format other than float and double is passed as its bits, and
// computed with as a float.

static float cu_ptx_from_f16(ushort a) { return cu_half_to_float(a); }
static float cu_ptx_from_bf16(ushort a) { return cu_bfloat16_to_float(a); }
static float cu_ptx_from_e4m3(uchar a) { return cu_half_to_float(cu_e4m3_to_half(a)); }
static float cu_ptx_from_e5m2(uchar a) { return cu_half_to_float(a << 8); }

// Defines `name(number, mode)`, which rounds an integer or a real to a format whose bits are a Bits.
#ifdef cl_khr_fp64
#define CU2CL_ROUND_DOUBLE(name, T, Bits, format)                                  \
  static CU2CL_OVERLOAD T name(double a, int mode) {                               \
    return as_##T((Bits)cu_soft_convert(format, CU2CL_DOUBLE, as_ulong(a), mode)); \
  }
#else
#define CU2CL_ROUND_DOUBLE(name, T, Bits, format)
#endif
#define CU2CL_ROUND(name, T, Bits, format)                                                                           \
  static CU2CL_OVERLOAD T name(long a, int mode) { return as_##T((Bits)cu_soft_from_signed(format, a, mode)); }      \
  static CU2CL_OVERLOAD T name(ulong a, int mode) { return as_##T((Bits)cu_soft_round(format, false, a, 0, mode)); } \
  CU2CL_ROUND_DOUBLE(name, T, Bits, format)
CU2CL_ROUND(cu_ptx_to_f16, ushort, ushort, CU2CL_HALF)
CU2CL_ROUND(cu_ptx_to_bf16, ushort, ushort, CU2CL_BFLOAT16)
CU2CL_ROUND(cu_ptx_to_f32, float, uint, CU2CL_FLOAT)
#ifdef cl_khr_fp64
CU2CL_ROUND(cu_ptx_to_f64, double, ulong, CU2CL_DOUBLE)
#endif
static CU2CL_OVERLOAD ushort cu_ptx_to_f16(float a, int mode) {
  return mode == CU2CL_NEAREST ? cu_round_to_half(a) : cu_narrow(CU2CL_HALF, a, mode);
}
static CU2CL_OVERLOAD ushort cu_ptx_to_bf16(float a, int mode) { return cu_narrow(CU2CL_BFLOAT16, a, mode); }
static uchar cu_ptx_to_e4m3(float a, int mode) { return cu_round_to_e4m3(a); }
static uchar cu_ptx_to_e5m2(float a, int mode) { return cu_round_to_e5m2(a); }

// tf32 is a float whose low 13 bits are zero. It has one more mode, in which a tie goes away from zero.
#define CU2CL_NEAREST_AWAY 4
static uint cu_ptx_to_tf32(float a, int mode) {
  if (mode != CU2CL_NEAREST_AWAY) return cu_narrow((int2)(10, 8), a, mode) << 13;
  return (as_uint(a) + (isfinite(a) ? 0x1000 : 0)) & ~0x1fffu;
}

// .satfinite: an infinity becomes the largest number.
static ushort cu_ptx_finite_f16(ushort a) { return a - ((a & 0x7fff) == 0x7c00); }
static ushort cu_ptx_finite_bf16(ushort a) { return a - ((a & 0x7fff) == 0x7f80); }
static uint cu_ptx_finite_tf32(uint a) { return isinf(as_float(a)) ? a - 0x2000 : a; }

// .ftz: a subnormal number becomes a zero of its sign.
static ushort cu_ptx_flush_f16(ushort a) { return a & 0x7c00 ? a : a & 0x8000; }
static ushort cu_ptx_flush_bf16(ushort a) { return a & 0x7f80 ? a : a & 0x8000; }
static float cu_ptx_flush_f32(float a) { return fabs(a) < FLT_MIN ? copysign(0.0f, a) : a; }
#ifdef cl_khr_fp64
static double cu_ptx_flush_f64(double a) { return fabs(a) < DBL_MIN ? copysign(0.0, a) : a; }
#endif

#define CU2CL_SATURATE(name, T) \
  static CU2CL_OVERLOAD T name(T a) { return a > 0 ? fmin(a, (T)1) : (T)0; }
CU2CL_FOR_REALS(cu_ptx_sat, CU2CL_SATURATE)
static float cu_ptx_relu(float a) { return a <= 0 ? 0.0f : a; }

static float cu_ptx_fma_f16(float a, float b, float c) {
  return cu_half_to_float(cu_half_fma(cu_half_from_float(a), cu_half_from_float(b), cu_half_from_float(c)));
}
static float cu_ptx_fma_bf16(float a, float b, float c) {
  return cu_bfloat16_to_float(cu_bfloat16_fma(as_uint(a) >> 16, as_uint(b) >> 16, as_uint(c) >> 16));
}

// It multiplies by the reciprocal, which is zero for the largest divisors.
static float cu_ptx_div_approx(float a, float b) { return fabs(b) > 0x1p126f ? a * copysign(0.0f, b) : a / b; }

// -0 is below +0. A NaN is passed over, except by the functions that are named for it.
#define CU2CL_LEAST(name, T) \
  static CU2CL_OVERLOAD T name(T a, T b) { return isnan(a) || b < a || (b == a && signbit(b)) ? b : a; }
#define CU2CL_GREATEST(name, T) \
  static CU2CL_OVERLOAD T name(T a, T b) { return isnan(a) || b > a || (b == a && signbit(a)) ? b : a; }
CU2CL_FOR_REALS(cu_ptx_min, CU2CL_LEAST)
CU2CL_FOR_REALS(cu_ptx_max, CU2CL_GREATEST)
static float cu_ptx_min_nan(float a, float b) { return isunordered(a, b) ? as_float(0x7fffffff) : cu_ptx_min(a, b); }
static float cu_ptx_max_nan(float a, float b) { return isunordered(a, b) ? as_float(0x7fffffff) : cu_ptx_max(a, b); }
static float cu_ptx_xorsign(float magnitude, float a, float b) {
  return isnan(magnitude) ? magnitude : copysign(magnitude, as_float(as_uint(a) ^ as_uint(b)));
}

// To `testp`, zero is normal.
#define CU2CL_IS_NUMBER(name, T) \
  static CU2CL_OVERLOAD int name(T a) { return !isnan(a); }
#define CU2CL_IS_NORMAL(name, T) \
  static CU2CL_OVERLOAD int name(T a) { return isnormal(a) || a == 0; }
#define CU2CL_IS_SUBNORMAL(name, T) \
  static CU2CL_OVERLOAD int name(T a) { return isfinite(a) && !cu_ptx_is_normal(a); }
CU2CL_FOR_REALS(cu_ptx_is_number, CU2CL_IS_NUMBER)
CU2CL_FOR_REALS(cu_ptx_is_normal, CU2CL_IS_NORMAL)
CU2CL_FOR_REALS(cu_ptx_is_subnormal, CU2CL_IS_SUBNORMAL)
