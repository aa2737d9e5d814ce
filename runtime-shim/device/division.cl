// Division and square roots of floats that round correctly, as CUDA's do, where the driver's need not. There the
// runtime puts these calls in place of `/` and `/=`.

#ifdef CU2CL_INEXACT_DIVISION

// The mantissas cannot overflow, and `fma` finds what is left of them exactly.
static float cu_quotient(float a, float b) {
  int aPower, bPower;
  const float x = frexp(a, &aPower), y = frexp(b, &bPower);
  const float rough = native_recip(y);
  const float inverse = fma(fma(-y, rough, 1.0f), rough, rough);
  float q = x * inverse;
  for (int step = 0; step < 2; step++) q = fma(fma(-y, q, x), inverse, q);
  return isnormal(x) && isnormal(y) ? ldexp(q, aPower - bPower) : x / y;
}

#define CU2CL_DIVIDE_IN_PLACE(name, space)                                                                      \
  static CU2CL_OVERLOAD CU2CL_ON_SHARED float name(space float* a, float b) { return *a = cu_quotient(*a, b); } \
  static CU2CL_OVERLOAD CU2CL_ON_SHARED float name(volatile space float* a, float b) { return *a = cu_quotient(*a, b); }
CU2CL_FOR_SPACES(cu_divide_in_place, CU2CL_DIVIDE_IN_PLACE)

// The root is too small if the number exceeds its product with the next float, and likewise too large.
static CU2CL_OVERLOAD float cu_root(float a) {
  const int half_power = (as_int(a) >> 24) - 63;
  const float x = ldexp(a, -2 * half_power);
  const float rough = sqrt(x);
  const float root = fma(fma(-rough, rough, x), 0.5f * native_recip(rough), rough);
  const float below = as_float(as_int(root) - 1), above = as_float(as_int(root) + 1);
  const float nearest = fma(-root, above, x) > 0 ? above : fma(-root, below, x) <= 0 ? below : root;
  return isnormal(a) && a > 0 ? ldexp(nearest, half_power) : sqrt(a);
}
#ifdef cl_khr_fp64
CU2CL_PASS_ONE(cu_root, sqrt, double)
#endif
CU2CL_FOR_VECTORS(cu_root, sqrt, CU2CL_PASS_ONE)
#undef sqrt
#define sqrt(a) cu_root(a)

#endif
