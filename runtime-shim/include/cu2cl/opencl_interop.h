/* Lets a library that is written for OpenCL work on a stream and on CUDA's memory. */
#pragma once

#include <stddef.h>

#include "../driver_types.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* Memory that the OpenCL commands use. One that is written may not overlap another. */
typedef struct cu2clRegion {
  const void* pointer;
  size_t size;
  int isWritten;
  /* The runtime sets these, for the time of the callback. The offset is in bytes. */
  struct _cl_mem* buffer;
  size_t offset;
} cu2clRegion;

/* Adds commands to an in-order queue, and returns OpenCL's status. It may not call the CUDA runtime. */
typedef int (*cu2clEnqueueFunction)(struct _cl_command_queue* queue, void* data);

/* Calls `enqueue` at once. Its commands take their place in `stream`, and a trace shows them as `name`, which must be a
 * literal. Of memory that has no buffer, such as pinned and managed memory, the commands get a copy. */
cudaError_t cu2clEnqueueOpenCL(cudaStream_t stream, const char* name, cu2clRegion* regions, size_t regionCount,
                               cu2clEnqueueFunction enqueue, void* data);

/* Whether the current device runs inline PTX as it is, where others get its portable form. */
cudaError_t cu2clDeviceRunsPtx(int* answer);

/* Whether, though it runs no PTX, its own matrix cores do `mma` on halves, bfloat16 and bytes. */
cudaError_t cu2clDeviceHasMatrixCores(int* answer);

/* Whether it is the host's own CPU, so that a host function can work on its memory. */
cudaError_t cu2clDeviceIsHost(int* answer);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
