// The product on Hopper's tensor cores. Each of two groups of four warps has wgmma multiply straight from shared
// memory.
#include <algorithm>

#include "cublas/products.h"
#include "cublas/slices.cuh"

namespace cu2cl::cublas {
namespace {

using Tile = Tiling<256, 128, 8, 4>;
using Sums = float[Tile::kRows / 8][4];

constexpr int kGroupColumns = 64;
constexpr int kWarpColumns = 16;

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
#define CU2CL_WGMMA(form, transpositions) \
  asm volatile("wgmma.mma_async.sync.aligned.m64n256" form " {" CU2CL_128_OPERANDS "}, " \
               "%128, %129, 1, 1, 1" transpositions ";" \
               : CU2CL_64(0), CU2CL_64(16) \
               : "l"(columns), "l"(rows), "n"(int{!Stages::B::kAlongDepth}), "n"(int{!Stages::A::kAlongDepth}))
// clang-format on

/// Starts to add the product of the ring's current stage.
template <class In, class Stages>
__device__ void multiplyStage(const Stages& ring, Sums& sums) {
  const int firstColumn = threadIdx.x / (4 * kWarpSize) * kGroupColumns;
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
  for (int step = 0; step < kLineBytes / kStepBytes; ++step) {
    const std::uint64_t rows = describe<typename Stages::A>(ring.sliceOfA(), 0, step);
    const std::uint64_t columns = describe<typename Stages::B>(ring.sliceOfB(), firstColumn, step);
    if constexpr (std::is_same_v<In, __half>) CU2CL_WGMMA("k16.f32.f16.f16", ", %130, %131");
    if constexpr (std::is_same_v<In, __nv_bfloat16>) CU2CL_WGMMA("k16.f32.bf16.bf16", ", %130, %131");
    if constexpr (std::is_same_v<In, float>) CU2CL_WGMMA("k8.f32.tf32.tf32", "");
  }
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

template <int kPending>
__device__ void awaitProducts() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(kPending) : "memory");
}

template <class In, bool kAAlongDepth, bool kBAlongDepth>
__global__ void __launch_bounds__(Tile::kBlockThreads) multiplyByWarpgroups(Product product) {
  extern __shared__ uint4 memory[];
  // wgmma takes the order of a line's chunks from its address.
  const unsigned start = (__cvta_generic_to_shared(memory) + kPatternBytes - 1) / kPatternBytes * kPatternBytes;
  const Place tile = tileOfBlock<Tile::kRows, Tile::kColumns>(product.d);
  Ring<In, Tile, kAAlongDepth, kBAlongDepth> ring(product.a, product.b, tile, start);
  ring.copyStage();
  ring.copyStage();

  // Of the four stages, two are being multiplied and two copied.
  Sums sums = {};
  for (int left = static_cast<int>(product.a.columns); left > 0; left -= kLineBytes / static_cast<int>(sizeof(In))) {
    awaitCopies<1>();
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncthreads();
    multiplyStage<In>(ring, sums);
    ring.leaveStage();
    ring.copyStage();
    awaitProducts<1>();
  }
  awaitProducts<0>();
  awaitCopies<0>();
  __syncthreads();

  auto* spilled = reinterpret_cast<float*>(memory);
  spill<Tile>(sums, spilled, 0, threadIdx.x / kWarpSize * kWarpColumns);
  finishTile<In, Tile>(product, tile, spilled);
}

template <class In>
void launchWarpgroups(const Work& work, const Product& product) {
  constexpr bool kOther = std::is_same_v<In, float>;
  launchOriented<Tile>({{multiplyByWarpgroups<In, kOther, kOther>, multiplyByWarpgroups<In, kOther, true>},
                        {multiplyByWarpgroups<In, true, kOther>, multiplyByWarpgroups<In, true, true>}},
                       work, product, Tile::kSharedBytes + kPatternBytes);
}

}  // namespace

bool suitsWarpgroups(const Work& work, const Product& product, int multiprocessors) {
  // With one block to a multiprocessor, nothing hides the start and the end of a shallow product.
  constexpr Index kLeastDepth = 256;
  // Narrower products lose more by rounding their operands than they gain.
  constexpr Index kLeastSideInTf32 = 768;
  const bool isWideTf32 =
      product.a.type == CUDA_R_32F && std::min(product.d.rows, product.d.columns) >= kLeastSideInTf32;
  return (sizeOf(product.a.type) == 2 || isWideTf32) && product.a.columns >= kLeastDepth &&
         Tile::suits(work, product.d, multiprocessors / 2);
}

void multiplyOnWarpgroups(const Work& work, const Product& product) {
  switch (product.a.type) {
  case CUDA_R_16F: return launchWarpgroups<__half>(work, product);
  case CUDA_R_16BF: return launchWarpgroups<__nv_bfloat16>(work, product);
  default: return launchWarpgroups<float>(work, product);
  }
}

}  // namespace cu2cl::cublas
