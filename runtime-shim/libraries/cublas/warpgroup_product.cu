// The product on Hopper's tensor cores. Each of two groups of four warps has wgmma multiply straight from shared
// memory.
#include <algorithm>

#include "cublas/products.h"
#include "cublas/warpgroups.cuh"

namespace cu2cl::cublas {
namespace {

using Tile = WarpgroupTile;

constexpr int kGroupColumns = 64;

// clang-format off
#define CU2CL_WGMMA(types) \
  asm volatile("wgmma.mma_async.sync.aligned.m64n256k16.f32." types " {" CU2CL_128_OPERANDS "}, " \
               "%128, %129, 1, 1, 1, %130, %131;" \
               : CU2CL_64(0), CU2CL_64(16) \
               : "l"(columns), "l"(rows), "n"(int{!Stages::B::kAlongDepth}), "n"(int{!Stages::A::kAlongDepth}))
// clang-format on

/// Starts to add the product of the ring's current stage.
template <class In, class Stages>
__device__ void multiplyStage(const Stages& ring, Sums& sums) {
  const int firstColumn = threadIdx.x / (4 * kWarpSize) * kGroupColumns;
  beginProducts();
#pragma unroll
  for (int step = 0; step < kStepsPerStage; ++step) {
    const std::uint64_t rows = describe<typename Stages::A>(ring.sliceOfA(), 0, step);
    const std::uint64_t columns = describe<typename Stages::B>(ring.sliceOfB(), firstColumn, step);
    if constexpr (std::is_same_v<In, __half>) CU2CL_WGMMA("f16.f16");
    if constexpr (std::is_same_v<In, __nv_bfloat16>) CU2CL_WGMMA("bf16.bf16");
  }
  commitProducts();
}

template <class In, bool kAAlongDepth, bool kBAlongDepth>
__global__ void __launch_bounds__(Tile::kBlockThreads) multiplyByWarpgroups(Product product) {
  extern __shared__ uint4 memory[];
  const Place tile = tileOfBlock<Tile::kRows, Tile::kColumns>(product.d);
  Ring<In, Tile, kAAlongDepth, kBAlongDepth> ring(product.a, product.b, tile, firstStageIn(memory));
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
  finishProducts<In>(product, tile, sums, memory);
}

template <class In>
void launchWarpgroups(const Work& work, const Product& product) {
  launchOriented<Tile>({{multiplyByWarpgroups<In, false, false>, multiplyByWarpgroups<In, false, true>},
                        {multiplyByWarpgroups<In, true, false>, multiplyByWarpgroups<In, true, true>}},
                       work, product, Tile::kSharedBytes + kPatternBytes);
}

}  // namespace

bool suitsWarpgroups(const Work& work, const Product& product, int multiprocessors) {
  // With one block to a multiprocessor, nothing hides the start and the end of a shallow product.
  constexpr Index kLeastDepth = 256;
  // Narrower products lose more by rounding a copy of A than they gain.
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
  default: return multiplyInTf32(work, product);
  }
}

}  // namespace cu2cl::cublas
