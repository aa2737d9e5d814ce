// The support library of translated CUDA code. This first part says which device it is compiled for.
//
// CU2CL_NVIDIA            on NVIDIA's driver, the compute capability: 900 for 9.0
// CU2CL_AMD               defined on AMD's driver
// CU2CL_INTEL_GPU         defined on Intel's driver for GPUs
// CU2CL_SUB_GROUPS        a sub-group is one warp or two
// CU2CL_SOFT_DOUBLE       the device has no `double`, and the kernel only ever copies one or gives it to this library
// CU2CL_INEXACT_DIVISION  the device need not round a quotient or a square root of floats correctly
// CU2CL_HALF_ARITHMETIC   it computes with halves as IEEE 754 says
// CU2CL_PORTABLE          use the portable form of whatever has one
// CU2CL_FAST_MATH         nvcc's --use_fast_math
// CU2CL_SPECIAL           a build for known arguments
//
// A kernel is built with only the declarations that it reaches by identifier. So a macro that defines a function takes
// its name as the first argument, and never makes the name of another by pasting tokens.

#ifdef CU2CL_SOFT_DOUBLE
#undef cl_khr_fp64
#define double ulong
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef __AMDGCN__
#define CU2CL_HALF_ARITHMETIC
#endif
#ifdef CU2CL_HALF_ARITHMETIC
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#define CU2CL_OVERLOAD __attribute__((overloadable))
#define CU2CL_INLINE __attribute__((always_inline))
#define CU2CL_OUT_OF_LINE __attribute__((noinline))
#define CU2CL_CONVERGENT __attribute__((convergent))
#define CU2CL_FOR_SPACES(name, define) define(name, private) define(name, local) define(name, global)

// Where a warp's lanes run in step, as a wave or a part of one.
#if defined(CU2CL_AMD) || defined(CU2CL_SUB_GROUPS)
#define CU2CL_WAVES
#endif
// Where products of matrices are summed in the way that is fastest, and not in that of NVIDIA's tensor cores.
#if defined(CU2CL_WAVES) && (defined(CU2CL_AMD) || defined(CU2CL_INTEL_GPU) || defined(CU2CL_RUSTICL))
#define CU2CL_WAVE_PRODUCTS
#endif

// Whether the AMD GPU has a builtin. Its driver defines no macro for the chip or the size of a wave, and before Clang
// 15 every chip seemed to have every builtin.
#if defined(__AMDGCN__) && __clang_major__ >= 15
#define CU2CL_AMD_HAS(name) __has_builtin(__builtin_amdgcn_##name)
#else
#define CU2CL_AMD_HAS(name) 0
#endif

// The newest PTX that the library may use; 0 for none.
#if defined(CU2CL_NVIDIA) && !defined(CU2CL_PORTABLE)
#define CU2CL_PTX (CU2CL_NVIDIA / 10)
#else
#define CU2CL_PTX 0
#endif

// CU2CL_SINCE_80(native, portable) is `native` where the PTX of sm_80 may be used, and `portable` elsewhere.
#define CU2CL_NATIVE_FORM(native, portable) native
#define CU2CL_PORTABLE_FORM(native, portable) portable
#ifdef CU2CL_NVIDIA
#define CU2CL_SINCE_0 CU2CL_NATIVE_FORM  // For what has no portable form that is right on NVIDIA.
#else
#define CU2CL_SINCE_0 CU2CL_PORTABLE_FORM
#endif
#if CU2CL_PTX >= 30
#define CU2CL_SINCE_30 CU2CL_NATIVE_FORM
#else
#define CU2CL_SINCE_30 CU2CL_PORTABLE_FORM
#endif
#if CU2CL_PTX >= 53
#define CU2CL_SINCE_53 CU2CL_NATIVE_FORM
#else
#define CU2CL_SINCE_53 CU2CL_PORTABLE_FORM
#endif
#if CU2CL_PTX >= 60
#define CU2CL_SINCE_60 CU2CL_NATIVE_FORM
#else
#define CU2CL_SINCE_60 CU2CL_PORTABLE_FORM
#endif
#if CU2CL_PTX >= 61
#define CU2CL_SINCE_61 CU2CL_NATIVE_FORM
#else
#define CU2CL_SINCE_61 CU2CL_PORTABLE_FORM
#endif
#if CU2CL_PTX >= 70
#define CU2CL_SINCE_70 CU2CL_NATIVE_FORM
#else
#define CU2CL_SINCE_70 CU2CL_PORTABLE_FORM
#endif
#if CU2CL_PTX >= 75
#define CU2CL_SINCE_75 CU2CL_NATIVE_FORM
#else
#define CU2CL_SINCE_75 CU2CL_PORTABLE_FORM
#endif
#if CU2CL_PTX >= 80
#define CU2CL_SINCE_80 CU2CL_NATIVE_FORM
#else
#define CU2CL_SINCE_80 CU2CL_PORTABLE_FORM
#endif
#if CU2CL_PTX >= 89
#define CU2CL_SINCE_89 CU2CL_NATIVE_FORM
#else
#define CU2CL_SINCE_89 CU2CL_PORTABLE_FORM
#endif
#if CU2CL_PTX >= 90
#define CU2CL_SINCE_90 CU2CL_NATIVE_FORM
#else
#define CU2CL_SINCE_90 CU2CL_PORTABLE_FORM
#endif

// The asm constraint of each type.
#define CU2CL_REGISTER_short "h"
#define CU2CL_REGISTER_ushort "h"
#define CU2CL_REGISTER_int "r"
#define CU2CL_REGISTER_uint "r"
#define CU2CL_REGISTER_long "l"
#define CU2CL_REGISTER_ulong "l"
#define CU2CL_REGISTER_float "f"
#define CU2CL_REGISTER_double "d"

// Each of these defines a function of `a`, `b` and `c`, which are of type T, with a result of type R. It is one PTX
// instruction from compute capability `sm` on, and the expression `portable` on other devices.
#define CU2CL_UNARY(name, R, T, sm, instruction, portable)                                                \
  static R name(T a) {                                                                                    \
    R r;                                                                                                  \
    CU2CL_SINCE_##sm(__asm__(instruction " %0, %1;" : "=" CU2CL_REGISTER_##R(r) : CU2CL_REGISTER_##T(a)), \
                     r = portable);                                                                       \
    return r;                                                                                             \
  }
#define CU2CL_BINARY(name, R, T, sm, instruction, portable)                                                  \
  static CU2CL_INLINE R name(T a, T b) {                                                                     \
    R r;                                                                                                     \
    CU2CL_SINCE_##sm(__asm__(instruction " %0, %1, %2;" : "=" CU2CL_REGISTER_##R(r) : CU2CL_REGISTER_##T(a), \
                             CU2CL_REGISTER_##T(b)),                                                         \
                     r = portable);                                                                          \
    return r;                                                                                                \
  }
#define CU2CL_TERNARY(name, R, T, sm, instruction, portable)                                                     \
  static CU2CL_INLINE R name(T a, T b, T c) {                                                                    \
    R r;                                                                                                         \
    CU2CL_SINCE_##sm(__asm__(instruction " %0, %1, %2, %3;" : "=" CU2CL_REGISTER_##R(r) : CU2CL_REGISTER_##T(a), \
                             CU2CL_REGISTER_##T(b), CU2CL_REGISTER_##T(c)),                                      \
                     r = portable);                                                                              \
    return r;                                                                                                    \
  }

// Goes into the PTX instructions on floats that flush subnormals under --use_fast_math.
#ifdef CU2CL_FAST_MATH
#define CU2CL_FTZ ".ftz"
#else
#define CU2CL_FTZ ""
#endif
