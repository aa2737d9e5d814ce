// Ways round the faults of particular drivers, which docs/drivers.md lists. `cu2cl --selftest` has a probe for each.
//
// CU2CL_POCL       PoCL's major version
// CU2CL_INTEL_CPU  defined on Intel's runtime for CPUs
// CU2CL_RUSTICL    defined on Mesa's rusticl
// CU2CL_RADEONSI   and on its driver for AMD's GPUs

// The shim puts this at the start of each kernel with barriers. PoCL 3 adds barriers of its own to the inner loops that
// it believes all work-items to run together, and it believes that of one in a loop that they leave apart. It gives up
// looking at the first branch whose two sides differ.
#define CU2CL_STOP_UNIFORMITY_ANALYSIS \
  if (get_local_id(0) == 0) {          \
    __asm__ volatile("");              \
  } else {                             \
    __asm__ volatile(" ");             \
  }                                    \
  barrier(CLK_LOCAL_MEM_FENCE);

// Keep the optimiser from knowing a variable's value, and from moving accesses past a point. PoCL 4 to 6 take any
// assembly for a call of their own `alloca`, and crash.
#if CU2CL_POCL >= 4 && CU2CL_POCL <= 6
#define CU2CL_NO_ASSEMBLY
#define CU2CL_FORGET(variable)                          \
  {                                                     \
    volatile __typeof__(variable) cu_copy = (variable); \
    (variable) = cu_copy;                               \
  }
#define CU2CL_FORGET_MEMORY() __atomic_signal_fence(__ATOMIC_SEQ_CST)
#else
#define CU2CL_FORGET(variable) __asm__ volatile("" : "+r"(variable))
#define CU2CL_FORGET_MEMORY() __asm__ volatile("" ::: "memory")
#endif

// On NVIDIA, the shim puts this after each shared scalar. The compiler would make the constant of its only store its
// initial value, and then drop that, since shared memory has none.
#define CU2CL_EXPOSE(variable) __asm__ volatile("" : : "l"(&variable));

// Qualifies the state of a state machine. PoCL would thread the jumps through the scheduler's loop, and then miscompile
// its barriers. The compilers of other CPUs join work-items in the same way.
#if defined(CU2CL_NVIDIA) || defined(CU2CL_AMD)
#define CU2CL_PROGRAM_COUNTER
#else
#define CU2CL_PROGRAM_COUNTER volatile
#endif

// PoCL loses a kernel's local array once LLVM has moved its address into a function that stays one.
#define CU2CL_ON_SHARED __attribute__((always_inline))

// Both lose or misplace stores to private memory around a call that is not inlined.
#if defined(CU2CL_INTEL_CPU) || defined(CU2CL_RUSTICL)
#define noinline
#endif

#if defined(CU2CL_INTEL_CPU) || defined(CU2CL_INTEL_GPU)
// Theirs need have only 11 good bits, and CUDA's have 21.
#define native_sin sin
#define native_cos cos
#endif

#ifdef CU2CL_INTEL_CPU
// Its own have 12 good bits, and CUDA's have 22.
#define native_divide(a, b) ((a) / (b))
#define native_sqrt sqrt
#define native_rsqrt rsqrt
// Unless a pointer is seen to escape, it is taken to be global once it has been through an integer.
#define CU2CL_ESCAPING volatile
#else
#define CU2CL_ESCAPING
#endif

#if defined(CU2CL_INTEL_CPU) && defined(CU2CL_SUB_GROUPS)
// It lacks this for vectors of 32 reals.
#undef convert_int_sat
#define convert_int_sat(a)                                                                            \
  ({                                                                                                  \
    const __auto_type cu_a = a;                                                                       \
    cu_a != cu_a ? 0 : cu_a >= INT_MAX ? INT_MAX : cu_a < 0 && cu_a <= INT_MIN ? INT_MIN : (int)cu_a; \
  })
#endif

#ifdef CU2CL_RUSTICL
// Its own steps over subnormal numbers.
static CU2CL_OVERLOAD float cu_nextafter(float from, float to) {
  const int order = as_int(from) < 0 ? INT_MIN - as_int(from) : as_int(from);
  const int goal = as_int(to) < 0 ? INT_MIN - as_int(to) : as_int(to);
  if (isnan(from) || isnan(to)) return from + to;
  if (order == goal) return to;
  if (order == 0) return as_float(as_uint(to) & 0x80000000 | 1);
  return as_float(as_int(from) + ((order < goal) == (order > 0) ? 1 : -1));
}
#ifdef cl_khr_fp64
static CU2CL_OVERLOAD double cu_nextafter(double from, double to) { return (nextafter)(from, to); }
#endif
#define nextafter(from, to) cu_nextafter(from, to)
#endif

#if defined(CU2CL_RUSTICL) && !defined(cl_khr_int64_base_atomics)
// It compiles 64-bit atomics, though it neither lists nor declares them.
#define CU2CL_DECLARE_ATOMIC64_OF(name, T, parameters)      \
  CU2CL_OVERLOAD T name(volatile global T*, parameters(T)); \
  CU2CL_OVERLOAD T name(volatile local T*, parameters(T));
#define CU2CL_DECLARE_ATOMIC64(name, parameters) \
  CU2CL_DECLARE_ATOMIC64_OF(name, long, parameters) CU2CL_DECLARE_ATOMIC64_OF(name, ulong, parameters)
#define CU2CL_ONE_OPERAND(T) T
#define CU2CL_TWO_OPERANDS(T) T, T
CU2CL_DECLARE_ATOMIC64(atom_add, CU2CL_ONE_OPERAND)
CU2CL_DECLARE_ATOMIC64(atom_sub, CU2CL_ONE_OPERAND)
CU2CL_DECLARE_ATOMIC64(atom_xchg, CU2CL_ONE_OPERAND)
CU2CL_DECLARE_ATOMIC64(atom_min, CU2CL_ONE_OPERAND)
CU2CL_DECLARE_ATOMIC64(atom_max, CU2CL_ONE_OPERAND)
CU2CL_DECLARE_ATOMIC64(atom_and, CU2CL_ONE_OPERAND)
CU2CL_DECLARE_ATOMIC64(atom_or, CU2CL_ONE_OPERAND)
CU2CL_DECLARE_ATOMIC64(atom_xor, CU2CL_ONE_OPERAND)
CU2CL_DECLARE_ATOMIC64(atom_cmpxchg, CU2CL_TWO_OPERANDS)
#endif
