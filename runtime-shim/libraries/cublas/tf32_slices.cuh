// wgmma takes TF32 from shared memory only along the depth, and drops the bits that cuBLAS rounds. One pass over A
// mends both, and leaves each slice just as a stage holds it.
#pragma once

#include "cublas/warpgroups.cuh"

namespace cu2cl::cublas {

/// A in scratch memory: the slices of each row of tiles in turn, with zeros beyond its edges.
struct RoundedSlices {
  using Layout = Operand<float, WarpgroupTile::kRows, true, WarpgroupTile::kBlockThreads>;

  char* data = nullptr;
  int down = 0;
  int deep = 0;
  int batches = 0;  ///< 1 if the whole batch has one A.

  RoundedSlices(const Work& work, const Matrix& a)
      : down(static_cast<int>(libraries::divideUp(a.rows, WarpgroupTile::kRows))),
        deep(static_cast<int>(libraries::divideUp(a.columns, Layout::kDepth))),
        batches(a.batchStep == 0 ? 1 : static_cast<int>(work.batches)) {}

  Index count() const { return Index{batches} * down * deep; }

  __device__ const char* firstOf(Place tile) const {
    const Index rowOfTiles = (batches == 1 ? 0 : tile.batch * down) + tile.row / WarpgroupTile::kRows;
    return data + rowOfTiles * deep * Layout::kBytes;
  }
};

/// A is as `multiplyOnWarps` takes it.
void roundToTf32(const Work& work, const RoundedSlices& to, const Matrix& a);

}  // namespace cu2cl::cublas
