// In the lane form only one work-item uses a block's shared memory, so its atomics there are plain accesses.

#ifdef CU2CL_LANES

#define CU2CL_ALONE(name, built_in, T, updated)                                                   \
  static CU2CL_INLINE CU2CL_OVERLOAD T name(volatile global T* p, T b) { return built_in(p, b); } \
  static CU2CL_INLINE CU2CL_OVERLOAD T name(volatile local T* p, T b) {                           \
    const T a = *p;                                                                               \
    *p = updated;                                                                                 \
    return a;                                                                                     \
  }
#define CU2CL_ALONE_ON_WORDS(name, built_in, updated) \
  CU2CL_ALONE(name, built_in, int, updated) CU2CL_ALONE(name, built_in, uint, updated)

CU2CL_ALONE_ON_WORDS(cu_alone_add, atomic_add, (uint)a + b)
CU2CL_ALONE_ON_WORDS(cu_alone_sub, atomic_sub, (uint)a - b)
CU2CL_ALONE_ON_WORDS(cu_alone_min, atomic_min, min(a, b))
CU2CL_ALONE_ON_WORDS(cu_alone_max, atomic_max, max(a, b))
CU2CL_ALONE_ON_WORDS(cu_alone_and, atomic_and, a& b)
CU2CL_ALONE_ON_WORDS(cu_alone_or, atomic_or, a | b)
CU2CL_ALONE_ON_WORDS(cu_alone_xor, atomic_xor, a ^ b)
CU2CL_ALONE_ON_WORDS(cu_alone_xchg, atomic_xchg, b)
CU2CL_ALONE(cu_alone_xchg, atomic_xchg, float, b)
CU2CL_ALONE(cu_alone_add64, atom_add, long, (ulong)a + b)
CU2CL_ALONE(cu_alone_add64, atom_add, ulong, a + b)

#define CU2CL_ALONE_CMPXCHG(name, built_in, T)                                                            \
  static CU2CL_INLINE CU2CL_OVERLOAD T name(volatile global T* p, T b, T c) { return built_in(p, b, c); } \
  static CU2CL_INLINE CU2CL_OVERLOAD T name(volatile local T* p, T b, T c) {                              \
    const T a = *p;                                                                                       \
    *p = a == b ? c : a;                                                                                  \
    return a;                                                                                             \
  }
CU2CL_ALONE_CMPXCHG(cu_alone_cmpxchg, atomic_cmpxchg, int)
CU2CL_ALONE_CMPXCHG(cu_alone_cmpxchg, atomic_cmpxchg, uint)
CU2CL_ALONE_CMPXCHG(cu_alone_cmpxchg64, atom_cmpxchg, long)
CU2CL_ALONE_CMPXCHG(cu_alone_cmpxchg64, atom_cmpxchg, ulong)

#undef atomic_add
#define atomic_add cu_alone_add
#undef atomic_sub
#define atomic_sub cu_alone_sub
#undef atomic_min
#define atomic_min cu_alone_min
#undef atomic_max
#define atomic_max cu_alone_max
#undef atomic_and
#define atomic_and cu_alone_and
#undef atomic_or
#define atomic_or cu_alone_or
#undef atomic_xor
#define atomic_xor cu_alone_xor
#undef atomic_xchg
#define atomic_xchg cu_alone_xchg
#undef atomic_cmpxchg
#define atomic_cmpxchg cu_alone_cmpxchg
#undef atom_add
#define atom_add cu_alone_add64
#undef atom_cmpxchg
#define atom_cmpxchg cu_alone_cmpxchg64

#endif
