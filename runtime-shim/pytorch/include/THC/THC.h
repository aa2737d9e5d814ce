// What extensions used of THC, which PyTorch 1.11 removed.
#pragma once

#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/Exceptions.h>
#include <c10/cuda/CUDACachingAllocator.h>

#define THCudaCheck C10_CUDA_CHECK
#define THCudaCheckWarn C10_CUDA_CHECK_WARN
#define THCublasCheck TORCH_CUDABLAS_CHECK
#define THAssert TORCH_INTERNAL_ASSERT
#define THArgCheck(condition, argument, ...) TORCH_CHECK(condition, "invalid argument ", argument, ": ", __VA_ARGS__)

/// There is no state left, so any pointer will do.
struct THCState;

inline void* THCudaMalloc(THCState*, size_t bytes) { return c10::cuda::CUDACachingAllocator::raw_alloc(bytes); }
inline void THCudaFree(THCState*, void* pointer) { c10::cuda::CUDACachingAllocator::raw_delete(pointer); }
inline cudaStream_t THCState_getCurrentStream(THCState*) { return at::cuda::getCurrentCUDAStream(); }
inline cublasHandle_t THCState_getCurrentBlasHandle(THCState*) { return at::cuda::getCurrentCUDABlasHandle(); }

/// Lets `THCState* state = at::globalContext().lazyInitCUDA()` compile, though that function now returns nothing.
#define lazyInitCUDA() hasCUDA() ? static_cast<THCState*>(nullptr) : nullptr
