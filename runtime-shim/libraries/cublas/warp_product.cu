// The product on tensor cores by single warps, which read fragments with ldmatrix and multiply them with mma.
#include "cublas/fragments.cuh"
#include "cublas/products.h"

namespace cu2cl::cublas {
namespace {

/// A block's warps divide its square tile into two rows of parts. Sums in `double` need the registers of more warps.
template <class In, int kSide>
using SquareTiling = Tiling<kSide, kSide, sizeof(In) == 8 && kSide == 128 ? 8 : 4, 3>;

template <class In>
using SumOf = std::conditional_t<sizeof(In) == 1, int, std::conditional_t<sizeof(In) == 8, double, float>>;

#define CU2CL_MMA(form, constraint)                                                                     \
  asm("mma.sync.aligned." form " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"       \
      : constraint(sums[0]), constraint(sums[1]), constraint(sums[2]), constraint(sums[3])              \
      : "r"(wide.words[0]), "r"(wide.words[1]), "r"(wide.words[2]), "r"(wide.words[3]), "r"(narrow[0]), \
        "r"(narrow[1]))

/// Multiplies a fragment by half of another.
template <class In>
__device__ void multiplyFragments(SumOf<In> (&sums)[4], const Fragment& wide, const unsigned* narrow) {
  if constexpr (std::is_same_v<In, __half>) CU2CL_MMA("m16n8k16.row.col.f32.f16.f16.f32", "+f");
  if constexpr (std::is_same_v<In, __nv_bfloat16>) CU2CL_MMA("m16n8k16.row.col.f32.bf16.bf16.f32", "+f");
  if constexpr (std::is_same_v<In, float>) CU2CL_MMA("m16n8k8.row.col.f32.tf32.tf32.f32", "+f");
  if constexpr (std::is_same_v<In, std::int8_t>) CU2CL_MMA("m16n8k32.row.col.s32.s8.s8.s32", "+r");
  if constexpr (std::is_same_v<In, double>) {
    const auto number = [](const unsigned* words) { return __hiloint2double(words[1], words[0]); };
    asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
        : "d"(number(wide.words)), "d"(number(wide.words + 2)), "d"(number(narrow)));
  }
}

/// The fragments that a warp multiplies in one step.
template <class Tile>
struct Step {
  static constexpr int kWarpsAcross = Tile::kBlockThreads / kWarpSize / 2;
  static constexpr int kDown = Tile::kRows / 2 / kFragmentWidth;
  static constexpr int kAcross = Tile::kColumns / kWarpsAcross / kFragmentWidth;
  Fragment rows[kDown], columns[kAcross];

  static __device__ int firstRow() { return threadIdx.x / kWarpSize % 2 * kDown * kFragmentWidth; }
  static __device__ int firstColumn() { return threadIdx.x / kWarpSize / 2 * kAcross * kFragmentWidth; }

  template <class Stages>
  __device__ void read(const Stages& ring, int number) {
#pragma unroll
    for (int i = 0; i < kDown; ++i) {
      rows[i] = readFragment<typename Stages::A, true>(ring.sliceOfA(), firstRow(), i, number);
      if (i < kAcross) columns[i] = readFragment<typename Stages::B, false>(ring.sliceOfB(), firstColumn(), i, number);
    }
  }

  template <class In>
  __device__ void addTo(SumOf<In> (&sums)[kAcross][2 * kDown][4]) const {
#pragma unroll
    for (int j = 0; j < kAcross; ++j) {
#pragma unroll
      for (int i = 0; i < 2 * kDown; ++i) multiplyFragments<In>(sums[j][i], columns[j], &rows[i / 2].words[i % 2 * 2]);
    }
  }
};

template <class In, int kSide, bool kAAlongDepth, bool kBAlongDepth>
__global__ void __launch_bounds__(SquareTiling<In, kSide>::kBlockThreads) multiplyByWarps(Product product) {
  using Tile = SquareTiling<In, kSide>;
  extern __shared__ uint4 memory[];
  const Place tile = tileOfBlock<kSide, kSide>(product.d);
  Ring<In, Tile, kAAlongDepth, kBAlongDepth> ring(product.a, product.b, tile, __cvta_generic_to_shared(memory));
  ring.copyStage();
  ring.copyStage();
  awaitCopies<1>();
  __syncthreads();

  // A stage is four steps deep. The fragments of each are read while those of the one before are multiplied.
  SumOf<In> sums[Step<Tile>::kAcross][2 * Step<Tile>::kDown][4] = {};
  Step<Tile> even, odd;
  even.read(ring, 0);
  for (int left = static_cast<int>(product.a.columns); left > 0; left -= kLineBytes / static_cast<int>(sizeof(In))) {
    odd.read(ring, 1);
    even.template addTo<In>(sums);
    even.read(ring, 2);
    ring.copyStage();
    odd.template addTo<In>(sums);
    odd.read(ring, 3);
    even.template addTo<In>(sums);
    awaitCopies<1>();
    __syncthreads();
    ring.leaveStage();
    even.read(ring, 0);
    odd.template addTo<In>(sums);
  }
  awaitCopies<0>();
  __syncthreads();

  auto* spilled = reinterpret_cast<SumOf<In>*>(memory);
#pragma unroll
  for (int j = 0; j < Step<Tile>::kAcross; ++j)
    spill<Tile>(sums[j], spilled, even.firstRow(), even.firstColumn() + j * kFragmentWidth);
  finishTile<In, Tile>(product, tile, spilled);
}

template <class In, int kSide>
void launchWarps(const Work& work, const Product& product) {
  // ldmatrix cannot transpose bytes.
  constexpr bool kOther = sizeof(In) == 1;
  using Tile = SquareTiling<In, kSide>;
  constexpr int kSumBytes = Tile::kColumnStep * kSide * sizeof(SumOf<In>);
  launchOriented<Tile>({{multiplyByWarps<In, kSide, kOther, kOther>, multiplyByWarps<In, kSide, kOther, true>},
                        {multiplyByWarps<In, kSide, true, kOther>, multiplyByWarps<In, kSide, true, true>}},
                       work, product, std::max(Tile::kSharedBytes, kSumBytes));
}

template <class In>
void chooseSide(const Work& work, const Product& product, int multiprocessors, int sharedBytes) {
  using Large = SquareTiling<In, 128>;
  static_assert(SquareTiling<In, 64>::kSharedBytes == kLeastSharedForWarps);
  if (Large::kSharedBytes <= sharedBytes && Large::suits(work, product.d, multiprocessors))
    return launchWarps<In, 128>(work, product);
  launchWarps<In, 64>(work, product);
}

}  // namespace

void multiplyOnWarps(const Work& work, const Product& product, int multiprocessors, int sharedBytes) {
  switch (product.a.type) {
  case CUDA_R_16F: return chooseSide<__half>(work, product, multiprocessors, sharedBytes);
  case CUDA_R_16BF: return chooseSide<__nv_bfloat16>(work, product, multiprocessors, sharedBytes);
  case CUDA_R_8I: return chooseSide<std::int8_t>(work, product, multiprocessors, sharedBytes);
  case CUDA_R_64F: return chooseSide<double>(work, product, multiprocessors, sharedBytes);
  default: return chooseSide<float>(work, product, multiprocessors, sharedBytes);
  }
}

}  // namespace cu2cl::cublas
