// How a warp reads the operands of tensor cores from shared memory into its registers.
#pragma once

#include "cublas/slices.cuh"

namespace cu2cl::cublas {

inline constexpr int kFragmentWidth = 16;

/// 16 rows of A or columns of B, one step deep, spread over a warp.
struct Fragment {
  unsigned words[4];
};

#define CU2CL_LDMATRIX(form)                                                                                        \
  asm volatile("ldmatrix.sync.aligned.m8n8.x4" form ".shared.b16 {%0, %1, %2, %3}, [%4];"                           \
               : "=r"(fragment.words[0]), "=r"(fragment.words[1]), "=r"(fragment.words[2]), "=r"(fragment.words[3]) \
               : "r"(address))

// The words of a fragment are its quarters. mma wants the two along the depth together if it takes half at a time.
template <bool kInHalves>
__device__ int positionOf(int quarter) {
  return (kInHalves ? quarter / 2 : quarter % 2) * 8;
}
template <bool kInHalves>
__device__ int byteOf(int quarter) {
  return (kInHalves ? quarter % 2 : quarter / 2) * kChunkBytes;
}

/// Reads the fragment with this index, of those from `position` on. It rounds a `float` to TF32.
template <class Slices, bool kInHalves>
__device__ Fragment readFragment(unsigned slice, int position, int index, int step) {
  constexpr int kSize = Slices::kSize;
  const int lane = threadIdx.x % kWarpSize;
  const int stepBytes = step * kStepBytes / kSize * kLineBytes;
  Fragment fragment;
  if constexpr (kSize == 8) {
    // Any order of the depth gives the sum. With this one, lanes share no bank in either orientation.
    const int depth = lane % 2 | (lane % 4 ^ step) << 1 | lane % 4 / 2 << 3;
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      const unsigned address = Slices::kAlongDepth
                                   ? slice + Slices::offsetOf(position + lane / 4, depth * kSize) + half * kPatternBytes
                                   : slice + Slices::offsetOf(depth, (position + half * 8 + lane / 4) * kSize);
      asm volatile("ld.shared.v2.b32 {%0, %1}, [%2];"
                   : "=r"(fragment.words[2 * half]), "=r"(fragment.words[2 * half + 1])
                   : "r"(address + index * kFragmentWidth * kLineBytes));
    }
  } else if constexpr (Slices::kAlongDepth) {
    const int line = position + positionOf<kInHalves>(lane / 8) + lane % 8;
    const unsigned address = slice + Slices::offsetOf(line, step * kStepBytes + byteOf<kInHalves>(lane / 8)) +
                             index * kFragmentWidth * kLineBytes;
    CU2CL_LDMATRIX("");
  } else if constexpr (kSize == 2) {
    const int element = position + index * kFragmentWidth + positionOf<kInHalves>(lane / 8);
    const unsigned address =
        slice + Slices::offsetOf(byteOf<kInHalves>(lane / 8) / kSize + lane % 8, element * kSize) + stepBytes;
    CU2CL_LDMATRIX(".trans");
  } else {
#pragma unroll
    for (int quarter = 0; quarter < 4; ++quarter) {
      const int element = position + index % 2 * kFragmentWidth + positionOf<kInHalves>(quarter) + lane / 4;
      const unsigned address = slice +
                               Slices::offsetOf(byteOf<kInHalves>(quarter) / kSize + lane % 4, element * kSize) +
                               (stepBytes + index / 2 * Slices::kLines * kLineBytes);
      asm volatile("ld.shared.b32 %0, [%1];" : "=r"(fragment.words[quarter]) : "r"(address));
    }
  }
  if constexpr (std::is_same_v<typename Slices::Element, float>) {
#pragma unroll
    for (unsigned& word : fragment.words) asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(word) : "f"(__uint_as_float(word)));
  }
  return fragment;
}

}  // namespace cu2cl::cublas
