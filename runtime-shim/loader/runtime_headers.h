/* Declares every function of the runtime. It is also read as C. */
#pragma once

#include "cu2cl/annotations.h"
#include "cu2cl/opencl_interop.h"
#include "cu2cl/opengl_api.h"
#include "cu2cl/per_thread_stream.h"
#include "cu2cl/recorded_calls.h"
#include "cu2cl/registration.h"
#include "cuda.h"
#include "cudaProfiler.h"
#include "cuda_profiler_api.h"
#include "cuda_runtime_api.h"
