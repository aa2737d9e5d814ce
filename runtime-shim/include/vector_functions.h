/* make_float4 and its kin. */
#pragma once

#include "vector_types.h"

/* In C++ the body is a single expression, which the translator writes in place of the call. */
#if defined(__cplusplus) && __cplusplus >= 201103L
#define __CU2CL_MAKE(type, parameters, ...) \
  inline __host__ __device__ type make_##type parameters { return type{__VA_ARGS__}; }
#else
#define __CU2CL_MAKE(type, parameters, ...)       \
  static __inline__ type make_##type parameters { \
    type vector = {__VA_ARGS__};                  \
    return vector;                                \
  }
#endif

#define __CU2CL_MAKE4(type, element) __CU2CL_MAKE(type, (element x, element y, element z, element w), x, y, z, w)

#define __CU2CL_MAKERS(name, element)                               \
  __CU2CL_MAKE(name##1, (element x), x)                             \
  __CU2CL_MAKE(name##2, (element x, element y), x, y)               \
  __CU2CL_MAKE(name##3, (element x, element y, element z), x, y, z) \
  __CU2CL_MAKE4(name##4, element)

#define __CU2CL_WIDE_MAKERS(name, element) \
  __CU2CL_MAKERS(name, element)            \
  __CU2CL_MAKE4(name##4_16a, element)      \
  __CU2CL_MAKE4(name##4_32a, element)

__CU2CL_MAKERS(char, signed char)
__CU2CL_MAKERS(uchar, unsigned char)
__CU2CL_MAKERS(short, short)
__CU2CL_MAKERS(ushort, unsigned short)
__CU2CL_MAKERS(int, int)
__CU2CL_MAKERS(uint, unsigned int)
__CU2CL_MAKERS(float, float)
__CU2CL_WIDE_MAKERS(long, long)
__CU2CL_WIDE_MAKERS(ulong, unsigned long)
__CU2CL_WIDE_MAKERS(longlong, long long)
__CU2CL_WIDE_MAKERS(ulonglong, unsigned long long)
__CU2CL_WIDE_MAKERS(double, double)

#undef __CU2CL_WIDE_MAKERS
#undef __CU2CL_MAKERS
#undef __CU2CL_MAKE4
#undef __CU2CL_MAKE
