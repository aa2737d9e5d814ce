// How kernels reach the elements of a `Matrix`, and share them among threads.
#pragma once

#include "cublas/numbers.cuh"
#include "cublas/operations.h"

namespace cu2cl::cublas {

inline constexpr int kThreads = 256;

struct Place {
  Index batch, row, column;
};

/// The element with this number, when columns and then the batch are counted through.
inline __device__ Place placeOf(Index number, const Matrix& matrix) {
  if (number < matrix.rows) return {0, number, 0};
  const Index column = number / matrix.rows;
  const Index batch = column < matrix.columns ? 0 : column / matrix.columns;
  return {batch, number - column * matrix.rows, column - batch * matrix.columns};
}

inline __device__ Index threadNumber() { return Index{blockIdx.x} * kThreads + threadIdx.x; }

inline libraries::LaunchShape threadsFor(const Work& work, Index count) {
  return {static_cast<unsigned>(libraries::divideUp(count, kThreads)), kThreads, work.stream};
}

inline __device__ void* dataOf(const Matrix& matrix, Index batch) {
  return matrix.isPointerArray ? static_cast<void* const*>(matrix.data)[batch] : matrix.data;
}

inline __host__ __device__ Index denseIndexOf(const Matrix& matrix, Place at) {
  return matrix.offset + at.batch * matrix.batchStep + at.row * matrix.rowStep + at.column * matrix.columnStep;
}

template <class Stored>
__device__ Stored* addressOf(const Matrix& dense, Place at) {
  return static_cast<Stored*>(dataOf(dense, at.batch)) + denseIndexOf(dense, at);
}

inline __device__ Index indexOf(const Matrix& matrix, Place at) {
  if (matrix.shape == Shape::Dense) return denseIndexOf(matrix, at);
  const Index row = at.row + matrix.firstRow;
  const Index column = at.column + matrix.firstColumn;
  return denseIndexOf(matrix, {at.batch, row, column}) +
         (matrix.rowBend * row * (row + 1) + matrix.columnBend * column * (column + 1)) / 2;
}

/// Positive below the main diagonal.
inline __device__ Index diagonalOf(const Matrix& matrix, Place at) {
  return at.row + matrix.firstRow - at.column - matrix.firstColumn;
}

inline __device__ bool isStored(const Matrix& matrix, Place at) {
  if (matrix.shape == Shape::Dense) return true;
  const Index diagonal = diagonalOf(matrix, at);
  return diagonal <= matrix.below && -diagonal <= matrix.above;
}

template <class T>
__device__ T get(const Matrix& matrix, Place at) {
  bool isConjugated = matrix.isConjugated;
  bool isReal = false;
  if (matrix.shape != Shape::Dense) {
    const Index diagonal = diagonalOf(matrix, at);
    if (matrix.shape == Shape::Ones || (matrix.shape == Shape::UnitBanded && diagonal == 0)) return T(1);
    if (matrix.isMirrored() && !isStored(matrix, at)) {
      at = {at.batch, at.row - diagonal, at.column + diagonal};
      isConjugated ^= matrix.shape == Shape::Hermitian;
    }
    if (!isStored(matrix, at)) return T(0);
    isReal = matrix.shape == Shape::Hermitian && diagonal == 0;
  }
  const T value = load<T>(dataOf(matrix, at.batch), matrix.type, indexOf(matrix, at));
  return isReal ? T(real(value)) : isConjugated ? conjugate(value) : value;
}

/// The element must be a stored one.
template <class T>
__device__ void put(const Matrix& matrix, Place at, T value) {
  if (matrix.shape == Shape::Hermitian && diagonalOf(matrix, at) == 0) value = real(value);
  store(dataOf(matrix, at.batch), matrix.type, indexOf(matrix, at), value);
}

/// Adds beta times an element, which is not read if beta is zero.
template <class T>
__device__ T plusScaled(T value, const Scalar& beta, const Matrix& matrix, Place at) {
  const T factor = valueOf<T>(beta);
  return factor == T(0) ? value : value + scaled(factor, get<T>(matrix, at));
}

}  // namespace cu2cl::cublas
