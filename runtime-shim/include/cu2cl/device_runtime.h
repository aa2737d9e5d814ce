/* The runtime API as kernels see it. In device code, a call of one of these names means the function here.
 *
 * What a kernel launches runs after it has ended, one launch at a time and in the order of the calls, with tail
 * launches last. That is an order which every stream and event allows, so they have nothing to hold. */
#pragma once

#include "../cuda_runtime_api.h"
#include "../device_functions.h"

#define cudaStreamTailLaunch ((cudaStream_t)0x3)
#define cudaStreamFireAndForget ((cudaStream_t)0x4)

#ifdef __CU2CL_PARSER__
__CU2CL_PRIMITIVE(output, cu_transfer)
void __cu2cl_transfer(int isCopy, size_t to, size_t source, size_t size, size_t stream);
__CU2CL_PRIMITIVE(effect, cu_last_error) unsigned* __cu2cl_last_error();

namespace __cu2cl_device_runtime {

/* Makes `error` the thread's last one, unless `holds`. */
inline __device__ cudaError_t require(bool holds, cudaError_t error) {
  if (holds) return cudaSuccess;
  *__cu2cl_last_error() = error;
  return error;
}

inline __device__ cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  *stream = nullptr;
  return require(flags == cudaStreamNonBlocking, cudaErrorInvalidValue);
}

inline __device__ cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  *event = nullptr;
  return require(flags == cudaEventDisableTiming, cudaErrorInvalidValue);
}

inline __device__ cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
inline __device__ cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }
inline __device__ cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t) { return cudaSuccess; }
inline __device__ cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned) { return cudaSuccess; }

inline __device__ cudaError_t cudaPeekAtLastError() { return cudaError_t(*__cu2cl_last_error()); }

inline __device__ cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  *__cu2cl_last_error() = cudaSuccess;
  return error;
}

/* Of the errors that a kernel can get. */
inline __device__ const char* cudaGetErrorName(cudaError_t error) {
  switch (error) {
  case cudaSuccess: return "cudaSuccess";
  case cudaErrorInvalidValue: return "cudaErrorInvalidValue";
  case cudaErrorMemoryAllocation: return "cudaErrorMemoryAllocation";
  case cudaErrorInvalidConfiguration: return "cudaErrorInvalidConfiguration";
  default: return "unrecognized error code";
  }
}

inline __device__ const char* cudaGetErrorString(cudaError_t error) {
  switch (error) {
  case cudaSuccess: return "no error";
  case cudaErrorInvalidValue: return "invalid argument";
  case cudaErrorMemoryAllocation: return "out of memory";
  case cudaErrorInvalidConfiguration: return "invalid configuration argument";
  default: return "unrecognized error code";
  }
}

inline __device__ cudaError_t cudaMalloc(void** memory, size_t size) {
  *memory = malloc(size);
  return require(*memory != nullptr, cudaErrorMemoryAllocation);
}

inline __device__ cudaError_t cudaFree(void* memory) {
  free(memory);
  return cudaSuccess;
}

inline __device__ cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind,
                                              cudaStream_t stream) {
  __cu2cl_transfer(1, (size_t)to, (size_t)from, size, (size_t)stream);
  return cudaSuccess;
}

inline __device__ cudaError_t cudaMemsetAsync(void* to, int value, size_t size, cudaStream_t stream) {
  __cu2cl_transfer(0, (size_t)to, value, size, (size_t)stream);
  return cudaSuccess;
}

}  // namespace __cu2cl_device_runtime
#endif
