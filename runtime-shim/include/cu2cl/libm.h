/* Says what each function of the C library's maths is in device code. Only the translator reads this. */
#pragma once

#include <math.h>
#include <stdlib.h>

#include "../host_defines.h"

/* Each of these redeclares the double form and the float form. `signature(type, name)` gives one's declarator. */
#define __CU2CL_LIBM_AS(kind, signature, name, on_double, on_float)    \
  __CU2CL_PRIMITIVE(kind, on_double) signature(double, name) noexcept; \
  __CU2CL_PRIMITIVE(kind, on_float) signature(float, name##f) noexcept;
#define __CU2CL_LIBM(signature, name, primitive) __CU2CL_LIBM_AS(pure, signature, name, primitive, primitive)
#define __CU2CL_BUILT_IN(signature, name) __CU2CL_LIBM(signature, name, name)
#define __CU2CL_LIBRARY(signature, name) __CU2CL_LIBM_AS(pure, signature, name, cu_##name, cu_##name##f)

#define __CU2CL_UNARY(type, name) type name(type)
#define __CU2CL_BINARY(type, name) type name(type, type)
#define __CU2CL_TERNARY(type, name) type name(type, type, type)
#define __CU2CL_TO_INT(type, name) int name(type)
#define __CU2CL_TO_LONG(type, name) long name(type)
#define __CU2CL_TO_LONG_LONG(type, name) long long name(type)
#define __CU2CL_SCALE(type, name) type name(type, int)
#define __CU2CL_SCALE_LONG(type, name) type name(type, long)
#define __CU2CL_OF_ORDER(type, name) type name(int, type)
#define __CU2CL_OF_TEXT(type, name) type name(const char*)
#define __CU2CL_FREXP(type, name) type name(type, int*)
#define __CU2CL_MODF(type, name) type name(type, type*)
#define __CU2CL_REMQUO(type, name) type name(type, type, int*)
#define __CU2CL_SINCOS(type, name) void name(type, type*, type*)

extern "C" {
__CU2CL_BUILT_IN(__CU2CL_UNARY, acos)
__CU2CL_BUILT_IN(__CU2CL_UNARY, acosh)
__CU2CL_BUILT_IN(__CU2CL_UNARY, asin)
__CU2CL_BUILT_IN(__CU2CL_UNARY, asinh)
__CU2CL_BUILT_IN(__CU2CL_UNARY, atan)
__CU2CL_BUILT_IN(__CU2CL_UNARY, atanh)
__CU2CL_BUILT_IN(__CU2CL_UNARY, cbrt)
__CU2CL_BUILT_IN(__CU2CL_UNARY, ceil)
__CU2CL_BUILT_IN(__CU2CL_UNARY, cos)
__CU2CL_BUILT_IN(__CU2CL_UNARY, cosh)
__CU2CL_BUILT_IN(__CU2CL_UNARY, erf)
__CU2CL_BUILT_IN(__CU2CL_UNARY, erfc)
__CU2CL_BUILT_IN(__CU2CL_UNARY, exp)
__CU2CL_BUILT_IN(__CU2CL_UNARY, exp10)
__CU2CL_BUILT_IN(__CU2CL_UNARY, exp2)
__CU2CL_BUILT_IN(__CU2CL_UNARY, expm1)
__CU2CL_BUILT_IN(__CU2CL_UNARY, fabs)
__CU2CL_BUILT_IN(__CU2CL_UNARY, floor)
__CU2CL_BUILT_IN(__CU2CL_UNARY, lgamma)
__CU2CL_BUILT_IN(__CU2CL_UNARY, log)
__CU2CL_BUILT_IN(__CU2CL_UNARY, log10)
__CU2CL_BUILT_IN(__CU2CL_UNARY, log1p)
__CU2CL_BUILT_IN(__CU2CL_UNARY, log2)
__CU2CL_BUILT_IN(__CU2CL_UNARY, logb)
__CU2CL_BUILT_IN(__CU2CL_UNARY, rint)
__CU2CL_BUILT_IN(__CU2CL_UNARY, round)
__CU2CL_BUILT_IN(__CU2CL_UNARY, sin)
__CU2CL_BUILT_IN(__CU2CL_UNARY, sinh)
__CU2CL_BUILT_IN(__CU2CL_UNARY, sqrt)
__CU2CL_BUILT_IN(__CU2CL_UNARY, tan)
__CU2CL_BUILT_IN(__CU2CL_UNARY, tanh)
__CU2CL_BUILT_IN(__CU2CL_UNARY, tgamma)
__CU2CL_BUILT_IN(__CU2CL_UNARY, trunc)
__CU2CL_BUILT_IN(__CU2CL_BINARY, atan2)
__CU2CL_BUILT_IN(__CU2CL_BINARY, copysign)
__CU2CL_BUILT_IN(__CU2CL_BINARY, fdim)
__CU2CL_BUILT_IN(__CU2CL_BINARY, fmax)
__CU2CL_BUILT_IN(__CU2CL_BINARY, fmin)
__CU2CL_BUILT_IN(__CU2CL_BINARY, fmod)
__CU2CL_BUILT_IN(__CU2CL_BINARY, hypot)
__CU2CL_BUILT_IN(__CU2CL_BINARY, nextafter)
__CU2CL_BUILT_IN(__CU2CL_BINARY, pow)
__CU2CL_BUILT_IN(__CU2CL_BINARY, remainder)
__CU2CL_BUILT_IN(__CU2CL_TERNARY, fma)
__CU2CL_BUILT_IN(__CU2CL_SCALE, ldexp)
__CU2CL_LIBM(__CU2CL_UNARY, nearbyint, rint)
__CU2CL_LIBM(__CU2CL_SCALE, scalbn, ldexp)
__CU2CL_LIBM(__CU2CL_SCALE_LONG, scalbln, cu_scalbln)
__CU2CL_LIBM(__CU2CL_TO_INT, ilogb, cu_ilogb)
__CU2CL_LIBM(__CU2CL_TO_INT, finite, isfinite)
__CU2CL_LIBM(__CU2CL_TO_INT, __finite, isfinite)
__CU2CL_LIBM(__CU2CL_TO_INT, __isinf, isinf)
__CU2CL_LIBM(__CU2CL_TO_INT, __isnan, isnan)
__CU2CL_LIBM(__CU2CL_TO_INT, __signbit, signbit)
__CU2CL_LIBRARY(__CU2CL_UNARY, j0)
__CU2CL_LIBRARY(__CU2CL_UNARY, j1)
__CU2CL_LIBRARY(__CU2CL_UNARY, y0)
__CU2CL_LIBRARY(__CU2CL_UNARY, y1)
__CU2CL_LIBRARY(__CU2CL_OF_ORDER, jn)
__CU2CL_LIBRARY(__CU2CL_OF_ORDER, yn)
__CU2CL_LIBRARY(__CU2CL_OF_TEXT, nan)
__CU2CL_LIBRARY(__CU2CL_TO_LONG, lround)
__CU2CL_LIBM_AS(pure, __CU2CL_TO_LONG_LONG, llround, cu_lround, cu_lroundf)
__CU2CL_LIBM_AS(pure, __CU2CL_TO_LONG, lrint, cu_double2ll_rn, cu_float2ll_rn)
__CU2CL_LIBM_AS(pure, __CU2CL_TO_LONG_LONG, llrint, cu_double2ll_rn, cu_float2ll_rn)
__CU2CL_LIBM_AS(effect, __CU2CL_FREXP, frexp, frexp, frexp)
__CU2CL_LIBM_AS(effect, __CU2CL_MODF, modf, modf, modf)
__CU2CL_LIBM_AS(effect, __CU2CL_REMQUO, remquo, remquo, remquo)
__CU2CL_LIBM_AS(effect, __CU2CL_SINCOS, sincos, cu_sincos, cu_sincosf)

/* C23 took these from CUDA's list. */
#if __GLIBC_PREREQ(2, 41)
__CU2CL_BUILT_IN(__CU2CL_UNARY, sinpi)
__CU2CL_BUILT_IN(__CU2CL_UNARY, cospi)
#endif
#if __GLIBC_PREREQ(2, 42)
__CU2CL_BUILT_IN(__CU2CL_UNARY, rsqrt)
#endif

__CU2CL_PRIMITIVE(pure, cu_abs) int abs(int) noexcept;
__CU2CL_PRIMITIVE(pure, cu_abs) long labs(long) noexcept;
__CU2CL_PRIMITIVE(pure, cu_abs) long long llabs(long long) noexcept;
}

#undef __CU2CL_UNARY
#undef __CU2CL_BINARY
#undef __CU2CL_TERNARY
#undef __CU2CL_TO_INT
#undef __CU2CL_TO_LONG
#undef __CU2CL_TO_LONG_LONG
#undef __CU2CL_SCALE
#undef __CU2CL_SCALE_LONG
#undef __CU2CL_OF_ORDER
#undef __CU2CL_OF_TEXT
#undef __CU2CL_FREXP
#undef __CU2CL_MODF
#undef __CU2CL_REMQUO
#undef __CU2CL_SINCOS
#undef __CU2CL_LIBRARY
#undef __CU2CL_BUILT_IN
#undef __CU2CL_LIBM
#undef __CU2CL_LIBM_AS
