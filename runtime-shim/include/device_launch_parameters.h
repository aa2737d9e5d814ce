/* A thread's place in its launch. The translator gives these their values; they have no definition. */
#pragma once

#include "vector_types.h"

extern const uint3 threadIdx __CU2CL_BUILTIN_VARIABLE;
extern const uint3 blockIdx __CU2CL_BUILTIN_VARIABLE;
extern const dim3 blockDim __CU2CL_BUILTIN_VARIABLE;
extern const dim3 gridDim __CU2CL_BUILTIN_VARIABLE;
extern const int warpSize __CU2CL_BUILTIN_VARIABLE;
