/* Part of mma.h: fragments in the layout of a device's own matrix cores. The runtime allows that for a kernel that
   cannot tell which lane holds which element. */
#pragma once

#include "registers.h"

__CU2CL_PURE(cu_has_own_fragments) bool __cu2cl_has_own_fragments();
__CU2CL_EFFECT(cu_fragment_fill) void __cu2cl_fill_fragment(void* f, unsigned word, unsigned count, unsigned distinct);
__CU2CL_EFFECT(cu_fragment_load_factor)
void __cu2cl_load_factor(void* f, const void* matrix, unsigned stride, int kind, bool alongDepth);
__CU2CL_EFFECT(cu_fragment_load_second_factor)
void __cu2cl_load_second_factor(void* f, const void* matrix, unsigned stride, int kind, bool alongDepth);
__CU2CL_EFFECT(cu_fragment_move_sums)
void __cu2cl_move_sums(const void* f, const void* matrix, unsigned stride, unsigned size, bool byRows, bool stores);
__CU2CL_EFFECT(cu_fragment_multiply)
void __cu2cl_multiply_fragments(void* d, const void* a, const void* b, const void* c, int kind, bool dIsHalf,
                                bool cIsHalf);

namespace cu2cl {
namespace wmma {

template <class __Fragment>
struct OwnLayout : Traits<__Fragment> {
  typedef Traits<__Fragment> Matrix;
  static constexpr bool kIsHalf = Same<typename Matrix::Type, __half>::kValue;
  static constexpr bool kExists =
      Same<typename Matrix::Product, Shape<16, 16, 16>>::kValue && !Same<typename Matrix::Type, unsigned char>::kValue;
  static constexpr int kKind = kIsHalf ? 0 : Matrix::kBits == 16 ? 1 : 2;
};

template <class __Layout, class __Fragment>
__forceinline__ __device__ void moveInOwnLayout(const __Fragment& f, const void* matrix, unsigned stride, bool stores) {
  typedef OwnLayout<__Fragment> Matrix;
  constexpr bool kByRows = Same<__Layout, row_major>::kValue;
  __syncwarp();
  if constexpr (Matrix::kIsA) {
    __cu2cl_load_factor(const_cast<__Fragment*>(&f), matrix, stride, Matrix::kKind, kByRows);
  } else if constexpr (Matrix::kIsFactor) {
    __cu2cl_load_second_factor(const_cast<__Fragment*>(&f), matrix, stride, Matrix::kKind, !kByRows);
  } else {
    __cu2cl_move_sums(&f, matrix, stride, Matrix::kBits / 8, kByRows, stores);
  }
  __syncwarp();
}

}  // namespace wmma
}  // namespace cu2cl
