/* NVTX names for the driver API's objects. Like the rest of NVTX, they are hints. */
#pragma once

#include "../cuda.h"
#include "nvToolsExt.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

static __inline__ void nvtxNameCuDeviceA(CUdevice device, const char* name) {}
static __inline__ void nvtxNameCuContextA(CUcontext context, const char* name) {}
static __inline__ void nvtxNameCuStreamA(CUstream stream, const char* name) {}
static __inline__ void nvtxNameCuEventA(CUevent event, const char* name) {}

#pragma GCC diagnostic pop

#define nvtxNameCuDevice nvtxNameCuDeviceA
#define nvtxNameCuContext nvtxNameCuContextA
#define nvtxNameCuStream nvtxNameCuStreamA
#define nvtxNameCuEvent nvtxNameCuEventA
