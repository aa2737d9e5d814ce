/* __ldg, __stcs and the other loads and stores with a cache hint. */
#pragma once

#include "../vector_types.h"

#define __CU2CL_EACH_LOAD(define, ...)                                                                   \
  define(ldg, __VA_ARGS__) define(ldca, __VA_ARGS__) define(ldcg, __VA_ARGS__) define(ldcs, __VA_ARGS__) \
      define(ldlu, __VA_ARGS__) define(ldcv, __VA_ARGS__)
#define __CU2CL_EACH_STORE(define, ...) \
  define(stwb, __VA_ARGS__) define(stcg, __VA_ARGS__) define(stcs, __VA_ARGS__) define(stwt, __VA_ARGS__)

#define __CU2CL_DECLARE_LOAD(name, byte) \
  __CU2CL_EFFECT(cu_##name) void __cu2cl_##name(const byte* address, byte* value, int size);
#define __CU2CL_DECLARE_STORE(name, byte) \
  __CU2CL_EFFECT(cu_##name) void __cu2cl_##name(byte* address, const byte* value, int size);
__CU2CL_EACH_LOAD(__CU2CL_DECLARE_LOAD, unsigned char)
__CU2CL_EACH_STORE(__CU2CL_DECLARE_STORE, unsigned char)
#undef __CU2CL_DECLARE_LOAD
#undef __CU2CL_DECLARE_STORE

/* Overloads, not templates: programs add templates of these names for their own types. */
#define __CU2CL_DEFINE_LOAD(name, type)                                                  \
  inline __device__ type __##name(const type* address) {                                 \
    type value;                                                                          \
    __cu2cl_##name((const unsigned char*)address, (unsigned char*)&value, sizeof value); \
    return value;                                                                        \
  }
#define __CU2CL_DEFINE_STORE(name, type)                                                 \
  inline __device__ void __##name(type* address, type value) {                           \
    __cu2cl_##name((unsigned char*)address, (const unsigned char*)&value, sizeof value); \
  }
#define __CU2CL_CACHE_HINTS(type)              \
  __CU2CL_EACH_LOAD(__CU2CL_DEFINE_LOAD, type) \
  __CU2CL_EACH_STORE(__CU2CL_DEFINE_STORE, type)

__CU2CL_CACHE_HINTS(char)
__CU2CL_CACHE_HINTS(signed char)
__CU2CL_CACHE_HINTS(unsigned char)
__CU2CL_CACHE_HINTS(short)
__CU2CL_CACHE_HINTS(unsigned short)
__CU2CL_CACHE_HINTS(int)
__CU2CL_CACHE_HINTS(unsigned)
__CU2CL_CACHE_HINTS(long)
__CU2CL_CACHE_HINTS(unsigned long)
__CU2CL_CACHE_HINTS(long long)
__CU2CL_CACHE_HINTS(unsigned long long)
__CU2CL_CACHE_HINTS(float)
__CU2CL_CACHE_HINTS(double)
__CU2CL_CACHE_HINTS(char2)
__CU2CL_CACHE_HINTS(char4)
__CU2CL_CACHE_HINTS(uchar2)
__CU2CL_CACHE_HINTS(uchar4)
__CU2CL_CACHE_HINTS(short2)
__CU2CL_CACHE_HINTS(short4)
__CU2CL_CACHE_HINTS(ushort2)
__CU2CL_CACHE_HINTS(ushort4)
__CU2CL_CACHE_HINTS(int2)
__CU2CL_CACHE_HINTS(int4)
__CU2CL_CACHE_HINTS(uint2)
__CU2CL_CACHE_HINTS(uint4)
__CU2CL_CACHE_HINTS(longlong2)
__CU2CL_CACHE_HINTS(ulonglong2)
__CU2CL_CACHE_HINTS(float2)
__CU2CL_CACHE_HINTS(float4)
__CU2CL_CACHE_HINTS(double2)
