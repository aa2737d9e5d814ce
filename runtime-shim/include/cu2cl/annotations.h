/* What NVTX's functions tell the runtime, for its trace and its profile. */
#pragma once

#include <stdint.h>

/* A program may use NVTX and not link the runtime. */
#ifndef CU2CL_OPTIONAL
#define CU2CL_OPTIONAL
#endif

enum cu2clAnnotation { cu2clMark, cu2clPushRange, cu2clPopRange, cu2clStartRange, cu2clEndRange };

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* `cu2clStartRange` gives the number that `cu2clEndRange` takes. */
CU2CL_OPTIONAL uint64_t cu2clAnnotate(enum cu2clAnnotation what, const char* text, uint64_t range);

/* A copy that lasts, of a string of `char` or of `wchar_t`. Null if nothing is being traced. */
CU2CL_OPTIONAL const char* cu2clKeepText(const void* text, int isWide);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
