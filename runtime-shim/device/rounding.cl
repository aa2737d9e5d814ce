// Arithmetic and conversions with a rounding mode in their names. Devices without PTX round to nearest in hardware, and
// in the other directions in software.

// Hides a value from the optimiser, so that the operations before and after it are not fused. NVIDIA's
// assembler sees through it, so there the instructions with .rn are always used.
#ifdef __AMDGCN__
#define CU2CL_OPAQUE(name, T)         \
  static CU2CL_OVERLOAD T name(T a) { \
    __asm__("" : "+v"(a));            \
    return a;                         \
  }
#else
#define CU2CL_OPAQUE(name, T)         \
  static CU2CL_OVERLOAD T name(T a) { \
    volatile T hidden = a;            \
    return hidden;                    \
  }
#endif

// The hardware's division and square root are approximate under fast math, and on some devices always.
#if defined(CU2CL_FAST_MATH) || defined(CU2CL_INEXACT_DIVISION)
#define CU2CL_EXACT(hardware, software) software
#else
#define CU2CL_EXACT(hardware, software) hardware
#endif

// The operations of soft_float.cl on values of type T, whose bits are a Bits. The zero that is added to a product is
// the one that leaves the sign of a zero product alone.
#define CU2CL_SOFT_FMA(name, T, Bits, format)                                                 \
  static CU2CL_OVERLOAD T name(T a, T b, T c, int mode) {                                     \
    return as_##T((Bits)cu_soft_fma(format, as_##Bits(a), as_##Bits(b), as_##Bits(c), mode)); \
  }
#define CU2CL_SOFT_MULTIPLY(name, T)                                           \
  static CU2CL_OVERLOAD T name(T a, T b, int mode) {                           \
    return cu_rounded_fma(a, b, (T)(mode == CU2CL_DOWN ? 0.0f : -0.0f), mode); \
  }
#define CU2CL_SOFT_DIVIDE(name, T, Bits, format)                                   \
  static CU2CL_OVERLOAD T name(T a, T b, int mode) {                               \
    return as_##T((Bits)cu_soft_divide(format, as_##Bits(a), as_##Bits(b), mode)); \
  }
#define CU2CL_SOFT_SQRT(name, T, Bits, format) \
  static CU2CL_OVERLOAD T name(T a, int mode) { return as_##T((Bits)cu_soft_sqrt(format, as_##Bits(a), mode)); }

// Conversions to integers saturate. NaN gives the sign bit alone, except from float to 32 bits, where it gives 0.
#define CU2CL_TO_INTEGER(name, R, T, instruction, integral, for_nan) \
  CU2CL_UNARY(name, R, T, 30, instruction, isnan(a) ? for_nan : convert_##R##_sat(integral(a)))

CU2CL_OPAQUE(cu_opaque, float)
CU2CL_SOFT_FMA(cu_rounded_fma, float, uint, CU2CL_FLOAT)
CU2CL_SOFT_MULTIPLY(cu_rounded_multiply, float)
CU2CL_SOFT_DIVIDE(cu_rounded_divide, float, uint, CU2CL_FLOAT)
CU2CL_SOFT_SQRT(cu_rounded_sqrt, float, uint, CU2CL_FLOAT)

CU2CL_BINARY(cu_fadd_rn, float, float, 0, "add.rn" CU2CL_FTZ ".f32", cu_opaque(a) + cu_opaque(b))
CU2CL_BINARY(cu_fadd_rz, float, float, 30, "add.rz" CU2CL_FTZ ".f32", cu_rounded_fma(a, 1.0f, b, CU2CL_TO_ZERO))
CU2CL_BINARY(cu_fadd_ru, float, float, 30, "add.rp" CU2CL_FTZ ".f32", cu_rounded_fma(a, 1.0f, b, CU2CL_UP))
CU2CL_BINARY(cu_fadd_rd, float, float, 30, "add.rm" CU2CL_FTZ ".f32", cu_rounded_fma(a, 1.0f, b, CU2CL_DOWN))
CU2CL_BINARY(cu_fsub_rn, float, float, 0, "sub.rn" CU2CL_FTZ ".f32", cu_opaque(a) - cu_opaque(b))
CU2CL_BINARY(cu_fsub_rz, float, float, 30, "sub.rz" CU2CL_FTZ ".f32", cu_rounded_fma(b, -1.0f, a, CU2CL_TO_ZERO))
CU2CL_BINARY(cu_fsub_ru, float, float, 30, "sub.rp" CU2CL_FTZ ".f32", cu_rounded_fma(b, -1.0f, a, CU2CL_UP))
CU2CL_BINARY(cu_fsub_rd, float, float, 30, "sub.rm" CU2CL_FTZ ".f32", cu_rounded_fma(b, -1.0f, a, CU2CL_DOWN))
CU2CL_BINARY(cu_fmul_rn, float, float, 0, "mul.rn" CU2CL_FTZ ".f32", cu_opaque(a* b))
CU2CL_BINARY(cu_fmul_rz, float, float, 30, "mul.rz" CU2CL_FTZ ".f32", cu_rounded_multiply(a, b, CU2CL_TO_ZERO))
CU2CL_BINARY(cu_fmul_ru, float, float, 30, "mul.rp" CU2CL_FTZ ".f32", cu_rounded_multiply(a, b, CU2CL_UP))
CU2CL_BINARY(cu_fmul_rd, float, float, 30, "mul.rm" CU2CL_FTZ ".f32", cu_rounded_multiply(a, b, CU2CL_DOWN))
CU2CL_TERNARY(cu_fmaf_rz, float, float, 30, "fma.rz" CU2CL_FTZ ".f32", cu_rounded_fma(a, b, c, CU2CL_TO_ZERO))
CU2CL_TERNARY(cu_fmaf_ru, float, float, 30, "fma.rp" CU2CL_FTZ ".f32", cu_rounded_fma(a, b, c, CU2CL_UP))
CU2CL_TERNARY(cu_fmaf_rd, float, float, 30, "fma.rm" CU2CL_FTZ ".f32", cu_rounded_fma(a, b, c, CU2CL_DOWN))
CU2CL_TERNARY(cu_fmaf_ieee_rn, float, float, 30, "fma.rn.f32", fma(a, b, c))
CU2CL_TERNARY(cu_fmaf_ieee_rz, float, float, 30, "fma.rz.f32", cu_fmaf_rz(a, b, c))
CU2CL_TERNARY(cu_fmaf_ieee_ru, float, float, 30, "fma.rp.f32", cu_fmaf_ru(a, b, c))
CU2CL_TERNARY(cu_fmaf_ieee_rd, float, float, 30, "fma.rm.f32", cu_fmaf_rd(a, b, c))
CU2CL_BINARY(cu_fdiv_rn, float, float, 30, "div.rn" CU2CL_FTZ ".f32",
             CU2CL_EXACT(a / b, cu_rounded_divide(a, b, CU2CL_NEAREST)))
CU2CL_BINARY(cu_fdiv_rz, float, float, 30, "div.rz" CU2CL_FTZ ".f32", cu_rounded_divide(a, b, CU2CL_TO_ZERO))
CU2CL_BINARY(cu_fdiv_ru, float, float, 30, "div.rp" CU2CL_FTZ ".f32", cu_rounded_divide(a, b, CU2CL_UP))
CU2CL_BINARY(cu_fdiv_rd, float, float, 30, "div.rm" CU2CL_FTZ ".f32", cu_rounded_divide(a, b, CU2CL_DOWN))
CU2CL_UNARY(cu_frcp_rn, float, float, 30, "rcp.rn" CU2CL_FTZ ".f32",
            CU2CL_EXACT(1 / a, cu_rounded_divide(1.0f, a, CU2CL_NEAREST)))
CU2CL_UNARY(cu_frcp_rz, float, float, 30, "rcp.rz" CU2CL_FTZ ".f32", cu_rounded_divide(1.0f, a, CU2CL_TO_ZERO))
CU2CL_UNARY(cu_frcp_ru, float, float, 30, "rcp.rp" CU2CL_FTZ ".f32", cu_rounded_divide(1.0f, a, CU2CL_UP))
CU2CL_UNARY(cu_frcp_rd, float, float, 30, "rcp.rm" CU2CL_FTZ ".f32", cu_rounded_divide(1.0f, a, CU2CL_DOWN))
CU2CL_UNARY(cu_fsqrt_rn, float, float, 30, "sqrt.rn" CU2CL_FTZ ".f32",
            CU2CL_EXACT(sqrt(a), cu_rounded_sqrt(a, CU2CL_NEAREST)))
CU2CL_UNARY(cu_fsqrt_rz, float, float, 30, "sqrt.rz" CU2CL_FTZ ".f32", cu_rounded_sqrt(a, CU2CL_TO_ZERO))
CU2CL_UNARY(cu_fsqrt_ru, float, float, 30, "sqrt.rp" CU2CL_FTZ ".f32", cu_rounded_sqrt(a, CU2CL_UP))
CU2CL_UNARY(cu_fsqrt_rd, float, float, 30, "sqrt.rm" CU2CL_FTZ ".f32", cu_rounded_sqrt(a, CU2CL_DOWN))

CU2CL_TO_INTEGER(cu_float2int_rn, int, float, "cvt.rni" CU2CL_FTZ ".s32.f32", rint, 0)
CU2CL_TO_INTEGER(cu_float2int_rz, int, float, "cvt.rzi" CU2CL_FTZ ".s32.f32", trunc, 0)
CU2CL_TO_INTEGER(cu_float2int_ru, int, float, "cvt.rpi" CU2CL_FTZ ".s32.f32", ceil, 0)
CU2CL_TO_INTEGER(cu_float2int_rd, int, float, "cvt.rmi" CU2CL_FTZ ".s32.f32", floor, 0)
CU2CL_TO_INTEGER(cu_float2uint_rn, uint, float, "cvt.rni" CU2CL_FTZ ".u32.f32", rint, 0)
CU2CL_TO_INTEGER(cu_float2uint_rz, uint, float, "cvt.rzi" CU2CL_FTZ ".u32.f32", trunc, 0)
CU2CL_TO_INTEGER(cu_float2uint_ru, uint, float, "cvt.rpi" CU2CL_FTZ ".u32.f32", ceil, 0)
CU2CL_TO_INTEGER(cu_float2uint_rd, uint, float, "cvt.rmi" CU2CL_FTZ ".u32.f32", floor, 0)
CU2CL_TO_INTEGER(cu_float2ll_rn, long, float, "cvt.rni" CU2CL_FTZ ".s64.f32", rint, LONG_MIN)
CU2CL_TO_INTEGER(cu_float2ll_rz, long, float, "cvt.rzi" CU2CL_FTZ ".s64.f32", trunc, LONG_MIN)
CU2CL_TO_INTEGER(cu_float2ll_ru, long, float, "cvt.rpi" CU2CL_FTZ ".s64.f32", ceil, LONG_MIN)
CU2CL_TO_INTEGER(cu_float2ll_rd, long, float, "cvt.rmi" CU2CL_FTZ ".s64.f32", floor, LONG_MIN)
CU2CL_TO_INTEGER(cu_float2ull_rn, ulong, float, "cvt.rni" CU2CL_FTZ ".u64.f32", rint, 1UL << 63)
CU2CL_TO_INTEGER(cu_float2ull_rz, ulong, float, "cvt.rzi" CU2CL_FTZ ".u64.f32", trunc, 1UL << 63)
CU2CL_TO_INTEGER(cu_float2ull_ru, ulong, float, "cvt.rpi" CU2CL_FTZ ".u64.f32", ceil, 1UL << 63)
CU2CL_TO_INTEGER(cu_float2ull_rd, ulong, float, "cvt.rmi" CU2CL_FTZ ".u64.f32", floor, 1UL << 63)

static float cu_signed_to_float(long a, int mode) { return as_float((uint)cu_soft_from_signed(CU2CL_FLOAT, a, mode)); }
static float cu_unsigned_to_float(ulong a, int mode) {
  return as_float((uint)cu_soft_round(CU2CL_FLOAT, false, a, 0, mode));
}
CU2CL_UNARY(cu_int2float_rz, float, int, 30, "cvt.rz.f32.s32", cu_signed_to_float(a, CU2CL_TO_ZERO))
CU2CL_UNARY(cu_int2float_ru, float, int, 30, "cvt.rp.f32.s32", cu_signed_to_float(a, CU2CL_UP))
CU2CL_UNARY(cu_int2float_rd, float, int, 30, "cvt.rm.f32.s32", cu_signed_to_float(a, CU2CL_DOWN))
CU2CL_UNARY(cu_uint2float_rz, float, uint, 30, "cvt.rz.f32.u32", cu_unsigned_to_float(a, CU2CL_TO_ZERO))
CU2CL_UNARY(cu_uint2float_ru, float, uint, 30, "cvt.rp.f32.u32", cu_unsigned_to_float(a, CU2CL_UP))
CU2CL_UNARY(cu_uint2float_rd, float, uint, 30, "cvt.rm.f32.u32", cu_unsigned_to_float(a, CU2CL_DOWN))
CU2CL_UNARY(cu_ll2float_rz, float, long, 30, "cvt.rz.f32.s64", cu_signed_to_float(a, CU2CL_TO_ZERO))
CU2CL_UNARY(cu_ll2float_ru, float, long, 30, "cvt.rp.f32.s64", cu_signed_to_float(a, CU2CL_UP))
CU2CL_UNARY(cu_ll2float_rd, float, long, 30, "cvt.rm.f32.s64", cu_signed_to_float(a, CU2CL_DOWN))
CU2CL_UNARY(cu_ull2float_rz, float, ulong, 30, "cvt.rz.f32.u64", cu_unsigned_to_float(a, CU2CL_TO_ZERO))
CU2CL_UNARY(cu_ull2float_ru, float, ulong, 30, "cvt.rp.f32.u64", cu_unsigned_to_float(a, CU2CL_UP))
CU2CL_UNARY(cu_ull2float_rd, float, ulong, 30, "cvt.rm.f32.u64", cu_unsigned_to_float(a, CU2CL_DOWN))

#ifdef cl_khr_fp64
CU2CL_OPAQUE(cu_opaque, double)
CU2CL_SOFT_FMA(cu_rounded_fma, double, ulong, CU2CL_DOUBLE)
CU2CL_SOFT_MULTIPLY(cu_rounded_multiply, double)
CU2CL_SOFT_DIVIDE(cu_rounded_divide, double, ulong, CU2CL_DOUBLE)
CU2CL_SOFT_SQRT(cu_rounded_sqrt, double, ulong, CU2CL_DOUBLE)

CU2CL_BINARY(cu_dadd_rn, double, double, 0, "add.rn.f64", cu_opaque(a) + cu_opaque(b))
CU2CL_BINARY(cu_dadd_rz, double, double, 30, "add.rz.f64", cu_rounded_fma(a, 1.0, b, CU2CL_TO_ZERO))
CU2CL_BINARY(cu_dadd_ru, double, double, 30, "add.rp.f64", cu_rounded_fma(a, 1.0, b, CU2CL_UP))
CU2CL_BINARY(cu_dadd_rd, double, double, 30, "add.rm.f64", cu_rounded_fma(a, 1.0, b, CU2CL_DOWN))
CU2CL_BINARY(cu_dsub_rn, double, double, 0, "sub.rn.f64", cu_opaque(a) - cu_opaque(b))
CU2CL_BINARY(cu_dsub_rz, double, double, 30, "sub.rz.f64", cu_rounded_fma(b, -1.0, a, CU2CL_TO_ZERO))
CU2CL_BINARY(cu_dsub_ru, double, double, 30, "sub.rp.f64", cu_rounded_fma(b, -1.0, a, CU2CL_UP))
CU2CL_BINARY(cu_dsub_rd, double, double, 30, "sub.rm.f64", cu_rounded_fma(b, -1.0, a, CU2CL_DOWN))
CU2CL_BINARY(cu_dmul_rn, double, double, 0, "mul.rn.f64", cu_opaque(a* b))
CU2CL_BINARY(cu_dmul_rz, double, double, 30, "mul.rz.f64", cu_rounded_multiply(a, b, CU2CL_TO_ZERO))
CU2CL_BINARY(cu_dmul_ru, double, double, 30, "mul.rp.f64", cu_rounded_multiply(a, b, CU2CL_UP))
CU2CL_BINARY(cu_dmul_rd, double, double, 30, "mul.rm.f64", cu_rounded_multiply(a, b, CU2CL_DOWN))
CU2CL_TERNARY(cu_fma_rz, double, double, 30, "fma.rz.f64", cu_rounded_fma(a, b, c, CU2CL_TO_ZERO))
CU2CL_TERNARY(cu_fma_ru, double, double, 30, "fma.rp.f64", cu_rounded_fma(a, b, c, CU2CL_UP))
CU2CL_TERNARY(cu_fma_rd, double, double, 30, "fma.rm.f64", cu_rounded_fma(a, b, c, CU2CL_DOWN))
CU2CL_BINARY(cu_ddiv_rn, double, double, 30, "div.rn.f64", a / b)
CU2CL_BINARY(cu_ddiv_rz, double, double, 30, "div.rz.f64", cu_rounded_divide(a, b, CU2CL_TO_ZERO))
CU2CL_BINARY(cu_ddiv_ru, double, double, 30, "div.rp.f64", cu_rounded_divide(a, b, CU2CL_UP))
CU2CL_BINARY(cu_ddiv_rd, double, double, 30, "div.rm.f64", cu_rounded_divide(a, b, CU2CL_DOWN))
CU2CL_UNARY(cu_drcp_rn, double, double, 30, "rcp.rn.f64", 1 / a)
CU2CL_UNARY(cu_drcp_rz, double, double, 30, "rcp.rz.f64", cu_rounded_divide(1.0, a, CU2CL_TO_ZERO))
CU2CL_UNARY(cu_drcp_ru, double, double, 30, "rcp.rp.f64", cu_rounded_divide(1.0, a, CU2CL_UP))
CU2CL_UNARY(cu_drcp_rd, double, double, 30, "rcp.rm.f64", cu_rounded_divide(1.0, a, CU2CL_DOWN))
CU2CL_UNARY(cu_dsqrt_rn, double, double, 30, "sqrt.rn.f64", sqrt(a))
CU2CL_UNARY(cu_dsqrt_rz, double, double, 30, "sqrt.rz.f64", cu_rounded_sqrt(a, CU2CL_TO_ZERO))
CU2CL_UNARY(cu_dsqrt_ru, double, double, 30, "sqrt.rp.f64", cu_rounded_sqrt(a, CU2CL_UP))
CU2CL_UNARY(cu_dsqrt_rd, double, double, 30, "sqrt.rm.f64", cu_rounded_sqrt(a, CU2CL_DOWN))

CU2CL_TO_INTEGER(cu_double2int_rn, int, double, "cvt.rni.s32.f64", rint, INT_MIN)
CU2CL_TO_INTEGER(cu_double2int_rz, int, double, "cvt.rzi.s32.f64", trunc, INT_MIN)
CU2CL_TO_INTEGER(cu_double2int_ru, int, double, "cvt.rpi.s32.f64", ceil, INT_MIN)
CU2CL_TO_INTEGER(cu_double2int_rd, int, double, "cvt.rmi.s32.f64", floor, INT_MIN)
CU2CL_TO_INTEGER(cu_double2uint_rn, uint, double, "cvt.rni.u32.f64", rint, 1u << 31)
CU2CL_TO_INTEGER(cu_double2uint_rz, uint, double, "cvt.rzi.u32.f64", trunc, 1u << 31)
CU2CL_TO_INTEGER(cu_double2uint_ru, uint, double, "cvt.rpi.u32.f64", ceil, 1u << 31)
CU2CL_TO_INTEGER(cu_double2uint_rd, uint, double, "cvt.rmi.u32.f64", floor, 1u << 31)
CU2CL_TO_INTEGER(cu_double2ll_rn, long, double, "cvt.rni.s64.f64", rint, LONG_MIN)
CU2CL_TO_INTEGER(cu_double2ll_rz, long, double, "cvt.rzi.s64.f64", trunc, LONG_MIN)
CU2CL_TO_INTEGER(cu_double2ll_ru, long, double, "cvt.rpi.s64.f64", ceil, LONG_MIN)
CU2CL_TO_INTEGER(cu_double2ll_rd, long, double, "cvt.rmi.s64.f64", floor, LONG_MIN)
CU2CL_TO_INTEGER(cu_double2ull_rn, ulong, double, "cvt.rni.u64.f64", rint, 1UL << 63)
CU2CL_TO_INTEGER(cu_double2ull_rz, ulong, double, "cvt.rzi.u64.f64", trunc, 1UL << 63)
CU2CL_TO_INTEGER(cu_double2ull_ru, ulong, double, "cvt.rpi.u64.f64", ceil, 1UL << 63)
CU2CL_TO_INTEGER(cu_double2ull_rd, ulong, double, "cvt.rmi.u64.f64", floor, 1UL << 63)

static double cu_signed_to_double(long a, int mode) { return as_double(cu_soft_from_signed(CU2CL_DOUBLE, a, mode)); }
static double cu_unsigned_to_double(ulong a, int mode) {
  return as_double(cu_soft_round(CU2CL_DOUBLE, false, a, 0, mode));
}
static float cu_double_to_float(double a, int mode) {
  return as_float((uint)cu_soft_convert(CU2CL_FLOAT, CU2CL_DOUBLE, as_ulong(a), mode));
}
CU2CL_UNARY(cu_ll2double_rz, double, long, 30, "cvt.rz.f64.s64", cu_signed_to_double(a, CU2CL_TO_ZERO))
CU2CL_UNARY(cu_ll2double_ru, double, long, 30, "cvt.rp.f64.s64", cu_signed_to_double(a, CU2CL_UP))
CU2CL_UNARY(cu_ll2double_rd, double, long, 30, "cvt.rm.f64.s64", cu_signed_to_double(a, CU2CL_DOWN))
CU2CL_UNARY(cu_ull2double_rz, double, ulong, 30, "cvt.rz.f64.u64", cu_unsigned_to_double(a, CU2CL_TO_ZERO))
CU2CL_UNARY(cu_ull2double_ru, double, ulong, 30, "cvt.rp.f64.u64", cu_unsigned_to_double(a, CU2CL_UP))
CU2CL_UNARY(cu_ull2double_rd, double, ulong, 30, "cvt.rm.f64.u64", cu_unsigned_to_double(a, CU2CL_DOWN))
CU2CL_UNARY(cu_double2float_rz, float, double, 30, "cvt.rz.f32.f64", cu_double_to_float(a, CU2CL_TO_ZERO))
CU2CL_UNARY(cu_double2float_ru, float, double, 30, "cvt.rp.f32.f64", cu_double_to_float(a, CU2CL_UP))
CU2CL_UNARY(cu_double2float_rd, float, double, 30, "cvt.rm.f32.f64", cu_double_to_float(a, CU2CL_DOWN))
#endif
