// The product in TF32 on Hopper's tensor cores. A comes rounded, a whole slice to a copy. B passes through registers,
// where it is rounded, and so may lie either way.
#include "cublas/fragments.cuh"
#include "cublas/products.h"
#include "cublas/tf32_slices.cuh"

namespace cu2cl::cublas {
namespace {

using Tile = WarpgroupTile;
using A = RoundedSlices::Layout;

constexpr int kStepsPerHalf = kStepsPerStage / 2;
constexpr int kBarrierBytes = 8;
constexpr int kSharedBytes = kPatternBytes + Tile::kSharedBytes + Tile::kStages * kBarrierBytes;

/// A ring of stages in shared memory, and after it a barrier for each, which says when its slice of A has come.
template <bool kBAlongDepth>
class Stages {
 public:
  using B = Operand<float, Tile::kColumns, kBAlongDepth, Tile::kBlockThreads>;

  __device__ Stages(const RoundedSlices& a, const Matrix& b, Place tile, unsigned start)
      : a_(a.firstOf(tile)),
        b_(addressOf<float>(b, {tile.batch, 0, tile.column}), b.columns - tile.column, b.columnStep, b.rowStep),
        start_(start),
        depth_(static_cast<int>(b.rows)) {
    if (threadIdx.x < Tile::kStages)
      asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(barrierOf(threadIdx.x)) : "memory");
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncthreads();
  }

  /// Stages must be copied in order.
  __device__ void copy(unsigned stage) {
    const int depthLeft = depth_ - static_cast<int>(stage) * A::kDepth;
    if (threadIdx.x == 0 && depthLeft > 0) copySliceOfA(stage);
    b_.copySlice(sliceOfB(stage), depthLeft);
    asm volatile("cp.async.commit_group;");
  }

  __device__ void awaitSliceOfA(unsigned stage) const {
    unsigned hasCome = 0;
    while (!hasCome) {
      asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.b32 %0, 1, 0, p; }"
                   : "=r"(hasCome)
                   : "r"(barrierOf(stage)), "r"(stage / Tile::kStages % 2)
                   : "memory");
    }
  }

  __device__ unsigned sliceOfA(unsigned stage) const { return start_ + stage % Tile::kStages * Tile::kStageBytes; }
  __device__ unsigned sliceOfB(unsigned stage) const { return sliceOfA(stage) + A::kBytes; }

 private:
  __device__ unsigned barrierOf(unsigned stage) const {
    return start_ + Tile::kSharedBytes + stage % Tile::kStages * kBarrierBytes;
  }

  __device__ void copySliceOfA(unsigned stage) const {
    const unsigned barrier = barrierOf(stage);
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier), "n"(A::kBytes) : "memory");
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
                 :
                 : "r"(sliceOfA(stage)), "l"(a_ + Index{stage} * A::kBytes), "n"(A::kBytes), "r"(barrier)
                 : "memory");
  }

  const char* a_;
  B b_;
  unsigned start_;
  int depth_;
};

/// Starts to add the product of half a stage. It waits for the half before, whose registers the next will need.
template <class Ring>
__device__ void multiplyHalf(const Ring& ring, unsigned stage, int firstStep, Sums& sums) {
  const int firstColumn = threadIdx.x / kWarpSize * kWarpColumns;
  Fragment columns[kStepsPerHalf];
#pragma unroll
  for (int i = 0; i < kStepsPerHalf; ++i)
    columns[i] = readFragment<typename Ring::B, false>(ring.sliceOfB(stage), firstColumn, 0, firstStep + i);
  beginProducts();
#pragma unroll
  for (int i = 0; i < kStepsPerHalf; ++i) {
    const unsigned* words = columns[i].words;
    const std::uint64_t rows = describe<A>(ring.sliceOfA(stage), 0, firstStep + i);
    asm volatile("wgmma.mma_async.sync.aligned.m64n256k8.f32.tf32.tf32 {" CU2CL_128_OPERANDS
                 "}, {%128, %129, %130, %131}, %132, 1, 1, 1;"
                 : CU2CL_64(0), CU2CL_64(16)
                 : "r"(words[0]), "r"(words[1]), "r"(words[2]), "r"(words[3]), "l"(rows));
  }
  commitProducts();
  awaitProducts<1>();
}

template <bool kBAlongDepth>
__global__ void __launch_bounds__(Tile::kBlockThreads) multiplyRounded(Product product, RoundedSlices a) {
  constexpr int kAhead = Tile::kStages - 1;
  extern __shared__ uint4 memory[];
  const Place tile = tileOfBlock<Tile::kRows, Tile::kColumns>(product.d);
  Stages<kBAlongDepth> ring(a, product.b, tile, firstStageIn(memory));
#pragma unroll
  for (int stage = 0; stage < kAhead; ++stage) ring.copy(stage);
  awaitCopies<kAhead - 1>();
  __syncthreads();

  // If the loop could be skipped, the assembler would let only one product run at a time.
  Sums sums = {};
  int stage = 0;
  do {
    ring.awaitSliceOfA(stage);
    multiplyHalf(ring, stage, 0, sums);
    // Threads meet while products run. The stage before is then free, and the next has its slice of B.
    awaitCopies<kAhead - 2>();
    __syncthreads();
    ring.copy(stage + kAhead);
    multiplyHalf(ring, stage, kStepsPerHalf, sums);
  } while (++stage < a.deep);
  finishProducts<float>(product, tile, sums, memory);
}

}  // namespace

void multiplyInTf32(const Work& work, const Product& product) {
  RoundedSlices a(work, product.a);
  const libraries::Scratch memory(a.count() * A::kBytes, work.stream);
  a.data = memory.get<char>();
  roundToTf32(work, a, product.a);

  const auto kernel = product.b.rowStep == 1 ? multiplyRounded<true> : multiplyRounded<false>;
  libraries::check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, kSharedBytes));
  const auto tiles = static_cast<unsigned>(countTiles(work, product.d, Tile::kRows, Tile::kColumns));
  libraries::launch(kernel, {tiles, Tile::kBlockThreads, work.stream, kSharedBytes}, product, a);
}

}  // namespace cu2cl::cublas
