/* Part of cuda_fp6.h and cuda_fp4.h. These formats have neither infinity nor NaN, so conversions to them saturate. */
#pragma once

#include "../cuda_fp8.h"

#ifdef __cplusplus

namespace cu2cl {
namespace small_float {

struct TinyFormat {
  int exponentBits;
  int fractionBits;

  __host__ __device__ unsigned sign() const { return 1u << (exponentBits + fractionBits); }
  __host__ __device__ int leastExponent() const { return 2 - (1 << (exponentBits - 1)); }

  __host__ __device__ float decode(unsigned bits) const {
    const unsigned magnitude = bits & (sign() - 1);
    const int binade = magnitude >> fractionBits > 1 ? (int)(magnitude >> fractionBits) - 1 : 0;
    const float value =
        (float)(magnitude - (binade << fractionBits)) * powerOfTwo(leastExponent() + binade - fractionBits);
    return bits & sign() ? -value : value;
  }

  /* NaN gives the largest positive number. */
  __host__ __device__ unsigned encode(float x, cudaRoundMode mode) const {
    const unsigned magnitude = bitsOf(x) & 0x7fffffff;
    if (magnitude > 0x7f800000) return sign() - 1;
    const unsigned negative = magnitude != bitsOf(x) ? sign() : 0;
    if (floatOf(magnitude) >= decode(sign() - 1)) return negative | (sign() - 1);
    const int exponent = (int)(magnitude >> 23) - 127;
    const int binade = exponent > leastExponent() ? exponent - leastExponent() : 0;
    const float steps = floatOf(magnitude) * powerOfTwo(fractionBits - leastExponent() - binade);
    const unsigned whole = (unsigned)steps;
    const float rest = steps - (float)whole;
    const bool isNearer = rest > 0.5f || (rest == 0.5f && (whole & 1));
    const bool isAway = mode == (negative ? cudaRoundMinInf : cudaRoundPosInf) && rest > 0;
    return negative | ((binade << fractionBits) + whole + (mode == cudaRoundNearest ? isNearer : isAway));
  }

  static __host__ __device__ float powerOfTwo(int exponent) { return floatOf((unsigned)(127 + exponent) << 23); }
};

}  // namespace small_float
}  // namespace cu2cl

/* The functions of one width, whose numbers lie `stride` bits apart in a pair. */
#define __CU2CL_TO_TINY(fp, name, type, element)                                                                 \
  __CU2CL_BOTH __nv_##fp##_storage_t __nv_cvt_##name##_to_##fp(type x, __nv_##fp##_interpretation_t format,      \
                                                               cudaRoundMode rounding) {                         \
    return (__nv_##fp##_storage_t)__cu2cl_layout_of(format).encode(__cu2cl_as_fp8_source(element(x)), rounding); \
  }
#define __CU2CL_TO_TINY_PAIR(fp, stride, name, type, pair)                                                        \
  __CU2CL_BOTH __nv_##fp##x2_storage_t __nv_cvt_##name##_to_##fp##x2(type v, __nv_##fp##_interpretation_t format, \
                                                                     cudaRoundMode rounding) {                    \
    const unsigned low = __cu2cl_layout_of(format).encode(__cu2cl_as_fp8_source(pair(v).x), rounding);            \
    const unsigned high = __cu2cl_layout_of(format).encode(__cu2cl_as_fp8_source(pair(v).y), rounding);           \
    return (__nv_##fp##x2_storage_t)(low | high << stride);                                                       \
  }
#define __CU2CL_TINY_CONVERSIONS(fp, stride)                                                    \
  __CU2CL_TO_TINY(fp, float, float, float)                                                      \
  __CU2CL_TO_TINY(fp, double, double, double)                                                   \
  __CU2CL_TO_TINY(fp, halfraw, __half_raw, __half)                                              \
  __CU2CL_TO_TINY(fp, bfloat16raw, __nv_bfloat16_raw, __nv_bfloat16)                            \
  __CU2CL_TO_TINY_PAIR(fp, stride, float2, float2, float2)                                      \
  __CU2CL_TO_TINY_PAIR(fp, stride, double2, double2, double2)                                   \
  __CU2CL_TO_TINY_PAIR(fp, stride, halfraw2, __half2_raw, __half2)                              \
  __CU2CL_TO_TINY_PAIR(fp, stride, bfloat16raw2, __nv_bfloat162_raw, __nv_bfloat162)            \
  __CU2CL_BOTH __half_raw __nv_cvt_##fp##_to_halfraw(__nv_##fp##_storage_t bits,                \
                                                     __nv_##fp##_interpretation_t format) {     \
    return __float2half(__cu2cl_layout_of(format).decode(bits));                                \
  }                                                                                             \
  __CU2CL_BOTH __half2_raw __nv_cvt_##fp##x2_to_halfraw2(__nv_##fp##x2_storage_t bits,          \
                                                         __nv_##fp##_interpretation_t format) { \
    return __floats2half2_rn(__cu2cl_layout_of(format).decode(bits),                            \
                             __cu2cl_layout_of(format).decode(bits >> stride));                 \
  }

/* The types of one format. Every conversion is explicit. */
#define __CU2CL_TINY_BITS(format, x) __cu2cl_layout_of(format).encode(__cu2cl_as_fp8_source(x), cudaRoundNearest)
#define __CU2CL_TINY_FROM(name, format, type, source) \
  __host__ __device__ explicit name(type x) : __x((unsigned char)__CU2CL_TINY_BITS(format, source(x))) {}
#define __CU2CL_TINY_TO(type)                                           \
  __host__ __device__ explicit operator type() const {                  \
    return cu2cl::small_float::toInteger<type>(::truncf(float(*this))); \
  }
#define __CU2CL_TINY_INTEGER(name, format, type)          \
  __CU2CL_TINY_FROM(name, format, type, (float))          \
  __CU2CL_TINY_FROM(name, format, unsigned type, (float)) \
  __CU2CL_TINY_TO(type)                                   \
  __CU2CL_TINY_TO(unsigned type)
#define __CU2CL_TINY_SINGLE(name, format)                                                                  \
  struct name {                                                                                            \
    unsigned char __x;                                                                                     \
    name() = default;                                                                                      \
    __CU2CL_TINY_FROM(name, format, float, )                                                               \
    __CU2CL_TINY_FROM(name, format, double, )                                                              \
    __CU2CL_TINY_FROM(name, format, __half, )                                                              \
    __CU2CL_TINY_FROM(name, format, __nv_bfloat16, )                                                       \
    __CU2CL_TINY_INTEGER(name, format, short)                                                              \
    __CU2CL_TINY_INTEGER(name, format, int)                                                                \
    __CU2CL_TINY_INTEGER(name, format, long)                                                               \
    __CU2CL_TINY_INTEGER(name, format, long long)                                                          \
    __CU2CL_TINY_TO(char)                                                                                  \
    __CU2CL_TINY_TO(signed char)                                                                           \
    __CU2CL_TINY_TO(unsigned char)                                                                         \
    __host__ __device__ explicit operator float() const { return __cu2cl_layout_of(format).decode(__x); }  \
    __host__ __device__ explicit operator __half() const { return __float2half(float(*this)); }            \
    __host__ __device__ explicit operator __nv_bfloat16() const { return __float2bfloat16(float(*this)); } \
    __host__ __device__ explicit operator double() const { return float(*this); }                          \
    __host__ __device__ explicit operator bool() const { return float(*this) != 0; }                       \
  };

#define __CU2CL_TINY_PAIR_BITS(format, stride, low, high) \
  (__CU2CL_TINY_BITS(format, low) | __CU2CL_TINY_BITS(format, high) << stride)
#define __CU2CL_TINY_AT(format, shift) __cu2cl_layout_of(format).decode(__x >> (shift))
#define __CU2CL_TINY_PAIR_FROM(name, storage, format, stride, type) \
  __host__ __device__ explicit name(type v) : __x((storage)__CU2CL_TINY_PAIR_BITS(format, stride, v.x, v.y)) {}
#define __CU2CL_TINY_PAIR(name, storage, format, stride)                                               \
  struct name {                                                                                        \
    storage __x;                                                                                       \
    name() = default;                                                                                  \
    __CU2CL_TINY_PAIR_FROM(name, storage, format, stride, float2)                                      \
    __CU2CL_TINY_PAIR_FROM(name, storage, format, stride, double2)                                     \
    __CU2CL_TINY_PAIR_FROM(name, storage, format, stride, __half2)                                     \
    __CU2CL_TINY_PAIR_FROM(name, storage, format, stride, __nv_bfloat162)                              \
    __host__ __device__ explicit operator float2() const {                                             \
      return make_float2(__CU2CL_TINY_AT(format, 0), __CU2CL_TINY_AT(format, stride));                 \
    }                                                                                                  \
    __host__ __device__ explicit operator __half2() const { return __float22half2_rn(float2(*this)); } \
  };

#define __CU2CL_TINY_FOUR_FROM(name, storage, format, stride, parameters, a, b, c, d)                             \
  __host__ __device__ explicit name parameters                                                                    \
      : __x((storage)(__CU2CL_TINY_PAIR_BITS(format, stride, a, b) | __CU2CL_TINY_PAIR_BITS(format, stride, c, d) \
                                                                         << 2 * stride)) {}
#define __CU2CL_TINY_FOUR(name, storage, format, stride)                                                             \
  struct name {                                                                                                      \
    storage __x;                                                                                                     \
    name() = default;                                                                                                \
    __CU2CL_TINY_FOUR_FROM(name, storage, format, stride, (float4 v), v.x, v.y, v.z, v.w)                            \
    __CU2CL_TINY_FOUR_FROM(name, storage, format, stride, (double4 v), v.x, v.y, v.z, v.w)                           \
    __CU2CL_TINY_FOUR_FROM(name, storage, format, stride, (__half2 low, __half2 high), low.x, low.y, high.x, high.y) \
    __CU2CL_TINY_FOUR_FROM(name, storage, format, stride, (__nv_bfloat162 low, __nv_bfloat162 high), low.x, low.y,   \
                           high.x, high.y)                                                                           \
    __host__ __device__ explicit operator float4() const {                                                           \
      return make_float4(__CU2CL_TINY_AT(format, 0), __CU2CL_TINY_AT(format, stride),                                \
                         __CU2CL_TINY_AT(format, 2 * stride), __CU2CL_TINY_AT(format, 3 * stride));                  \
    }                                                                                                                \
  };

#define __CU2CL_TINY_TYPES(fp, layout, format, stride)                               \
  __CU2CL_TINY_SINGLE(__nv_##fp##_##layout, format)                                  \
  __CU2CL_TINY_PAIR(__nv_##fp##x2_##layout, __nv_##fp##x2_storage_t, format, stride) \
  __CU2CL_TINY_FOUR(__nv_##fp##x4_##layout, __nv_##fp##x4_storage_t, format, stride)

#endif
