/* Warp operations. A warp has 32 lanes on every device. */
#pragma once

#include "../host_defines.h"

#define __CU2CL_WARP(name) __CU2CL_PRIMITIVE(warp, name) __device__

__CU2CL_WARP(cu_activemask) unsigned __activemask();
__CU2CL_WARP(cu_syncwarp) void __syncwarp(unsigned mask = 0xffffffff);
__CU2CL_WARP(cu_ballot) unsigned __ballot_sync(unsigned mask, int predicate);
__CU2CL_WARP(cu_match_any) unsigned __cu2cl_match_any(unsigned mask, unsigned long long bits);

/* Votes. */
inline __device__ int __any_sync(unsigned mask, int predicate) { return __ballot_sync(mask, predicate) != 0; }
inline __device__ int __all_sync(unsigned mask, int predicate) { return __ballot_sync(mask, !predicate) == 0; }
inline __device__ int __uni_sync(unsigned mask, int predicate) {
  const unsigned yes = __ballot_sync(mask, predicate);
  return (__ballot_sync(mask, !predicate) == 0) | (yes == 0);
}
inline __device__ unsigned __ballot(int predicate) { return __ballot_sync(__activemask(), predicate); }
inline __device__ int __any(int predicate) { return __any_sync(__activemask(), predicate); }
inline __device__ int __all(int predicate) { return __all_sync(__activemask(), predicate); }

__CU2CL_PURE(as_uint) unsigned __cu2cl_bits(float value);
__CU2CL_PURE(as_ulong) unsigned long long __cu2cl_bits(double value);
__CU2CL_PURE(as_float) float __cu2cl_float(unsigned bits);
__CU2CL_PURE(as_double) double __cu2cl_double(unsigned long long bits);

#define __CU2CL_MATCH(T, bits)                                                                                  \
  inline __device__ unsigned __match_any_sync(unsigned mask, T value) { return __cu2cl_match_any(mask, bits); } \
  inline __device__ unsigned __match_all_sync(unsigned mask, T value, int* allMatch) {                          \
    const unsigned members = __ballot_sync(mask, 1);                                                            \
    *allMatch = __match_any_sync(mask, value) == members;                                                       \
    return *allMatch ? mask : 0;                                                                                \
  }
__CU2CL_MATCH(int, value)
__CU2CL_MATCH(unsigned, value)
__CU2CL_MATCH(long, value)
__CU2CL_MATCH(unsigned long, value)
__CU2CL_MATCH(long long, value)
__CU2CL_MATCH(unsigned long long, value)
__CU2CL_MATCH(float, __cu2cl_bits(value))
__CU2CL_MATCH(double, __cu2cl_bits(value))
#undef __CU2CL_MATCH

/* Reductions. */
__CU2CL_WARP(cu_reduce_add) unsigned __reduce_add_sync(unsigned mask, unsigned value);
__CU2CL_WARP(cu_reduce_umin) unsigned __reduce_min_sync(unsigned mask, unsigned value);
__CU2CL_WARP(cu_reduce_umax) unsigned __reduce_max_sync(unsigned mask, unsigned value);
__CU2CL_WARP(cu_reduce_and) unsigned __reduce_and_sync(unsigned mask, unsigned value);
__CU2CL_WARP(cu_reduce_or) unsigned __reduce_or_sync(unsigned mask, unsigned value);
__CU2CL_WARP(cu_reduce_xor) unsigned __reduce_xor_sync(unsigned mask, unsigned value);
__CU2CL_WARP(cu_reduce_min) int __reduce_min_sync(unsigned mask, int value);
__CU2CL_WARP(cu_reduce_max) int __reduce_max_sync(unsigned mask, int value);
inline __device__ int __reduce_add_sync(unsigned mask, int value) { return __reduce_add_sync(mask, (unsigned)value); }

/* Shuffles. The primitives move 32 bits, and wider types take two. */
#define __CU2CL_SHUFFLE_AS(name, Lane, T, result)                                                       \
  inline __device__ T name##_sync(unsigned mask, T value, Lane lane, int width = 32) { return result; } \
  inline __device__ T name(T value, Lane lane, int width = 32) {                                        \
    return name##_sync(__activemask(), value, lane, width);                                             \
  }

#define __CU2CL_SHUFFLE(name, Lane, primitive)                                                                    \
  __CU2CL_WARP(primitive) unsigned __cu2cl##name(unsigned mask, unsigned value, unsigned lane, unsigned width);   \
  inline __device__ unsigned long long __cu2cl_wide##name(unsigned mask, unsigned long long value, unsigned lane, \
                                                          unsigned width) {                                       \
    const unsigned long long low = __cu2cl##name(mask, (unsigned)value, lane, width);                             \
    return (unsigned long long)__cu2cl##name(mask, (unsigned)(value >> 32), lane, width) << 32 | low;             \
  }                                                                                                               \
  __CU2CL_SHUFFLE_AS(name, Lane, int, __cu2cl##name(mask, value, lane, width))                                    \
  __CU2CL_SHUFFLE_AS(name, Lane, unsigned, __cu2cl##name(mask, value, lane, width))                               \
  __CU2CL_SHUFFLE_AS(name, Lane, float, __cu2cl_float(__cu2cl##name(mask, __cu2cl_bits(value), lane, width)))     \
  __CU2CL_SHUFFLE_AS(name, Lane, long, __cu2cl_wide##name(mask, value, lane, width))                              \
  __CU2CL_SHUFFLE_AS(name, Lane, unsigned long, __cu2cl_wide##name(mask, value, lane, width))                     \
  __CU2CL_SHUFFLE_AS(name, Lane, long long, __cu2cl_wide##name(mask, value, lane, width))                         \
  __CU2CL_SHUFFLE_AS(name, Lane, unsigned long long, __cu2cl_wide##name(mask, value, lane, width))                \
  __CU2CL_SHUFFLE_AS(name, Lane, double, __cu2cl_double(__cu2cl_wide##name(mask, __cu2cl_bits(value), lane, width)))
__CU2CL_SHUFFLE(__shfl, int, cu_shfl)
__CU2CL_SHUFFLE(__shfl_up, unsigned, cu_shfl_up)
__CU2CL_SHUFFLE(__shfl_down, unsigned, cu_shfl_down)
__CU2CL_SHUFFLE(__shfl_xor, int, cu_shfl_xor)
#undef __CU2CL_SHUFFLE
#undef __CU2CL_SHUFFLE_AS
#undef __CU2CL_WARP
