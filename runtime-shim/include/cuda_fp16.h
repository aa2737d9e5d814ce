/* IEEE half precision: __half and __half2. Their functions are in cu2cl/float16_*.h, which bfloat16 shares. */
#pragma once

#include "vector_functions.h"

typedef struct __align__(2) {
  unsigned short x;
} __half_raw;

typedef struct __align__(4) {
  unsigned short x, y;
} __half2_raw;

#ifdef __cplusplus

struct __nv_bfloat16;

#define __CU2CL_NAME(before, after) before##half##after
#define __CU2CL_SCALAR __half
#define __CU2CL_PAIR __half2
#define __CU2CL_SCALAR_RAW __half_raw
#define __CU2CL_PAIR_RAW __half2_raw
#define __CU2CL_OTHER_SCALAR __nv_bfloat16
#define __CU2CL_DUPLICATE __half2half2
#define __CU2CL_FRACTION_BITS 10
#define __CU2CL_EXPONENT_BITS 5
#ifdef __CUDA_NO_HALF_CONVERSIONS__
#define __CU2CL_NO_CONVERSIONS
#endif
#ifdef __CUDA_NO_HALF_OPERATORS__
#define __CU2CL_NO_OPERATORS
#endif
#ifdef __CUDA_NO_HALF2_OPERATORS__
#define __CU2CL_NO_PAIR_OPERATORS
#endif
#include "cu2cl/float16.h"

#ifndef CUDA_NO_HALF
typedef __half half;
typedef __half2 half2;
typedef __half nv_half;
typedef __half2 nv_half2;
#endif
typedef __half __nv_half;
typedef __half2 __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

#endif
