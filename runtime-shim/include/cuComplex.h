/* Complex numbers as float2 and double2, for C and C++. */
#pragma once

#include <math.h>

#include "vector_functions.h"

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define __CU2CL_INLINE static __inline__ __host__ __device__

/* `f` is the suffix of the names: f or nothing. Division scales its operands so that the squares do not overflow. */
#define __CU2CL_COMPLEX(complex, real, f)                                                                 \
  __CU2CL_INLINE complex make_##complex(real re, real im) { return make_##real##2(re, im); }              \
  __CU2CL_INLINE real cuCreal##f(complex a) { return a.x; }                                               \
  __CU2CL_INLINE real cuCimag##f(complex a) { return a.y; }                                               \
  __CU2CL_INLINE real cuCabs##f(complex a) { return hypot##f(a.x, a.y); }                                 \
  __CU2CL_INLINE complex cuConj##f(complex a) { return make_##complex(a.x, -a.y); }                       \
  __CU2CL_INLINE complex cuCadd##f(complex a, complex b) { return make_##complex(a.x + b.x, a.y + b.y); } \
  __CU2CL_INLINE complex cuCsub##f(complex a, complex b) { return make_##complex(a.x - b.x, a.y - b.y); } \
  __CU2CL_INLINE complex cuCmul##f(complex a, complex b) {                                                \
    return make_##complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                                  \
  }                                                                                                       \
  __CU2CL_INLINE complex cuCfma##f(complex a, complex b, complex c) {                                     \
    return make_##complex(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);                      \
  }                                                                                                       \
  __CU2CL_INLINE complex cuCdiv##f(complex a, complex b) {                                                \
    const real scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                                 \
    const complex divisor = make_##complex(b.x * scale, b.y * scale);                                     \
    const complex product = cuCmul##f(make_##complex(a.x * scale, a.y * scale), cuConj##f(divisor));      \
    const real inverse = 1 / (divisor.x * divisor.x + divisor.y * divisor.y);                             \
    return make_##complex(product.x * inverse, product.y * inverse);                                      \
  }

__CU2CL_COMPLEX(cuFloatComplex, float, f)
__CU2CL_COMPLEX(cuDoubleComplex, double, )

__CU2CL_INLINE cuComplex make_cuComplex(float re, float im) { return make_float2(re, im); }
__CU2CL_INLINE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return make_double2(a.x, a.y); }
__CU2CL_INLINE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) { return make_float2((float)a.x, (float)a.y); }

#undef __CU2CL_COMPLEX
#undef __CU2CL_INLINE
