// wgmma takes TF32 only along the depth, and drops the bits that cuBLAS rounds. One pass mends both.
#include "cublas/elements.cuh"
#include "cublas/products.h"

namespace cu2cl::cublas {
namespace {

constexpr int kSide = 64;
constexpr int kLinesAtOnce = kThreads / kSide;

/// A block takes a square. Neighbouring threads read neighbours in `from`, and write neighbours in `to`.
__global__ void roundSquares(Matrix to, Matrix from, unsigned down, unsigned across) {
  __shared__ float square[kSide][kSide + 1];
  const unsigned number = blockIdx.x % (down * across);
  const Place corner = {blockIdx.x / (down * across), Index{number % down} * kSide, Index{number / down} * kSide};
  const int rows = static_cast<int>(min(to.rows - corner.row, Index{kSide}));
  const int columns = static_cast<int>(min(to.columns - corner.column, Index{kSide}));
  const int along = threadIdx.x % kSide;
  const int firstLine = threadIdx.x / kSide;

  const bool readsColumns = from.rowStep == 1;
  const Index lineStep = readsColumns ? from.columnStep : from.rowStep;
  const float* source = addressOf<float>(from, corner) + along + firstLine * lineStep;
  const int lines = along >= (readsColumns ? rows : columns) ? 0 : readsColumns ? columns : rows;
  float values[kSide / kLinesAtOnce];
#pragma unroll
  for (int line = 0; line < kSide; line += kLinesAtOnce)
    values[line / kLinesAtOnce] = firstLine + line < lines ? source[line * lineStep] : 0;
#pragma unroll
  for (int line = 0; line < kSide; line += kLinesAtOnce)
    (readsColumns ? square[firstLine + line][along] : square[along][firstLine + line]) = values[line / kLinesAtOnce];
  __syncthreads();

  unsigned* target = addressOf<unsigned>(to, corner) + along;
#pragma unroll
  for (int line = 0; line < kSide; line += kLinesAtOnce) {
    const int column = firstLine + line;
    unsigned rounded;
    asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(rounded) : "f"(square[column][along]));
    if (along < rows && column < columns) target[column * to.columnStep] = rounded;
  }
}

}  // namespace

void roundToTf32(const Work& work, const Matrix& to, const Matrix& from) {
  const auto down = static_cast<unsigned>(libraries::divideUp(to.rows, kSide));
  const auto across = static_cast<unsigned>(libraries::divideUp(to.columns, kSide));
  libraries::launch(roundSquares, threadsFor(work, work.batches * down * across * kThreads), to, from, down, across);
}

}  // namespace cu2cl::cublas
