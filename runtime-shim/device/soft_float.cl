// IEEE 754 arithmetic in integers, for the rounding modes and formats that OpenCL lacks. A number is passed as its
// bits.

// A format is its number of fraction bits (x) and of exponent bits (y).
#define CU2CL_HALF ((int2)(10, 5))
#define CU2CL_BFLOAT16 ((int2)(7, 8))
#define CU2CL_FLOAT ((int2)(23, 8))
#define CU2CL_DOUBLE ((int2)(52, 11))

#define CU2CL_NEAREST 0
#define CU2CL_TO_ZERO 1
#define CU2CL_UP 2
#define CU2CL_DOWN 3

static int cu_soft_bias(int2 format) { return (1 << (format.y - 1)) - 1; }
static ulong cu_soft_sign(int2 format) { return 1UL << (format.x + format.y); }
static ulong cu_soft_infinity(int2 format) { return cu_soft_sign(format) - (1UL << format.x); }
static ulong cu_soft_nan(int2 format) { return cu_soft_sign(format) - 1; }
static ulong cu_soft_magnitude(int2 format, ulong a) { return a & (cu_soft_sign(format) - 1); }

// A finite number's magnitude is significand * 2^exponent. Unless it is zero, the significand's top bit is bit 62.
static ulong cu_soft_unpack(int2 format, ulong a, int* exponent) {
  const ulong magnitude = cu_soft_magnitude(format, a);
  const int field = max((int)(magnitude >> format.x), 1);
  const ulong significand = magnitude - ((ulong)(field - 1) << format.x);
  const int shift = (int)clz(significand) - 1;
  *exponent = field - cu_soft_bias(format) - format.x - shift;
  return significand << shift;
}

// Rounds significand * 2^exponent to the format. An inexact significand has its lowest bit set, and at least two bits
// more than the format.
static ulong cu_soft_round(int2 format, bool negative, ulong significand, int exponent, int mode) {
  const ulong sign = negative ? cu_soft_sign(format) : 0;
  if (significand == 0) return sign;
  const int shift = clz(significand);
  significand <<= shift;
  const int unclamped = exponent - shift + 63 + cu_soft_bias(format);
  const int field = clamp(unclamped, 1, (1 << format.y) - 1);
  const int dropped = 63 - format.x + max(1 - unclamped, 0);

  const ulong kept = dropped < 64 ? significand >> dropped : 0;
  const ulong rest = dropped <= 64 ? significand << (64 - dropped) : 1;
  const bool away = mode == (negative ? CU2CL_DOWN : CU2CL_UP);
  const bool increment = mode == CU2CL_NEAREST ? (rest | (kept & 1)) > 1UL << 63 : away && rest != 0;
  // The leading bit of `kept`, and any carry out of it, go into the exponent.
  const ulong magnitude = ((ulong)(field - 1) << format.x) + kept + increment;
  return sign | min(magnitude, cu_soft_infinity(format) - (mode != CU2CL_NEAREST && !away));
}

static ulong cu_soft_from_signed(int2 format, long a, int mode) {
  return cu_soft_round(format, a < 0, a < 0 ? -(ulong)a : (ulong)a, 0, mode);
}

static ulong cu_soft_convert(int2 to, int2 from, ulong a, int mode) {
  const ulong magnitude = cu_soft_magnitude(from, a);
  const bool negative = a != magnitude;
  if (magnitude > cu_soft_infinity(from)) return cu_soft_nan(to);
  if (magnitude == cu_soft_infinity(from)) return (negative ? cu_soft_sign(to) : 0) | cu_soft_infinity(to);
  int exponent;
  const ulong significand = cu_soft_unpack(from, a, &exponent);
  return cu_soft_round(to, negative, significand, exponent, mode);
}

// Shifts 128 bits to the right, and sets the lowest if any were lost.
static ulong2 cu_soft_shift(ulong2 a, int count) {
  if (count == 0) return a;
  if (count < 64) return (ulong2)(a.hi << (64 - count) | a.lo >> count | (a.lo << (64 - count) != 0), a.hi >> count);
  const ulong kept = count < 128 ? a.hi >> (count - 64) : 0;
  return (ulong2)(kept | (a.lo != 0 || kept << (count - 64) != a.hi), 0);
}

// Rounds the sum of two 128-bit significands of the same scale, 2^exponent, each with its sign.
static ulong cu_soft_sum(int2 format, bool a_negative, ulong2 a, bool b_negative, ulong2 b, int exponent, int mode) {
  ulong2 sum;
  bool negative = a_negative;
  if (a_negative == b_negative) {
    sum = a + b;
    sum.hi += sum.lo < a.lo;
  } else if (a.hi > b.hi || (a.hi == b.hi && a.lo >= b.lo)) {
    sum = a - b;
    sum.hi -= a.lo < b.lo;
    if ((sum.hi | sum.lo) == 0) negative = mode == CU2CL_DOWN;
  } else {
    sum = b - a;
    sum.hi -= b.lo < a.lo;
    negative = b_negative;
  }
  const int excess = 64 - (int)clz(sum.hi);
  return cu_soft_round(format, negative, cu_soft_shift(sum, excess).lo, exponent + excess, mode);
}

static ulong cu_soft_fma(int2 format, ulong a, ulong b, ulong c, int mode) {
  const ulong infinity = cu_soft_infinity(format);
  const ulong smaller = min(cu_soft_magnitude(format, a), cu_soft_magnitude(format, b));
  const ulong larger = max(cu_soft_magnitude(format, a), cu_soft_magnitude(format, b));
  const ulong c_magnitude = cu_soft_magnitude(format, c);
  const ulong product_sign = (a ^ b) & cu_soft_sign(format);
  if (larger > infinity || c_magnitude > infinity) return cu_soft_nan(format);
  if (larger == infinity) {
    const bool invalid = smaller == 0 || c == ((product_sign | infinity) ^ cu_soft_sign(format));
    return invalid ? cu_soft_nan(format) : product_sign | infinity;
  }
  if (c_magnitude == infinity || (smaller == 0 && c_magnitude != 0)) return c;

  int a_exponent, b_exponent, c_exponent;
  const ulong x = cu_soft_unpack(format, a, &a_exponent);
  const ulong y = cu_soft_unpack(format, b, &b_exponent);
  const ulong2 product = (ulong2)(x * y, mul_hi(x, y));
  const ulong2 addend = (ulong2)(0, cu_soft_unpack(format, c, &c_exponent) >> 1);
  const int product_exponent = a_exponent + b_exponent;
  const int addend_exponent = c_magnitude == 0 ? product_exponent : c_exponent - 63;
  const int exponent = max(product_exponent, addend_exponent);
  return cu_soft_sum(format, product_sign != 0, cu_soft_shift(product, exponent - product_exponent), c != c_magnitude,
                     cu_soft_shift(addend, exponent - addend_exponent), exponent, mode);
}

static ulong cu_soft_divide(int2 format, ulong a, ulong b, int mode) {
  const ulong infinity = cu_soft_infinity(format);
  const ulong x = cu_soft_magnitude(format, a);
  const ulong y = cu_soft_magnitude(format, b);
  const ulong sign = (a ^ b) & cu_soft_sign(format);
  if (x > infinity || y > infinity || (x == y && (x == 0 || x == infinity))) return cu_soft_nan(format);
  if (x == infinity || y == 0) return sign | infinity;
  if (y == infinity) return sign;

  int a_exponent, b_exponent;
  ulong rest = cu_soft_unpack(format, a, &a_exponent);
  const ulong divisor = cu_soft_unpack(format, b, &b_exponent);
  const int digits = format.x + 4;
  ulong quotient = 0;
  for (int i = 0; i < digits; i++) {
    const bool digit = rest >= divisor;
    quotient = quotient << 1 | digit;
    rest = (digit ? rest - divisor : rest) << 1;
  }
  return cu_soft_round(format, sign != 0, quotient | (rest != 0), a_exponent - b_exponent - (digits - 1), mode);
}

static ulong cu_soft_sqrt(int2 format, ulong a, int mode) {
  if (cu_soft_magnitude(format, a) == 0 || a == cu_soft_infinity(format)) return a;
  if (a > cu_soft_infinity(format)) return cu_soft_nan(format);

  int exponent;
  ulong pending = cu_soft_unpack(format, a, &exponent);
  pending <<= exponent & 1;
  const int digits = format.x + 3;
  ulong root = 0;
  ulong rest = 0;
  for (int i = 0; i < digits; i++) {
    rest = rest << 2 | pending >> 62;
    pending <<= 2;
    const bool digit = rest > root << 2;
    if (digit) rest -= root << 2 | 1;
    root = root << 1 | digit;
  }
  return cu_soft_round(format, false, root | (rest != 0), (exponent >> 1) + 32 - digits, mode);
}
