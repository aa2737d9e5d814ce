// Mathematical functions with no branches and no tables, which a compiler can do for several lanes at once. Each is
// within one unit in the last place. The polynomials are Taylor's.

#if defined(CU2CL_LANES) && defined(cl_khr_fp64)

#define CU2CL_LANE_FUNCTION static CU2CL_INLINE CU2CL_OVERLOAD

// exp(rest) * 2^whole. Scaling in two steps reaches subnormal numbers and infinity.
CU2CL_LANE_FUNCTION float cu_scaled_exp(float rest, float whole) {
  float sum = 1.0f / 5040;
  sum = fma(fma(fma(sum, rest, 1.0f / 720), rest, 1.0f / 120), rest, 1.0f / 24);
  sum = fma(fma(fma(fma(sum, rest, 1.0f / 6), rest, 0.5f), rest, 1.0f), rest, 1.0f);
  const int power = as_int(whole + 0x1.8p23f) - as_int(0x1.8p23f);
  return sum * as_float(((power >> 1) + 127) << 23) * as_float((power - (power >> 1) + 127) << 23);
}

CU2CL_LANE_FUNCTION double cu_scaled_exp(double rest, double whole) {
  double sum = 1.0 / 6227020800;
  sum = fma(fma(fma(sum, rest, 1.0 / 479001600), rest, 1.0 / 39916800), rest, 1.0 / 3628800);
  sum = fma(fma(fma(fma(sum, rest, 1.0 / 362880), rest, 1.0 / 40320), rest, 1.0 / 5040), rest, 1.0 / 720);
  sum = fma(fma(fma(fma(sum, rest, 1.0 / 120), rest, 1.0 / 24), rest, 1.0 / 6), rest, 0.5);
  sum = fma(fma(sum, rest, 1.0), rest, 1.0);
  const long power = as_long(whole + 0x1.8p52) - as_long(0x1.8p52);
  return sum * as_double(((power >> 1) + 1023) << 52) * as_double((power - (power >> 1) + 1023) << 52);
}

// It lets NaN through.
#define CU2CL_WITHIN(a, bound) ((a) < -(bound) ? -(bound) : (a) > (bound) ? (bound) : (a))

CU2CL_LANE_FUNCTION float cu_lane_exp(float a) {
  const float x = CU2CL_WITHIN(a, 105.0f);
  const float whole = __builtin_rintf(x * M_LOG2E_F);
  return cu_scaled_exp(fma(whole, 1.90465421e-9f, fma(whole, -M_LN2_F, x)), whole);
}

CU2CL_LANE_FUNCTION double cu_lane_exp(double a) {
  const double x = CU2CL_WITHIN(a, 750.0);
  const double whole = __builtin_rint(x * M_LOG2E);
  return cu_scaled_exp(fma(whole, -2.3190468138462996e-17, fma(whole, -M_LN2, x)), whole);
}

CU2CL_LANE_FUNCTION float cu_lane_exp2(float a) {
  const float x = CU2CL_WITHIN(a, 152.0f);
  const float whole = __builtin_rintf(x);
  return cu_scaled_exp((x - whole) * M_LN2_F, whole);
}

// With a = 2^power (1 + f) and s = f / (2 + f), the logarithm of 1 + f is 2 atanh(s). `series` is what that has beyond
// 2s, over s, in terms of z = s * s.
#define CU2CL_LANE_LOG(name, T, Bits, digits, root, least, ln2_high, ln2_low, series) \
  CU2CL_LANE_FUNCTION T name(T a) {                                                   \
    const bool isTiny = a < least;                                                    \
    const Bits bits = as_##Bits(isTiny ? a * 0x1p60f : a);                            \
    const Bits exponent = (Bits)((u##Bits)bits - as_##Bits(root)) >> digits;          \
    const T f = as_##T((u##Bits)bits - ((u##Bits)exponent << digits)) - 1;            \
    const T power = (int)exponent - (isTiny ? 60 : 0);                                \
    const T s = f / (2 + f), z = s * s, halfSquare = f * f / 2;                       \
    const T small = fma(s, halfSquare + z * (series), power * ln2_low) - halfSquare;  \
    const T result = fma(power, ln2_high, small + f);                                 \
    return a > 0 && a < INFINITY ? result : a == 0 ? -INFINITY : a < 0 ? NAN : a;     \
  }
CU2CL_LANE_LOG(cu_lane_log, float, int, 23, M_SQRT1_2_F, FLT_MIN, M_LN2_F, -1.90465421e-9f,
               2.0f / 3 + z * (2.0f / 5 + z * (2.0f / 7 + z * (2.0f / 9))))
CU2CL_LANE_LOG(
    cu_lane_log, double, long, 52, M_SQRT1_2, DBL_MIN, M_LN2, 2.3190468138462996e-17,
    2.0 / 3 + z * (2.0 / 5 +
                   z * (2.0 / 7 +
                        z * (2.0 / 9 + z * (2.0 / 11 +
                                            z * (2.0 / 13 +
                                                 z * (2.0 / 15 + z * (2.0 / 17 + z * (2.0 / 19 + z * (2.0 / 21))))))))))

// The other functions of `float` have digits to spare in `double`.
CU2CL_LANE_FUNCTION float cu_lane_exp10(float a) { return cu_lane_exp(a * M_LN10); }
CU2CL_LANE_FUNCTION float cu_lane_log2(float a) { return cu_lane_log((double)a) * M_LOG2E; }
CU2CL_LANE_FUNCTION float cu_lane_log10(float a) { return cu_lane_log((double)a) * M_LOG10E; }

CU2CL_LANE_FUNCTION float cu_lane_tanh(float a) {
  return __builtin_fabsf(a) < 0x1p-13f ? a : (float)(1 - 2 / (cu_lane_exp(2.0 * a) + 1));
}

CU2CL_LANE_FUNCTION float cu_lane_pow(float a, float b) {
  if (__builtin_constant_p(b) && b == 2) return fma(a, a, 0.0f);
  const float size = __builtin_fabsf(a);
  const float power = size == 1 && (a == 1 || b == b) || b == 0 ? 1 : (float)cu_lane_exp(b * cu_lane_log((double)size));
  const bool isWhole = __builtin_rintf(b) == b;
  const bool isOdd = isWhole && __builtin_rintf(b / 2) != b / 2;
  return a < 0 && size < INFINITY && !isWhole ? NAN : isOdd && as_int(a) < 0 ? -power : power;
}

// sin(a + turns * pi / 2). Each piece of 2 / pi has 29 bits, so that its product with a float is exact, and whole turns
// drop out of it one piece at a time.
static CU2CL_INLINE float cu_lane_sine(float a, double turns) {
  const double kPieces[] = {0x145f306dp-29,  0x19391054p-58, 0x14fe13abp-87,  0x1d1f534dp-116,
                            0x1b81b6c5p-145, 0x5664f10p-174, 0x1c820ff2p-203, 0x1163abdep-232};
  double rest = 0;
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    const double product = a * kPieces[i];
    const double withinCircle = fma(__builtin_rint(product / 4), -4.0, product);
    const double whole = __builtin_rint(rest + withinCircle);
    rest += withinCircle - whole;
    turns += whole;
  }
  const int quadrant = as_long(turns + 0x1.8p52);
  const double x = rest * M_PI_2, z = x * x;
  const double sine = x + x * z * (-1.0 / 6 + z * (1.0 / 120 + z * (-1.0 / 5040 + z * (1.0 / 362880))));
  const double cosine = 1 + z * (-0.5 + z * (1.0 / 24 + z * (-1.0 / 720 + z * (1.0 / 40320 - z * (1.0 / 3628800)))));
  const float size = quadrant & 1 ? cosine : sine;
  return quadrant & 2 ? -size : size;
}
CU2CL_LANE_FUNCTION float cu_lane_sin(float a) { return a == 0 ? a : cu_lane_sine(a, 0); }
CU2CL_LANE_FUNCTION float cu_lane_cos(float a) { return cu_lane_sine(a, 1); }

// These keep the driver's function.
#define CU2CL_LANE_KEEP(name, built_in) \
  CU2CL_LANE_FUNCTION double name(double a) { return built_in(a); }
CU2CL_LANE_KEEP(cu_lane_exp2, exp2)
CU2CL_LANE_KEEP(cu_lane_exp10, exp10)
CU2CL_LANE_KEEP(cu_lane_log2, log2)
CU2CL_LANE_KEEP(cu_lane_log10, log10)
CU2CL_LANE_KEEP(cu_lane_tanh, tanh)
CU2CL_LANE_KEEP(cu_lane_sin, sin)
CU2CL_LANE_KEEP(cu_lane_cos, cos)
CU2CL_LANE_FUNCTION double cu_lane_pow(double a, double b) {
  return __builtin_constant_p(b) && b == 2 ? fma(a, a, 0.0) : pow(a, b);
}

#undef exp
#define exp cu_lane_exp
#undef exp2
#define exp2 cu_lane_exp2
#undef exp10
#define exp10 cu_lane_exp10
#undef log
#define log cu_lane_log
#undef log2
#define log2 cu_lane_log2
#undef log10
#define log10 cu_lane_log10
#undef tanh
#define tanh cu_lane_tanh
#undef sin
#define sin cu_lane_sin
#undef cos
#define cos cu_lane_cos
#undef pow
#define pow cu_lane_pow
#undef native_exp2
#define native_exp2 cu_lane_exp2
#undef native_sin
#define native_sin cu_lane_sin
#undef native_cos
#define native_cos cu_lane_cos
#undef native_log2
#define native_log2(a) (cu_lane_log(a) * M_LOG2E_F)

#endif
