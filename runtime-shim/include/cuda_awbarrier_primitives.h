/* Barriers in shared memory, at which threads arrive first and wait later. */
#pragma once

#if defined(__CUDACC__) && defined(__cplusplus)

#include <stdint.h>

#include "cuda_runtime.h"

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

#define __CU2CL_BARRIER "r"((unsigned)__cvta_generic_to_shared(barrier))

inline __host__ __device__ uint32_t __mbarrier_maximum_count() { return (1 << 14) - 1; }

inline __device__ void __mbarrier_init(__mbarrier_t* barrier, uint32_t count) {
  asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::__CU2CL_BARRIER, "r"(count) : "memory");
}

inline __device__ void __mbarrier_inval(__mbarrier_t* barrier) {
  asm volatile("mbarrier.inval.shared.b64 [%0];" ::__CU2CL_BARRIER : "memory");
}

#define __CU2CL_ARRIVAL(name, instruction)                                                                    \
  inline __device__ __mbarrier_token_t name(__mbarrier_t* barrier) {                                          \
    __mbarrier_token_t token;                                                                                 \
    asm volatile("mbarrier." instruction ".shared.b64 %0, [%1];" : "=l"(token) : __CU2CL_BARRIER : "memory"); \
    return token;                                                                                             \
  }
__CU2CL_ARRIVAL(__mbarrier_arrive, "arrive")
__CU2CL_ARRIVAL(__mbarrier_arrive_and_drop, "arrive_drop")

/* How long a thread may wait is a hint, so to try is only to test. */
#define __CU2CL_TESTS(suffix, modifier, Phase, operand)                                                         \
  inline __device__ bool __mbarrier_test_wait##suffix(__mbarrier_t* barrier, Phase phase) {                     \
    unsigned isOver;                                                                                            \
    asm volatile("{.reg .pred p; mbarrier.test_wait" modifier ".shared.b64 p, [%1], %2; selp.b32 %0, 1, 0, p;}" \
                 : "=r"(isOver)                                                                                 \
                 : __CU2CL_BARRIER, operand                                                                     \
                 : "memory");                                                                                   \
    return isOver != 0;                                                                                         \
  }                                                                                                             \
  inline __device__ bool __mbarrier_try_wait##suffix(__mbarrier_t* barrier, Phase phase, uint32_t) {            \
    return __mbarrier_test_wait##suffix(barrier, phase);                                                        \
  }
__CU2CL_TESTS(, "", __mbarrier_token_t, "l"(phase))
__CU2CL_TESTS(_parity, ".parity", bool, "r"((unsigned)phase))

#undef __CU2CL_TESTS
#undef __CU2CL_ARRIVAL
#undef __CU2CL_BARRIER

#endif
