// Substitution for a few vectors, where a block shares the rows of one.
#include "cublas/direct.cuh"
#include "cublas/products.h"

namespace cu2cl::cublas {
namespace {

constexpr int kLanes = 32;
static_assert(kLargestBlockSubstitution == kThreads);

/// A thread has one row. Each warp in turn solves its own rows, and the later warps subtract those.
template <class T>
__global__ void substituteByBlocks(Direct<T> a, Direct<T> x, int size, bool isLower, bool hasUnitDiagonal) {
  __shared__ T solved[kThreads];
  const auto indexAt = [&](int step) { return isLower ? step : size - 1 - step; };
  const int step = threadIdx.x;
  const int row = indexAt(step);
  const bool isInside = step < size;
  const T diagonal = isInside && !hasUnitDiagonal ? a(row, row) : T(1);
  T rest = isInside ? x(row, blockIdx.x) : T(0);
  for (int first = 0; first < size; first += kLanes) {
    T factors[kLanes];
#pragma unroll
    for (int k = 0; k < kLanes; ++k) factors[k] = isInside && first + k < step ? a(row, indexAt(first + k)) : T(0);
    if (step / kLanes * kLanes == first) {
#pragma unroll
      for (int k = 0; k < kLanes; ++k) {
        const T value = fromLane(hasUnitDiagonal ? rest : rest / diagonal, k);
        if (first + k == step) solved[step] = value;
        if (first + k < step) rest = rest - factors[k] * value;
      }
    }
    __syncthreads();
    if (isInside && step >= first + kLanes) {
#pragma unroll
      for (int k = 0; k < kLanes; ++k) rest = rest - factors[k] * solved[first + k];
    }
  }
  if (isInside) x.at(row, blockIdx.x) = solved[step];
}

}  // namespace

bool trySubstitutionByBlocks(const Work& work, const Matrix& a, const Matrix& x) {
  constexpr Index kMostColumns = 128;
  if (work.batches > 1 || x.columns > kMostColumns) return false;
  bool isDone = false;
  withFloatingType(work.arithmetic, [&]<class T>(T) {
    isDone = Direct<T>::suitsTriangle(a) && Direct<T>::suits(x);
    if (!isDone) return;
    libraries::launch(substituteByBlocks<T>, threadsFor(work, x.columns * kThreads), Direct<T>(a), Direct<T>(x),
                      static_cast<int>(x.rows), a.above == 0, a.shape == Shape::UnitBanded);
  });
  return isDone;
}

}  // namespace cu2cl::cublas
