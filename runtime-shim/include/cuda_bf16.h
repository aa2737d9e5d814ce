/* bfloat16: __nv_bfloat16 and __nv_bfloat162. Their functions are in cu2cl/float16_*.h, which half shares. */
#pragma once

#include "cuda_fp16.h"

typedef struct __align__(2) {
  unsigned short x;
} __nv_bfloat16_raw;

typedef struct __align__(4) {
  unsigned short x, y;
} __nv_bfloat162_raw;

#ifdef __cplusplus

#define __CU2CL_NAME(before, after) before##bfloat16##after
#define __CU2CL_SCALAR __nv_bfloat16
#define __CU2CL_PAIR __nv_bfloat162
#define __CU2CL_SCALAR_RAW __nv_bfloat16_raw
#define __CU2CL_PAIR_RAW __nv_bfloat162_raw
#define __CU2CL_OTHER_SCALAR __half
#define __CU2CL_DUPLICATE __bfloat162bfloat162
#define __CU2CL_FRACTION_BITS 7
#define __CU2CL_EXPONENT_BITS 8
#ifdef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __CU2CL_NO_CONVERSIONS
#endif
#ifdef __CUDA_NO_BFLOAT16_OPERATORS__
#define __CU2CL_NO_OPERATORS
#endif
#ifdef __CUDA_NO_BFLOAT162_OPERATORS__
#define __CU2CL_NO_PAIR_OPERATORS
#endif
#include "cu2cl/float16.h"

__CU2CL_BOTH __half::__half(__nv_bfloat16 value) : __x(__float2half(__bfloat162float(value)).__x) {}
__CU2CL_BOTH __nv_bfloat16::__nv_bfloat16(__half value) : __x(__float2bfloat16(__half2float(value)).__x) {}

#ifndef CUDA_NO_BFLOAT16
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)

#endif
