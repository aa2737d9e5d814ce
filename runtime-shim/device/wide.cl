// Reals of 128 bits, for the maths of devices that have no `double`. With so many bits to spare, the textbook's formula
// for a function is good to the last bit of a double. There are no infinities and no NaNs.

#ifdef CU2CL_SOFT_DOUBLE

// It is significand * 2^(exponent - 127). Unless it is zero, the significand's top bit is set.
typedef struct {
  ulong2 significand;
  int exponent;
  int isNegative;
} cu_wide;

#define CU2CL_EXPONENT_OF_ZERO (-(1 << 28))

static ulong2 cu_wide_shifted_left(ulong2 a, int count) {
  if (count >= 64) return (ulong2)(0, count < 128 ? a.lo << (count - 64) : 0);
  return (ulong2)(a.lo << count, a.hi << count | a.lo >> 1 >> (63 - count));
}

static cu_wide cu_wide_of(bool isNegative, ulong2 significand, int exponent) {
  const int zeros = significand.hi != 0 ? clz(significand.hi) : 64 + clz(significand.lo);
  return (cu_wide){cu_wide_shifted_left(significand, zeros), zeros < 128 ? exponent - zeros : CU2CL_EXPONENT_OF_ZERO,
                   isNegative};
}

#define CU2CL_WIDE_PI cu_wide_of(false, (ulong2)(0xc4c6628b80dc1cd1UL, 0xc90fdaa22168c234UL), 1)
#define CU2CL_WIDE_LN2 cu_wide_of(false, (ulong2)(0xc9e3b39803f2f6afUL, 0xb17217f7d1cf79abUL), -1)
#define CU2CL_WIDE_LN10 cu_wide_of(false, (ulong2)(0xea56d62b82d30a29UL, 0x935d8dddaaa8ac16UL), 1)
#define CU2CL_WIDE_EULER cu_wide_of(false, (ulong2)(0xd1be3f810152cb57UL, 0x93c467e37db0c7a4UL), -1)

static cu_wide cu_wide_int(long a) { return cu_wide_of(a < 0, (ulong2)(0, abs(a)), 63); }

static cu_wide cu_widen(int2 format, ulong a) {
  int exponent;
  const ulong significand = cu_soft_unpack(format, a, &exponent);
  return cu_wide_of(a & cu_soft_sign(format), (ulong2)(0, significand), exponent + 63);
}
static cu_wide cu_wide_double(ulong a) { return cu_widen(CU2CL_DOUBLE, a); }
static cu_wide cu_wide_float(float a) { return cu_widen(CU2CL_FLOAT, as_uint(a)); }

static ulong cu_wide_to_double(cu_wide a) {
  const ulong significand = a.significand.hi | (a.significand.lo != 0);
  return cu_soft_round(CU2CL_DOUBLE, a.isNegative, significand, a.exponent - 63, CU2CL_NEAREST);
}

// Its magnitude, scaled into [1, 2].
static float cu_wide_leading(cu_wide a) { return (uint)(a.significand.hi >> 32) * 0x1p-31f; }

// Only for comparisons and first guesses. Tiny and huge numbers keep their signs.
static float cu_wide_roughly(cu_wide a) {
  return ldexp(a.isNegative ? -cu_wide_leading(a) : cu_wide_leading(a), clamp(a.exponent, -100, 100));
}

static bool cu_wide_is_zero(cu_wide a) { return a.significand.hi == 0; }
static cu_wide cu_wide_signed(cu_wide a, bool isNegative) { return (cu_wide){a.significand, a.exponent, isNegative}; }
static cu_wide cu_wide_abs(cu_wide a) { return cu_wide_signed(a, false); }
static cu_wide cu_wide_negate(cu_wide a) { return cu_wide_signed(a, !a.isNegative); }
static cu_wide cu_wide_ldexp(cu_wide a, int power) {
  return (cu_wide){a.significand, a.exponent + power, a.isNegative};
}

// What is left without its whole part.
static cu_wide cu_wide_fraction(cu_wide a) {
  if (a.exponent < 0) return a;
  return cu_wide_of(a.isNegative, cu_wide_shifted_left(a.significand, a.exponent + 1), -1);
}

static ulong2 cu_add_digits(ulong2 a, ulong2 b) { return a + b + (ulong2)(0, a.lo + b.lo < a.lo); }

static CU2CL_OUT_OF_LINE cu_wide cu_wide_add(cu_wide a, cu_wide b) {
  const int exponent = max(a.exponent, b.exponent) + 1;
  const ulong2 x = cu_soft_shift(a.significand, min(exponent - a.exponent, 128));
  const ulong2 y = cu_soft_shift(b.significand, min(exponent - b.exponent, 128));
  if (a.isNegative == b.isNegative) return cu_wide_of(a.isNegative, cu_add_digits(x, y), exponent);
  const bool isLess = x.hi < y.hi || (x.hi == y.hi && x.lo < y.lo);
  const ulong2 larger = isLess ? y : x, smaller = isLess ? x : y;
  const ulong2 difference = larger - smaller - (ulong2)(0, larger.lo < smaller.lo);
  return cu_wide_of(any(difference != 0) && a.isNegative != isLess, difference, exponent);
}
static cu_wide cu_wide_subtract(cu_wide a, cu_wide b) { return cu_wide_add(a, cu_wide_negate(b)); }
static cu_wide cu_wide_plus(cu_wide a, int b) { return cu_wide_add(a, cu_wide_int(b)); }
static cu_wide cu_wide_from(int a, cu_wide b) { return cu_wide_subtract(cu_wide_int(a), b); }

static CU2CL_OUT_OF_LINE cu_wide cu_wide_multiply(cu_wide a, cu_wide b) {
  const ulong2 x = a.significand, y = b.significand;
  const ulong2 middle = cu_add_digits((ulong2)(mul_hi(x.hi, y.lo), 0), (ulong2)(mul_hi(x.lo, y.hi), 0));
  const ulong2 product = cu_add_digits((ulong2)(x.hi * y.hi, mul_hi(x.hi, y.hi)), middle);
  return cu_wide_of(a.isNegative != b.isNegative, product, a.exponent + b.exponent + 1);
}
static cu_wide cu_wide_times(cu_wide a, long b) { return cu_wide_multiply(a, cu_wide_int(b)); }
static cu_wide cu_wide_square(cu_wide a) { return cu_wide_multiply(a, a); }

// Each step of Newton's method doubles the 20 good bits of a float.
#define CU2CL_NEWTON_STEPS _Pragma("nounroll") for (int step = 0; step < 3; step++)

static CU2CL_OUT_OF_LINE cu_wide cu_wide_divide(cu_wide a, cu_wide b) {
  cu_wide inverse = cu_wide_signed(cu_wide_ldexp(cu_wide_float(1 / cu_wide_leading(b)), -b.exponent), b.isNegative);
  CU2CL_NEWTON_STEPS inverse = cu_wide_multiply(inverse, cu_wide_from(2, cu_wide_multiply(b, inverse)));
  return cu_wide_multiply(a, inverse);
}
static cu_wide cu_wide_over(cu_wide a, long b) { return cu_wide_divide(a, cu_wide_int(b)); }
static cu_wide cu_wide_inverse(cu_wide a) { return cu_wide_divide(cu_wide_int(1), a); }

static CU2CL_OUT_OF_LINE cu_wide cu_wide_rsqrt(cu_wide a) {
  cu_wide root = cu_wide_ldexp(cu_wide_float(rsqrt(ldexp(cu_wide_leading(a), a.exponent & 1))), -(a.exponent >> 1));
  CU2CL_NEWTON_STEPS {
    const cu_wide twice = cu_wide_from(3, cu_wide_multiply(a, cu_wide_square(root)));
    root = cu_wide_ldexp(cu_wide_multiply(root, twice), -1);
  }
  return root;
}
static cu_wide cu_wide_sqrt(cu_wide a) { return cu_wide_is_zero(a) ? a : cu_wide_multiply(a, cu_wide_rsqrt(a)); }
static cu_wide cu_wide_hypot(cu_wide a, cu_wide b) {
  return cu_wide_sqrt(cu_wide_add(cu_wide_square(a), cu_wide_square(b)));
}

// A series that starts with 1. Term k is the one before, times x p(k) / q(k); the polynomials start with their
// constants.
static CU2CL_OUT_OF_LINE cu_wide cu_wide_series(cu_wide x, int terms, int2 p, int3 q) {
  cu_wide numerator = cu_wide_int(1), denominator = numerator;
#pragma nounroll
  for (int k = terms; k > 0; k--) {
    denominator = cu_wide_times(denominator, q.x + (q.y + q.z * k) * k);
    if (p.y != 0) numerator = cu_wide_times(numerator, p.x + p.y * k);
    numerator = cu_wide_add(denominator, cu_wide_multiply(numerator, x));
  }
  return cu_wide_divide(numerator, denominator);
}
#define CU2CL_ONE ((int2)(1, 0))

static CU2CL_OUT_OF_LINE cu_wide cu_wide_exp(cu_wide x) {
  x.exponent = min(x.exponent, 16);  // Far beyond a double's range.
  const int power = rint(cu_wide_roughly(x) * M_LOG2E_F);
  const cu_wide rest = cu_wide_subtract(x, cu_wide_times(CU2CL_WIDE_LN2, power));
  return cu_wide_ldexp(cu_wide_series(rest, 25, CU2CL_ONE, (int3)(0, 1, 0)), power);
}

// x + x^3 / 3 + x^5 / 5 and so on, with alternating signs if asked, for |x| < 0.2.
static cu_wide cu_wide_odd_powers(cu_wide x, bool alternates) {
  const cu_wide square = cu_wide_signed(cu_wide_square(x), alternates);
  return cu_wide_multiply(x, cu_wide_series(square, 26, (int2)(-1, 2), (int3)(1, 2, 0)));
}

static CU2CL_OUT_OF_LINE cu_wide cu_wide_log(cu_wide x) {
  const int power = x.exponent + (cu_wide_leading(x) > M_SQRT2_F);
  const cu_wide near = cu_wide_ldexp(x, -power);
  const cu_wide ratio = cu_wide_divide(cu_wide_plus(near, -1), cu_wide_plus(near, 1));
  return cu_wide_add(cu_wide_times(CU2CL_WIDE_LN2, power), cu_wide_ldexp(cu_wide_odd_powers(ratio, false), 1));
}

static CU2CL_OUT_OF_LINE cu_wide cu_wide_atan2(cu_wide y, cu_wide x) {
  cu_wide along = cu_wide_abs(x);
#pragma nounroll
  for (int halving = 0; halving < 3; halving++) along = cu_wide_add(along, cu_wide_hypot(along, y));
  const cu_wide angle = cu_wide_ldexp(cu_wide_odd_powers(cu_wide_divide(y, along), true), 3);
  return x.isNegative ? cu_wide_subtract(cu_wide_signed(CU2CL_WIDE_PI, y.isNegative), angle) : angle;
}

// The bits of 1 / (2 pi).
static constant ulong cu_turns_per_radian[] = {
    0x28be60db9391054a, 0x7f09d5f47d4d3770, 0x36d8a5664f10e410, 0x7f9458eaf7aef158, 0x6dc91b8e909374b8,
    0x01924bba82746487, 0x3f877ac72c4a69cf, 0xba208d7d4baed121, 0x3a671c09ad17df90, 0x4e64758e60d4ce7d,
    0x272117e2ef7e4a0e, 0xc7fe25fff7816603, 0xfbcbc462d6829b47, 0xdb4d9fb3c9f2c26d, 0xd3d18fd9a797fa8b,
    0x5d49eeb1faf97c5e, 0xcf41ce7de294a4ba, 0x9afed7ec47e35742, 0x1580cc11bf1edaea, 0xfc33ef0826bd0d87};

// The fraction of a turn that a double makes as an angle. Earlier words of the table would give only whole turns.
static CU2CL_OUT_OF_LINE cu_wide cu_wide_turns(cu_wide x) {
  const int first = max(x.exponent - 52, 0) / 64;
  cu_wide turns = cu_wide_int(0);
#pragma nounroll
  for (int i = first; i < first + 4; i++) {
    const cu_wide word = cu_wide_of(false, (ulong2)(0, cu_turns_per_radian[i]), -1 - 64 * i);
    turns = cu_wide_fraction(cu_wide_add(turns, cu_wide_fraction(cu_wide_multiply(x, word))));
  }
  return turns;
}

// The sine of so many turns and quarter turns.
static CU2CL_OUT_OF_LINE cu_wide cu_wide_sine(cu_wide turns, int quarters) {
  const cu_wide inQuarters = cu_wide_ldexp(cu_wide_fraction(turns), 2);
  const int nearest = rint(cu_wide_roughly(inQuarters));
  const cu_wide angle = cu_wide_ldexp(cu_wide_multiply(cu_wide_plus(inQuarters, -nearest), CU2CL_WIDE_PI), -1);
  const bool isCosine = (nearest + quarters) & 1;
  const cu_wide square = cu_wide_negate(cu_wide_square(angle));
  const cu_wide series = cu_wide_series(square, 16, CU2CL_ONE, (int3)(0, isCosine ? -2 : 2, 4));
  const cu_wide value = isCosine ? series : cu_wide_multiply(angle, series);
  return (nearest + quarters) & 2 ? cu_wide_negate(value) : value;
}

#endif
