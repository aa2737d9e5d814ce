/* Integer intrinsics, and SIMD in a word. */
#pragma once

#include "../vector_types.h"

/* An OpenCL built-in's result has the type of its operand, which is why these operands are signed. */
__CU2CL_PURE(popcount) int __cu2cl_popcount(int x);
__CU2CL_PURE(popcount) long long __cu2cl_popcount(long long x);
__CU2CL_PURE(clz) long long __cu2cl_clz(long long x);
inline __device__ int __popc(unsigned x) { return __cu2cl_popcount((int)x); }
inline __device__ int __popcll(unsigned long long x) { return (int)__cu2cl_popcount((long long)x); }
__CU2CL_PURE(clz) int __clz(int x);
inline __device__ int __clzll(long long x) { return (int)__cu2cl_clz(x); }
__CU2CL_PURE(cu_ffs) int __ffs(int x);
__CU2CL_PURE(cu_ffsll) int __ffsll(long long x);
__CU2CL_PURE(cu_fns) unsigned __fns(unsigned mask, unsigned base, int offset);
__CU2CL_PURE(cu_brev) unsigned __brev(unsigned x);
__CU2CL_PURE(cu_brevll) unsigned long long __brevll(unsigned long long x);
__CU2CL_PURE(cu_byte_perm) unsigned __byte_perm(unsigned low, unsigned high, unsigned selector);
__CU2CL_PURE(cu_funnelshift_l) unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift);
__CU2CL_PURE(cu_funnelshift_lc) unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift);
__CU2CL_PURE(cu_funnelshift_r) unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift);
__CU2CL_PURE(cu_funnelshift_rc) unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift);

__CU2CL_PURE(cu_mul24) int __mul24(int x, int y);
__CU2CL_PURE(cu_umul24) unsigned __umul24(unsigned x, unsigned y);
__CU2CL_PURE(mul_hi) int __mulhi(int x, int y);
__CU2CL_PURE(mul_hi) unsigned __umulhi(unsigned x, unsigned y);
__CU2CL_PURE(mul_hi) long long __mul64hi(long long x, long long y);
__CU2CL_PURE(mul_hi) unsigned long long __umul64hi(unsigned long long x, unsigned long long y);
__CU2CL_PURE(hadd) int __hadd(int x, int y);
__CU2CL_PURE(hadd) unsigned __uhadd(unsigned x, unsigned y);
__CU2CL_PURE(rhadd) int __rhadd(int x, int y);
__CU2CL_PURE(rhadd) unsigned __urhadd(unsigned x, unsigned y);
__CU2CL_PURE(cu_sad) unsigned __sad(int x, int y, unsigned sum);
__CU2CL_PURE(cu_usad) unsigned __usad(unsigned x, unsigned y, unsigned sum);

/* Dot products, of packed words or of vectors. */
template <class __Vector>
inline __device__ unsigned __cu2cl_pack4(__Vector v) {
  return (v.x & 0xffu) | (v.y & 0xffu) << 8 | (v.z & 0xffu) << 16 | (v.w & 0xffu) << 24;
}
template <class __Vector>
inline __device__ unsigned __cu2cl_pack2(__Vector v) {
  return (v.x & 0xffffu) | (v.y & 0xffffu) << 16;
}
#define __CU2CL_DOT_PRODUCT(name, vector, count)                                    \
  __CU2CL_PURE(cu_##name) int __##name(int x, int y, int sum);                      \
  __CU2CL_PURE(cu_u##name) unsigned __##name(unsigned x, unsigned y, unsigned sum); \
  inline __device__ int __##name(vector##count x, char4 y, int sum) {               \
    return __##name((int)__cu2cl_pack##count(x), (int)__cu2cl_pack4(y), sum);       \
  }                                                                                 \
  inline __device__ unsigned __##name(u##vector##count x, uchar4 y, unsigned sum) { \
    return __##name(__cu2cl_pack##count(x), __cu2cl_pack4(y), sum);                 \
  }
__CU2CL_DOT_PRODUCT(dp4a, char, 4)
__CU2CL_DOT_PRODUCT(dp2a_lo, short, 2)
__CU2CL_DOT_PRODUCT(dp2a_hi, short, 2)
#undef __CU2CL_DOT_PRODUCT

/* Each of these comes for two halves and for four bytes: __vabs2, __vabs4. */
#define __CU2CL_SIMD(name, ...)                                 \
  __CU2CL_PURE(cu_##name##2) unsigned __##name##2(__VA_ARGS__); \
  __CU2CL_PURE(cu_##name##4) unsigned __##name##4(__VA_ARGS__);
/* __vcmp gives all ones in each lane where the relation holds, and __vset gives 1. */
#define __CU2CL_SIMD_COMPARISON(relation)                                  \
  __CU2CL_SIMD(vcmp##relation, unsigned x, unsigned y)                     \
  inline __device__ unsigned __vset##relation##2(unsigned x, unsigned y) { \
    return __vcmp##relation##2(x, y) & 0x00010001;                         \
  }                                                                        \
  inline __device__ unsigned __vset##relation##4(unsigned x, unsigned y) { \
    return __vcmp##relation##4(x, y) & 0x01010101;                         \
  }
__CU2CL_SIMD(vabs, unsigned x)
__CU2CL_SIMD(vabsss, unsigned x)
__CU2CL_SIMD(vneg, unsigned x)
__CU2CL_SIMD(vnegss, unsigned x)
__CU2CL_SIMD(vadd, unsigned x, unsigned y)
__CU2CL_SIMD(vaddss, unsigned x, unsigned y)
__CU2CL_SIMD(vaddus, unsigned x, unsigned y)
__CU2CL_SIMD(vsub, unsigned x, unsigned y)
__CU2CL_SIMD(vsubss, unsigned x, unsigned y)
__CU2CL_SIMD(vsubus, unsigned x, unsigned y)
__CU2CL_SIMD(vabsdiffs, unsigned x, unsigned y)
__CU2CL_SIMD(vabsdiffu, unsigned x, unsigned y)
__CU2CL_SIMD(vavgs, unsigned x, unsigned y)
__CU2CL_SIMD(vavgu, unsigned x, unsigned y)
__CU2CL_SIMD(vhaddu, unsigned x, unsigned y)
__CU2CL_SIMD(vmaxs, unsigned x, unsigned y)
__CU2CL_SIMD(vmaxu, unsigned x, unsigned y)
__CU2CL_SIMD(vmins, unsigned x, unsigned y)
__CU2CL_SIMD(vminu, unsigned x, unsigned y)
__CU2CL_SIMD(vsads, unsigned x, unsigned y)
__CU2CL_SIMD(vsadu, unsigned x, unsigned y)
__CU2CL_SIMD_COMPARISON(eq)
__CU2CL_SIMD_COMPARISON(ne)
__CU2CL_SIMD_COMPARISON(ges)
__CU2CL_SIMD_COMPARISON(geu)
__CU2CL_SIMD_COMPARISON(gts)
__CU2CL_SIMD_COMPARISON(gtu)
__CU2CL_SIMD_COMPARISON(les)
__CU2CL_SIMD_COMPARISON(leu)
__CU2CL_SIMD_COMPARISON(lts)
__CU2CL_SIMD_COMPARISON(ltu)
#undef __CU2CL_SIMD_COMPARISON
#undef __CU2CL_SIMD
