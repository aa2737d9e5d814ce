// Under --use_fast_math, these built-ins stand for the fast intrinsics when they are called on floats. The files before
// this one keep the accurate ones.
#ifdef CU2CL_FAST_MATH

#ifdef cl_khr_fp64
#define CU2CL_FOR_DOUBLE(definition) definition
#else
#define CU2CL_FOR_DOUBLE(definition)
#endif
#define CU2CL_RELAXED(name, accurate, fast)                     \
  static CU2CL_OVERLOAD float name(float a) { return fast(a); } \
  CU2CL_FOR_DOUBLE(static CU2CL_OVERLOAD double name(double a) { return accurate(a); })

CU2CL_RELAXED(cu_relaxed_sin, sin, cu_fast_sin)
CU2CL_RELAXED(cu_relaxed_cos, cos, cu_fast_cos)
CU2CL_RELAXED(cu_relaxed_tan, tan, cu_fast_tan)
CU2CL_RELAXED(cu_relaxed_tanh, tanh, cu_fast_tanh)
CU2CL_RELAXED(cu_relaxed_exp, exp, cu_fast_exp)
CU2CL_RELAXED(cu_relaxed_exp2, exp2, cu_fast_exp2)
CU2CL_RELAXED(cu_relaxed_exp10, exp10, cu_fast_exp10)
CU2CL_RELAXED(cu_relaxed_log, log, cu_fast_log)
CU2CL_RELAXED(cu_relaxed_log2, log2, cu_fast_log2)
CU2CL_RELAXED(cu_relaxed_log10, log10, cu_fast_log10)
CU2CL_RELAXED(cu_relaxed_sqrt, sqrt, cu_fast_sqrt)
CU2CL_RELAXED(cu_relaxed_rsqrt, rsqrt, cu_fast_rsqrt)
static CU2CL_OVERLOAD float cu_relaxed_pow(float a, float b) { return cu_fast_pow(a, b); }
#ifdef cl_khr_fp64
static CU2CL_OVERLOAD double cu_relaxed_pow(double a, double b) { return pow(a, b); }
#endif

// Some drivers define the built-ins as macros.
#undef sin
#undef cos
#undef tan
#undef tanh
#undef exp
#undef exp2
#undef exp10
#undef log
#undef log2
#undef log10
#undef sqrt
#undef rsqrt
#undef pow
#define sin cu_relaxed_sin
#define cos cu_relaxed_cos
#define tan cu_relaxed_tan
#define tanh cu_relaxed_tanh
#define exp cu_relaxed_exp
#define exp2 cu_relaxed_exp2
#define exp10 cu_relaxed_exp10
#define log cu_relaxed_log
#define log2 cu_relaxed_log2
#define log10 cu_relaxed_log10
#define sqrt cu_relaxed_sqrt
#define rsqrt cu_relaxed_rsqrt
#define pow cu_relaxed_pow

#endif
