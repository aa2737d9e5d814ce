// Barriers and clocks. Those of NVIDIA and AMD have no portable form that is right on their devices, so
// CU2CL_PORTABLE does not change them.

static void cu_syncthreads(void) { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

#ifdef CU2CL_NVIDIA
// Off NVIDIA, the shim runs a kernel that calls these in the scheduled form.
#define CU2CL_COUNTING_BARRIER(name, instructions)                              \
  static CU2CL_CONVERGENT int name(int predicate) {                             \
    int r;                                                                      \
    __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; " instructions " }" \
                     : "=r"(r)                                                  \
                     : "r"(predicate)                                           \
                     : "memory");                                               \
    return r;                                                                   \
  }
CU2CL_COUNTING_BARRIER(cu_syncthreads_count, "bar.red.popc.u32 %0, 0, p;")
CU2CL_COUNTING_BARRIER(cu_syncthreads_and, "bar.red.and.pred p, 0, p; selp.s32 %0, 1, 0, p;")
CU2CL_COUNTING_BARRIER(cu_syncthreads_or, "bar.red.or.pred p, 0, p; selp.s32 %0, 1, 0, p;")

// A named barrier waits for `threads`, or for the whole block if that is 0.
#define CU2CL_NAMED_BARRIER(name, before, after)                                                       \
  static CU2CL_CONVERGENT int name(uint id, uint threads, int predicate) {                             \
    int r;                                                                                             \
    __asm__ volatile("{ .reg .pred p, all; setp.ne.s32 p, %3, 0; setp.eq.u32 all, %2, 0; @all " before \
                     ", %1, p; "                                                                       \
                     "@!all " before ", %1, %2, p; " after " }"                                        \
                     : "=r"(r)                                                                         \
                     : "r"(id), "r"(threads), "r"(predicate)                                           \
                     : "memory");                                                                      \
    return r;                                                                                          \
  }
CU2CL_NAMED_BARRIER(cu_named_count, "bar.red.popc.u32 %0", "")
CU2CL_NAMED_BARRIER(cu_named_and, "bar.red.and.pred p", "selp.s32 %0, 1, 0, p;")
CU2CL_NAMED_BARRIER(cu_named_or, "bar.red.or.pred p", "selp.s32 %0, 1, 0, p;")

static CU2CL_CONVERGENT void cu_named_sync(uint id, uint threads) {
  __asm__ volatile("{ .reg .pred all; setp.eq.u32 all, %1, 0; @all bar.sync %0; @!all bar.sync %0, %1; }"
                   :
                   : "r"(id), "r"(threads)
                   : "memory");
}

static CU2CL_CONVERGENT void cu_named_arrive(uint id, uint threads) {
  __asm__ volatile("bar.arrive %0, %1;" : : "r"(id), "r"(threads) : "memory");
}
#elif defined(CU2CL_AMD)
// OpenCL C lets only a kernel declare shared memory, so this borrows the word that ROCm's own reductions use. Those
// count on the first lane of every wave being there.
local ulong* __get_scratch_lds(void);
static CU2CL_INLINE int cu_syncthreads_count(int predicate) {
  volatile local int* votes = (local int*)__get_scratch_lds();
  cu_syncthreads();
  *votes = 0;
  cu_syncthreads();
  if (predicate) atomic_inc(votes);
  cu_syncthreads();
  return *votes;
}
static int cu_syncthreads_and(int predicate) { return cu_syncthreads_count(!predicate) == 0; }
static int cu_syncthreads_or(int predicate) { return cu_syncthreads_count(predicate) != 0; }
#endif

// Where there is no counter to read, a kernel that asks for one fails to build. The runtime defines
// CU2CL_KERNEL_CLOCK as the cycles in a tick of cl_khr_kernel_clock, if the driver has that.
#if defined(CU2CL_NVIDIA)
static long cu_clock64(void) {
  long cycles;
  __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(cycles) : : "memory");
  return cycles;
}
#elif CU2CL_AMD_HAS(s_sendmsg_rtnl)
// RDNA 3's cycle counter has only 20 bits, so this scales the real-time one, which counts at 100 MHz.
#ifndef CU2CL_MEGAHERTZ
#define CU2CL_MEGAHERTZ 2000
#endif
static long cu_clock64(void) { return __builtin_amdgcn_s_sendmsg_rtnl(0x83) * CU2CL_MEGAHERTZ / 100; }
#elif defined(__AMDGCN__) || defined(__x86_64__)
static long cu_clock64(void) { return __builtin_readcyclecounter(); }
#elif defined(__aarch64__) && !defined(CU2CL_NO_ASSEMBLY)
static long cu_clock64(void) {
  long ticks;
  __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
  return ticks;
}
#elif defined(CU2CL_INTEL_GPU)
ulong __builtin_IB_read_cycle_counter(void);
static long cu_clock64(void) { return __builtin_IB_read_cycle_counter(); }
#elif defined(CU2CL_KERNEL_CLOCK)
CU2CL_OVERLOAD ulong clock_read_device(void);
static long cu_clock64(void) { return clock_read_device() * CU2CL_KERNEL_CLOCK; }
#else
long cu_clock64(void) __attribute__((unavailable("this OpenCL device has no clock that a kernel can read")));
#endif

// CUDA allows a sleep of any length from nothing to twice what was asked.
static void cu_nanosleep(uint nanoseconds) {
  CU2CL_SINCE_70(__asm__ volatile("nanosleep.u32 %0;" : : "r"(nanoseconds)), (void)nanoseconds);
}
