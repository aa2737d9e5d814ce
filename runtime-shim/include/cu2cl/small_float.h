/* What half, bfloat16 and the 8-bit formats have in common: rounding on the host, and conversions by way of float. */
#pragma once

#include <math.h>
#include <string.h>

#include "../host_defines.h"

/* A function of host and device. With a primitive, the body is for the host alone. */
#define __CU2CL_BOTH inline __host__ __device__
#define __CU2CL_BOTH_AS(primitive) __CU2CL_PRIMITIVE(pure, primitive) __CU2CL_BOTH

namespace cu2cl {
namespace small_float {

enum class Rounding { Nearest, ToZero, Up, Down };

__CU2CL_BOTH_AS(as_uint) unsigned bitsOf(float x) {
  unsigned bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

__CU2CL_BOTH_AS(as_float) float floatOf(unsigned bits) {
  float x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

/* The bits of x in an IEEE format of these widths. NaN is all ones but the sign. */
__CU2CL_BOTH unsigned narrow(float x, int fractionBits, int exponentBits, Rounding mode) {
  const unsigned magnitude = bitsOf(x) & 0x7fffffff;
  const bool negative = magnitude != bitsOf(x);
  const unsigned sign = 1u << (fractionBits + exponentBits);
  if (magnitude > 0x7f800000) return sign - 1;

  const int field = magnitude < 0x00800000 ? 1 : (int)(magnitude >> 23);
  const unsigned significand = magnitude - ((unsigned)(field - 1) << 23);
  const int target = field - 128 + (1 << (exponentBits - 1));
  const int excess = 23 - fractionBits + (target < 1 ? 1 - target : 0);
  const int dropped = excess < 25 ? excess : 25;
  const unsigned kept = significand >> dropped;
  const unsigned rest = significand << (32 - dropped);
  const bool away = mode == (negative ? Rounding::Down : Rounding::Up);
  const bool increment = mode == Rounding::Nearest ? (rest | (kept & 1)) > 1u << 31 : away && rest != 0;
  const bool staysFinite = mode != Rounding::Nearest && !away && magnitude < 0x7f800000;
  const unsigned limit = sign - (1u << fractionBits) - staysFinite;
  const unsigned rounded = (target < 1 ? 0 : (unsigned)(target - 1) << fractionBits) + kept + increment;
  return (negative ? sign : 0) | (rounded < limit ? rounded : limit);
}

/* The value of 16 bits in such a format. */
inline float widen(unsigned bits, int fractionBits, int exponentBits) {
  const unsigned magnitude = bits & 0x7fff;
  const unsigned sign = (bits & 0x8000) << 16;
  const unsigned shifted = magnitude << (23 - fractionBits);
  if (exponentBits == 8) return floatOf(sign | shifted);
  const unsigned infinity = 0x8000 - (1u << fractionBits);
  if (magnitude >= infinity) return floatOf(magnitude == infinity ? sign | 0x7f800000 : 0x7fffffff);
  const float rebias = floatOf((255u - (1u << (exponentBits - 1))) << 23);
  return floatOf(sign | shifted) * rebias;
}

/* x as a float whose lowest bit is set if it is inexact. Rounding that to a small format is the same as rounding x. */
__CU2CL_BOTH float roundToOdd(double x) {
  const float nearest = (float)x;
  if (!(nearest < x || nearest > x)) return nearest;
  return floatOf((bitsOf(nearest) - (::fabs((double)nearest) > ::fabs(x))) | 1);
}

__CU2CL_BOTH float roundToOdd(unsigned long long x) {
  const int excess = 40 - __builtin_clzll(x | 0xffffff);
  return (float)((x >> excess | (x >> excess << excess != x)) << excess);
}

__CU2CL_BOTH float roundToOdd(long long x) {
  return x < 0 ? -roundToOdd(0 - (unsigned long long)x) : roundToOdd((unsigned long long)x);
}

/* a * b + c rounded to odd, where the product is exact in a double. */
inline float fmaToOdd(double a, double b, double c) {
  const double product = a * b;
  const double sum = product + c;
  const double error = ::fabs(product) < ::fabs(c) ? product - (sum - c) : c - (sum - product);
  const bool hidesError = (double)(float)sum == sum && (error < 0 || error > 0);
  return roundToOdd(hidesError ? ::nextafter(sum, error * HUGE_VAL) : sum);
}

/* A whole number as an Integer. It saturates; NaN gives 0, or the sign bit alone in 64 bits. */
template <class __Integer>
__CU2CL_BOTH __Integer toInteger(float whole) {
  const bool isSigned = (__Integer)-1 < (__Integer)1;
  const unsigned long long top = 1ull << (8 * sizeof(__Integer) - 1);
  const __Integer lowest = isSigned ? (__Integer)top : 0;
  if (whole >= (isSigned ? 1.0f : 2.0f) * (float)top) return (__Integer)~lowest;
  if (whole > (float)lowest) return (__Integer)whole;
  if (whole <= (float)lowest) return lowest;
  return sizeof(__Integer) == 8 ? (__Integer)top : 0;
}

/* Unlike glibc's fminf and fmaxf, these also pass over a signalling NaN. */
inline float minimum(float a, float b) { return a < b || isnan(b) ? a : b; }
inline float maximum(float a, float b) { return a > b || isnan(b) ? a : b; }

__CU2CL_BOTH unsigned pack(unsigned short low, unsigned short high) { return low | (unsigned)high << 16; }

}  // namespace small_float
}  // namespace cu2cl
