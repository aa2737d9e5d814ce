/* The DPX functions for dynamic programming: minima and maxima fused with a sum, a third operand or a clamp at 0. */
#pragma once

#include "../math_functions.h"
#include "integer_intrinsics.h"

inline __device__ unsigned __cu2cl_wrapping_add(unsigned a, unsigned b) { return a + b; }

/* `name` is min or max, and `pick`, `add` and `larger` are functions on the lanes of a `type`. */
#define __CU2CL_DPX(name, lanes, type, pick, add)                                                      \
  inline __device__ type __vi##name##3_##lanes(type a, type b, type c) { return pick(pick(a, b), c); } \
  inline __device__ type __viadd##name##_##lanes(type a, type b, type c) { return pick((type)add(a, b), c); }
#define __CU2CL_SIGNED_DPX(name, lanes, type, pick, add, larger)                                       \
  __CU2CL_DPX(name, lanes, type, pick, add)                                                            \
  inline __device__ type __vi##name##_##lanes##_relu(type a, type b) { return larger(pick(a, b), 0); } \
  inline __device__ type __vi##name##3_##lanes##_relu(type a, type b, type c) {                        \
    return larger(__vi##name##3_##lanes(a, b, c), 0);                                                  \
  }                                                                                                    \
  inline __device__ type __viadd##name##_##lanes##_relu(type a, type b, type c) {                      \
    return larger(__viadd##name##_##lanes(a, b, c), 0);                                                \
  }

/* These also tell, for each lane, whether the result is `a`. */
#define __CU2CL_TELLING_DPX(name, sign, type)                                                                          \
  inline __device__ type __vib##name##_##sign##32(type a, type b, bool* isFirst) {                                     \
    *isFirst = name(a, b) == a;                                                                                        \
    return name(a, b);                                                                                                 \
  }                                                                                                                    \
  inline __device__ unsigned __vib##name##_##sign##16x2(unsigned a, unsigned b, bool* highIsFirst, bool* lowIsFirst) { \
    const unsigned result = __v##name##sign##2(a, b);                                                                  \
    *highIsFirst = (result ^ a) >> 16 == 0;                                                                            \
    *lowIsFirst = (result ^ a) << 16 == 0;                                                                             \
    return result;                                                                                                     \
  }

#define __CU2CL_ALL_DPX(name)                                                 \
  __CU2CL_DPX(name, u32, unsigned, name, __cu2cl_wrapping_add)                \
  __CU2CL_DPX(name, u16x2, unsigned, __v##name##u2, __vadd2)                  \
  __CU2CL_SIGNED_DPX(name, s32, int, name, __cu2cl_wrapping_add, max)         \
  __CU2CL_SIGNED_DPX(name, s16x2, unsigned, __v##name##s2, __vadd2, __vmaxs2) \
  __CU2CL_TELLING_DPX(name, s, int)                                           \
  __CU2CL_TELLING_DPX(name, u, unsigned)
__CU2CL_ALL_DPX(min)
__CU2CL_ALL_DPX(max)

#undef __CU2CL_ALL_DPX
#undef __CU2CL_TELLING_DPX
#undef __CU2CL_SIGNED_DPX
#undef __CU2CL_DPX
