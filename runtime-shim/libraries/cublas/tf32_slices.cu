#include "cublas/tf32_slices.cuh"

namespace cu2cl::cublas {
namespace {

using Layout = RoundedSlices::Layout;

constexpr int kSide = 4;
constexpr int kSquaresDeep = Layout::kDepth / kSide;
constexpr int kRowsAtOnce = kThreads / kSquaresDeep * kSide;
constexpr int kBlocksPerSlice = WarpgroupTile::kRows / kRowsAtOnce;

/// Zeros follow the first `count`.
__device__ Four<float> readFour(const float* first, Index count) {
  if (count >= kSide) return *reinterpret_cast<const Four<float>*>(first);
  Four<float> four;
#pragma unroll
  for (int i = 0; i < kSide; ++i) four.values[i] = i < count ? first[i] : 0;
  return four;
}

/// A thread takes a small square, which it can transpose in its registers.
template <bool kAlongDepth>
__global__ void roundSquares(RoundedSlices to, Matrix a) {
  const unsigned slice = blockIdx.x / kBlocksPerSlice;
  const unsigned rowOfTiles = slice / to.deep;
  const int row = blockIdx.x % kBlocksPerSlice * kRowsAtOnce + threadIdx.x / kSquaresDeep * kSide;
  const int depth = threadIdx.x % kSquaresDeep * kSide;
  const Place corner = {rowOfTiles / to.down, Index{rowOfTiles % to.down} * WarpgroupTile::kRows + row,
                        Index{slice % to.deep} * Layout::kDepth + depth};
  const Index rows = a.rows - corner.row;
  const Index columns = a.columns - corner.column;
  const float* source = addressOf<float>(a, corner);
  Four<float> lines[kSide];
#pragma unroll
  for (int i = 0; i < kSide; ++i) {
    lines[i] = kAlongDepth ? readFour(source + i * a.rowStep, i < rows ? columns : 0)
                           : readFour(source + i * a.columnStep, i < columns ? rows : 0);
  }

  char* target = to.data + Index{slice} * Layout::kBytes;
#pragma unroll
  for (int i = 0; i < kSide; ++i) {
    Four<unsigned> chunk;
#pragma unroll
    for (int k = 0; k < kSide; ++k) {
      const float value = kAlongDepth ? lines[i].values[k] : lines[k].values[i];
      asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(chunk.values[k]) : "f"(value));
    }
    *reinterpret_cast<Four<unsigned>*>(target + Layout::offsetOf(row + i, depth * Layout::kSize)) = chunk;
  }
}

}  // namespace

void roundToTf32(const Work& work, const RoundedSlices& to, const Matrix& a) {
  const auto kernel = a.columnStep == 1 ? roundSquares<true> : roundSquares<false>;
  libraries::launch(kernel, threadsFor(work, to.count() * kBlocksPerSlice * kThreads), to, a);
}

}  // namespace cu2cl::cublas
