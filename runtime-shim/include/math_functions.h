/* The maths library of .cu files: C's and C++'s own, and what CUDA adds to them. */
#pragma once

#if defined(__CUDACC__) && defined(__cplusplus)

/* In C++ these two also put std's overloads, such as sqrt(float), in the global namespace. */
#include <math.h>
#include <stdlib.h>

#include "cu2cl/host_math.h"
#include "host_defines.h"
#ifdef __CU2CL_PARSER__
#include "cu2cl/libm.h"
#endif

#define __CU2CL_SHARED_FUNCTION(kind, primitive) \
  __CU2CL_REPLACEABLE __CU2CL_PRIMITIVE(kind, primitive) inline __host__ __device__
#define __CU2CL_SHARED_WRAPPER __CU2CL_REPLACEABLE inline __host__ __device__

/* min and max. */
#define __CU2CL_EXTREMES(prefix, type)                                                          \
  __CU2CL_SHARED_FUNCTION(pure, min) type prefix##min(type x, type y) { return y < x ? y : x; } \
  __CU2CL_SHARED_FUNCTION(pure, max) type prefix##max(type x, type y) { return x < y ? y : x; }
#define __CU2CL_MIXED(name, narrow, common)                                             \
  __CU2CL_SHARED_WRAPPER common name(narrow x, common y) { return name((common)x, y); } \
  __CU2CL_SHARED_WRAPPER common name(common x, narrow y) { return name(x, (common)y); }
#define __CU2CL_INTEGER_EXTREMES(type)    \
  __CU2CL_EXTREMES(, type)                \
  __CU2CL_EXTREMES(, unsigned type)       \
  __CU2CL_MIXED(min, type, unsigned type) \
  __CU2CL_MIXED(max, type, unsigned type)
#define __CU2CL_REAL_EXTREME(name)                                                                   \
  __CU2CL_SHARED_FUNCTION(pure, f##name) float name(float x, float y) { return ::f##name##f(x, y); } \
  __CU2CL_SHARED_FUNCTION(pure, f##name) double name(double x, double y) { return ::f##name(x, y); } \
  __CU2CL_MIXED(name, float, double)

__CU2CL_INTEGER_EXTREMES(int)
__CU2CL_INTEGER_EXTREMES(long)
__CU2CL_INTEGER_EXTREMES(long long)
__CU2CL_EXTREMES(u, unsigned)
__CU2CL_EXTREMES(ll, long long)
__CU2CL_EXTREMES(ull, unsigned long long)
__CU2CL_REAL_EXTREME(min)
__CU2CL_REAL_EXTREME(max)

/* For host and device: name(double), namef(float), and name(float). */
#define __CU2CL_EXTRA(name, on_double, on_float)                                                               \
  __CU2CL_SHARED_FUNCTION(pure, on_double) double name(double x) { return (double)cu2cl::host_math::name(x); } \
  __CU2CL_SHARED_FUNCTION(pure, on_float) float name##f(float x) { return (float)cu2cl::host_math::name(x); }  \
  __CU2CL_SHARED_WRAPPER float name(float x) { return name##f(x); }
__CU2CL_EXTRA(rsqrt, rsqrt, rsqrt)
__CU2CL_EXTRA(sinpi, sinpi, sinpi)
__CU2CL_EXTRA(cospi, cospi, cospi)
__CU2CL_EXTRA(rcbrt, cu_rcbrt, cu_rcbrt)
__CU2CL_EXTRA(erfcx, cu_erfcx, cu_erfcxf)
__CU2CL_EXTRA(erfinv, cu_erfinv, cu_erfinvf)
__CU2CL_EXTRA(erfcinv, cu_erfcinv, cu_erfcinvf)
__CU2CL_EXTRA(normcdf, cu_normcdf, cu_normcdff)
__CU2CL_EXTRA(normcdfinv, cu_normcdfinv, cu_normcdfinvf)

#define __CU2CL_SINCOSPI(name, type)                                                       \
  __CU2CL_SHARED_FUNCTION(effect, cu_##name) void name(type x, type* sine, type* cosine) { \
    *sine = sinpi(x);                                                                      \
    *cosine = cospi(x);                                                                    \
  }
__CU2CL_SINCOSPI(sincospi, double)
__CU2CL_SINCOSPI(sincospif, float)

/* Float overloads that C++ lacks. */
__CU2CL_SHARED_WRAPPER float exp10(float x) { return exp10f(x); }
__CU2CL_SHARED_WRAPPER float j0(float x) { return j0f(x); }
__CU2CL_SHARED_WRAPPER float j1(float x) { return j1f(x); }
__CU2CL_SHARED_WRAPPER float jn(int order, float x) { return jnf(order, x); }
__CU2CL_SHARED_WRAPPER float y0(float x) { return y0f(x); }
__CU2CL_SHARED_WRAPPER float y1(float x) { return y1f(x); }
__CU2CL_SHARED_WRAPPER float yn(int order, float x) { return ynf(order, x); }
__CU2CL_SHARED_WRAPPER void sincos(float x, float* sine, float* cosine) { return sincosf(x, sine, cosine); }
__CU2CL_SHARED_WRAPPER void sincospi(float x, float* sine, float* cosine) { return sincospif(x, sine, cosine); }

/* For the device only. */
#define __CU2CL_MODIFIED_BESSEL(name)                                 \
  __CU2CL_REPLACEABLE __CU2CL_PURE(cu_##name) double name(double x);  \
  __CU2CL_REPLACEABLE __CU2CL_PURE(cu_##name##f) float name(float x); \
  __CU2CL_REPLACEABLE __CU2CL_PURE(cu_##name##f) float name##f(float x);
__CU2CL_MODIFIED_BESSEL(cyl_bessel_i0)
__CU2CL_MODIFIED_BESSEL(cyl_bessel_i1)

#define __CU2CL_NORMS(type, suffix)                                              \
  __CU2CL_REPLACEABLE __CU2CL_PURE(cu_rnorm)                                     \
  type rhypot##suffix(type x, type y);                                           \
  __CU2CL_REPLACEABLE __CU2CL_PURE(cu_norm)                                      \
  type norm3d##suffix(type x, type y, type z);                                   \
  __CU2CL_REPLACEABLE __CU2CL_PURE(cu_rnorm)                                     \
  type rnorm3d##suffix(type x, type y, type z);                                  \
  __CU2CL_REPLACEABLE __CU2CL_PURE(cu_norm)                                      \
  type norm4d##suffix(type x, type y, type z, type w);                           \
  __CU2CL_REPLACEABLE __CU2CL_PURE(cu_rnorm)                                     \
  type rnorm4d##suffix(type x, type y, type z, type w);                          \
  __CU2CL_SHARED_WRAPPER type norm##suffix(int count, const type* elements) {    \
    type length = 0;                                                             \
    for (int i = 0; i < count; i++) length = hypot##suffix(length, elements[i]); \
    return length;                                                               \
  }                                                                              \
  __CU2CL_SHARED_WRAPPER type rnorm##suffix(int count, const type* elements) {   \
    return 1 / norm##suffix(count, elements);                                    \
  }
__CU2CL_NORMS(double, )
__CU2CL_NORMS(float, f)

__CU2CL_REPLACEABLE __CU2CL_PURE(cu_fdivide)
float fdividef(float x, float y);
__CU2CL_SHARED_WRAPPER double fdivide(double x, double y) { return x / y; }

#undef __CU2CL_NORMS
#undef __CU2CL_MODIFIED_BESSEL
#undef __CU2CL_SINCOSPI
#undef __CU2CL_EXTRA
#undef __CU2CL_REAL_EXTREME
#undef __CU2CL_INTEGER_EXTREMES
#undef __CU2CL_MIXED
#undef __CU2CL_EXTREMES
#undef __CU2CL_SHARED_WRAPPER
#undef __CU2CL_SHARED_FUNCTION

#endif
