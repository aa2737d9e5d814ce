/* Floating-point intrinsics: the fast approximations, rounding modes, conversions and reinterpretations. */
#pragma once

#include <math.h>

#include "../host_defines.h"

/* glibc declares these names for its own use, so ours must agree with it. */
extern "C" {
__CU2CL_PURE(cu_fast_sin) float __sinf(float x) noexcept;
__CU2CL_PURE(cu_fast_cos) float __cosf(float x) noexcept;
__CU2CL_PURE(cu_fast_tan) float __tanf(float x) noexcept;
__CU2CL_PURE(cu_fast_tanh) float __tanhf(float x) noexcept;
__CU2CL_PURE(cu_fast_exp) float __expf(float x) noexcept;
__CU2CL_PURE(cu_fast_exp10) float __exp10f(float x) noexcept;
__CU2CL_PURE(cu_fast_log) float __logf(float x) noexcept;
__CU2CL_PURE(cu_fast_log2) float __log2f(float x) noexcept;
__CU2CL_PURE(cu_fast_log10) float __log10f(float x) noexcept;
__CU2CL_PURE(cu_fast_pow) float __powf(float x, float y) noexcept;
__CU2CL_EFFECT(cu_fast_sincos) void __sincosf(float x, float* sine, float* cosine) noexcept;
}
__CU2CL_PURE(cu_fast_divide) float __fdividef(float x, float y);
__CU2CL_PURE(cu_saturate) float __saturatef(float x);
__CU2CL_PURE(cu_frsqrt_rn) float __frsqrt_rn(float x);

/* A function in the four rounding modes; `nearest` is the primitive of the _rn form. */
#define __CU2CL_ROUNDED_WITH(nearest, result, name, ...)          \
  __CU2CL_PURE(nearest) result __##name##_rn(__VA_ARGS__);        \
  __CU2CL_PURE(cu_##name##_rz) result __##name##_rz(__VA_ARGS__); \
  __CU2CL_PURE(cu_##name##_ru) result __##name##_ru(__VA_ARGS__); \
  __CU2CL_PURE(cu_##name##_rd) result __##name##_rd(__VA_ARGS__);
#define __CU2CL_ROUNDED(result, name, ...) __CU2CL_ROUNDED_WITH(cu_##name##_rn, result, name, __VA_ARGS__)

__CU2CL_ROUNDED(float, fadd, float x, float y)
__CU2CL_ROUNDED(float, fsub, float x, float y)
__CU2CL_ROUNDED(float, fmul, float x, float y)
__CU2CL_ROUNDED(float, fdiv, float x, float y)
__CU2CL_ROUNDED(float, frcp, float x)
__CU2CL_ROUNDED(float, fsqrt, float x)
__CU2CL_ROUNDED_WITH(fma, float, fmaf, float x, float y, float z)
__CU2CL_ROUNDED(int, float2int, float x)
__CU2CL_ROUNDED(unsigned, float2uint, float x)
__CU2CL_ROUNDED(long long, float2ll, float x)
__CU2CL_ROUNDED(unsigned long long, float2ull, float x)
__CU2CL_ROUNDED_WITH(convert_float, float, int2float, int x)
__CU2CL_ROUNDED_WITH(convert_float, float, uint2float, unsigned x)
__CU2CL_ROUNDED_WITH(convert_float, float, ll2float, long long x)
__CU2CL_ROUNDED_WITH(convert_float, float, ull2float, unsigned long long x)

__CU2CL_ROUNDED(double, dadd, double x, double y)
__CU2CL_ROUNDED(double, dsub, double x, double y)
__CU2CL_ROUNDED(double, dmul, double x, double y)
__CU2CL_ROUNDED(double, ddiv, double x, double y)
__CU2CL_ROUNDED(double, drcp, double x)
__CU2CL_ROUNDED(double, dsqrt, double x)
__CU2CL_ROUNDED_WITH(fma, double, fma, double x, double y, double z)
__CU2CL_ROUNDED(int, double2int, double x)
__CU2CL_ROUNDED(unsigned, double2uint, double x)
__CU2CL_ROUNDED(long long, double2ll, double x)
__CU2CL_ROUNDED(unsigned long long, double2ull, double x)
__CU2CL_PURE(convert_double) double __int2double_rn(int x);
__CU2CL_PURE(convert_double) double __uint2double_rn(unsigned x);
__CU2CL_ROUNDED_WITH(convert_double, double, ll2double, long long x)
__CU2CL_ROUNDED_WITH(convert_double, double, ull2double, unsigned long long x)
__CU2CL_ROUNDED_WITH(convert_float, float, double2float, double x)

#undef __CU2CL_ROUNDED
#undef __CU2CL_ROUNDED_WITH

/* These keep subnormals under --use_fast_math. */
__CU2CL_PURE(cu_fmaf_ieee_rn) float __fmaf_ieee_rn(float x, float y, float z);
__CU2CL_PURE(cu_fmaf_ieee_rz) float __fmaf_ieee_rz(float x, float y, float z);
__CU2CL_PURE(cu_fmaf_ieee_ru) float __fmaf_ieee_ru(float x, float y, float z);
__CU2CL_PURE(cu_fmaf_ieee_rd) float __fmaf_ieee_rd(float x, float y, float z);

__CU2CL_PURE(as_int) int __float_as_int(float x);
__CU2CL_PURE(as_uint) unsigned __float_as_uint(float x);
__CU2CL_PURE(as_float) float __int_as_float(int x);
__CU2CL_PURE(as_float) float __uint_as_float(unsigned x);
__CU2CL_PURE(as_long) long long __double_as_longlong(double x);
__CU2CL_PURE(as_double) double __longlong_as_double(long long x);
inline __device__ int __double2hiint(double x) { return (int)(__double_as_longlong(x) >> 32); }
inline __device__ int __double2loint(double x) { return (int)__double_as_longlong(x); }
inline __device__ double __hiloint2double(int high, int low) {
  return __longlong_as_double((long long)((unsigned long long)high << 32 | (unsigned)low));
}
