// The elementary functions on a `double` in software.

#ifdef CU2CL_SOFT_DOUBLE

// A float that is on the same side of 0 and of 1 and -1, and finite if the double is. Where a function has no ordinary
// result, the one for this float will do.
static float cu_stand_in(ulong a) {
  const float cut = cu_double_narrow(a, CU2CL_TO_ZERO);
  if (!cu_is_ordinary(a)) return cut;
  return as_float(max(as_uint(cut) & INT_MAX, 1u << 23) | (convert_double_to_soft(cut) != a) | signbit_soft(a) << 31);
}

// Such a result is a multiple of 1/2, which the driver's function need only come close to.
static ulong cu_limit(float a) { return convert_double_to_soft(0.5f * rint(2 * a)); }

// `formula` is of the wide `x`, and holds where `condition` does, which is of its stand-in `f`.
#define CU2CL_SOFT_FUNCTION(name, onFloat, condition, formula)           \
  static ulong name(ulong a) {                                           \
    const float f = cu_stand_in(a);                                      \
    if (!cu_is_ordinary(a) || !(condition)) return cu_limit(onFloat(f)); \
    const cu_wide x = cu_wide_double(a);                                 \
    return cu_wide_to_double(formula);                                   \
  }
// For a function that is `x` near 0, where its formula would cancel.
#define CU2CL_UNLESS_TINY(formula) (x.exponent < -55 ? x : (formula))

static cu_wide cu_wide_expm1(cu_wide x) { return cu_wide_plus(cu_wide_exp(x), -1); }
static cu_wide cu_wide_power(cu_wide logarithm, cu_wide x) { return cu_wide_exp(cu_wide_multiply(logarithm, x)); }
static cu_wide cu_wide_cbrt(cu_wide x) {
  return cu_wide_signed(cu_wide_exp(cu_wide_over(cu_wide_log(cu_wide_abs(x)), 3)), x.isNegative);
}
CU2CL_SOFT_FUNCTION(exp_soft, exp, true, cu_wide_exp(x))
CU2CL_SOFT_FUNCTION(exp2_soft, exp2, true, cu_wide_power(CU2CL_WIDE_LN2, x))
CU2CL_SOFT_FUNCTION(exp10_soft, exp10, true, cu_wide_power(CU2CL_WIDE_LN10, x))
CU2CL_SOFT_FUNCTION(expm1_soft, expm1, true, CU2CL_UNLESS_TINY(cu_wide_expm1(x)))
CU2CL_SOFT_FUNCTION(log_soft, log, f > 0, cu_wide_log(x))
CU2CL_SOFT_FUNCTION(log2_soft, log2, f > 0, cu_wide_divide(cu_wide_log(x), CU2CL_WIDE_LN2))
CU2CL_SOFT_FUNCTION(log10_soft, log10, f > 0, cu_wide_divide(cu_wide_log(x), CU2CL_WIDE_LN10))
CU2CL_SOFT_FUNCTION(log1p_soft, log1p, f > -1, CU2CL_UNLESS_TINY(cu_wide_log(cu_wide_plus(x, 1))))
CU2CL_SOFT_FUNCTION(rsqrt_soft, rsqrt, f > 0, cu_wide_rsqrt(x))
CU2CL_SOFT_FUNCTION(cbrt_soft, cbrt, true, cu_wide_cbrt(x))
CU2CL_SOFT_FUNCTION(cu_rcbrt_soft, cu_rcbrt, true, cu_wide_inverse(cu_wide_cbrt(x)))

static ulong pow_soft(ulong a, ulong b) {
  if (b == CU2CL_SOFT_ONE + (1UL << 52)) return cu_dmul_rn_soft(a, a);
  const cu_wide y = cu_wide_double(b);
  const bool isWhole = cu_wide_is_zero(cu_wide_fraction(y));
  const bool isOdd = isWhole && !cu_wide_is_zero(cu_wide_fraction(cu_wide_ldexp(y, -1)));
  if (signbit_soft(a) && cu_is_ordinary(a) && (isnan_soft(b) || !isWhole)) return CU2CL_SOFT_NAN;
  const ulong magnitude = cu_is_ordinary(a) && cu_is_ordinary(b)
                              ? cu_wide_to_double(cu_wide_power(cu_wide_log(cu_wide_double(fabs_soft(a))), y))
                              : cu_limit(pow(cu_stand_in(fabs_soft(a)), cu_stand_in(b)));
  return isOdd ? copysign_soft(magnitude, a) : magnitude;
}

// Half of e^x + sign e^-x.
static cu_wide cu_wide_hyperbolic(cu_wide x, int sign) {
  const cu_wide growth = cu_wide_exp(x);
  return cu_wide_ldexp(cu_wide_add(growth, cu_wide_divide(cu_wide_int(sign), growth)), -1);
}
static cu_wide cu_wide_tanh(cu_wide x) {
  const cu_wide excess = cu_wide_expm1(cu_wide_ldexp(x, 1));
  return cu_wide_divide(excess, cu_wide_plus(excess, 2));
}
// log(|x| + sqrt(x^2 + offset)), with the sign of x.
static cu_wide cu_wide_area(cu_wide x, int offset) {
  const cu_wide root = cu_wide_sqrt(cu_wide_plus(cu_wide_square(x), offset));
  return cu_wide_signed(cu_wide_log(cu_wide_add(cu_wide_abs(x), root)), x.isNegative);
}
static cu_wide cu_wide_atanh(cu_wide x) {
  return cu_wide_ldexp(cu_wide_log(cu_wide_divide(cu_wide_plus(x, 1), cu_wide_from(1, x))), -1);
}
CU2CL_SOFT_FUNCTION(sinh_soft, sinh, true, CU2CL_UNLESS_TINY(cu_wide_hyperbolic(x, -1)))
CU2CL_SOFT_FUNCTION(cosh_soft, cosh, true, cu_wide_hyperbolic(x, 1))
CU2CL_SOFT_FUNCTION(tanh_soft, tanh, true, CU2CL_UNLESS_TINY(cu_wide_tanh(x)))
CU2CL_SOFT_FUNCTION(asinh_soft, asinh, true, CU2CL_UNLESS_TINY(cu_wide_area(x, 1)))
CU2CL_SOFT_FUNCTION(acosh_soft, acosh, f >= 1, cu_wide_area(x, -1))
CU2CL_SOFT_FUNCTION(atanh_soft, atanh, fabs(f) < 1, CU2CL_UNLESS_TINY(cu_wide_atanh(x)))

static cu_wide cu_wide_tan(cu_wide turns) { return cu_wide_divide(cu_wide_sine(turns, 0), cu_wide_sine(turns, 1)); }
// A zero of the sine has the sign of x, and one of the cosine has none.
static cu_wide cu_wide_sinpi(cu_wide x, int quarters) {
  const cu_wide value = cu_wide_sine(cu_wide_ldexp(x, -1), quarters);
  return cu_wide_is_zero(value) ? cu_wide_signed(value, x.isNegative && quarters == 0) : value;
}
CU2CL_SOFT_FUNCTION(sin_soft, sin, true, cu_wide_sine(cu_wide_turns(x), 0))
CU2CL_SOFT_FUNCTION(cos_soft, cos, true, cu_wide_sine(cu_wide_turns(x), 1))
CU2CL_SOFT_FUNCTION(tan_soft, tan, true, cu_wide_tan(cu_wide_turns(x)))
CU2CL_SOFT_FUNCTION(sinpi_soft, sinpi, true, cu_wide_sinpi(x, 0))
CU2CL_SOFT_FUNCTION(cospi_soft, cospi, true, cu_wide_sinpi(x, 1))

// A macro serves for pointers of all spaces.
#define CU2CL_SOFT_SINCOS(sineOf, cosineOf, a, sine, cosine) \
  ({                                                         \
    const ulong cu_angle = a;                                \
    *(sine) = sineOf(cu_angle);                              \
    (void)(*(cosine) = cosineOf(cu_angle));                  \
  })
#define cu_sincos_soft(a, sine, cosine) CU2CL_SOFT_SINCOS(sin_soft, cos_soft, a, sine, cosine)
#define cu_sincospi_soft(a, sine, cosine) CU2CL_SOFT_SINCOS(sinpi_soft, cospi_soft, a, sine, cosine)

// An infinity counts as a number beyond all others, and a zero of `b` as one below them.
static ulong atan2_soft(ulong a, ulong b) {
  if (isunordered_soft(a, b)) return CU2CL_SOFT_NAN;
  const cu_wide y = cu_wide_ldexp(cu_wide_double(a), isinf_soft(a) ? 4096 : 0);
  const cu_wide x = fabs_soft(b) == 0 ? cu_wide_ldexp(cu_wide_double(b | 1), -4096)
                                      : cu_wide_ldexp(cu_wide_double(b), isinf_soft(b) ? 4096 : 0);
  return cu_wide_to_double(cu_wide_atan2(y, x));
}
static ulong atan_soft(ulong a) { return atan2_soft(a, CU2CL_SOFT_ONE); }

static cu_wide cu_wide_other_side(cu_wide x) { return cu_wide_sqrt(cu_wide_from(1, cu_wide_square(x))); }
CU2CL_SOFT_FUNCTION(asin_soft, asin, fabs(f) <= 1, cu_wide_atan2(x, cu_wide_other_side(x)))
static ulong acos_soft(ulong a) {
  const cu_wide x = cu_wide_double(a);
  return fabs_soft(a) > CU2CL_SOFT_ONE ? CU2CL_SOFT_NAN : cu_wide_to_double(cu_wide_atan2(cu_wide_other_side(x), x));
}

static ulong cu_double_length(ulong4 sides, bool inverts) {
  const ulong4 sizes = sides & ~CU2CL_SOFT_SIGN;
  if (any(sizes == CU2CL_SOFT_INFINITY)) return inverts ? 0 : CU2CL_SOFT_INFINITY;
  if (any(sizes > CU2CL_SOFT_INFINITY)) return CU2CL_SOFT_NAN;
  if (all(sizes == 0)) return inverts ? CU2CL_SOFT_INFINITY : 0;
  cu_wide squares = cu_wide_int(0);
  for (int i = 0; i < 4; i++) squares = cu_wide_add(squares, cu_wide_square(cu_wide_double(sizes[i])));
  return cu_wide_to_double(inverts ? cu_wide_rsqrt(squares) : cu_wide_sqrt(squares));
}
#define CU2CL_SOFT_LENGTH(name, inverts)                                                     \
  static CU2CL_OVERLOAD ulong name(ulong a, ulong b, ulong c, ulong d) {                     \
    return cu_double_length((ulong4)(a, b, c, d), inverts);                                  \
  }                                                                                          \
  static CU2CL_OVERLOAD ulong name(ulong a, ulong b, ulong c) { return name(a, b, c, 0UL); } \
  static CU2CL_OVERLOAD ulong name(ulong a, ulong b) { return name(a, b, 0UL, 0UL); }
CU2CL_SOFT_LENGTH(cu_norm_soft, false)
CU2CL_SOFT_LENGTH(cu_rnorm_soft, true)
#define hypot_soft cu_norm_soft

#endif
