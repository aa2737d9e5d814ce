// The functions on a `double` in software that have an exact result.

#ifdef CU2CL_SOFT_DOUBLE

static ulong round_soft(ulong a) { return trunc_soft(cu_dadd_rz_soft(a, copysign_soft(CU2CL_SOFT_HALF, a))); }
static long cu_lround_soft(ulong a) { return cu_to_long_soft(round_soft(a)); }
static ulong fdim_soft(ulong a, ulong b) { return islessequal_soft(a, b) ? 0 : cu_dsub_rn_soft(a, b); }

static ulong nextafter_soft(ulong from, ulong to) {
  if (isunordered_soft(from, to)) return CU2CL_SOFT_NAN;
  if (isequal_soft(from, to)) return to;
  if (fabs_soft(from) == 0) return copysign_soft(1, to);
  return isless_soft(from, to) == signbit_soft(from) ? from - 1 : from + 1;
}

static ulong cu_scalbln_soft(ulong a, long power) {
  return cu_is_ordinary(a) ? cu_wide_to_double(cu_wide_ldexp(cu_wide_double(a), clamp(power, -4096L, 4096L))) : a;
}
#define ldexp_soft cu_scalbln_soft

static int cu_ilogb_soft(ulong a) {
  return cu_is_ordinary(a) ? cu_wide_double(a).exponent : isinf_soft(a) ? INT_MAX : INT_MIN;
}
static ulong logb_soft(ulong a) {
  if (cu_is_ordinary(a)) return convert_double_to_soft(cu_ilogb_soft(a));
  return fabs_soft(a) == 0 ? CU2CL_SOFT_SIGN | CU2CL_SOFT_INFINITY : fabs_soft(a);
}

// The rest of |a| / |b| with the sign of `a`, and the low bits of the quotient's magnitude.
static ulong2 cu_double_divide_whole(ulong a, ulong b, bool toNearest) {
  if (!isfinite_soft(a) || isnan_soft(b) || fabs_soft(b) == 0) return (ulong2)(CU2CL_SOFT_NAN, 0);
  if (isinf_soft(b) || fabs_soft(a) == 0) return (ulong2)(a, 0);
  int exponent, last;
  ulong rest = cu_soft_unpack(CU2CL_DOUBLE, a, &exponent) >> 1;
  const ulong divisor = cu_soft_unpack(CU2CL_DOUBLE, b, &last) >> 1;
  if (exponent < last - 1) return (ulong2)(a, 0);
  // It leaves twice the rest, to be compared with the divisor.
  ulong quotient = 0;
  for (; exponent >= last; exponent--) {
    const bool digit = rest >= divisor;
    quotient = quotient << 1 | digit;
    rest = (digit ? rest - divisor : rest) << 1;
  }
  const bool roundsUp = toNearest && rest + (quotient & 1) > divisor;
  const ulong magnitude = roundsUp ? 2 * divisor - rest : rest;
  return (ulong2)(cu_soft_round(CU2CL_DOUBLE, signbit_soft(a) != roundsUp, magnitude, last, CU2CL_NEAREST),
                  quotient + roundsUp);
}
static ulong fmod_soft(ulong a, ulong b) { return cu_double_divide_whole(a, b, false).x; }
static ulong remainder_soft(ulong a, ulong b) { return cu_double_divide_whole(a, b, true).x; }

#define CU2CL_SOFT_FREXP(name, space)                                           \
  static CU2CL_OVERLOAD CU2CL_ON_SHARED ulong name(ulong a, space int* power) { \
    *power = cu_is_ordinary(a) ? cu_ilogb_soft(a) + 1 : 0;                      \
    return ldexp_soft(a, -*power);                                              \
  }
#define CU2CL_SOFT_MODF(name, space)                                              \
  static CU2CL_OVERLOAD CU2CL_ON_SHARED ulong name(ulong a, space ulong* whole) { \
    *whole = trunc_soft(a);                                                       \
    return copysign_soft(isinf_soft(a) ? 0 : cu_dsub_rn_soft(a, *whole), a);      \
  }
#define CU2CL_SOFT_REMQUO(name, space)                                                      \
  static CU2CL_OVERLOAD CU2CL_ON_SHARED ulong name(ulong a, ulong b, space int* quotient) { \
    const ulong2 both = cu_double_divide_whole(a, b, true);                                 \
    *quotient = (signbit_soft(a ^ b) ? -1 : 1) * (int)(both.y & 7);                         \
    return both.x;                                                                          \
  }
CU2CL_FOR_SPACES(frexp_soft, CU2CL_SOFT_FREXP)
CU2CL_FOR_SPACES(modf_soft, CU2CL_SOFT_MODF)
CU2CL_FOR_SPACES(remquo_soft, CU2CL_SOFT_REMQUO)

// Integers of 128 bits.
static ulong cu_to_double_unsigned128_to_soft(cu_int128 a) {
  return cu_wide_to_double(cu_wide_of(false, (ulong2)(a.low, a.high), 127));
}
static ulong cu_to_double128_to_soft(cu_int128 a) {
  return cu_to_double_unsigned128_to_soft(cu_abs128(a)) | (a.high & CU2CL_SOFT_SIGN);
}
static cu_int128 cu_from_double128_soft(ulong a) {
  const cu_wide x = cu_wide_double(trunc_soft(a));
  const ulong2 bits = cu_soft_shift(x.significand, clamp(127 - x.exponent, 0, 127));
  return cu_negate_if128(x.isNegative, (cu_int128){bits.lo, bits.hi});
}

// What the portable forms of PTX call; see ptx_reals.cl.
#define CU2CL_SOFT_SATURATED(name, R, convert) \
  static R name(ulong a) { return isnan_soft(a) ? 0 : convert(cu_to_long_soft(a)); }
CU2CL_SOFT_SATURATED(convert_char_sat_soft, char, convert_char_sat)
CU2CL_SOFT_SATURATED(convert_uchar_sat_soft, uchar, convert_uchar_sat)
CU2CL_SOFT_SATURATED(convert_short_sat_soft, short, convert_short_sat)
CU2CL_SOFT_SATURATED(convert_ushort_sat_soft, ushort, convert_ushort_sat)
CU2CL_SOFT_SATURATED(convert_int_sat_soft, int, convert_int_sat)
CU2CL_SOFT_SATURATED(convert_uint_sat_soft, uint, convert_uint_sat)
CU2CL_SOFT_SATURATED(convert_long_sat_soft, long, convert_long_sat)
static ulong convert_ulong_sat_soft(ulong a) { return isnan_soft(a) ? 0 : cu_to_ulong_soft(a); }
static ushort cu_ptx_to_f16_soft(ulong a, int mode) { return cu_soft_convert(CU2CL_HALF, CU2CL_DOUBLE, a, mode); }
static ushort cu_ptx_to_bf16_soft(ulong a, int mode) { return cu_soft_convert(CU2CL_BFLOAT16, CU2CL_DOUBLE, a, mode); }
#define cu_ptx_to_f32_soft cu_double_narrow
#define cu_ptx_to_f64_soft(a, mode) (a)
static CU2CL_OVERLOAD ulong cu_ptx_to_f64_to_soft(long a, int mode) { return cu_double_from_long(a, mode); }
static CU2CL_OVERLOAD ulong cu_ptx_to_f64_to_soft(ulong a, int mode) { return cu_double_from_ulong(a, mode); }
#define cu_ptx_min_soft fmin_soft
#define cu_ptx_max_soft fmax_soft
static ulong cu_ptx_sat_soft(ulong a) { return isgreater_soft(a, 0) ? min(a, CU2CL_SOFT_ONE) : 0; }
static int cu_ptx_is_number_soft(ulong a) { return !isnan_soft(a); }
static int cu_ptx_is_subnormal_soft(ulong a) { return cu_is_ordinary(a) && !isnormal_soft(a); }
static int cu_ptx_is_normal_soft(ulong a) { return isfinite_soft(a) && !cu_ptx_is_subnormal_soft(a); }
static ulong cu_ptx_flush_f64_soft(ulong a) { return cu_ptx_is_subnormal_soft(a) ? a & CU2CL_SOFT_SIGN : a; }

#endif
