// The inexact functions of the maths library and the fast intrinsics, at ordinary and special values.
#include <math_constants.h>

#include "table.h"

// The functions with results in memory.
#define WITH_POINTERS(T, f)                                                                 \
  __device__ T sine(T x, bool halfTurns) {                                                  \
    __shared__ T s;                                                                         \
    T c;                                                                                    \
    halfTurns ? sincospi##f(x, &s, &c) : sincos##f(x, &s, &c);                              \
    return 3 * s + c;                                                                       \
  }                                                                                         \
  __device__ T parts(T x, T y) {                                                            \
    int exponent, quotient;                                                                 \
    T whole;                                                                                \
    const T sum = frexp##f(x, &exponent) + modf##f(x, &whole) + remquo##f(x, y, &quotient); \
    return sum + exponent + whole + quotient % 8;                                           \
  }                                                                                         \
  __device__ T length(T x, T y, T z, bool inverse) {                                        \
    const T v[] = {x, y, z};                                                                \
    return inverse ? rnorm##f(3, v) : norm##f(3, v);                                        \
  }
WITH_POINTERS(float, f)
WITH_POINTERS(double, )

__device__ float fastSine(float x) {
  float s, c;
  __sincosf(x, &s, &c);
  return 3 * s + c;
}

// clang-format off
#define LIBRARY(X, f) \
  X(acos##f(a)) X(acosh##f(a)) X(asin##f(a)) X(asinh##f(a)) X(atan##f(a)) X(atanh##f(a)) X(cbrt##f(a)) \
  X(rcbrt##f(a)) X(cos##f(a)) X(cosh##f(a)) X(cospi##f(a)) X(sin##f(a)) X(sinh##f(a)) X(sinpi##f(a)) X(tan##f(a)) \
  X(tanh##f(a)) X(erf##f(a)) X(erfc##f(a)) X(erfcx##f(a)) X(erfinv##f(a)) X(erfcinv##f(a)) X(normcdf##f(a)) \
  X(normcdfinv##f(a)) X(exp##f(a)) X(exp2##f(a)) X(exp10##f(a)) X(expm1##f(a)) X(log##f(a)) X(log2##f(a)) \
  X(log10##f(a)) X(log1p##f(a)) X(lgamma##f(a)) X(tgamma##f(a)) X(rsqrt##f(a)) X(j0##f(a)) X(j1##f(a)) X(y0##f(a)) \
  X(y1##f(a)) X(cyl_bessel_i0##f(a)) X(cyl_bessel_i1##f(a)) X(jn##f(4, a)) X(yn##f(3, a)) X(atan2##f(a, b)) \
  X(pow##f(a, b)) X(hypot##f(a, b)) X(rhypot##f(a, b)) X(norm3d##f(a, b, c)) X(rnorm3d##f(a, b, c)) \
  X(norm4d##f(a, b, c, b)) X(rnorm4d##f(a, b, c, b)) X(sine(a, false)) X(sine(a, true)) X(parts(a, b)) \
  X(length(a, b, c, false)) X(length(a, b, c, true))
#define FLOATS(X) \
  LIBRARY(X, f) X(__sinf(a)) X(__cosf(a)) X(__tanf(a)) X(__tanhf(a)) X(__expf(a)) X(__exp10f(a)) X(__logf(a)) \
  X(__log2f(a)) X(__log10f(a)) X(fastSine(a)) X(__powf(a, b)) X(__fdividef(a, b)) X(pow(a, 3)) X(fminf(a, CUDART_NAN_F)) X(a - CUDART_INF_F) \
  X(sizeof(sqrt(a)) + sqrt(a)) X(sizeof(abs(a)) + abs(a)) X(sizeof(rsqrt(a)) + rsqrt(a)) \
  X(sizeof(exp10(a)) + exp10(a)) X(sizeof(erfinv(a)) + erfinv(a)) X(sizeof(j0(a)) + j0(a)) \
  X(sizeof(cyl_bessel_i0(a)) + cyl_bessel_i0(a))
#define DOUBLES(X) \
  LIBRARY(X, )
// clang-format on

REAL_TABLE(floats, float, FLOATS)
REAL_TABLE(doubles, double, DOUBLES)

template <class T>
std::vector<T> sets() {
  return {0.3f, 2,  -1, -0.85f, 3,     0.5f,  1.75f,    -0.25f, 4, 27.25f, 1.5f, 7,
          0,    -2, 0,  1,      1e20f, 1e20f, INFINITY, 1,      2, NAN,    1,    1};
}

int main() {
  floats(sets<float>());
  doubles(sets<double>());

  double s, c;
  sincospi(0.3, &s, &c);
  const double onHost[] = {rsqrt(3.0),
                           rcbrtf(3),
                           sinpi(0.3),
                           cospif(0.3f),
                           erfinv(0.3),
                           erfcinvf(0.3f),
                           erfcx(3.0),
                           normcdf(0.3),
                           normcdfinvf(0.3f),
                           s,
                           c,
                           min(1.5f, 2.0),
                           double(max(-1, 2u)),
                           CUDART_PI_F,
                           CUDART_SQRT_2OPI,
                           CUDART_L2T};
  std::printf("host:");
  printRow(onHost, sizeof onHost / sizeof *onHost);
}
