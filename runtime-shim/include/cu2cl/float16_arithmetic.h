/* Part of float16.h: arithmetic, comparisons, maths and atomics. */

#define __CU2CL_WIDEN __CU2CL_ON_BITS(to_float)

/* `pair` is `scalar` on each element. */
#define __CU2CL_EACH1(pair, scalar) \
  __CU2CL_BOTH __CU2CL_PAIR pair(__CU2CL_PAIR a) { return {scalar(a.x), scalar(a.y)}; }
#define __CU2CL_EACH2(pair, scalar) \
  __CU2CL_BOTH __CU2CL_PAIR pair(__CU2CL_PAIR a, __CU2CL_PAIR b) { return {scalar(a.x, b.x), scalar(a.y, b.y)}; }
#define __CU2CL_EACH3(pair, scalar)                                                \
  __CU2CL_BOTH __CU2CL_PAIR pair(__CU2CL_PAIR a, __CU2CL_PAIR b, __CU2CL_PAIR c) { \
    return {scalar(a.x, b.x, c.x), scalar(a.y, b.y, c.y)};                         \
  }

/* Sign and class. */
__CU2CL_BOTH bool __hisnan(__CU2CL_SCALAR a) { return (a.__x & 0x7fff) > __CU2CL_INFINITY; }
__CU2CL_BOTH int __hisinf(__CU2CL_SCALAR a) {
  return (a.__x == __CU2CL_INFINITY) - (a.__x == 0x8000 + __CU2CL_INFINITY);
}
__CU2CL_BOTH __CU2CL_SCALAR __hneg(__CU2CL_SCALAR a) { return __CU2CL_FROM_BITS(a.__x ^ 0x8000); }
__CU2CL_BOTH __CU2CL_SCALAR __habs(__CU2CL_SCALAR a) { return __CU2CL_FROM_BITS(a.__x & 0x7fff); }
__CU2CL_BOTH __CU2CL_PAIR __hneg2(__CU2CL_PAIR a) { return __CU2CL_ON_BITS(pair)(__cu2cl_bits(a) ^ 0x80008000); }
__CU2CL_BOTH __CU2CL_PAIR __habs2(__CU2CL_PAIR a) { return __CU2CL_ON_BITS(pair)(__cu2cl_bits(a) & 0x7fff7fff); }

/* Operations that are primitives, on numbers and on pairs. `bits` is the host's result for the bits `a` and `b`. */
#define __CU2CL_BINARY(name, pairName, operation, bits)                                                                \
  __CU2CL_DEFINE_ON_BITS(unsigned short, operation)(unsigned short a, unsigned short b) { return bits; }               \
  __CU2CL_DEFINE_ON_BITS(unsigned, pair_##operation)(unsigned a, unsigned b) {                                         \
    return cu2cl::small_float::pack(__CU2CL_ON_BITS(operation)((unsigned short)a, (unsigned short)b),                  \
                                    __CU2CL_ON_BITS(operation)((unsigned short)(a >> 16), (unsigned short)(b >> 16))); \
  }                                                                                                                    \
  __CU2CL_BOTH __CU2CL_SCALAR name(__CU2CL_SCALAR a, __CU2CL_SCALAR b) {                                               \
    return __CU2CL_FROM_BITS(__CU2CL_ON_BITS(operation)(a.__x, b.__x));                                                \
  }                                                                                                                    \
  __CU2CL_BOTH __CU2CL_PAIR pairName(__CU2CL_PAIR a, __CU2CL_PAIR b) {                                                 \
    return __CU2CL_ON_BITS(pair)(__CU2CL_ON_BITS(pair_##operation)(__cu2cl_bits(a), __cu2cl_bits(b)));                 \
  }

/* Clamps to [0, 1]; NaN gives 0. */
__CU2CL_BOTH __CU2CL_SCALAR __cu2cl_saturate(__CU2CL_SCALAR a) {
  return __CU2CL_FROM_BITS(a.__x > __CU2CL_INFINITY ? 0 : a.__x > __CU2CL_ONE ? __CU2CL_ONE : a.__x);
}

/* The _rn forms are never fused with their neighbours. */
#define __CU2CL_ARITHMETIC(operation, symbol)                                                                 \
  __CU2CL_BINARY(__h##operation, __h##operation##2, operation,                                                \
                 __CU2CL_ON_BITS(from_float)(__CU2CL_WIDEN(a) symbol __CU2CL_WIDEN(b)))                       \
  __CU2CL_BINARY(__h##operation##_rn, __h##operation##2_rn, operation##_rn, __CU2CL_ON_BITS(operation)(a, b)) \
  __CU2CL_BOTH __CU2CL_SCALAR __h##operation##_sat(__CU2CL_SCALAR a, __CU2CL_SCALAR b) {                      \
    return __cu2cl_saturate(__h##operation(a, b));                                                            \
  }                                                                                                           \
  __CU2CL_EACH2(__h##operation##2_sat, __h##operation##_sat)
__CU2CL_ARITHMETIC(add, +)
__CU2CL_ARITHMETIC(sub, -)
__CU2CL_ARITHMETIC(mul, *)

__CU2CL_BOTH __CU2CL_SCALAR __hdiv(__CU2CL_SCALAR a, __CU2CL_SCALAR b) {
  return __CU2CL_FROM_FLOAT(__CU2CL_TO_FLOAT(a) / __CU2CL_TO_FLOAT(b));
}
__CU2CL_EACH2(__h2div, __hdiv)

/* Among equal numbers only the zeros differ in their bits, and -0 is the smaller. */
#define __CU2CL_EXTREME(operation, ofZeros)                                                                       \
  __CU2CL_BINARY(                                                                                                 \
      __h##operation, __h##operation##2, operation,                                                               \
      __CU2CL_WIDEN(a) == __CU2CL_WIDEN(b)                                                                        \
          ? (unsigned short)(a ofZeros b)                                                                         \
          : __CU2CL_ON_BITS(from_float)(cu2cl::small_float::operation##imum(__CU2CL_WIDEN(a), __CU2CL_WIDEN(b)))) \
  __CU2CL_BOTH __CU2CL_SCALAR __h##operation##_nan(__CU2CL_SCALAR a, __CU2CL_SCALAR b) {                          \
    return __hisnan(a) || __hisnan(b) ? __CU2CL_FROM_BITS(0x7fff) : __h##operation(a, b);                         \
  }                                                                                                               \
  __CU2CL_EACH2(__h##operation##2_nan, __h##operation##_nan)
__CU2CL_EXTREME(min, |)
__CU2CL_EXTREME(max, &)

/* Fused multiply-add. */
__CU2CL_DEFINE_ON_BITS(unsigned short, fma)(unsigned short a, unsigned short b, unsigned short c) {
  return __CU2CL_ON_BITS(from_float)(
      cu2cl::small_float::fmaToOdd(__CU2CL_WIDEN(a), __CU2CL_WIDEN(b), __CU2CL_WIDEN(c)));
}
__CU2CL_DEFINE_ON_BITS(unsigned, pair_fma)(unsigned a, unsigned b, unsigned c) {
  return cu2cl::small_float::pack(
      __CU2CL_ON_BITS(fma)((unsigned short)a, (unsigned short)b, (unsigned short)c),
      __CU2CL_ON_BITS(fma)((unsigned short)(a >> 16), (unsigned short)(b >> 16), (unsigned short)(c >> 16)));
}
__CU2CL_BOTH __CU2CL_SCALAR __hfma(__CU2CL_SCALAR a, __CU2CL_SCALAR b, __CU2CL_SCALAR c) {
  return __CU2CL_FROM_BITS(__CU2CL_ON_BITS(fma)(a.__x, b.__x, c.__x));
}
__CU2CL_BOTH __CU2CL_PAIR __hfma2(__CU2CL_PAIR a, __CU2CL_PAIR b, __CU2CL_PAIR c) {
  return __CU2CL_ON_BITS(pair)(__CU2CL_ON_BITS(pair_fma)(__cu2cl_bits(a), __cu2cl_bits(b), __cu2cl_bits(c)));
}
__CU2CL_BOTH __CU2CL_SCALAR __hfma_sat(__CU2CL_SCALAR a, __CU2CL_SCALAR b, __CU2CL_SCALAR c) {
  return __cu2cl_saturate(__hfma(a, b, c));
}
__CU2CL_BOTH __CU2CL_SCALAR __hfma_relu(__CU2CL_SCALAR a, __CU2CL_SCALAR b, __CU2CL_SCALAR c) {
  return __hmax_nan(__hfma(a, b, c), __CU2CL_FROM_BITS(0));
}
__CU2CL_EACH3(__hfma2_sat, __hfma_sat)
__CU2CL_EACH3(__hfma2_relu, __hfma_relu)
/* The pairs are complex numbers. */
__CU2CL_BOTH __CU2CL_PAIR __hcmadd(__CU2CL_PAIR a, __CU2CL_PAIR b, __CU2CL_PAIR c) {
  return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

/* Comparisons. Of pairs, they give 1.0 or 0.0 in each element, a mask, or whether both hold. */
__CU2CL_BOTH __CU2CL_PAIR __CU2CL_ON_BITS(truths)(bool low, bool high) {
  return {__CU2CL_FROM_BITS(low ? __CU2CL_ONE : 0), __CU2CL_FROM_BITS(high ? __CU2CL_ONE : 0)};
}
__CU2CL_BOTH __CU2CL_PAIR __hisnan2(__CU2CL_PAIR a) { return __CU2CL_ON_BITS(truths)(__hisnan(a.x), __hisnan(a.y)); }

#define __CU2CL_RELATION(name, holds)                                                     \
  __CU2CL_BOTH bool __h##name(__CU2CL_SCALAR a, __CU2CL_SCALAR b) { return holds; }       \
  __CU2CL_BOTH bool __hb##name##2(__CU2CL_PAIR a, __CU2CL_PAIR b) {                       \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                    \
  }                                                                                       \
  __CU2CL_BOTH __CU2CL_PAIR __h##name##2(__CU2CL_PAIR a, __CU2CL_PAIR b) {                \
    return __CU2CL_ON_BITS(truths)(__h##name(a.x, b.x), __h##name(a.y, b.y));             \
  }                                                                                       \
  __CU2CL_BOTH unsigned __h##name##2_mask(__CU2CL_PAIR a, __CU2CL_PAIR b) {               \
    return (__h##name(a.x, b.x) ? 0xffffu : 0) | (__h##name(a.y, b.y) ? 0xffff0000u : 0); \
  }
/* A relation, false on NaN; and its opposite, which is true on NaN. */
#define __CU2CL_RELATIONS(name, opposite, holds) \
  __CU2CL_RELATION(name, holds)                  \
  __CU2CL_RELATION(opposite, !__h##name(a, b))
__CU2CL_RELATIONS(eq, neu, __CU2CL_TO_FLOAT(a) == __CU2CL_TO_FLOAT(b))
__CU2CL_RELATIONS(lt, geu, __CU2CL_TO_FLOAT(a) < __CU2CL_TO_FLOAT(b))
__CU2CL_RELATIONS(le, gtu, __CU2CL_TO_FLOAT(a) <= __CU2CL_TO_FLOAT(b))
__CU2CL_RELATIONS(gt, leu, __CU2CL_TO_FLOAT(a) > __CU2CL_TO_FLOAT(b))
__CU2CL_RELATIONS(ge, ltu, __CU2CL_TO_FLOAT(a) >= __CU2CL_TO_FLOAT(b))
__CU2CL_RELATIONS(ne, equ, __hlt(a, b) || __hgt(a, b))

/* Maths: computed in float and rounded once more. */
#define __CU2CL_MATH(name, inFloat)                                                                                  \
  __CU2CL_BOTH __CU2CL_SCALAR h##name(__CU2CL_SCALAR a) { return __CU2CL_FROM_FLOAT(inFloat(__CU2CL_TO_FLOAT(a))); } \
  __CU2CL_EACH1(h2##name, h##name)
__CU2CL_MATH(ceil, ::ceilf)
__CU2CL_MATH(floor, ::floorf)
__CU2CL_MATH(rint, ::rintf)
__CU2CL_MATH(trunc, ::truncf)
__CU2CL_MATH(sqrt, ::sqrtf)
__CU2CL_MATH(exp, ::expf)
__CU2CL_MATH(exp2, ::exp2f)
__CU2CL_MATH(exp10, ::exp10f)
__CU2CL_MATH(log, ::logf)
__CU2CL_MATH(log2, ::log2f)
__CU2CL_MATH(log10, ::log10f)
__CU2CL_MATH(sin, ::sinf)
__CU2CL_MATH(cos, ::cosf)
__CU2CL_MATH(tanh, ::tanhf)
__CU2CL_MATH(tanh_approx, ::tanhf)
__CU2CL_MATH(rsqrt, 1 / ::sqrtf)
__CU2CL_MATH(rcp, 1 /)

/* Operators. */
#define __CU2CL_OPERATOR(type, symbol, function)                                             \
  __CU2CL_BOTH type operator symbol(const type& a, const type& b) { return function(a, b); } \
  __CU2CL_BOTH type& operator symbol##=(type & a, const type & b) { return a = function(a, b); }
#define __CU2CL_STEP(type, symbol, sign, one)                             \
  __CU2CL_BOTH type& operator symbol(type & a) { return a = a sign one; } \
  __CU2CL_BOTH type operator symbol(type& a, int) {                       \
    const type old = a;                                                   \
    symbol a;                                                             \
    return old;                                                           \
  }
#define __CU2CL_COMPARES(type, symbol, function) \
  __CU2CL_BOTH bool operator symbol(const type& a, const type& b) { return function(a, b); }
/* The functions on pairs have a `two` in their names, and their comparisons a `both`. */
#define __CU2CL_OPERATORS(type, both, two, one)                         \
  __CU2CL_OPERATOR(type, +, __hadd##two)                                \
  __CU2CL_OPERATOR(type, -, __hsub##two)                                \
  __CU2CL_OPERATOR(type, *, __hmul##two)                                \
  __CU2CL_OPERATOR(type, /, __h##two##div)                              \
  __CU2CL_STEP(type, ++, +, one)                                        \
  __CU2CL_STEP(type, --, -, one)                                        \
  __CU2CL_BOTH type operator+(const type& a) { return a; }              \
  __CU2CL_BOTH type operator-(const type& a) { return __hneg##two(a); } \
  __CU2CL_COMPARES(type, ==, __h##both##eq##two)                        \
  __CU2CL_COMPARES(type, !=, __h##both##neu##two)                       \
  __CU2CL_COMPARES(type, <, __h##both##lt##two)                         \
  __CU2CL_COMPARES(type, <=, __h##both##le##two)                        \
  __CU2CL_COMPARES(type, >, __h##both##gt##two)                         \
  __CU2CL_COMPARES(type, >=, __h##both##ge##two)
#ifndef __CU2CL_NO_OPERATORS
__CU2CL_OPERATORS(__CU2CL_SCALAR, , , __CU2CL_FROM_BITS(__CU2CL_ONE))
#endif
#ifndef __CU2CL_NO_PAIR_OPERATORS
__CU2CL_OPERATORS(__CU2CL_PAIR, b, 2, __CU2CL_DUPLICATE(__CU2CL_FROM_BITS(__CU2CL_ONE)))
#endif

/* Shuffles. The forms without _sync are for the lanes that are active. */
#ifdef __CUDACC__
#define __CU2CL_SHUFFLE(name, Lane)                                                                              \
  inline __device__ __CU2CL_SCALAR name##_sync(unsigned mask, __CU2CL_SCALAR value, Lane lane, int width = 32) { \
    return __CU2CL_FROM_BITS((unsigned short)name##_sync(mask, (unsigned)value.__x, lane, width));               \
  }                                                                                                              \
  inline __device__ __CU2CL_PAIR name##_sync(unsigned mask, __CU2CL_PAIR value, Lane lane, int width = 32) {     \
    return __CU2CL_ON_BITS(pair)(name##_sync(mask, __cu2cl_bits(value), lane, width));                           \
  }                                                                                                              \
  inline __device__ __CU2CL_SCALAR name(__CU2CL_SCALAR value, Lane lane, int width = 32) {                       \
    return name##_sync(__activemask(), value, lane, width);                                                      \
  }                                                                                                              \
  inline __device__ __CU2CL_PAIR name(__CU2CL_PAIR value, Lane lane, int width = 32) {                           \
    return name##_sync(__activemask(), value, lane, width);                                                      \
  }
__CU2CL_SHUFFLE(__shfl, int)
__CU2CL_SHUFFLE(__shfl_up, unsigned)
__CU2CL_SHUFFLE(__shfl_down, unsigned)
__CU2CL_SHUFFLE(__shfl_xor, int)
#undef __CU2CL_SHUFFLE
#endif

/* Atomics. Programs that support older GPUs bring their own. */
#ifdef __CUDACC__
#define __CU2CL_ATOMIC_AS(primitive) __CU2CL_PRIMITIVE(atomic, primitive) __device__
__CU2CL_ATOMIC_AS(__CU2CL_NAME(cu_, _atomic_add))
unsigned short __CU2CL_ON_BITS(atomic_add)(unsigned short* address, unsigned short bits);
__CU2CL_ATOMIC_AS(__CU2CL_NAME(cu_, _pair_atomic_add))
unsigned __CU2CL_ON_BITS(pair_atomic_add)(unsigned* address, unsigned bits);
#undef __CU2CL_ATOMIC_AS

__CU2CL_REPLACEABLE inline __device__ __CU2CL_SCALAR atomicAdd(__CU2CL_SCALAR* address, __CU2CL_SCALAR value) {
  return __CU2CL_FROM_BITS(__CU2CL_ON_BITS(atomic_add)(&address->__x, value.__x));
}
__CU2CL_REPLACEABLE inline __device__ __CU2CL_PAIR atomicAdd(__CU2CL_PAIR* address, __CU2CL_PAIR value) {
  return __CU2CL_ON_BITS(pair)(__CU2CL_ON_BITS(pair_atomic_add)((unsigned*)address, __cu2cl_bits(value)));
}
#endif

#undef __CU2CL_OPERATORS
#undef __CU2CL_COMPARES
#undef __CU2CL_STEP
#undef __CU2CL_OPERATOR
#undef __CU2CL_MATH
#undef __CU2CL_RELATIONS
#undef __CU2CL_RELATION
#undef __CU2CL_EXTREME
#undef __CU2CL_ARITHMETIC
#undef __CU2CL_BINARY
#undef __CU2CL_EACH3
#undef __CU2CL_EACH2
#undef __CU2CL_EACH1
#undef __CU2CL_WIDEN
