/* Everything that a .cu file may use in device code without including a header. */
#pragma once

#if defined(__CUDACC__) && defined(__cplusplus)

/* nvcc brings these in, and programs rely on it. */
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>
#include <utility>

#include "cu2cl/cache_hints.h"
#include "cu2cl/dpx.h"
#include "cu2cl/integer_intrinsics.h"
#include "cu2cl/real_intrinsics.h"
#include "cu2cl/warp_intrinsics.h"
#include "cuda_runtime_api.h"
#include "device_atomic_functions.h"
#include "device_launch_parameters.h"
#include "math_functions.h"
#include "vector_functions.h"

__CU2CL_PRIMITIVE(barrier, cu_syncthreads) __device__ void __syncthreads();
__CU2CL_PRIMITIVE(barrier, cu_syncthreads_count) __device__ int __syncthreads_count(int predicate);
__CU2CL_PRIMITIVE(barrier, cu_syncthreads_and) __device__ int __syncthreads_and(int predicate);
__CU2CL_PRIMITIVE(barrier, cu_syncthreads_or) __device__ int __syncthreads_or(int predicate);

inline __device__ void __barrier_sync(unsigned id) { asm volatile("barrier.sync %0;" ::"r"(id) : "memory"); }
inline __device__ void __barrier_sync_count(unsigned id, unsigned threads) {
  asm volatile("barrier.sync %0, %1;" ::"r"(id), "r"(threads) : "memory");
}

/* A hint for CUDA's profilers. */
inline __device__ void __prof_trigger(int) {}

inline __host__ __device__ unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
inline __host__ __device__ unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
inline __host__ __device__ unsigned long long __nv_bswap64(unsigned long long x) { return __builtin_bswap64(x); }

__CU2CL_EFFECT(cu_threadfence_block) void __threadfence_block();
__CU2CL_EFFECT(cu_threadfence) void __threadfence();
__CU2CL_EFFECT(cu_threadfence_system) void __threadfence_system();

/* CUDA may overlap a kernel with the one before it. Ours always starts after that has ended, so there is nothing to
 * await. */
inline __device__ void cudaGridDependencySynchronize() {}
inline __device__ void cudaTriggerProgrammaticLaunchCompletion() {}

/* libcu++ declares the classes of blocks and tiles in this namespace, and may come before their header. */
namespace cooperative_groups {
inline namespace __v1 {}
}  // namespace cooperative_groups

/* Thrust and CUB 1.x name these in code for the device that only the host's side compiles. */
__device__ void* cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ cudaError_t cudaLaunchDevice(void* kernel, void* parameters, dim3 grid, dim3 block, unsigned sharedBytes,
                                        cudaStream_t stream);
inline cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance() { return cudaDeviceSynchronize(); }

__CU2CL_EFFECT(cu_clock64) long long clock64();
__CU2CL_EFFECT(cu_nanosleep) void __nanosleep(unsigned nanoseconds);

__CU2CL_PRIMITIVE(output, cu_trap) __device__ __no_return__ void __trap();
/* With no debugger attached, a breakpoint ends the kernel. */
__CU2CL_PRIMITIVE(output, cu_trap) __device__ __no_return__ void __brkpt();

#ifdef __CU2CL_PARSER__
extern "C" {
__CU2CL_PRIMITIVE(effect, cu_clock64) clock_t clock() noexcept;
__CU2CL_PRIMITIVE(output, cu_assert_fail)
__no_return__ void __assert_fail(const char* expression, const char* file, unsigned line,
                                 const char* function) noexcept;
}
#endif

/* Address spaces. */
__CU2CL_PURE(cu_address) unsigned long long __cu2cl_address(const char* pointer);
__CU2CL_PURE(cu_is_global) bool __cu2cl_is_global(unsigned long long address);
__CU2CL_PURE(cu_is_shared) bool __cu2cl_is_shared(unsigned long long address);
__CU2CL_PURE(cu_is_private) bool __cu2cl_is_private(unsigned long long address);

inline __device__ unsigned __isGlobal(const void* p) { return __cu2cl_is_global(__cu2cl_address((const char*)p)); }
inline __device__ unsigned __isShared(const void* p) { return __cu2cl_is_shared(__cu2cl_address((const char*)p)); }
inline __device__ unsigned __isLocal(const void* p) { return __cu2cl_is_private(__cu2cl_address((const char*)p)); }

/* No launch may ask for a larger cluster, so each block is one of its own. */
inline __device__ unsigned __clusterDimIsSpecified() { return 0; }
inline __device__ dim3 __clusterDim() { return dim3(1, 1, 1); }
inline __device__ dim3 __clusterRelativeBlockIdx() { return dim3(0, 0, 0); }
inline __device__ dim3 __clusterGridDimInClusters() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
inline __device__ dim3 __clusterIdx() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
inline __device__ unsigned __clusterRelativeBlockRank() { return 0; }
inline __device__ unsigned __clusterSizeInBlocks() { return 1; }
inline __device__ unsigned __cluster_query_shared_rank(const void*) { return 0; }
inline __device__ void* __cluster_map_shared_rank(const void* p, unsigned rank) {
  if (rank != 0) __trap();
  return const_cast<void*>(p);
}
inline __device__ void __cluster_barrier_arrive() {}
inline __device__ void __cluster_barrier_arrive_relaxed() {}
inline __device__ void __cluster_barrier_wait() { __syncthreads(); }
inline __device__ void __threadfence_cluster() { __threadfence_block(); }
inline __device__ unsigned __isCtaShared(const void* p) { return __isShared(p); }
inline __device__ unsigned __isClusterShared(const void* p) { return __isShared(p); }

/* __constant__ data lies in global memory, and a kernel's parameters in private memory. For a pointer into those the
   answer is not known, and the kernel stops. */
inline __device__ unsigned __cu2cl_no_unless(bool isUnknown) {
  (void)isUnknown;
#ifdef __CU2CL_PARSER__
  if (isUnknown)
    __assert_fail("cu2cl can tell this pointer's address space", __FILE__, __LINE__,
                  "__isConstant or __isGridConstant");
#endif
  return 0;
}
inline __device__ unsigned __isConstant(const void* p) { return __cu2cl_no_unless(__isGlobal(p)); }
inline __device__ unsigned __isGridConstant(const void* p) { return __cu2cl_no_unless(__isLocal(p)); }

/* As an integer, a pointer is its address within its space, below a tag in the top two bits. */
#define __CU2CL_ADDRESS_CONVERSIONS(space, tag)                                                                \
  inline __device__ size_t __cvta_generic_to_##space(const void* p) { return (size_t)p & ~(size_t(3) << 62); } \
  inline __device__ void* __cvta_##space##_to_generic(size_t address) { return (void*)(address | size_t(tag) << 62); }
__CU2CL_ADDRESS_CONVERSIONS(global, 0)
__CU2CL_ADDRESS_CONVERSIONS(constant, 0)
__CU2CL_ADDRESS_CONVERSIONS(local, 2)
__CU2CL_ADDRESS_CONVERSIONS(grid_constant, 2)
#undef __CU2CL_ADDRESS_CONVERSIONS

/* These stand on the fences above. */
#include "cu2cl/ordered_atomics.h"
#include "cu2cl/wide_atomics.h"
/* Programs keep only 32 bits of a shared address. */
__CU2CL_PURE(cu_shared_at) void* __cu2cl_shared_at(unsigned address);
inline __device__ size_t __cvta_generic_to_shared(const void* p) { return (unsigned)(size_t)p; }
inline __device__ void* __cvta_shared_to_generic(size_t address) { return __cu2cl_shared_at((unsigned)address); }

#endif
