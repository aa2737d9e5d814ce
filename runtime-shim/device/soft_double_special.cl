// The special functions on a `double` in software. Numbers in brackets are of formulas in Abramowitz and Stegun.

#ifdef CU2CL_SOFT_DOUBLE

static cu_wide cu_wide_sqrt_pi(void) { return cu_wide_sqrt(CU2CL_WIDE_PI); }
static cu_wide cu_wide_gaussian(cu_wide x) { return cu_wide_exp(cu_wide_negate(cu_wide_square(x))); }

// Up to here erf comes from its series (7.1.6), and beyond it erfc from the asymptotic one (7.1.23).
static bool cu_is_near_for_erf(cu_wide x) { return fabs(cu_wide_roughly(x)) < 6.25f; }

static cu_wide cu_wide_near_erf(cu_wide x) {
  const int terms = 30 + 20 * fabs(cu_wide_roughly(x));
  const cu_wide series = cu_wide_series(cu_wide_ldexp(cu_wide_square(x), 1), terms, CU2CL_ONE, (int3)(1, 2, 0));
  const cu_wide factor = cu_wide_multiply(cu_wide_ldexp(x, 1), cu_wide_gaussian(x));
  return cu_wide_divide(cu_wide_multiply(factor, series), cu_wide_sqrt_pi());
}

static cu_wide cu_wide_far_erfcx(cu_wide x) {
  const cu_wide ratio = cu_wide_inverse(cu_wide_times(cu_wide_square(x), -2));
  const cu_wide series = cu_wide_series(ratio, 38, (int2)(-1, 2), (int3)(1, 0, 0));
  return cu_wide_divide(series, cu_wide_multiply(x, cu_wide_sqrt_pi()));
}

static cu_wide cu_wide_erfc(cu_wide x) {
  if (cu_is_near_for_erf(x)) return cu_wide_from(1, cu_wide_near_erf(x));
  return cu_wide_plus(cu_wide_multiply(cu_wide_far_erfcx(x), cu_wide_gaussian(x)), x.isNegative ? 2 : 0);
}
static cu_wide cu_wide_erfcx(cu_wide x) {
  return cu_wide_roughly(x) > 7 ? cu_wide_far_erfcx(x) : cu_wide_divide(cu_wide_erfc(x), cu_wide_gaussian(x));
}
static cu_wide cu_wide_normcdf(cu_wide x) {
  return cu_wide_ldexp(cu_wide_erfc(cu_wide_negate(cu_wide_multiply(x, cu_wide_rsqrt(cu_wide_int(2))))), -1);
}
CU2CL_SOFT_FUNCTION(erf_soft, erf, fabs(f) < 6.25f, cu_wide_near_erf(x))
CU2CL_SOFT_FUNCTION(erfc_soft, erfc, true, cu_wide_erfc(x))
CU2CL_SOFT_FUNCTION(cu_erfcx_soft, cu_erfcxf, true, cu_wide_erfcx(x))
CU2CL_SOFT_FUNCTION(cu_normcdf_soft, cu_normcdff, true, cu_wide_normcdf(x))

// The y with erf(y) = x and erfc(y) = q, by Halley's method from the float approximation.
static cu_wide cu_wide_invert_erf(cu_wide x, cu_wide q) {
  const cu_wide halfRoot = cu_wide_ldexp(cu_wide_sqrt_pi(), -1);
  if (x.exponent < -30) return cu_wide_multiply(x, halfRoot);
  if (x.isNegative) q = cu_wide_from(2, q);
  const float w = -cu_wide_roughly(cu_wide_log(cu_wide_multiply(q, cu_wide_from(2, q))));
  cu_wide y = cu_wide_multiply(cu_wide_abs(x), cu_wide_float(cu_erfinv_ratio(w)));
#pragma nounroll
  for (int round = 0; round < 2; round++) {
    const cu_wide excess = cu_wide_divide(cu_wide_subtract(q, cu_wide_erfc(y)), cu_wide_gaussian(y));
    const cu_wide step = cu_wide_multiply(excess, halfRoot);
    y = cu_wide_subtract(y, cu_wide_divide(step, cu_wide_plus(cu_wide_multiply(y, step), 1)));
  }
  return cu_wide_signed(y, x.isNegative);
}
static cu_wide cu_wide_erfcinv(cu_wide q) { return cu_wide_invert_erf(cu_wide_from(1, q), q); }
static cu_wide cu_wide_normcdfinv(cu_wide p) {
  return cu_wide_from(0, cu_wide_multiply(cu_wide_erfcinv(cu_wide_ldexp(p, 1)), cu_wide_sqrt(cu_wide_int(2))));
}
CU2CL_SOFT_FUNCTION(cu_erfinv_soft, cu_erfinvf, fabs(f) < 1, cu_wide_invert_erf(x, cu_wide_from(1, x)))
CU2CL_SOFT_FUNCTION(cu_erfcinv_soft, cu_erfcinvf, f > 0 && f < 2, cu_wide_erfcinv(x))
CU2CL_SOFT_FUNCTION(cu_normcdfinv_soft, cu_normcdfinvf, f > 0 && f < 1, cu_wide_normcdfinv(x))

// The coefficients of Stirling's series (6.1.40), as fractions.
static constant int2 cu_stirling[] = {{1, 12},   {-1, 360},      {1, 1260}, {-1, 1680},
                                      {1, 1188}, {-691, 360360}, {1, 156},  {-3617, 122400}};

// For x > 0, which it first raises to 128 (6.1.15).
static cu_wide cu_wide_positive_lgamma(cu_wide x) {
  cu_wide product = cu_wide_int(1);
  for (; x.exponent < 7; x = cu_wide_plus(x, 1)) product = cu_wide_multiply(product, x);
  cu_wide series = cu_wide_int(0);
#pragma nounroll
  for (int k = 7; k >= 0; k--) {
    const cu_wide coefficient = cu_wide_over(cu_wide_int(cu_stirling[k].x), cu_stirling[k].y);
    series = cu_wide_add(coefficient, cu_wide_divide(series, cu_wide_square(x)));
  }
  const cu_wide root = cu_wide_sqrt(cu_wide_divide(cu_wide_ldexp(CU2CL_WIDE_PI, 1), x));
  const cu_wide small = cu_wide_add(cu_wide_log(cu_wide_divide(root, product)), cu_wide_divide(series, x));
  return cu_wide_add(cu_wide_multiply(x, cu_wide_plus(cu_wide_log(x), -1)), small);
}

// Of the magnitude. Negative numbers are reflected (6.1.17).
static cu_wide cu_wide_lgamma(cu_wide x) {
  const cu_wide value = cu_wide_positive_lgamma(x.isNegative ? cu_wide_from(1, x) : x);
  if (!x.isNegative) return value;
  return cu_wide_subtract(cu_wide_log(cu_wide_divide(CU2CL_WIDE_PI, cu_wide_abs(cu_wide_sinpi(x, 0)))), value);
}
static cu_wide cu_wide_tgamma(cu_wide x) {
  return cu_wide_signed(cu_wide_exp(cu_wide_lgamma(x)), x.isNegative && cu_wide_sinpi(x, 0).isNegative);
}
static bool cu_is_pole_of_gamma(ulong a) { return signbit_soft(a) && trunc_soft(a) == a; }
CU2CL_SOFT_FUNCTION(cu_regular_lgamma, lgamma, f != 1 && f != 2, cu_wide_lgamma(x))
CU2CL_SOFT_FUNCTION(cu_regular_tgamma, tgamma, true, cu_wide_tgamma(x))
static ulong lgamma_soft(ulong a) {
  return cu_is_ordinary(a) && cu_is_pole_of_gamma(a) ? CU2CL_SOFT_INFINITY : cu_regular_lgamma(a);
}
static ulong tgamma_soft(ulong a) {
  return cu_is_ordinary(a) && cu_is_pole_of_gamma(a) ? CU2CL_SOFT_NAN : cu_regular_tgamma(a);
}

// Bessel functions of order 0 or 1 at x > 0: near 0 by their series, and far from it by Hankel's expansion.
static bool cu_is_near_for_bessel(cu_wide x) { return cu_wide_roughly(x) < 24; }

// J (9.1.10), or I (9.6.10).
static cu_wide cu_wide_near_bessel(int order, cu_wide x, bool isModified) {
  const cu_wide halved = cu_wide_ldexp(x, -1);
  const cu_wide square = cu_wide_signed(cu_wide_square(halved), !isModified);
  const cu_wide series = cu_wide_series(square, 64, CU2CL_ONE, (int3)(0, order, 1));
  return order == 0 ? series : cu_wide_multiply(series, halved);
}

// Y of order 0 is (9.1.13), and the Wronskian then gives order 1 (9.1.16).
static cu_wide cu_wide_near_neumann(int order, cu_wide x) {
  const cu_wide square = cu_wide_negate(cu_wide_ldexp(cu_wide_square(x), -2));
  cu_wide weight = cu_wide_add(cu_wide_log(cu_wide_ldexp(x, -1)), CU2CL_WIDE_EULER);
  cu_wide term = cu_wide_int(1), sum = weight;
#pragma nounroll
  for (int k = 1; k <= 64; k++) {
    term = cu_wide_over(cu_wide_multiply(term, square), k * k);
    weight = cu_wide_subtract(weight, cu_wide_inverse(cu_wide_int(k)));
    sum = cu_wide_add(sum, cu_wide_multiply(term, weight));
  }
  if (order == 1) {
    sum = cu_wide_subtract(cu_wide_multiply(sum, cu_wide_near_bessel(1, x, false)), cu_wide_inverse(x));
    sum = cu_wide_divide(sum, cu_wide_near_bessel(0, x, false));
  }
  return cu_wide_divide(cu_wide_ldexp(sum, 1), CU2CL_WIDE_PI);
}

// The sum of the terms of (9.2.9) and (9.2.10), those of even index times `even` and the others times `odd`. Each
// second pair has the other sign, if asked.
static cu_wide cu_wide_hankel(int order, cu_wide x, cu_wide even, cu_wide odd, bool alternates) {
  cu_wide term = cu_wide_rsqrt(cu_wide_multiply(CU2CL_WIDE_PI, cu_wide_ldexp(x, 1)));
  cu_wide sum = cu_wide_int(0);
#pragma nounroll
  for (int k = 0; k < 48; k++) {
    const cu_wide part = cu_wide_multiply(term, k % 2 ? odd : even);
    sum = cu_wide_add(sum, alternates && k & 2 ? cu_wide_negate(part) : part);
    term =
        cu_wide_divide(cu_wide_times(term, 4 * order * order - (2 * k + 1) * (2 * k + 1)), cu_wide_times(x, 8 * k + 8));
  }
  return sum;
}

static cu_wide cu_wide_bessel(int order, cu_wide x, bool isNeumann) {
  if (cu_is_near_for_bessel(x))
    return isNeumann ? cu_wide_near_neumann(order, x) : cu_wide_near_bessel(order, x, false);
  const cu_wide phase = cu_wide_subtract(cu_wide_turns(x), cu_wide_ldexp(cu_wide_int(2 * order + 1), -3));
  const int quarters = isNeumann ? 0 : 1;
  return cu_wide_ldexp(cu_wide_hankel(order, x, cu_wide_sine(phase, quarters), cu_wide_sine(phase, quarters + 1), true),
                       1);
}

// Any order, at any x: by the recurrence (9.1.27), and for J above order x by its continued fraction (9.1.73).
static cu_wide cu_wide_bessel_of_order(int n, cu_wide signedX, bool isNeumann) {
  const cu_wide x = cu_wide_abs(signedX);
  const int stable = isNeumann || cu_wide_roughly(x) >= n ? n : (int)cu_wide_roughly(x);
  cu_wide previous = cu_wide_int(0), result = previous;
  for (int k = 0; k <= stable && result.exponent < 4096; k++) {
    const cu_wide next = k < 2 ? cu_wide_bessel(k, x, isNeumann)
                               : cu_wide_subtract(cu_wide_divide(cu_wide_times(result, 2 * k - 2), x), previous);
    previous = result;
    result = next;
  }
  cu_wide ratio = cu_wide_int(0);
  for (int k = n + 12 + (int)sqrt(80.0f * n); k > stable && n > stable; k--) {
    ratio = cu_wide_divide(x, cu_wide_from(2 * k, cu_wide_multiply(x, ratio)));
    if (k <= n && result.exponent > -4096) result = cu_wide_multiply(result, ratio);
  }
  return signedX.isNegative && n % 2 ? cu_wide_negate(result) : result;
}

static ulong cu_jn_soft(int n, ulong a) {
  if (n < 0 || !cu_is_ordinary(a)) return cu_limit(cu_jnf(n, cu_stand_in(a)));
  return cu_wide_to_double(cu_wide_bessel_of_order(n, cu_wide_double(a), false));
}
static ulong cu_yn_soft(int n, ulong a) {
  if (n < 0 || !cu_is_ordinary(a) || signbit_soft(a)) return cu_limit(cu_ynf(n, cu_stand_in(a)));
  return cu_wide_to_double(cu_wide_bessel_of_order(n, cu_wide_double(a), true));
}
#define cu_j0_soft(a) cu_jn_soft(0, a)
#define cu_j1_soft(a) cu_jn_soft(1, a)
#define cu_y0_soft(a) cu_yn_soft(0, a)
#define cu_y1_soft(a) cu_yn_soft(1, a)

// Far from 0 it is (9.7.1).
static cu_wide cu_wide_modified_bessel(int order, cu_wide signedX) {
  const cu_wide x = cu_wide_abs(signedX);
  const cu_wide growth = cu_wide_exp(x);
  const cu_wide value = cu_is_near_for_bessel(x) ? cu_wide_near_bessel(order, x, true)
                                                 : cu_wide_hankel(order, x, growth, cu_wide_negate(growth), false);
  return cu_wide_signed(value, signedX.isNegative && order == 1);
}
CU2CL_SOFT_FUNCTION(cu_cyl_bessel_i0_soft, cu_cyl_bessel_i0f, true, cu_wide_modified_bessel(0, x))
CU2CL_SOFT_FUNCTION(cu_cyl_bessel_i1_soft, cu_cyl_bessel_i1f, true, cu_wide_modified_bessel(1, x))

#endif
