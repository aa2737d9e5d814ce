// The special functions that OpenCL lacks: the relatives of erf, and Bessel functions.

// The rarely used functions are written once, in the widest type that the device has.
#ifdef cl_khr_fp64
#define CU2CL_WIDE double
#define CU2CL_WIDE4 double4
#define CU2CL_CONSTANT(digits) digits
#else
#define CU2CL_WIDE float
#define CU2CL_WIDE4 float4
#define CU2CL_CONSTANT(digits) digits##f
#endif
#define CU2CL_1_SQRTPI CU2CL_CONSTANT(0.564189583547756287)
#define CU2CL_2_PI CU2CL_CONSTANT(0.636619772367581343)
#define CU2CL_NARROW(name, wide) \
  static float name(float x) { return wide(x); }
#define CU2CL_NARROW_ORDER(name, wide) \
  static float name(int n, float x) { return wide(n, x); }

static CU2CL_WIDE cu_erfcx(CU2CL_WIDE x) {
  if (x < -27) return INFINITY;
  if (x < 9) {
    const CU2CL_WIDE square = x * x;
    return exp(square) * (1 + fma(x, x, -square)) * erfc(x);
  }
  CU2CL_WIDE fraction = x;  // Laplace's continued fraction
  for (int k = 12; k > 0; k--) fraction = x + 0.5f * k / fraction;
  return CU2CL_1_SQRTPI / fraction;
}
CU2CL_NARROW(cu_erfcxf, cu_erfcx)

// erfc(-x / sqrt(2)) / 2. In the tail, erfc magnifies the rounding error of its argument, so that is taken out again.
#define CU2CL_NORMCDF(name, T, sqrt1_2, sqrt1_2_rest)                \
  static CU2CL_INLINE T name(T x) {                                  \
    const T t = -x * sqrt1_2;                                        \
    const T error = fma(-x, sqrt1_2_rest, fma(-x, sqrt1_2, -t));     \
    const T y = erfc(t);                                             \
    return 0.5f * (t > 1 && t < 30 ? fma(-2 * t * error, y, y) : y); \
  }
CU2CL_NORMCDF(cu_normcdff, float, M_SQRT1_2_F, 1.21016175e-8f)
#ifdef cl_khr_fp64
CU2CL_NORMCDF(cu_normcdf, double, M_SQRT1_2, -4.8336466567264565e-17)
#endif

// Chebyshev fits of erfinv(x) / x against w = -log(1 - x * x), the variable of Giles's "Approximating the erfinv
// function", to within 1e-7.
static float cu_erfinv_ratio(float w) {
  if (w < 5) {
    const float t = w - 2.5f;
    const float high = (((-8.93192597e-9f * t + 2.33359672e-8f) * t + 4.68131348e-7f) * t - 3.46398527e-6f) * t;
    const float middle = (((high - 4.97241969e-6f) * t + 2.18349386e-4f) * t - 1.25272639e-3f) * t;
    return ((middle - 4.17739288e-3f) * t + 0.246640279f) * t + 1.50140936f;
  }
  const float root = sqrt(w);
  if (w < 16) {
    const float t = root - 3;
    const float high = (((1.29241755e-4f * t - 3.19926673e-4f) * t - 7.60479017e-5f) * t + 1.49722251e-3f) * t;
    const float middle = (((high - 3.58781577e-3f) * t + 5.68267852e-3f) * t - 7.63913903e-3f) * t;
    return ((middle + 9.44574382e-3f) * t + 1.00167507f) * t + 2.83297679f;
  }
  const float t = 1 / root - 0.125f;
  const float high = (((-696.307650f * t + 252.094958f) * t - 41.6475660f) * t + 7.69823098f) * t;
  const float middle = (((high - 2.69481111f) * t + 1.29952686f) * t - 0.240678806f) * t;
  return ((middle - 0.183741429f) * t + 0.984639228f) * root;
}

// NVIDIA's fast logarithm is accurate enough here; OpenCL promises nothing of native_log.
static float cu_erfinv_variable(float one_minus_square) { return -CU2CL_SINCE_30(cu_fast_log, log)(one_minus_square); }

static float cu_erfinvf(float x) { return x * cu_erfinv_ratio(cu_erfinv_variable(fma(-x, x, 1.0f))); }
static float cu_erfcinvf(float q) { return (1 - q) * cu_erfinv_ratio(cu_erfinv_variable(q * (2 - q))); }
static float cu_normcdfinvf(float p) { return 0 - M_SQRT2_F * cu_erfcinvf(2 * p); }

#ifdef cl_khr_fp64
// The y with erf(y) = x and erfc(y) = q, for x >= 0: one step of Halley's method from the float approximation.
static double cu_invert_erf(double x, double q) {
  const double y = x * cu_erfinv_ratio(-log(q * (2 - q)));
  if (!isfinite(y)) return y;
  const double growth = exp(0.5 * y * y);  // its square may overflow
  const double excess = x < 0.5 ? (erf(y) - x) * growth * growth
                        : y < 9 ? (q - erfc(y)) * growth * growth
                                : q * growth * growth - cu_erfcx(y);
  const double step = excess / M_2_SQRTPI;
  return y - step / (1 + y * step);
}

static double cu_erfinv(double x) { return copysign(cu_invert_erf(fabs(x), 1 - fabs(x)), x); }
static double cu_erfcinv(double q) { return q > 1 ? -cu_invert_erf(q - 1, 2 - q) : cu_invert_erf(1 - q, q); }
static double cu_normcdfinv(double p) { return 0 - M_SQRT2 * cu_erfcinv(2 * p); }
#endif

// The terms of Hankel's expansion for large x (Abramowitz and Stegun 9.2.9, 9.7.1), summed by their index modulo 4.
static CU2CL_WIDE4 cu_hankel_sums(int order, CU2CL_WIDE x) {
  CU2CL_WIDE4 sums = 0;
  CU2CL_WIDE term = 1;
  for (int k = 1; k <= 24; k++) {
    sums.x += term;
    sums = sums.yzwx;
    term *= (4 * order * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
  }
  return sums;
}

static CU2CL_WIDE4 cu_bessel_far(CU2CL_WIDE x) {
  if (isinf(x)) return 0;
  const CU2CL_WIDE4 s0 = cu_hankel_sums(0, x);
  const CU2CL_WIDE4 s1 = cu_hankel_sums(1, x);
  const CU2CL_WIDE p0 = s0.x - s0.z, q0 = s0.y - s0.w, p1 = s1.x - s1.z, q1 = s1.y - s1.w;
  const CU2CL_WIDE c = cos(x) + sin(x), s = sin(x) - cos(x);
  return (CU2CL_WIDE4)(p0 * c - q0 * s, p1 * s + q1 * c, p0 * s + q0 * c, q1 * s - p1 * c) *
         (CU2CL_1_SQRTPI * rsqrt(x));
}

// J0, J1, Y0 and Y1 at x >= 0: Miller's backward recurrence for J, and Neumann's series in those for Y (9.1.88).
static CU2CL_WIDE4 cu_bessel(CU2CL_WIDE x) {
  if (!(x <= 25)) return cu_bessel_far(x);
  const CU2CL_WIDE logarithm = log(x) - CU2CL_CONSTANT(0.115931515658412449);  // log(x / 2) + Euler's constant
  if (x < 1e-9f) return (CU2CL_WIDE4)(1, x / 2, CU2CL_2_PI * logarithm, -CU2CL_2_PI / x);

  CU2CL_WIDE even = 1e-30f, odd = 0, total = 0, sum0 = 0, sum1 = 0;  // J(2k) and J(2k + 1), to a common factor
  for (int k = (int)x + 12; k > 0; k--) {
    const CU2CL_WIDE below = 4 * k / x * even - odd;
    const CU2CL_WIDE weight = (CU2CL_WIDE)(k % 2 ? -1 : 1) / k;
    const CU2CL_WIDE scale = fabs(below) > 1e8f ? 0x1p-70f : 1.0f;
    total = (total + 2 * even) * scale;
    sum0 = (sum0 + weight * even) * scale;
    sum1 = (sum1 + weight * (below - odd)) * scale;
    odd = below * scale;
    even = (4 * k - 2) / x * odd - even * scale;
  }
  const CU2CL_WIDE y0 = CU2CL_2_PI * (logarithm * even - 2 * sum0);
  const CU2CL_WIDE y1 = CU2CL_2_PI * (logarithm * odd - even / x + sum1);
  return (CU2CL_WIDE4)(even, odd, y0, y1) / (total + even);
}

static CU2CL_WIDE cu_j0(CU2CL_WIDE x) { return cu_bessel(fabs(x)).x; }
static CU2CL_WIDE cu_j1(CU2CL_WIDE x) { return (signbit(x) ? -1 : 1) * cu_bessel(fabs(x)).y; }
static CU2CL_WIDE cu_y0(CU2CL_WIDE x) { return x < 0 ? NAN : cu_bessel(fabs(x)).z; }
static CU2CL_WIDE cu_y1(CU2CL_WIDE x) { return x < 0 ? NAN : cu_bessel(fabs(x)).w; }

// Order n from orders 0 and 1, by the recurrence.
static CU2CL_WIDE cu_bessel_ascend(int n, CU2CL_WIDE x, CU2CL_WIDE previous, CU2CL_WIDE current) {
  for (int k = 1; k < n && !isinf(current); k++) {
    const CU2CL_WIDE next = 2 * k / x * current - previous;
    previous = current;
    current = next;
  }
  return n == 0 ? previous : current;
}

// Ascending is stable only up to order x. The ratios of the higher orders come from a continued fraction.
static CU2CL_WIDE cu_jn(int n, CU2CL_WIDE signed_x) {
  if (n < 0 || isnan(signed_x)) return NAN;
  if (n > 1 && signed_x == 0) return NAN;  // As CUDA gives, though the limit is 0.
  const CU2CL_WIDE x = fabs(signed_x);
  const int stable = x < n ? (int)x : n;
  const CU2CL_WIDE4 low = cu_bessel(x);
  CU2CL_WIDE result = cu_bessel_ascend(stable, x, low.x, low.y);
  CU2CL_WIDE ratio = 0;
  for (int k = n + 12 + (int)sqrt(40.0f * n); k > stable && n > stable; k--) {
    ratio = x / (2 * k - x * ratio);
    if (k <= n) result *= ratio;
  }
  return signbit(signed_x) && n % 2 ? -result : result;
}

static CU2CL_WIDE cu_yn(int n, CU2CL_WIDE x) {
  if (n < 0 || x < 0) return NAN;
  const CU2CL_WIDE4 low = cu_bessel(fabs(x));
  return cu_bessel_ascend(n, x, low.z, low.w);
}

// I0 or I1 at x >= 0.
static CU2CL_WIDE cu_modified_bessel(int order, CU2CL_WIDE x) {
  if (x > 800) return INFINITY;
  if (x > 20) {
    const CU2CL_WIDE4 sums = cu_hankel_sums(order, x);
    const CU2CL_WIDE growth = exp(x / 2);  // its square overflows sooner than the result does
    return growth * (CU2CL_1_SQRTPI * rsqrt(2 * x) * (sums.x - sums.y + sums.z - sums.w)) * growth;
  }
  CU2CL_WIDE series = 1;
  for (int k = 36; k > 0; k--) series = 1 + series * (x * x / (4 * k * (k + order)));
  return order == 0 ? series : series * x / 2;
}

static CU2CL_WIDE cu_cyl_bessel_i0(CU2CL_WIDE x) { return cu_modified_bessel(0, fabs(x)); }
static CU2CL_WIDE cu_cyl_bessel_i1(CU2CL_WIDE x) { return copysign(cu_modified_bessel(1, fabs(x)), x); }

CU2CL_NARROW(cu_j0f, cu_j0)
CU2CL_NARROW(cu_j1f, cu_j1)
CU2CL_NARROW(cu_y0f, cu_y0)
CU2CL_NARROW(cu_y1f, cu_y1)
CU2CL_NARROW_ORDER(cu_jnf, cu_jn)
CU2CL_NARROW_ORDER(cu_ynf, cu_yn)
CU2CL_NARROW(cu_cyl_bessel_i0f, cu_cyl_bessel_i0)
CU2CL_NARROW(cu_cyl_bessel_i1f, cu_cyl_bessel_i1)
