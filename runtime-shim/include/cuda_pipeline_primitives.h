/* Copies from global to shared memory that a thread starts, and later waits for. */
#pragma once

#if defined(__CUDACC__) && defined(__cplusplus)

#include "cuda_awbarrier_primitives.h"
#include "cuda_runtime.h"

#define __CU2CL_COPY_ASYNC(cache, bytes)                                                               \
  asm volatile("cp.async." cache ".shared.global [%0], [%1], " bytes ", %2;"                           \
               :                                                                                       \
               : "r"((unsigned)__cvta_generic_to_shared(to)), "l"(from), "r"((unsigned)(size - zeros)) \
               : "memory")

/* The size is 4, 8 or 16, and both addresses are aligned to it. Its last `zeros` bytes are cleared and not copied. */
inline __device__ void __pipeline_memcpy_async(void* to, const void* from, size_t size, size_t zeros = 0) {
  switch (size) {
  case 4: __CU2CL_COPY_ASYNC("ca", "4"); break;
  case 8: __CU2CL_COPY_ASYNC("ca", "8"); break;
  default: __CU2CL_COPY_ASYNC("cg", "16");
  }
}
#undef __CU2CL_COPY_ASYNC

inline __device__ void __pipeline_commit() { asm volatile("cp.async.commit_group;" ::: "memory"); }

inline __device__ void __pipeline_arrive_on(__mbarrier_t* barrier) {
  asm volatile("cp.async.mbarrier.arrive.shared.b64 [%0];" ::"r"((unsigned)__cvta_generic_to_shared(barrier))
               : "memory");
}

/* The instruction takes a constant. To wait for more batches than were asked for is always right. */
inline __device__ void __pipeline_wait_prior(size_t pending) {
  switch (pending) {
  case 0: asm volatile("cp.async.wait_group 0;" ::: "memory"); break;
  case 1: asm volatile("cp.async.wait_group 1;" ::: "memory"); break;
  case 2: asm volatile("cp.async.wait_group 2;" ::: "memory"); break;
  case 3: asm volatile("cp.async.wait_group 3;" ::: "memory"); break;
  default: asm volatile("cp.async.wait_group 4;" ::: "memory");
  }
}

#endif
