// `double` in software, as the `ulong` of its bits. For each primitive NAME that takes one, a kernel's soft form calls
// NAME_soft, and NAME_to_soft for one that only gives one. The results are those of IEEE 754.

#ifdef CU2CL_SOFT_DOUBLE

#define CU2CL_SOFT_SIGN (1UL << 63)
#define CU2CL_SOFT_INFINITY (0x7ffUL << 52)
#define CU2CL_SOFT_ONE (0x3ffUL << 52)
#define CU2CL_SOFT_HALF (0x3feUL << 52)
#define CU2CL_SOFT_NAN (0xfffUL << 51)

#define as_double_to_soft(a) ((ulong)(a))
#define as_ulong_soft(a) (a)
#define as_long_soft(a) ((long)(a))
#define cu_nan_to_soft(tag) CU2CL_SOFT_NAN

static ulong fabs_soft(ulong a) { return a & ~CU2CL_SOFT_SIGN; }
static ulong cu_negate_soft(ulong a) { return a ^ CU2CL_SOFT_SIGN; }
static ulong copysign_soft(ulong a, ulong b) { return fabs_soft(a) | (b & CU2CL_SOFT_SIGN); }
static int signbit_soft(ulong a) { return a >> 63; }
static int isnan_soft(ulong a) { return fabs_soft(a) > CU2CL_SOFT_INFINITY; }
static int isinf_soft(ulong a) { return fabs_soft(a) == CU2CL_SOFT_INFINITY; }
static int isfinite_soft(ulong a) { return fabs_soft(a) < CU2CL_SOFT_INFINITY; }
static int isnormal_soft(ulong a) { return isfinite_soft(a) && (a & CU2CL_SOFT_INFINITY) != 0; }
static bool cu_is_ordinary(ulong a) { return isfinite_soft(a) && fabs_soft(a) != 0; }

// An integer that is ordered as the numbers are.
static long cu_order_of(ulong a) { return signbit_soft(a) ? -(long)fabs_soft(a) : (long)a; }
static int isunordered_soft(ulong a, ulong b) { return isnan_soft(a) || isnan_soft(b); }
#define CU2CL_SOFT_COMPARISON(name, operator) \
  static int name(ulong a, ulong b) { return !isunordered_soft(a, b) && cu_order_of(a) operator cu_order_of(b); }
CU2CL_SOFT_COMPARISON(isequal_soft, ==)
CU2CL_SOFT_COMPARISON(isless_soft, <)
CU2CL_SOFT_COMPARISON(islessequal_soft, <=)
CU2CL_SOFT_COMPARISON(isgreater_soft, >)
CU2CL_SOFT_COMPARISON(isgreaterequal_soft, >=)
CU2CL_SOFT_COMPARISON(islessgreater_soft, !=)
static int isnotequal_soft(ulong a, ulong b) { return !isequal_soft(a, b); }

// -0 is below +0, and a NaN is passed over.
static ulong fmin_soft(ulong a, ulong b) {
  return isnan_soft(a) || isless_soft(b, a) || (isequal_soft(a, b) && signbit_soft(b)) ? b : a;
}
static ulong fmax_soft(ulong a, ulong b) { return cu_negate_soft(fmin_soft(cu_negate_soft(a), cu_negate_soft(b))); }

// Arithmetic, in each mode of rounding.
static CU2CL_OUT_OF_LINE ulong cu_double_fma(ulong a, ulong b, ulong c, int mode) {
  return cu_soft_fma(CU2CL_DOUBLE, a, b, c, mode);
}
static ulong cu_double_add(ulong a, ulong b, int mode) { return cu_double_fma(a, CU2CL_SOFT_ONE, b, mode); }
static ulong cu_double_subtract(ulong a, ulong b, int mode) { return cu_double_add(a, cu_negate_soft(b), mode); }
static ulong cu_double_multiply(ulong a, ulong b, int mode) {
  return cu_double_fma(a, b, mode == CU2CL_DOWN ? 0 : CU2CL_SOFT_SIGN, mode);
}
static CU2CL_OUT_OF_LINE ulong cu_double_divide(ulong a, ulong b, int mode) {
  return cu_soft_divide(CU2CL_DOUBLE, a, b, mode);
}
static ulong cu_double_invert(ulong a, int mode) { return cu_double_divide(CU2CL_SOFT_ONE, a, mode); }
static CU2CL_OUT_OF_LINE ulong cu_double_sqrt(ulong a, int mode) { return cu_soft_sqrt(CU2CL_DOUBLE, a, mode); }

static ulong cu_double_integral(ulong a, int mode) {
  const ulong large = copysign_soft(CU2CL_SOFT_ONE + (52UL << 52), a);  // From here on, all numbers are whole.
  if (fabs_soft(a) >= fabs_soft(large)) return a;
  return copysign_soft(cu_double_subtract(cu_double_add(a, large, mode), large, mode), a);
}

// Conversions to integers saturate, and NaN gives the sign bit alone.
static ulong cu_double_to_ulong(ulong a, int mode) {
  if (isnan_soft(a)) return 1UL << 63;
  if (signbit_soft(a)) return 0;
  int exponent;
  const ulong significand = cu_soft_unpack(CU2CL_DOUBLE, cu_double_integral(a, mode), &exponent);
  return exponent > 1 ? ULONG_MAX : exponent == 1 ? significand << 1 : significand >> min(-exponent, 63);
}
static long cu_double_to_long(ulong a, int mode) {
  if (isnan_soft(a)) return LONG_MIN;
  const ulong magnitude = cu_double_to_ulong(fabs_soft(cu_double_integral(a, mode)), CU2CL_TO_ZERO);
  return signbit_soft(a) ? -min(magnitude, 1UL << 63) : min(magnitude, (ulong)LONG_MAX);
}
static int cu_double_to_int(ulong a, int mode) { return convert_int_sat(cu_double_to_long(a, mode)); }
static uint cu_double_to_uint(ulong a, int mode) {
  return isnan_soft(a) ? 1u << 31 : convert_uint_sat(cu_double_to_ulong(a, mode));
}
static float cu_double_narrow(ulong a, int mode) {
  return as_float((uint)cu_soft_convert(CU2CL_FLOAT, CU2CL_DOUBLE, a, mode));
}
static ulong cu_double_from_long(long a, int mode) { return cu_soft_from_signed(CU2CL_DOUBLE, a, mode); }
static ulong cu_double_from_ulong(ulong a, int mode) { return cu_soft_round(CU2CL_DOUBLE, false, a, 0, mode); }

// The primitives that are those with a mode.
#define CU2CL_IN_MODE_1(name, R, function, mode) \
  static R name(ulong a) { return function(a, mode); }
#define CU2CL_IN_MODE_2(name, function, mode) \
  static ulong name(ulong a, ulong b) { return function(a, b, mode); }
#define CU2CL_IN_MODE_3(name, function, mode) \
  static ulong name(ulong a, ulong b, ulong c) { return function(a, b, c, mode); }
CU2CL_IN_MODE_2(cu_dadd_rn_soft, cu_double_add, CU2CL_NEAREST)
CU2CL_IN_MODE_2(cu_dadd_rz_soft, cu_double_add, CU2CL_TO_ZERO)
CU2CL_IN_MODE_2(cu_dadd_ru_soft, cu_double_add, CU2CL_UP)
CU2CL_IN_MODE_2(cu_dadd_rd_soft, cu_double_add, CU2CL_DOWN)
CU2CL_IN_MODE_2(cu_dsub_rn_soft, cu_double_subtract, CU2CL_NEAREST)
CU2CL_IN_MODE_2(cu_dsub_rz_soft, cu_double_subtract, CU2CL_TO_ZERO)
CU2CL_IN_MODE_2(cu_dsub_ru_soft, cu_double_subtract, CU2CL_UP)
CU2CL_IN_MODE_2(cu_dsub_rd_soft, cu_double_subtract, CU2CL_DOWN)
CU2CL_IN_MODE_2(cu_dmul_rn_soft, cu_double_multiply, CU2CL_NEAREST)
CU2CL_IN_MODE_2(cu_dmul_rz_soft, cu_double_multiply, CU2CL_TO_ZERO)
CU2CL_IN_MODE_2(cu_dmul_ru_soft, cu_double_multiply, CU2CL_UP)
CU2CL_IN_MODE_2(cu_dmul_rd_soft, cu_double_multiply, CU2CL_DOWN)
CU2CL_IN_MODE_2(cu_ddiv_rn_soft, cu_double_divide, CU2CL_NEAREST)
CU2CL_IN_MODE_2(cu_ddiv_rz_soft, cu_double_divide, CU2CL_TO_ZERO)
CU2CL_IN_MODE_2(cu_ddiv_ru_soft, cu_double_divide, CU2CL_UP)
CU2CL_IN_MODE_2(cu_ddiv_rd_soft, cu_double_divide, CU2CL_DOWN)
CU2CL_IN_MODE_3(fma_soft, cu_double_fma, CU2CL_NEAREST)
CU2CL_IN_MODE_3(cu_fma_rz_soft, cu_double_fma, CU2CL_TO_ZERO)
CU2CL_IN_MODE_3(cu_fma_ru_soft, cu_double_fma, CU2CL_UP)
CU2CL_IN_MODE_3(cu_fma_rd_soft, cu_double_fma, CU2CL_DOWN)
CU2CL_IN_MODE_1(cu_drcp_rn_soft, ulong, cu_double_invert, CU2CL_NEAREST)
CU2CL_IN_MODE_1(cu_drcp_rz_soft, ulong, cu_double_invert, CU2CL_TO_ZERO)
CU2CL_IN_MODE_1(cu_drcp_ru_soft, ulong, cu_double_invert, CU2CL_UP)
CU2CL_IN_MODE_1(cu_drcp_rd_soft, ulong, cu_double_invert, CU2CL_DOWN)
CU2CL_IN_MODE_1(cu_dsqrt_rn_soft, ulong, cu_double_sqrt, CU2CL_NEAREST)
CU2CL_IN_MODE_1(cu_dsqrt_rz_soft, ulong, cu_double_sqrt, CU2CL_TO_ZERO)
CU2CL_IN_MODE_1(cu_dsqrt_ru_soft, ulong, cu_double_sqrt, CU2CL_UP)
CU2CL_IN_MODE_1(cu_dsqrt_rd_soft, ulong, cu_double_sqrt, CU2CL_DOWN)
CU2CL_IN_MODE_1(cu_double2int_rn_soft, int, cu_double_to_int, CU2CL_NEAREST)
CU2CL_IN_MODE_1(cu_double2int_rz_soft, int, cu_double_to_int, CU2CL_TO_ZERO)
CU2CL_IN_MODE_1(cu_double2int_ru_soft, int, cu_double_to_int, CU2CL_UP)
CU2CL_IN_MODE_1(cu_double2int_rd_soft, int, cu_double_to_int, CU2CL_DOWN)
CU2CL_IN_MODE_1(cu_double2uint_rn_soft, uint, cu_double_to_uint, CU2CL_NEAREST)
CU2CL_IN_MODE_1(cu_double2uint_rz_soft, uint, cu_double_to_uint, CU2CL_TO_ZERO)
CU2CL_IN_MODE_1(cu_double2uint_ru_soft, uint, cu_double_to_uint, CU2CL_UP)
CU2CL_IN_MODE_1(cu_double2uint_rd_soft, uint, cu_double_to_uint, CU2CL_DOWN)
CU2CL_IN_MODE_1(cu_double2ll_rn_soft, long, cu_double_to_long, CU2CL_NEAREST)
CU2CL_IN_MODE_1(cu_double2ll_rz_soft, long, cu_double_to_long, CU2CL_TO_ZERO)
CU2CL_IN_MODE_1(cu_double2ll_ru_soft, long, cu_double_to_long, CU2CL_UP)
CU2CL_IN_MODE_1(cu_double2ll_rd_soft, long, cu_double_to_long, CU2CL_DOWN)
CU2CL_IN_MODE_1(cu_double2ull_rn_soft, ulong, cu_double_to_ulong, CU2CL_NEAREST)
CU2CL_IN_MODE_1(cu_double2ull_rz_soft, ulong, cu_double_to_ulong, CU2CL_TO_ZERO)
CU2CL_IN_MODE_1(cu_double2ull_ru_soft, ulong, cu_double_to_ulong, CU2CL_UP)
CU2CL_IN_MODE_1(cu_double2ull_rd_soft, ulong, cu_double_to_ulong, CU2CL_DOWN)
CU2CL_IN_MODE_1(convert_float_soft, float, cu_double_narrow, CU2CL_NEAREST)
CU2CL_IN_MODE_1(cu_double2float_rz_soft, float, cu_double_narrow, CU2CL_TO_ZERO)
CU2CL_IN_MODE_1(cu_double2float_ru_soft, float, cu_double_narrow, CU2CL_UP)
CU2CL_IN_MODE_1(cu_double2float_rd_soft, float, cu_double_narrow, CU2CL_DOWN)
CU2CL_IN_MODE_1(cu_ll2double_rz_to_soft, ulong, cu_double_from_long, CU2CL_TO_ZERO)
CU2CL_IN_MODE_1(cu_ll2double_ru_to_soft, ulong, cu_double_from_long, CU2CL_UP)
CU2CL_IN_MODE_1(cu_ll2double_rd_to_soft, ulong, cu_double_from_long, CU2CL_DOWN)
CU2CL_IN_MODE_1(cu_ull2double_rz_to_soft, ulong, cu_double_from_ulong, CU2CL_TO_ZERO)
CU2CL_IN_MODE_1(cu_ull2double_ru_to_soft, ulong, cu_double_from_ulong, CU2CL_UP)
CU2CL_IN_MODE_1(cu_ull2double_rd_to_soft, ulong, cu_double_from_ulong, CU2CL_DOWN)
CU2CL_IN_MODE_1(rint_soft, ulong, cu_double_integral, CU2CL_NEAREST)
CU2CL_IN_MODE_1(trunc_soft, ulong, cu_double_integral, CU2CL_TO_ZERO)
CU2CL_IN_MODE_1(ceil_soft, ulong, cu_double_integral, CU2CL_UP)
CU2CL_IN_MODE_1(floor_soft, ulong, cu_double_integral, CU2CL_DOWN)
#define sqrt_soft cu_dsqrt_rn_soft
#define cu_to_int_soft cu_double2int_rz_soft
#define cu_to_uint_soft cu_double2uint_rz_soft
#define cu_to_long_soft cu_double2ll_rz_soft
#define cu_to_ulong_soft cu_double2ull_rz_soft
static ulong cu_add_product_soft(ulong c, ulong a, ulong b) { return fma_soft(a, b, c); }

static CU2CL_OVERLOAD ulong convert_double_to_soft(int a) { return cu_double_from_long(a, CU2CL_NEAREST); }
static CU2CL_OVERLOAD ulong convert_double_to_soft(uint a) { return cu_double_from_long(a, CU2CL_NEAREST); }
static CU2CL_OVERLOAD ulong convert_double_to_soft(long a) { return cu_double_from_long(a, CU2CL_NEAREST); }
static CU2CL_OVERLOAD ulong convert_double_to_soft(ulong a) { return cu_double_from_ulong(a, CU2CL_NEAREST); }
static CU2CL_OVERLOAD ulong convert_double_to_soft(float a) {
  return cu_soft_convert(CU2CL_DOUBLE, CU2CL_FLOAT, as_uint(a), CU2CL_NEAREST);
}

CU2CL_ATOMIC(cu_atomic_add_soft, ulong, ulong, atom_cmpxchg, 60, ".add.f64", cu_dadd_rn_soft(a, b))
#define cu_system_add_soft cu_atomic_add_soft

#endif
