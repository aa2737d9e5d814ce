/* Atomic operations on global and shared memory. */
#pragma once

#if defined(__CUDACC__) && defined(__cplusplus)

#include "vector_functions.h"

/* A function in its three scopes. The scope of a device includes that of a block, and so serves for it. */
#define __CU2CL_SCOPED(name, type, parameters, primitive, system)               \
  __CU2CL_PRIMITIVE(atomic, primitive) __device__ type name parameters;         \
  __CU2CL_PRIMITIVE(atomic, primitive) __device__ type name##_block parameters; \
  __CU2CL_PRIMITIVE(atomic, system) __device__ type name##_system parameters;
#define __CU2CL_ATOMIC(name, type, primitive, system) \
  __CU2CL_SCOPED(name, type, (type * address, type value), primitive, system)
#define __CU2CL_ATOMIC_CAS(type, primitive) \
  __CU2CL_SCOPED(atomicCAS, type, (type * address, type expected, type value), primitive, cu_system_cmpxchg)

#define __CU2CL_INTEGER_ATOMICS(name, operation)                            \
  __CU2CL_ATOMIC(name, int, atomic_##operation, cu_system_##operation)      \
  __CU2CL_ATOMIC(name, unsigned, atomic_##operation, cu_system_##operation) \
  __CU2CL_ATOMIC(name, unsigned long long, atom_##operation, cu_system_##operation)

__CU2CL_INTEGER_ATOMICS(atomicAdd, add)
__CU2CL_INTEGER_ATOMICS(atomicExch, xchg)
__CU2CL_INTEGER_ATOMICS(atomicMin, min)
__CU2CL_INTEGER_ATOMICS(atomicMax, max)
__CU2CL_INTEGER_ATOMICS(atomicAnd, and)
__CU2CL_INTEGER_ATOMICS(atomicOr, or)
__CU2CL_INTEGER_ATOMICS(atomicXor, xor)
__CU2CL_ATOMIC(atomicMin, long long, atom_min, cu_system_min)
__CU2CL_ATOMIC(atomicMax, long long, atom_max, cu_system_max)
__CU2CL_ATOMIC(atomicAnd, long long, atom_and, cu_system_and)
__CU2CL_ATOMIC(atomicOr, long long, atom_or, cu_system_or)
__CU2CL_ATOMIC(atomicXor, long long, atom_xor, cu_system_xor)
__CU2CL_ATOMIC(atomicSub, int, atomic_sub, cu_system_sub)
__CU2CL_ATOMIC(atomicSub, unsigned, atomic_sub, cu_system_sub)
__CU2CL_ATOMIC(atomicInc, unsigned, cu_atomic_inc, cu_system_inc)
__CU2CL_ATOMIC(atomicDec, unsigned, cu_atomic_dec, cu_system_dec)
__CU2CL_ATOMIC(atomicAdd, float, cu_atomic_add, cu_system_add)
__CU2CL_ATOMIC(atomicExch, float, atomic_xchg, cu_system_xchg)
__CU2CL_ATOMIC_CAS(int, atomic_cmpxchg)
__CU2CL_ATOMIC_CAS(unsigned, atomic_cmpxchg)
__CU2CL_ATOMIC_CAS(unsigned long long, atom_cmpxchg)

__CU2CL_PRIMITIVE(atomic, cu_atomic_cmpxchg16)
__device__ unsigned short atomicCAS(unsigned short* address, unsigned short expected, unsigned short value);

/* Programs written before compute capability 6.0 bring their own atomicAdd on doubles. */
__CU2CL_REPLACEABLE __CU2CL_PRIMITIVE(atomic, cu_atomic_add)
__device__ double atomicAdd(double* address, double value);
__CU2CL_PRIMITIVE(atomic, cu_atomic_add) __device__ double atomicAdd_block(double* address, double value);
__CU2CL_PRIMITIVE(atomic, cu_system_add) __device__ double atomicAdd_system(double* address, double value);

/* Each element is added atomically by itself. Before compute capability 9.0, programs bring their own. */
#define __CU2CL_VECTOR_ATOMICS(name)                                                                       \
  __CU2CL_REPLACEABLE inline __device__ float2 name(float2* address, float2 value) {                       \
    return make_float2(name(&address->x, value.x), name(&address->y, value.y));                            \
  }                                                                                                        \
  __CU2CL_REPLACEABLE inline __device__ float4 name(float4* address, float4 value) {                       \
    return make_float4(name(&address->x, value.x), name(&address->y, value.y), name(&address->z, value.z), \
                       name(&address->w, value.w));                                                        \
  }
__CU2CL_VECTOR_ATOMICS(atomicAdd)
__CU2CL_VECTOR_ATOMICS(atomicAdd_block)
__CU2CL_VECTOR_ATOMICS(atomicAdd_system)

#undef __CU2CL_VECTOR_ATOMICS
#undef __CU2CL_INTEGER_ATOMICS
#undef __CU2CL_ATOMIC_CAS
#undef __CU2CL_ATOMIC
#undef __CU2CL_SCOPED

#endif
