/* NVTX names for the runtime's objects. Like the rest of NVTX, they are hints. */
#pragma once

#include "../driver_types.h"
#include "nvToolsExt.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

static __inline__ void nvtxNameCudaDeviceA(int device, const char* name) {}
static __inline__ void nvtxNameCudaStreamA(cudaStream_t stream, const char* name) {}
static __inline__ void nvtxNameCudaEventA(cudaEvent_t event, const char* name) {}

#pragma GCC diagnostic pop

#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA
