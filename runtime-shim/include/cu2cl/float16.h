/* The types and functions of one 16-bit format. cuda_fp16.h and cuda_bf16.h each include this once, after describing
   their format in the macros that are undefined at the end. __CU2CL_NAME(__float2, _rn) is __float2half_rn or
   __float2bfloat16_rn. */

#include "small_float.h"
#ifdef __CUDACC__
#include "cache_hints.h"
#include "warp_intrinsics.h"
#endif

/* Operations on bits are named __cu2cl_half_add and so on, and are the support library's cu_half_add. */
#define __CU2CL_ON_BITS(operation) __CU2CL_NAME(__cu2cl_, _##operation)
#define __CU2CL_DEFINE_ON_BITS(result, operation) \
  __CU2CL_BOTH_AS(__CU2CL_NAME(cu_, _##operation)) result __CU2CL_ON_BITS(operation)

#define __CU2CL_FROM_BITS __CU2CL_NAME(__ushort_as_, )
#define __CU2CL_TO_FLOAT __CU2CL_NAME(__, 2float)
#define __CU2CL_FROM_FLOAT __CU2CL_NAME(__float2, )
#define __CU2CL_INFINITY (0x8000 - (1 << __CU2CL_FRACTION_BITS))
#define __CU2CL_ONE (0x4000 - (1 << __CU2CL_FRACTION_BITS))

/* clang-format off */
#include "float16_types.h"
#include "float16_conversions.h"
#include "float16_arithmetic.h"
/* clang-format on */

#undef __CU2CL_ONE
#undef __CU2CL_INFINITY
#undef __CU2CL_FROM_FLOAT
#undef __CU2CL_TO_FLOAT
#undef __CU2CL_FROM_BITS
#undef __CU2CL_DEFINE_ON_BITS
#undef __CU2CL_ON_BITS

#undef __CU2CL_NAME
#undef __CU2CL_SCALAR
#undef __CU2CL_PAIR
#undef __CU2CL_SCALAR_RAW
#undef __CU2CL_PAIR_RAW
#undef __CU2CL_OTHER_SCALAR
#undef __CU2CL_DUPLICATE
#undef __CU2CL_FRACTION_BITS
#undef __CU2CL_EXPONENT_BITS
#undef __CU2CL_NO_CONVERSIONS
#undef __CU2CL_NO_OPERATORS
#undef __CU2CL_NO_PAIR_OPERATORS
