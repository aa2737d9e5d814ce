// How kernels stream long columns at the speed of memory, where their type and storage need no interpretation.
#pragma once

#include <algorithm>

#include "cublas/elements.cuh"

namespace cu2cl::cublas {

/// One matrix of `T`s at even steps.
template <class T>
class Direct {
 public:
  __host__ __device__ explicit Direct(const Matrix& matrix)
      : data_(static_cast<T*>(matrix.data) + denseIndexOf(matrix, {0, matrix.firstRow, matrix.firstColumn})),
        rowStep_(matrix.rowStep),
        columnStep_(matrix.columnStep),
        isConjugated_(matrix.isConjugated) {}

  static __host__ __device__ bool suits(const Matrix& matrix) {
    return matrix.shape == Shape::Dense && hasEvenSteps(matrix);
  }

  /// A triangle suits too, if it lies in a whole square and its elements mean what they say.
  static bool suitsTriangle(const Matrix& matrix) {
    return matrix.isTriangle() && matrix.shape != Shape::Hermitian && hasEvenSteps(matrix) &&
           matrix.firstRow == matrix.firstColumn && matrix.rowBend == 0 && matrix.columnBend == 0;
  }

  __device__ T& at(Index row, Index column = 0) const { return data_[row * rowStep_ + column * columnStep_]; }
  __device__ T meaningOf(T stored) const { return isConjugated_ ? conjugate(stored) : stored; }
  __device__ T operator()(Index row, Index column = 0) const { return meaningOf(at(row, column)); }

 private:
  static __host__ __device__ bool hasEvenSteps(const Matrix& matrix) {
    return matrix.type == kTypeOf<T> && !matrix.isPointerArray;
  }

  T* data_;
  Index rowStep_, columnStep_;
  bool isConjugated_;
};

template <class T>
struct Pair {
  T x, y;
};

/// How many elements a thread asks for before it waits for the first.
template <class T>
inline constexpr int kInFlight = sizeof(T) <= 16 ? 32 / sizeof(T) : 2;
/// The elements that a block has in flight.
template <class T>
inline constexpr int kFlight = kInFlight<T> * kThreads;

/// Calls `read(row)` for this thread's rows of the flight from `start`, and then `use(row, what was read)`.
template <class T>
__device__ void forFlight(Index start, Index end, auto read, auto use) {
  const Index first = start + threadIdx.x;
  const int left = static_cast<int>(min(max(end - first, Index{0}), Index{kFlight<T>}));
  decltype(read(first)) inputs[kInFlight<T>];
#pragma unroll
  for (int i = 0; i < kInFlight<T>; ++i) {
    if (i * kThreads < left) inputs[i] = read(first + i * kThreads);
  }
#pragma unroll
  for (int i = 0; i < kInFlight<T>; ++i) {
    if (i * kThreads < left) use(first + i * kThreads, inputs[i]);
  }
}

/// Whether `flightsFor` takes the matrix, and is worth another kernel's build.
inline bool hasLongColumns(const Work& work, const Matrix& matrix) {
  constexpr Index kLeastRows = 1024;
  constexpr Index kLeastElements = 1 << 16;
  constexpr Index kMostColumns = 65535;
  return work.batches == 1 && matrix.rows >= kLeastRows && matrix.columns <= kMostColumns &&
         matrix.rows * matrix.columns >= kLeastElements;
}

/// A block's `x` is its flight, and its `y` the column.
template <class T>
libraries::LaunchShape flightsFor(const Work& work, const Matrix& matrix) {
  const dim3 grid(libraries::divideUp(matrix.rows, kFlight<T>), matrix.columns);
  return {grid, kThreads, work.stream};
}

template <class T>
__device__ Index startOfFlight() {
  return Index{blockIdx.x} * kFlight<T>;
}

}  // namespace cu2cl::cublas
