// Fences, and the accesses by which blocks talk to each other. Those of NVIDIA and AMD have no portable form that is
// right on their devices, so CU2CL_PORTABLE does not change them.

// mem_fence is the last resort: it need only order memory within the work-group.
#if defined(CU2CL_NVIDIA)
#define CU2CL_FENCE(name, ptx_scope, amd_scope, spirv_scope) \
  static void name(void) { __asm__ volatile("membar." ptx_scope ";" : : : "memory"); }
#elif defined(__AMDGCN__)
#define CU2CL_FENCE(name, ptx_scope, amd_scope, spirv_scope) \
  static void name(void) { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, amd_scope); }
#elif defined(CU2CL_INTEL_GPU) || defined(CU2CL_INTEL_CPU) || defined(CU2CL_RUSTICL)
// These compile by way of SPIR-V, whose instructions OpenCL C 1.2 can call by name.
CU2CL_OVERLOAD void __spirv_MemoryBarrier(int scope, int semantics);
#define CU2CL_ORDER_ALL_MEMORY 0x310
#ifdef CU2CL_RADEONSI
// Its fences wait for earlier accesses only at the next atomic. This one changes nothing, even out of bounds.
#define CU2CL_FENCE(name, ptx_scope, amd_scope, spirv_scope)    \
  static void name(void) {                                      \
    __spirv_MemoryBarrier(spirv_scope, CU2CL_ORDER_ALL_MEMORY); \
    atomic_cmpxchg((local int*)sizeof(int), 1, 1);              \
    __spirv_MemoryBarrier(spirv_scope, CU2CL_ORDER_ALL_MEMORY); \
  }
#else
#define CU2CL_FENCE(name, ptx_scope, amd_scope, spirv_scope) \
  static void name(void) { __spirv_MemoryBarrier(spirv_scope, CU2CL_ORDER_ALL_MEMORY); }
#endif
#elif defined(__clang__) && !defined(__SPIR__) && !defined(__SPIRV__)
#define CU2CL_FENCE(name, ptx_scope, amd_scope, spirv_scope) \
  static void name(void) { __sync_synchronize(); }
#else
#define CU2CL_FENCE(name, ptx_scope, amd_scope, spirv_scope) \
  static void name(void) { mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }
#endif
#ifdef CU2CL_INTEL_GPU
#define CU2CL_WIDEST_SCOPE 0
#else
#define CU2CL_WIDEST_SCOPE 1  // Mesa knows none beyond the device.
#endif
CU2CL_FENCE(cu_threadfence_block, "cta", "workgroup", 2)
CU2CL_FENCE(cu_threadfence, "gl", "agent", 1)
CU2CL_FENCE(cu_threadfence_system, "sys", "", CU2CL_WIDEST_SCOPE)

// Nor do radeonsi's fences empty a cache. In a kernel that has one, the runtime encloses each access in this.
#define CU2CL_UNCACHED(place) (*(volatile __typeof__(place)*)&place)

// Each multiprocessor of Intel's GPUs keeps even volatile data in a cache of its own, which a fence empties. There the
// runtime encloses each volatile access to global memory in one of these macros.
#ifdef CU2CL_CACHES_VOLATILE_DATA
#define cu_bypass_cache cu_threadfence
#else
#define cu_bypass_cache() ((void)0)
#endif
#define CU2CL_VOLATILE_READ(place) (cu_bypass_cache(), place)
#define CU2CL_VOLATILE_STORE(assignment)      \
  ({                                          \
    const __auto_type cu_stored = assignment; \
    cu_bypass_cache();                        \
    cu_stored;                                \
  })
#define CU2CL_VOLATILE_UPDATE(assignment) (cu_bypass_cache(), CU2CL_VOLATILE_STORE(assignment))
