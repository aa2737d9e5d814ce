/* Part of mma.h: its functions. Only the translator reads this, and it takes `if constexpr` in every standard. */
#pragma once

#include "instructions.h"
#include "own_layout.h"

namespace cu2cl {
namespace wmma {

template <class __D, class __A, class __B, class __C>
constexpr bool isProduct() {
  typedef Traits<__A> A;
  typedef Traits<__B> B;
  return A::kIsA && B::kIsB && !Traits<__C>::kIsFactor && !Traits<__D>::kIsFactor &&
         Same<typename A::Type, typename B::Type>::kValue && Same<typename A::Product, typename B::Product>::kValue &&
         Same<typename A::Product, typename Traits<__C>::Product>::kValue &&
         Same<typename A::Product, typename Traits<__D>::Product>::kValue;
}

template <class __Factor, class __Accumulator>
constexpr bool sumsInto() {
  typedef typename Traits<__Accumulator>::Type Sum;
  return Traits<__Factor>::kBits <= 8 ? Same<Sum, int>::kValue
         : Same<Sum, __half>::kValue  ? Same<typename Traits<__Factor>::Type, __half>::kValue
                                      : !Same<Sum, int>::kValue;
}

/* Does `own` where the fragments have the device's own layout, and else `usual`. */
#define __CU2CL_IN_EITHER_LAYOUT(exists, own, usual) \
  if constexpr (exists) {                            \
    if (__cu2cl_has_own_fragments()) {               \
      own;                                           \
    } else {                                         \
      usual;                                         \
    }                                                \
  } else {                                           \
    usual;                                           \
  }

template <class __Layout, class __Fragment>
__forceinline__ __device__ void loadFragment(__Fragment& f, const typename Traits<__Fragment>::InMemory* matrix,
                                             unsigned stride) {
  __CU2CL_IN_EITHER_LAYOUT(OwnLayout<__Fragment>::kExists, moveInOwnLayout<__Layout>(f, matrix, stride, false),
                           load<__Layout>(f, matrix, stride))
}

template <class __Layout, class __Fragment>
__forceinline__ __device__ void storeFragment(typename Traits<__Fragment>::InMemory* matrix, const __Fragment& f,
                                              unsigned stride) {
  __CU2CL_IN_EITHER_LAYOUT(OwnLayout<__Fragment>::kExists, moveInOwnLayout<__Layout>(f, matrix, stride, true),
                           store<__Layout>(matrix, f, stride))
}

/* A register's worth of one element. */
template <class __Fragment>
__forceinline__ __device__ unsigned repeated(typename __Fragment::storage_element_type value) {
  constexpr int kBits = Traits<__Fragment>::kBits;
  if constexpr (kBits == 16) {
    return value.__x * 0x10001u;
  } else if constexpr (kBits < 16) {
    constexpr unsigned kElementMask = (1u << kBits) - 1;
    return (value & kElementMask) * (0xffffffff / kElementMask);
  } else {
    return __builtin_bit_cast(unsigned, value);
  }
}

/* Whole registers are written, so that the driver does not keep the elements apart. */
template <class __Fragment>
__forceinline__ __device__ void fill(__Fragment& f, typename __Fragment::storage_element_type value) {
  typedef Traits<__Fragment> Matrix;
  if constexpr (Matrix::kBits >= 32) {
#pragma unroll
    for (int i = 0; i < Matrix::kElements; i++) f.x[i] = value;
  } else {
#pragma unroll
    for (int i = 0; i < Matrix::kRegisters; i++) registersOf(f)[i] = repeated<__Fragment>(value);
  }
}

__forceinline__ __device__ float finite(float x, float largest) {
  return x != x ? 0 : fminf(fmaxf(x, -largest), largest);
}
__forceinline__ __device__ float finite(float x) { return finite(x, __FLT_MAX__); }
__forceinline__ __device__ __half finite(__half x) { return __float2half(finite(__half2float(x), 65504)); }

}  // namespace wmma
}  // namespace cu2cl

namespace nvcuda {
namespace wmma {

template <class __Fragment>
__forceinline__ __device__ void fill_fragment(__Fragment& f, typename __Fragment::storage_element_type value) {
  using namespace cu2cl::wmma;
  typedef OwnLayout<__Fragment> Matrix;
  __CU2CL_IN_EITHER_LAYOUT(Matrix::kExists,
                           __cu2cl_fill_fragment(&f, repeated<__Fragment>(value), Matrix::kRegisters,
                                                 Matrix::kDistinctElements * Matrix::kBits / 32),
                           cu2cl::wmma::fill(f, value))
}

template <class __Use, int __M, int __N, int __K, class __T, class __Layout>
__forceinline__ __device__ void load_matrix_sync(fragment<__Use, __M, __N, __K, __T, __Layout>& f,
                                                 const typename cu2cl::wmma::Element<__T>::InMemory* matrix,
                                                 unsigned stride) {
  using namespace cu2cl::wmma;
  static_assert(!Same<__Use, accumulator>::kValue, "loading an accumulator takes mem_row_major or mem_col_major");
  loadFragment<__Layout>(f, matrix, stride);
}

template <int __M, int __N, int __K, class __T>
__forceinline__ __device__ void load_matrix_sync(fragment<accumulator, __M, __N, __K, __T>& f,
                                                 const typename cu2cl::wmma::Element<__T>::InMemory* matrix,
                                                 unsigned stride, layout_t layout) {
  if (layout == mem_row_major) {
    cu2cl::wmma::loadFragment<row_major>(f, matrix, stride);
  } else {
    cu2cl::wmma::loadFragment<col_major>(f, matrix, stride);
  }
}

template <int __M, int __N, int __K, class __T>
__forceinline__ __device__ void store_matrix_sync(typename cu2cl::wmma::Element<__T>::InMemory* matrix,
                                                  const fragment<accumulator, __M, __N, __K, __T>& f, unsigned stride,
                                                  layout_t layout) {
  if (layout == mem_row_major) {
    cu2cl::wmma::storeFragment<row_major>(matrix, f, stride);
  } else {
    cu2cl::wmma::storeFragment<col_major>(matrix, f, stride);
  }
}

template <class __D, class __A, class __B, class __C>
__forceinline__ __device__ void mma_sync(__D& d, const __A& a, const __B& b, const __C& c) {
  using namespace cu2cl::wmma;
  static_assert(
      isProduct<__D, __A, __B, __C>() && sumsInto<__A, __C>() && sumsInto<__A, __D>() && Traits<__A>::kBits > 1,
      "mma_sync has no form for these fragments");
  __CU2CL_IN_EITHER_LAYOUT(OwnLayout<__A>::kExists,
                           __cu2cl_multiply_fragments(&d, &a, &b, &c, OwnLayout<__A>::kKind, OwnLayout<__D>::kIsHalf,
                                                      OwnLayout<__C>::kIsHalf),
                           multiply<Plain>(d, a, b, c))
}

template <class __D, class __A, class __B, class __C>
__forceinline__ __device__ void mma_sync(__D& d, const __A& a, const __B& b, const __C& c, bool saturate) {
  using namespace cu2cl::wmma;
  static_assert(Traits<__A>::kBits <= 16, "mma_sync does not saturate with these fragments");
  if (!saturate) {
    mma_sync(d, a, b, c);
  } else if constexpr (Traits<__A>::kBits <= 8) {
    multiply<Saturating>(d, a, b, c);
  } else {
    mma_sync(d, a, b, c);
#pragma unroll
    for (int i = 0; i < __D::num_elements; i++) d.x[i] = cu2cl::wmma::finite(d.x[i]);
  }
}

template <class __D, class __A, class __B>
__forceinline__ __device__ void bmma_sync(__D& d, const __A& a, const __B& b, const __D& c,
                                          experimental::bmmaBitOp product, experimental::bmmaAccumulateOp) {
  using namespace cu2cl::wmma;
  static_assert(isProduct<__D, __A, __B, __D>() && Traits<__A>::kBits == 1,
                "bmma_sync has no form for these fragments");
  if (product == experimental::bmmaBitOpXOR) {
    multiply<Xor>(d, a, b, c);
  } else {
    multiply<And>(d, a, b, c);
  }
}

}  // namespace wmma
}  // namespace nvcuda

#undef __CU2CL_IN_EITHER_LAYOUT
