/* Part of float16.h: conversions, and moves between the elements of pairs. */

/* Reinterpretation. */
__CU2CL_BOTH __CU2CL_SCALAR __CU2CL_FROM_BITS(unsigned short bits) { return __CU2CL_SCALAR_RAW{bits}; }
__CU2CL_BOTH __CU2CL_SCALAR __CU2CL_NAME(__short_as_, )(short bits) { return __CU2CL_FROM_BITS((unsigned short)bits); }
__CU2CL_BOTH unsigned short __CU2CL_NAME(__, _as_ushort)(__CU2CL_SCALAR a) { return a.__x; }
__CU2CL_BOTH short __CU2CL_NAME(__, _as_short)(__CU2CL_SCALAR a) { return (short)a.__x; }
__CU2CL_BOTH unsigned __cu2cl_bits(__CU2CL_PAIR a) { return cu2cl::small_float::pack(a.x.__x, a.y.__x); }
__CU2CL_BOTH __CU2CL_PAIR __CU2CL_ON_BITS(pair)(unsigned bits) {
  return __CU2CL_PAIR_RAW{(unsigned short)bits, (unsigned short)(bits >> 16)};
}

/* To and from float and double. */
__CU2CL_BOTH float __CU2CL_TO_FLOAT(__CU2CL_SCALAR a) { return __CU2CL_ON_BITS(to_float)(a.__x); }
__CU2CL_BOTH __CU2CL_SCALAR __CU2CL_FROM_FLOAT(float x) { return __CU2CL_FROM_BITS(__CU2CL_ON_BITS(from_float)(x)); }
__CU2CL_BOTH __CU2CL_SCALAR __CU2CL_NAME(__double2, )(double x) {
  return __CU2CL_FROM_FLOAT(cu2cl::small_float::roundToOdd(x));
}

/* To and from integers, in each rounding mode. */
#define __CU2CL_INTEGER(name, type, mode, toWhole)                                \
  __CU2CL_BOTH type __CU2CL_NAME(__, 2##name##_##mode)(__CU2CL_SCALAR a) {        \
    return cu2cl::small_float::toInteger<type>(::toWhole(__CU2CL_TO_FLOAT(a)));   \
  }                                                                               \
  __CU2CL_BOTH __CU2CL_SCALAR __CU2CL_NAME(__##name##2, _##mode)(type x) {        \
    return __CU2CL_NAME(__float2, _##mode)(__CU2CL_ON_BITS(integer_to_float)(x)); \
  }
#define __CU2CL_MODE(mode, fromFloat, toWhole)                           \
  __CU2CL_BOTH __CU2CL_SCALAR __CU2CL_NAME(__float2, _##mode)(float x) { \
    return __CU2CL_FROM_BITS(__CU2CL_ON_BITS(fromFloat)(x));             \
  }                                                                      \
  __CU2CL_INTEGER(short, short, mode, toWhole)                           \
  __CU2CL_INTEGER(ushort, unsigned short, mode, toWhole)                 \
  __CU2CL_INTEGER(int, int, mode, toWhole)                               \
  __CU2CL_INTEGER(uint, unsigned, mode, toWhole)                         \
  __CU2CL_INTEGER(ll, long long, mode, toWhole)                          \
  __CU2CL_INTEGER(ull, unsigned long long, mode, toWhole)
__CU2CL_MODE(rn, from_float, rintf)
__CU2CL_MODE(rz, from_float_rz, truncf)
__CU2CL_MODE(ru, from_float_ru, ceilf)
__CU2CL_MODE(rd, from_float_rd, floorf)
#undef __CU2CL_MODE
#undef __CU2CL_INTEGER

__CU2CL_BOTH signed char __CU2CL_NAME(__, 2char_rz)(__CU2CL_SCALAR a) {
  return cu2cl::small_float::toInteger<signed char>(::truncf(__CU2CL_TO_FLOAT(a)));
}
__CU2CL_BOTH unsigned char __CU2CL_NAME(__, 2uchar_rz)(__CU2CL_SCALAR a) {
  return cu2cl::small_float::toInteger<unsigned char>(::truncf(__CU2CL_TO_FLOAT(a)));
}

/* Pairs and floats. */
__CU2CL_DEFINE_ON_BITS(unsigned, pack)(float high, float low) {
  return cu2cl::small_float::pack(__CU2CL_ON_BITS(from_float)(low), __CU2CL_ON_BITS(from_float)(high));
}
__CU2CL_BOTH __CU2CL_PAIR __CU2CL_NAME(__floats2, 2_rn)(float low, float high) {
  return __CU2CL_ON_BITS(pair)(__CU2CL_ON_BITS(pack)(high, low));
}
__CU2CL_BOTH __CU2CL_PAIR __CU2CL_NAME(__float2, 2_rn)(float x) { return __CU2CL_NAME(__floats2, 2_rn)(x, x); }
__CU2CL_BOTH __CU2CL_PAIR __CU2CL_NAME(__float22, 2_rn)(float2 v) { return __CU2CL_NAME(__floats2, 2_rn)(v.x, v.y); }
__CU2CL_BOTH float __low2float(__CU2CL_PAIR a) { return __CU2CL_TO_FLOAT(a.x); }
__CU2CL_BOTH float __high2float(__CU2CL_PAIR a) { return __CU2CL_TO_FLOAT(a.y); }
__CU2CL_BOTH float2 __CU2CL_NAME(__, 22float2)(__CU2CL_PAIR a) { return make_float2(__low2float(a), __high2float(a)); }

/* Moves. */
__CU2CL_BOTH __CU2CL_PAIR __CU2CL_NAME(make_, 2)(__CU2CL_SCALAR low, __CU2CL_SCALAR high) { return {low, high}; }
__CU2CL_BOTH __CU2CL_PAIR __CU2CL_NAME(__halves2, 2)(__CU2CL_SCALAR low, __CU2CL_SCALAR high) { return {low, high}; }
__CU2CL_BOTH __CU2CL_PAIR __CU2CL_DUPLICATE(__CU2CL_SCALAR a) { return {a, a}; }
__CU2CL_BOTH __CU2CL_SCALAR __CU2CL_NAME(__low2, )(__CU2CL_PAIR a) { return a.x; }
__CU2CL_BOTH __CU2CL_SCALAR __CU2CL_NAME(__high2, )(__CU2CL_PAIR a) { return a.y; }
__CU2CL_BOTH __CU2CL_PAIR __CU2CL_NAME(__low2, 2)(__CU2CL_PAIR a) { return {a.x, a.x}; }
__CU2CL_BOTH __CU2CL_PAIR __CU2CL_NAME(__high2, 2)(__CU2CL_PAIR a) { return {a.y, a.y}; }
__CU2CL_BOTH __CU2CL_PAIR __CU2CL_NAME(__lows2, 2)(__CU2CL_PAIR a, __CU2CL_PAIR b) { return {a.x, b.x}; }
__CU2CL_BOTH __CU2CL_PAIR __CU2CL_NAME(__highs2, 2)(__CU2CL_PAIR a, __CU2CL_PAIR b) { return {a.y, b.y}; }
__CU2CL_BOTH __CU2CL_PAIR __lowhigh2highlow(__CU2CL_PAIR a) { return {a.y, a.x}; }

#ifdef __CUDACC__
__CU2CL_CACHE_HINTS(__CU2CL_SCALAR)
__CU2CL_CACHE_HINTS(__CU2CL_PAIR)
#endif
