// The atomics that OpenCL C 1.2 lacks. Each returns the old value.

// Defines `name` for one address space: a PTX instruction, or a loop that replaces the old value `a` by the expression
// `updated`. Bits is the unsigned integer of T's size, and `cmpxchg` swaps one.
#define CU2CL_ATOMIC_IN(name, space, ptx_space, T, Bits, cmpxchg, sm, instruction, updated)                         \
  static CU2CL_OVERLOAD CU2CL_ON_SHARED T name(volatile space T* p, T b) {                                          \
    T a;                                                                                                            \
    CU2CL_SINCE_##sm(                                                                                               \
        __asm__ volatile("atom" ptx_space instruction " %0, [%1], %2;" : "=" CU2CL_REGISTER_##T(a) : "l"((ulong)p), \
                         CU2CL_REGISTER_##T(b) : "memory"),                                                         \
        CU2CL_UPDATE_LOOP(space, T, Bits, cmpxchg, updated));                                                       \
    return a;                                                                                                       \
  }
#define CU2CL_UPDATE_LOOP(space, T, Bits, cmpxchg, updated)                      \
  Bits expected;                                                                 \
  Bits found = *(volatile space Bits*)p;                                         \
  do {                                                                           \
    expected = found;                                                            \
    a = as_##T(expected);                                                        \
    found = cmpxchg((volatile space Bits*)p, expected, as_##Bits((T)(updated))); \
  } while (found != expected)

#define CU2CL_ATOMIC(name, T, Bits, cmpxchg, sm, instruction, updated)                 \
  CU2CL_ATOMIC_IN(name, global, ".global", T, Bits, cmpxchg, sm, instruction, updated) \
  CU2CL_ATOMIC_IN(name, local, ".shared", T, Bits, cmpxchg, sm, instruction, updated)

// Works on the aligned word around the 16 bits.
#define CU2CL_CMPXCHG16(name, space)                                                                           \
  static CU2CL_OVERLOAD CU2CL_ON_SHARED ushort name(volatile space ushort* p, ushort expected, ushort value) { \
    const uint index = (size_t)p / 2 % 2;                                                                      \
    volatile space uint* word = (volatile space uint*)(p - index);                                             \
    const uint shift = 16 * index;                                                                             \
    uint found = CU2CL_VOLATILE_READ(*word);                                                                   \
    while ((ushort)(found >> shift) == expected) {                                                             \
      const uint old = found;                                                                                  \
      found = atomic_cmpxchg(word, old, old ^ (uint)(expected ^ value) << shift);                              \
      if (found == old) break;                                                                                 \
    }                                                                                                          \
    return found >> shift;                                                                                     \
  }
CU2CL_CMPXCHG16(cu_atomic_cmpxchg16, global)
CU2CL_CMPXCHG16(cu_atomic_cmpxchg16, local)

CU2CL_ATOMIC(cu_atomic_inc, uint, uint, atomic_cmpxchg, 30, ".inc.u32", a >= b ? 0 : a + 1)
CU2CL_ATOMIC(cu_atomic_dec, uint, uint, atomic_cmpxchg, 30, ".dec.u32", a == 0 || a > b ? b : a - 1)

// The GPUs' own additions round to nearest, as CUDA's do. Those in global memory may do nothing at all if it is the
// host's, so the runtime defines CU2CL_DEVICE_MEMORY for a launch that can reach none of that. It defines
// CU2CL_FLOAT_ATOMICS where Intel's driver has them.
#if CU2CL_AMD_HAS(global_atomic_fadd_f32) && defined(CU2CL_DEVICE_MEMORY) && \
    (CU2CL_AMD_HAS(global_atomic_fadd_f64) || CU2CL_AMD_HAS(s_sendmsg_rtnl))
static CU2CL_OVERLOAD float cu_atomic_add(volatile global float* p, float b) {
  return __builtin_amdgcn_global_atomic_fadd_f32((global float*)p, b);
}
#elif defined(CU2CL_FLOAT_ATOMICS) && defined(CU2CL_DEVICE_MEMORY)
CU2CL_OVERLOAD float __spirv_AtomicFAddEXT(global float* p, int scope, int semantics, float b);
static CU2CL_OVERLOAD float cu_atomic_add(volatile global float* p, float b) {
  return __spirv_AtomicFAddEXT((global float*)p, 1, 0, b);
}
#else
CU2CL_ATOMIC_IN(cu_atomic_add, global, ".global", float, uint, atomic_cmpxchg, 30, ".add.f32", a + b)
#endif
#if CU2CL_AMD_HAS(ds_faddf)
static CU2CL_OVERLOAD float cu_atomic_add(volatile local float* p, float b) {
  return __builtin_amdgcn_ds_faddf((local float*)p, b, 0, 0, false);
}
#else
CU2CL_ATOMIC_IN(cu_atomic_add, local, ".shared", float, uint, atomic_cmpxchg, 30, ".add.f32", a + b)
#endif
#if CU2CL_AMD_HAS(global_atomic_fadd_f64) && defined(CU2CL_DEVICE_MEMORY)
static CU2CL_OVERLOAD double cu_atomic_add(volatile global double* p, double b) {
  return __builtin_amdgcn_global_atomic_fadd_f64((global double*)p, b);
}
static CU2CL_OVERLOAD double cu_atomic_add(volatile local double* p, double b) {
  return __builtin_amdgcn_ds_atomic_fadd_f64((local double*)p, b);
}
#elif defined(cl_khr_fp64)
CU2CL_ATOMIC(cu_atomic_add, double, ulong, atom_cmpxchg, 60, ".add.f64", a + b)
#endif

// Atomics that the host and other devices also see as atomic. Only NVIDIA tells them from the ordinary ones, `plain`.
#define CU2CL_SYSTEM_ATOMIC(name, T, instruction, plain)                                                             \
  static CU2CL_OVERLOAD T name(volatile global T* p, T b) {                                                          \
    T a;                                                                                                             \
    CU2CL_SINCE_60(                                                                                                  \
        __asm__ volatile("atom.global.sys" instruction " %0, [%1], %2;" : "=" CU2CL_REGISTER_##T(a) : "l"((ulong)p), \
                         CU2CL_REGISTER_##T(b) : "memory"),                                                          \
        a = plain(p, b));                                                                                            \
    return a;                                                                                                        \
  }                                                                                                                  \
  static CU2CL_OVERLOAD CU2CL_ON_SHARED T name(volatile local T* p, T b) { return plain(p, b); }
#define CU2CL_SYSTEM_BITWISE(name, operation)                                \
  CU2CL_SYSTEM_ATOMIC(name, int, "." #operation ".b32", atomic_##operation)  \
  CU2CL_SYSTEM_ATOMIC(name, uint, "." #operation ".b32", atomic_##operation) \
  CU2CL_SYSTEM_ATOMIC(name, long, "." #operation ".b64", atom_##operation)   \
  CU2CL_SYSTEM_ATOMIC(name, ulong, "." #operation ".b64", atom_##operation)
#define CU2CL_SYSTEM_EXTREME(name, operation)                                \
  CU2CL_SYSTEM_ATOMIC(name, int, "." #operation ".s32", atomic_##operation)  \
  CU2CL_SYSTEM_ATOMIC(name, uint, "." #operation ".u32", atomic_##operation) \
  CU2CL_SYSTEM_ATOMIC(name, long, "." #operation ".s64", atom_##operation)   \
  CU2CL_SYSTEM_ATOMIC(name, ulong, "." #operation ".u64", atom_##operation)
#define CU2CL_SYSTEM_CMPXCHG(name, T, instruction, plain)                                             \
  static CU2CL_OVERLOAD T name(volatile global T* p, T b, T c) {                                      \
    T a;                                                                                              \
    CU2CL_SINCE_60(__asm__ volatile("atom.global.sys" instruction                                     \
                                    " %0, [%1], %2, %3;" : "=" CU2CL_REGISTER_##T(a) : "l"((ulong)p), \
                                    CU2CL_REGISTER_##T(b), CU2CL_REGISTER_##T(c) : "memory"),         \
                   a = plain(p, b, c));                                                               \
    return a;                                                                                         \
  }                                                                                                   \
  static CU2CL_OVERLOAD CU2CL_ON_SHARED T name(volatile local T* p, T b, T c) { return plain(p, b, c); }

CU2CL_SYSTEM_ATOMIC(cu_system_add, int, ".add.s32", atomic_add)
CU2CL_SYSTEM_ATOMIC(cu_system_add, uint, ".add.u32", atomic_add)
CU2CL_SYSTEM_ATOMIC(cu_system_add, ulong, ".add.u64", atom_add)
CU2CL_SYSTEM_ATOMIC(cu_system_add, float, ".add.f32", cu_atomic_add)
#ifdef cl_khr_fp64
CU2CL_SYSTEM_ATOMIC(cu_system_add, double, ".add.f64", cu_atomic_add)
#endif
CU2CL_SYSTEM_ATOMIC(cu_system_xchg, int, ".exch.b32", atomic_xchg)
CU2CL_SYSTEM_ATOMIC(cu_system_xchg, uint, ".exch.b32", atomic_xchg)
CU2CL_SYSTEM_ATOMIC(cu_system_xchg, ulong, ".exch.b64", atom_xchg)
CU2CL_SYSTEM_ATOMIC(cu_system_xchg, float, ".exch.b32", atomic_xchg)
CU2CL_SYSTEM_ATOMIC(cu_system_inc, uint, ".inc.u32", cu_atomic_inc)
CU2CL_SYSTEM_ATOMIC(cu_system_dec, uint, ".dec.u32", cu_atomic_dec)
CU2CL_SYSTEM_EXTREME(cu_system_min, min)
CU2CL_SYSTEM_EXTREME(cu_system_max, max)
CU2CL_SYSTEM_BITWISE(cu_system_and, and)
CU2CL_SYSTEM_BITWISE(cu_system_or, or)
CU2CL_SYSTEM_BITWISE(cu_system_xor, xor)
CU2CL_SYSTEM_CMPXCHG(cu_system_cmpxchg, int, ".cas.b32", atomic_cmpxchg)
CU2CL_SYSTEM_CMPXCHG(cu_system_cmpxchg, uint, ".cas.b32", atomic_cmpxchg)
CU2CL_SYSTEM_CMPXCHG(cu_system_cmpxchg, ulong, ".cas.b64", atom_cmpxchg)

#define CU2CL_SYSTEM_SUB(name, space, T) \
  static CU2CL_OVERLOAD CU2CL_ON_SHARED T name(volatile space T* p, T b) { return cu_system_add(p, (T)(0u - b)); }
CU2CL_SYSTEM_SUB(cu_system_sub, global, int)
CU2CL_SYSTEM_SUB(cu_system_sub, global, uint)
CU2CL_SYSTEM_SUB(cu_system_sub, local, int)
CU2CL_SYSTEM_SUB(cu_system_sub, local, uint)
