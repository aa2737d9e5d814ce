/* Everything that a .cu file may use in device code without including a header. */
#pragma once

#if defined(__CUDACC__) && defined(__cplusplus)

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>

#include "device_launch_parameters.h"
#include "vector_functions.h"

__CU2CL_PRIMITIVE(barrier, cu_syncthreads) __device__ void __syncthreads();

#endif
