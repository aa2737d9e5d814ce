// How kernels reach a whole triangle, whether it lies in a square or is packed.
#pragma once

#include "cublas/elements.cuh"

namespace cu2cl::cublas {

/// The stored half of one matrix of `T`s.
template <class T>
class Triangle {
 public:
  explicit Triangle(const Matrix& matrix)
      : data_(static_cast<const T*>(matrix.data) + matrix.offset),
        rowStep_(matrix.rowStep),
        columnStep_(matrix.columnStep),
        rowBend_(matrix.rowBend),
        columnBend_(matrix.columnBend),
        size_(static_cast<int>(matrix.rows)),
        isLower_(matrix.above == 0),
        isConjugated_(matrix.isConjugated) {}

  static bool suits(const Matrix& matrix) {
    // Its tiles must fit along a grid's second axis.
    constexpr Index kLargest = 1 << 20;
    const bool isWhole = matrix.firstRow == 0 && matrix.firstColumn == 0 && matrix.rows == matrix.columns;
    return matrix.isTriangle() && isWhole && matrix.rows <= kLargest && matrix.type == kTypeOf<T> &&
           !matrix.isPointerArray;
  }

  __host__ __device__ int size() const { return size_; }
  __device__ bool isLower() const { return isLower_; }
  __device__ bool holds(int row, int column) const {
    return max(row, column) < size_ && (isLower_ ? row >= column : row <= column);
  }

  __device__ Index startOfRow(int row) const { return startOf(row, rowStep_, rowBend_); }
  __device__ Index startOfColumn(int column) const { return startOf(column, columnStep_, columnBend_); }
  __device__ T storedAt(Index index) const { return data_[index]; }
  __device__ T meaningOf(T stored) const { return isConjugated_ ? conjugate(stored) : stored; }
  __device__ T operator()(int row, int column) const {
    return meaningOf(storedAt(startOfRow(row) + startOfColumn(column)));
  }

 private:
  static __device__ Index startOf(int line, Index step, int bend) {
    return line * step + (Index{bend * line} * (line + 1) >> 1);
  }

  const T* data_;
  Index rowStep_, columnStep_;
  int rowBend_, columnBend_;
  int size_;
  bool isLower_, isConjugated_;
};

}  // namespace cu2cl::cublas
