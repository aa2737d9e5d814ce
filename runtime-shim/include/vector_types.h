/* CUDA's vector types: plain structs with CUDA's sizes and alignments. */
#pragma once

#include "host_defines.h"

/* Pairs and quadruples are aligned to their size, up to 16 bytes. */
#define __CU2CL_VECTOR_ALIGN(element, count) __align__(sizeof(element) * (count) < 16 ? sizeof(element) * (count) : 16)

#define __CU2CL_VECTOR4(name, element, alignment) \
  typedef struct alignment name {                 \
    element x, y, z, w;                           \
  } name;

#define __CU2CL_VECTORS(name, element)                                      \
  typedef struct name##1 { element x; }                                     \
  name##1;                                                                  \
  typedef struct __CU2CL_VECTOR_ALIGN(element, 2) name##2 { element x, y; } \
  name##2;                                                                  \
  typedef struct name##3 { element x, y, z; }                               \
  name##3;                                                                  \
  __CU2CL_VECTOR4(name##4, element, __CU2CL_VECTOR_ALIGN(element, 4))

#define __CU2CL_WIDE_VECTORS(name, element)            \
  __CU2CL_VECTORS(name, element)                       \
  __CU2CL_VECTOR4(name##4_16a, element, __align__(16)) \
  __CU2CL_VECTOR4(name##4_32a, element, __align__(32))

__CU2CL_VECTORS(char, signed char)
__CU2CL_VECTORS(uchar, unsigned char)
__CU2CL_VECTORS(short, short)
__CU2CL_VECTORS(ushort, unsigned short)
__CU2CL_VECTORS(int, int)
__CU2CL_VECTORS(uint, unsigned int)
__CU2CL_VECTORS(float, float)
__CU2CL_WIDE_VECTORS(long, long)
__CU2CL_WIDE_VECTORS(ulong, unsigned long)
__CU2CL_WIDE_VECTORS(longlong, long long)
__CU2CL_WIDE_VECTORS(ulonglong, unsigned long long)
__CU2CL_WIDE_VECTORS(double, double)

#undef __CU2CL_WIDE_VECTORS
#undef __CU2CL_VECTORS
#undef __CU2CL_VECTOR4
#undef __CU2CL_VECTOR_ALIGN

#if defined(__cplusplus) && __cplusplus >= 201103L
#define __CU2CL_CONSTEXPR constexpr
#else
#define __CU2CL_CONSTEXPR
#endif

typedef struct dim3 {
  unsigned int x, y, z;
#ifdef __cplusplus
  __host__ __device__ __CU2CL_CONSTEXPR dim3(unsigned int width = 1, unsigned int height = 1, unsigned int depth = 1)
      : x(width), y(height), z(depth) {}
  __host__ __device__ __CU2CL_CONSTEXPR dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
#if __cplusplus >= 201103L
  __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
#endif
} dim3;

#undef __CU2CL_CONSTEXPR
