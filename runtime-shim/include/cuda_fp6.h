/* The 6-bit floating-point formats e2m3 and e3m2, singly and in twos and fours. Each number takes a byte. */
#pragma once

#include "cu2cl/tiny_float.h"

typedef __nv_fp8_storage_t __nv_fp6_storage_t;
typedef __nv_fp8x2_storage_t __nv_fp6x2_storage_t;
typedef __nv_fp8x4_storage_t __nv_fp6x4_storage_t;

typedef enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 } __nv_fp6_interpretation_t;

#ifdef __cplusplus

__CU2CL_BOTH cu2cl::small_float::TinyFormat __cu2cl_layout_of(__nv_fp6_interpretation_t format) {
  return {format == __NV_E2M3 ? 2 : 3, format == __NV_E2M3 ? 3 : 2};
}

__CU2CL_TINY_CONVERSIONS(fp6, 8)
__CU2CL_TINY_TYPES(fp6, e2m3, __NV_E2M3, 8)
__CU2CL_TINY_TYPES(fp6, e3m2, __NV_E3M2, 8)

#endif
