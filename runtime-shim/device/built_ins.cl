// Faster forms of some of OpenCL's built-ins. Macros put them in their place, so translated code keeps the usual names.

// The operators of vectors, in a port that was edited.
#define cu_vector_add(a, b) ((a) + (b))
#define cu_vector_subtract(a, b) ((a) - (b))
#define cu_vector_multiply(a, b) ((a) * (b))
#define cu_vector_divide(a, b) ((a) / (b))
#define cu_vector_negate(a) (-(a))

// Edited code may also have vectors, which `define(name, built_in, T)` passes on to the driver's function.
#define CU2CL_VECTORS_OF(T, name, built_in, define)                                                                   \
  define(name, built_in, T##2) define(name, built_in, T##3) define(name, built_in, T##4) define(name, built_in, T##8) \
      define(name, built_in, T##16)
#ifdef cl_khr_fp64
#define CU2CL_FOR_VECTORS(name, built_in, define) \
  CU2CL_VECTORS_OF(float, name, built_in, define) CU2CL_VECTORS_OF(double, name, built_in, define)
#else
#define CU2CL_FOR_VECTORS(name, built_in, define) CU2CL_VECTORS_OF(float, name, built_in, define)
#endif
#define CU2CL_PASS_ONE(name, built_in, T) \
  static CU2CL_OVERLOAD T name(T a) { return built_in(a); }
#define CU2CL_PASS_TWO(name, built_in, T) \
  static CU2CL_OVERLOAD T name(T a, T b) { return built_in(a, b); }

#ifndef CU2CL_LANES
// Most powers in real programs are squares, which one product rounds correctly.
static CU2CL_OVERLOAD float cu_pow(float a, float b) { return b == 2 ? cu_fmul_rn(a, a) : pow(a, b); }
#ifdef cl_khr_fp64
static CU2CL_OVERLOAD double cu_pow(double a, double b) { return b == 2 ? cu_dmul_rn(a, a) : pow(a, b); }
#endif
CU2CL_FOR_VECTORS(cu_pow, pow, CU2CL_PASS_TWO)
#undef pow
#define pow(a, b) cu_pow(a, b)
#endif

#if CU2CL_PTX >= 30
// The driver's own goes through the slow unit three times. Here the whole part of the exponent comes out of a sum's
// last bits, and whatever lies beyond the range of normal numbers stays in the fraction.
static CU2CL_OVERLOAD float cu_exp(float a) {
  const float kShift = 0x1.8p23f + 127;
  const float shifted = fma(clamp(a, -87.0f, 87.0f), M_LOG2E_F, kShift);
  const float fraction = fma(a, 1.92596303e-8f, fma(a, M_LOG2E_F, kShift - shifted));
  float power;
  __asm__("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(fraction));
  return power * as_float(as_uint(shifted) << 23);
}
#ifdef cl_khr_fp64
CU2CL_PASS_ONE(cu_exp, exp, double)
#endif
CU2CL_FOR_VECTORS(cu_exp, exp, CU2CL_PASS_ONE)
#define exp(a) cu_exp(a)
#endif

// NVIDIA's own has three branches, and a warp mostly takes them all. This is exp(-x * x) (1 - q) times a Chebyshev fit
// in q = (x - 3) / (x + 3), up to where the result underflows.
static CU2CL_INLINE CU2CL_OVERLOAD float cu_erfc(float a) {
  const float x = fabs(a) > 10.1f ? 10.1f : fabs(a);
  const float inverse = cu_fast_divide(1, x + 3);
  const float rough = fma(-6, inverse, 1);
  const float q = fma(inverse, fma(-rough, x, fma(-3, rough + 1, x)), rough);
  const float high = ((-5.56716332e-5f * q - 8.3279323e-5f) * q + 5.12928178e-4f) * q - 2.02819632e-4f;
  const float middle = ((high * q - 4.47274046e-3f) * q + 1.99212134e-2f) * q - 5.17444387e-2f;
  const float fit = fma(fma(fma(middle, q, 9.83714014e-2f), q, -0.147232413f), q, 0.179001153f);
  const float scaled = fma(-q, fit, fit);
  const float square = fma(x, x, 0.0f);
  const float tail = exp(-square) * fma(fma(-x, x, square), scaled, scaled);
  return a < 0 ? 2 - tail : tail;
}
#if CU2CL_PTX >= 30 || defined(CU2CL_LANES)
#ifdef cl_khr_fp64
CU2CL_PASS_ONE(cu_erfc, erfc, double)
#endif
CU2CL_FOR_VECTORS(cu_erfc, erfc, CU2CL_PASS_ONE)
#undef erfc
#define erfc(a) cu_erfc(a)
#endif
