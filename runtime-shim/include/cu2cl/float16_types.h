/* Part of float16.h: the number and the pair. */

__CU2CL_DEFINE_ON_BITS(float, to_float)(unsigned short bits) {
  return cu2cl::small_float::widen(bits, __CU2CL_FRACTION_BITS, __CU2CL_EXPONENT_BITS);
}

#define __CU2CL_ROUNDING(operation, mode)                                                              \
  __CU2CL_DEFINE_ON_BITS(unsigned short, operation)(float x) {                                         \
    return (unsigned short)cu2cl::small_float::narrow(x, __CU2CL_FRACTION_BITS, __CU2CL_EXPONENT_BITS, \
                                                      cu2cl::small_float::Rounding::mode);             \
  }
__CU2CL_ROUNDING(from_float, Nearest)
__CU2CL_ROUNDING(from_float_rz, ToZero)
__CU2CL_ROUNDING(from_float_ru, Up)
__CU2CL_ROUNDING(from_float_rd, Down)
#undef __CU2CL_ROUNDING

/* An integer as a float that rounds to this format as the integer does. Every integer that a float cannot hold is far
   outside the range of half. */
template <class __Integer>
__CU2CL_BOTH float __CU2CL_ON_BITS(integer_to_float)(__Integer x) {
#if __CU2CL_EXPONENT_BITS == 5
  return (float)x;
#else
  return sizeof x <= 2 ? (float)x
         : x > 0       ? cu2cl::small_float::roundToOdd((unsigned long long)x)
                       : cu2cl::small_float::roundToOdd((long long)x);
#endif
}

#define __CU2CL_CONVERTS_FROM(type, asFloat) \
  __host__ __device__ __CU2CL_SCALAR(type x) : __x(__CU2CL_ON_BITS(from_float)(asFloat)) {}
#define __CU2CL_CONVERTS_TO(type)                                                         \
  __host__ __device__ operator type() const {                                             \
    return cu2cl::small_float::toInteger<type>(::truncf(__CU2CL_ON_BITS(to_float)(__x))); \
  }
#define __CU2CL_CONVERTS(type)                                      \
  __CU2CL_CONVERTS_FROM(type, __CU2CL_ON_BITS(integer_to_float)(x)) \
  __CU2CL_CONVERTS_TO(type)

struct __align__(2) __CU2CL_SCALAR {
  unsigned short __x;

  __CU2CL_SCALAR() = default;
  __host__ __device__ explicit __CU2CL_SCALAR(__CU2CL_OTHER_SCALAR value);

  /* The raw form is also the way to and from a volatile number. */
  __host__ __device__ constexpr __CU2CL_SCALAR(const __CU2CL_SCALAR_RAW& raw) : __x(raw.x) {}
  __host__ __device__ operator __CU2CL_SCALAR_RAW() const { return {__x}; }
  __host__ __device__ operator __CU2CL_SCALAR_RAW() const volatile { return {__x}; }
  __host__ __device__ __CU2CL_SCALAR& operator=(const __CU2CL_SCALAR_RAW& raw) {
    __x = raw.x;
    return *this;
  }
  __host__ __device__ void operator=(const __CU2CL_SCALAR_RAW& raw) volatile { __x = raw.x; }
  __host__ __device__ void operator=(const volatile __CU2CL_SCALAR_RAW& raw) volatile { __x = raw.x; }

#ifndef __CU2CL_NO_CONVERSIONS
  __CU2CL_CONVERTS_FROM(float, x)
  __CU2CL_CONVERTS_FROM(double, cu2cl::small_float::roundToOdd(x))
  __host__ __device__ operator float() const { return __CU2CL_ON_BITS(to_float)(__x); }
  __host__ __device__ constexpr operator bool() const { return (__x & 0x7fff) != 0; }
  __CU2CL_CONVERTS_TO(char)
  __CU2CL_CONVERTS_TO(signed char)
  __CU2CL_CONVERTS_TO(unsigned char)
  __CU2CL_CONVERTS(short)
  __CU2CL_CONVERTS(unsigned short)
  __CU2CL_CONVERTS(int)
  __CU2CL_CONVERTS(unsigned)
  __CU2CL_CONVERTS(long)
  __CU2CL_CONVERTS(unsigned long)
  __CU2CL_CONVERTS(long long)
  __CU2CL_CONVERTS(unsigned long long)
#endif
};

#undef __CU2CL_CONVERTS
#undef __CU2CL_CONVERTS_TO
#undef __CU2CL_CONVERTS_FROM

struct __align__(4) __CU2CL_PAIR {
  __CU2CL_SCALAR x, y;

  __CU2CL_PAIR() = default;
  __host__ __device__ constexpr __CU2CL_PAIR(const __CU2CL_SCALAR& low, const __CU2CL_SCALAR& high) : x(low), y(high) {}
  __host__ __device__ __CU2CL_PAIR(const __CU2CL_PAIR_RAW& raw)
      : x(__CU2CL_SCALAR_RAW{raw.x}), y(__CU2CL_SCALAR_RAW{raw.y}) {}
  __host__ __device__ operator __CU2CL_PAIR_RAW() const { return {x.__x, y.__x}; }
};
