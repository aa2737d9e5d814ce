// Sines, cosines and arc tangents in place of NVIDIA's, which branch and repeat their rare paths at every call; and
// CUDA's forms of `sincos`. The polynomials are minimax fits of the relative error.

#ifdef cl_khr_fp64
static __attribute__((noinline)) double cu_far_sine(double a, int quarters) { return quarters ? cos(a) : sin(a); }

// The sine of `a` plus 0 or 1 quarter turns. Until the last step that makes no difference, so that the compiler shares
// the work between a sine and a cosine of one angle.
static double cu_turned_sine(double a, int quarters) {
  const double kShift = 0x1.8p52;
  const double shifted = fma(a, M_2_PI, kShift);
  const double whole = shifted - kShift;
  const double x = fma(-whole, 0x1.c1cd129024e09p-107, fma(-whole, 0x1.1a62633145c06p-54, fma(-whole, M_PI_2, a)));
  const double s = x * x;
  double odd = fma(fma(1.5896914793577697e-10, s, -2.5050760342083725e-8), s, 2.7557313707656147e-6);
  odd = fma(fma(fma(odd, s, -1.9841269829859592e-4), s, 8.333333333322491e-3), s, -0.16666666666666632);
  double even = fma(fma(-1.1359944773356402e-11, s, 2.087572947928309e-9), s, -2.75573144023929e-7);
  even = fma(fma(fma(even, s, 2.480158728967558e-5), s, -1.3888888888874478e-3), s, 4.16666666666666e-2);
  const double sine = fma(fma(odd, s, 0.0), x, x);  // Adding zero keeps the sign of sin(-0).
  const double cosine = fma(fma(even, s, -0.5), s, 1.0);

  const ulong quadrant = as_ulong(shifted) + quarters;
  const double near = as_double(as_ulong(quadrant & 1 ? cosine : sine) ^ (quadrant & 2) << 62);
  return fabs(a) < 0x1p31 ? near : cu_far_sine(a, quarters);
}
#endif

// For 0 to 1.
static float cu_small_atan(float x) {
  const float s = x * x;
  const float high = fma(fma(fma(2.91984389e-3f, s, -1.63645521e-2f), s, 4.32064235e-2f), s, -7.55176097e-2f);
  const float fit = fma(fma(fma(fma(high, s, 0.106657974f), s, -0.14211005f), s, 0.199937671f), s, -0.333331525f);
  return fma(fit * s, x, x);
}

CU2CL_UNARY(cu_rough_reciprocal, float, float, 30, "rcp.approx.ftz.f32", 1 / a)

static CU2CL_OVERLOAD float cu_atan(float a) {
  const bool isSteep = fabs(a) > 1;
  const float angle = cu_small_atan(isSteep ? cu_rough_reciprocal(fabs(a)) : fabs(a));
  return copysign(isSteep ? M_PI_2_F - angle : angle, a);
}

static CU2CL_OVERLOAD float cu_atan2(float y, float x) {
  const bool isSteep = fabs(y) > fabs(x);
  const float least = fabs(isSteep ? x : y), most = fabs(isSteep ? y : x);
  const float small = cu_small_atan(least == most ? most != 0 : least / most);
  const float acute = isSteep ? M_PI_2_F - small : small;
  return copysign(signbit(x) ? M_PI_F - acute : acute, y);
}

#if CU2CL_PTX >= 30
#ifdef cl_khr_fp64
static CU2CL_OVERLOAD double cu_sin(double a) { return cu_turned_sine(a, 0); }
#endif
CU2CL_PASS_ONE(cu_sin, sin, float)
CU2CL_FOR_VECTORS(cu_sin, sin, CU2CL_PASS_ONE)
#define sin(a) cu_sin(a)

#ifdef cl_khr_fp64
static CU2CL_OVERLOAD double cu_cos(double a) { return cu_turned_sine(a, 1); }
#endif
CU2CL_PASS_ONE(cu_cos, cos, float)
CU2CL_FOR_VECTORS(cu_cos, cos, CU2CL_PASS_ONE)
#define cos(a) cu_cos(a)

#ifdef cl_khr_fp64
CU2CL_PASS_ONE(cu_atan, atan, double)
#endif
CU2CL_FOR_VECTORS(cu_atan, atan, CU2CL_PASS_ONE)
#define atan(a) cu_atan(a)

#ifdef cl_khr_fp64
CU2CL_PASS_TWO(cu_atan2, atan2, double)
#endif
CU2CL_FOR_VECTORS(cu_atan2, atan2, CU2CL_PASS_TWO)
#define atan2(a, b) cu_atan2(a, b)
#endif

// Defines `name(a, &sine, &cosine)` for results in any two spaces, given the statement that computes `s` and `c`.
#define CU2CL_SINCOS_IN(first, second, name, T, statement)                \
  static CU2CL_OVERLOAD void name(T a, first T* sine, second T* cosine) { \
    T s, c;                                                               \
    statement;                                                            \
    *sine = s;                                                            \
    *cosine = c;                                                          \
  }
#define CU2CL_SINCOS_FROM(first, name, T, statement)  \
  CU2CL_SINCOS_IN(first, private, name, T, statement) \
  CU2CL_SINCOS_IN(first, local, name, T, statement)   \
  CU2CL_SINCOS_IN(first, global, name, T, statement)
#define CU2CL_SINCOS(name, T, statement)         \
  CU2CL_SINCOS_FROM(private, name, T, statement) \
  CU2CL_SINCOS_FROM(local, name, T, statement)   \
  CU2CL_SINCOS_FROM(global, name, T, statement)

CU2CL_SINCOS(cu_fast_sincos, float, (s = cu_fast_sin(a), c = cu_fast_cos(a)))
#ifdef CU2CL_FAST_MATH
CU2CL_SINCOS(cu_sincosf, float, cu_fast_sincos(a, &s, &c))
#else
CU2CL_SINCOS(cu_sincosf, float, s = sincos(a, &c))
#endif
CU2CL_SINCOS(cu_sincospif, float, (s = sinpi(a), c = cospi(a)))
#ifdef cl_khr_fp64
CU2CL_SINCOS(cu_sincos, double, CU2CL_SINCE_30((s = sin(a), c = cos(a)), s = sincos(a, &c)))
CU2CL_SINCOS(cu_sincospi, double, (s = sinpi(a), c = cospi(a)))
#endif
