/* The 4-bit floating-point format e2m1, singly and in twos and fours. Two numbers share a byte. */
#pragma once

#include "cuda_fp6.h"

typedef __nv_fp8_storage_t __nv_fp4_storage_t;
typedef __nv_fp8_storage_t __nv_fp4x2_storage_t;
typedef __nv_fp8x2_storage_t __nv_fp4x4_storage_t;

typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;

#ifdef __cplusplus

__CU2CL_BOTH cu2cl::small_float::TinyFormat __cu2cl_layout_of(__nv_fp4_interpretation_t) { return {2, 1}; }

__CU2CL_TINY_CONVERSIONS(fp4, 4)
__CU2CL_TINY_TYPES(fp4, e2m1, __NV_E2M1, 4)

#endif
