// What the kernels share that multiply with Hopper's wgmma.
#pragma once

#include "cublas/slices.cuh"

namespace cu2cl::cublas {

using WarpgroupTile = Tiling<256, 128, 8, 4>;
using Sums = float[WarpgroupTile::kRows / 8][4];

inline constexpr int kWarpColumns = 16;
inline constexpr int kStepsPerStage = kLineBytes / kStepBytes;

/// wgmma takes the order of a line's chunks from its address, so stages start with a pattern.
inline __device__ unsigned firstStageIn(const void* memory) {
  return (__cvta_generic_to_shared(memory) + kPatternBytes - 1) / kPatternBytes * kPatternBytes;
}

/// How wgmma is told where an operand lies.
template <class Slices>
__device__ std::uint64_t describe(unsigned slice, int position, int step) {
  constexpr std::uint64_t kPanelBytes = Slices::kLines * kLineBytes;
  constexpr std::uint64_t kLayout =
      kPanelBytes / 16 << 16 | std::uint64_t{kPatternBytes / 16} << 32 | std::uint64_t{1} << 62;
  const unsigned offset = Slices::kAlongDepth
                              ? Slices::offsetOf(position, step * kStepBytes)
                              : Slices::offsetOf(step * kStepBytes / Slices::kSize, position * Slices::kSize);
  return kLayout | (slice + offset) / 16 % (1 << 14);
}

// clang-format off
#define CU2CL_128_OPERANDS \
  "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, " \
  "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, " \
  "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, " \
  "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, " \
  "%64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, " \
  "%80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, " \
  "%96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, " \
  "%112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127"
#define CU2CL_4(i) "+f"(sums[i][0]), "+f"(sums[i][1]), "+f"(sums[i][2]), "+f"(sums[i][3])
#define CU2CL_16(i) CU2CL_4(i), CU2CL_4(i + 1), CU2CL_4(i + 2), CU2CL_4(i + 3)
#define CU2CL_64(i) CU2CL_16(i), CU2CL_16(i + 4), CU2CL_16(i + 8), CU2CL_16(i + 12)
// clang-format on

inline __device__ void beginProducts() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
inline __device__ void commitProducts() { asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); }

template <int kPending>
__device__ void awaitProducts() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(kPending) : "memory");
}

/// Waits for all work on the stages, and takes the sums to D through their memory.
template <class In>
__device__ void finishProducts(const Product& product, Place tile, Sums& sums, void* memory) {
  awaitProducts<0>();
  awaitCopies<0>();
  __syncthreads();
  auto* spilled = static_cast<float*>(memory);
  spill<WarpgroupTile>(sums, spilled, 0, threadIdx.x / kWarpSize * kWarpColumns);
  finishTile<In, WarpgroupTile>(product, tile, spilled);
}

}  // namespace cu2cl::cublas
