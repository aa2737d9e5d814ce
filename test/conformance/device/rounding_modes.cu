// Arithmetic and conversions in each rounding mode, and the exact functions of the maths library, bit for bit.
#include <cfloat>

#include "table.h"

// clang-format off
#define MODES(X, f, ...) \
  X(f##_rn(__VA_ARGS__)) X(f##_rz(__VA_ARGS__)) X(f##_ru(__VA_ARGS__)) X(f##_rd(__VA_ARGS__))
#define ROUNDED(X, p, T) \
  MODES(X, __##p##add, a, b) MODES(X, __##p##sub, a, b) MODES(X, __##p##mul, a, b) MODES(X, __##p##div, a, b) \
  MODES(X, __##p##rcp, a) MODES(X, __##p##sqrt, a) MODES(X, __##T##2int, a) MODES(X, __##T##2uint, a) \
  MODES(X, __##T##2ll, a) MODES(X, __##T##2ull, a) X(__##p##mul_rn(a, b) + c) X(__##p##add_rn(a * b, c))
#define EXACT(X, f) \
  X(ceil##f(a)) X(floor##f(a)) X(trunc##f(a)) X(round##f(a)) X(rint##f(a)) X(nearbyint##f(a)) X(lrint##f(a)) \
  X(llrint##f(a)) X(lround##f(a)) X(llround##f(a)) X(fabs##f(a)) X(sqrt##f(a)) X(logb##f(a)) X(ilogb##f(a)) \
  X(fdim##f(a, b)) X(fmod##f(a, b)) X(remainder##f(a, b)) X(nextafter##f(a, b)) X(copysign##f(a, b == b ? b : 1)) \
  X(fmin##f(a, b) + 0) X(fmax##f(a, b) + 0) X(fma##f(a, b, c)) X(ldexp##f(a, -130)) X(scalbn##f(a, 100)) \
  X(scalbln##f(a, -(1L << 40))) X(nan##f("")) X(isnan(a)) X(isinf(a)) X(isfinite(a)) X(a == a && signbit(a)) \
  X(__isnan##f(a) != 0) X(__isinf##f(a) != 0) X(__finite##f(a) != 0) X(a == a && __signbit##f(a))
#define FLOATS(X) \
  ROUNDED(X, f, float) MODES(X, __fmaf, a, b, c) MODES(X, __fmaf_ieee, a, b, c) X(__frsqrt_rn(a)) X(__saturatef(a)) \
  X(fdividef(a, b)) EXACT(X, f)
#define DOUBLES(X) \
  ROUNDED(X, d, double) MODES(X, __fma, a, b, c) MODES(X, __double2float, a) X(fdivide(a, b)) EXACT(X, )
#define INTEGERS(X) \
  MODES(X, __int2float, a) MODES(X, __uint2float, a) MODES(X, __ll2float, a) MODES(X, __ull2float, a) \
  MODES(X, __ll2double, a) MODES(X, __ull2double, a) X(__int2double_rn(a)) X(__uint2double_rn(a)) \
  X(__float_as_int(__uint_as_float(a) * 0 == 0 ? __int_as_float(a) : 1)) X(__double2hiint(__longlong_as_double(a))) \
  X(__double2loint(__longlong_as_double(a))) X(__hiloint2double(a, b))
// clang-format on

EXACT_TABLE(floats, float, FLOATS)
EXACT_TABLE(doubles, double, DOUBLES)
EXACT_TABLE(integers, long long, INTEGERS)

static long long randomInteger() {
  const long long bits = randomBits();
  return bits >> randomBits() % 64;
}

static double randomReal() {
  const double whole = randomInteger();
  return ldexp(whole, int(randomBits() % 64) - 60);
}

int main() {
  floats(operands<float>({0, -0.0f, 1, -2.5f, 3.5f, 1e-45f, -FLT_MIN, FLT_MAX, 0x1p31f, INFINITY, -INFINITY, NAN}, 100,
                         randomReal));
  doubles(operands<double>({0, -0.0, 1, -2.5, 3.5, 5e-324, -DBL_MIN, DBL_MAX, 0x1p63, INFINITY, -INFINITY, NAN}, 100,
                           randomReal));
  integers(operands<long long>({0, -1, INT_MAX, INT_MIN, LLONG_MAX, LLONG_MIN}, 100, randomInteger));
}
