/* CUDA's qualifiers. */
#ifndef __HOST_DEFINES_H__ /* Thrust 1.x tests for this name. */
#define __HOST_DEFINES_H__

#ifdef __CU2CL_PARSER__
/* These stay in the token stream, where the translator turns them into annotations. */
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define __launch_bounds__(...) __attribute__((annotate("cu2cl.launch_bounds", __VA_ARGS__)))
#define __cluster_dims__(...) __attribute__((annotate("cu2cl.cluster_dims", ##__VA_ARGS__)))

/* In device code, a call of the function is a call of the OpenCL C function `name`. */
#define __CU2CL_PRIMITIVE(kind, name) __attribute__((annotate("cu2cl.primitive", #kind, #name)))
#define __CU2CL_BUILTIN_VARIABLE __attribute__((annotate("cu2cl.builtin_variable")))
#else
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __cluster_dims__(...)
#define __CU2CL_PRIMITIVE(kind, name)
#define __CU2CL_BUILTIN_VARIABLE
#endif

/* With -arch=sm_90a, device code may use the instructions that only Hopper has. */
#if defined(__CU2CL_SM_90A__) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900
#define __CUDA_ARCH_FEAT_SM90_ALL 1
#define __CUDA_ARCH_SPECIFIC__ 900
#define __CUDA_ARCH_FAMILY_SPECIFIC__ 900
#endif

#define __location__(space) __##space##__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __no_return__ __attribute__((noreturn))
#define __forceinline__ __inline__

/* Hints. __noinline__ must expand to nothing, because libstdc++ also writes it inside __attribute__((...)). */
#define __noinline__
#define __inline_hint__
#define __grid_constant__
#define __maxnreg__(registers)
#define __nv_pure__
#define __device_builtin__
#define __cudart_builtin__

/* Device-only primitives. */
#define __CU2CL_PURE(name) __CU2CL_PRIMITIVE(pure, name) __device__
#define __CU2CL_EFFECT(name) __CU2CL_PRIMITIVE(effect, name) __device__

/* Marks a function that programs may also define for themselves. The host then calls theirs, which beats a template.
   As under nvcc, the device still calls ours, which enable_if makes the better overload. */
#ifdef __CU2CL_PARSER__
#define __CU2CL_REPLACEABLE __attribute__((enable_if(true, "")))
#else
#define __CU2CL_REPLACEABLE template <int = 0>
#endif

#endif
