/* Hints for a profiler. CU2CL_TRACE records the whole run whatever they say. */
#pragma once

#include "driver_types.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
