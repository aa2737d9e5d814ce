// Views of device memory, in which every operand of every routine is described to the kernels.
#pragma once

#include <host_defines.h>
#include <library_types.h>

#include <cstdint>

namespace cu2cl::cublas {

using Index = std::int64_t;

/// What stands outside the stored diagonals.
enum class Shape : std::uint8_t {
  Dense,       ///< All are stored.
  Banded,      ///< Zeros. A triangular matrix is one of these.
  UnitBanded,  ///< Zeros, and the main diagonal is ones.
  Symmetric,
  Hermitian,
  Ones,  ///< Nothing is stored.
};

/// A batch of matrices. A vector is a matrix of one column.
struct Matrix {
  static constexpr Index kAllDiagonals = Index{1} << 60;

  void* data = nullptr;
  cudaDataType type = CUDA_R_32F;
  Shape shape = Shape::Dense;
  bool isPointerArray = false;  ///< `data` holds a pointer for each of the batch.
  bool isConjugated = false;
  Index rows = 0;
  Index columns = 0;

  // In elements. A packed triangle's step grows by its bend from each row or column to the next.
  Index offset = 0;
  Index rowStep = 1;
  Index columnStep = 0;
  Index batchStep = 0;
  int rowBend = 0;
  int columnBend = 0;

  // The stored diagonals, of a whole matrix in which this one may be a block.
  Index below = kAllDiagonals;
  Index above = kAllDiagonals;
  Index firstRow = 0;
  Index firstColumn = 0;

  __host__ __device__ bool isMirrored() const { return shape == Shape::Symmetric || shape == Shape::Hermitian; }
  /// Whether all of one half is stored, and nothing of the other.
  bool isTriangle() const { return (below == 0 || above == 0) && below + above >= kAllDiagonals; }

  Matrix transposed() const;
  Matrix conjugated(bool wanted = true) const;
  Matrix block(Index row, Index column, Index rowCount, Index columnCount) const;
};

/// Such as alpha: in device memory if there is a pointer, and else in `bytes`.
struct Scalar {
  std::uint64_t bytes[2] = {};
  const void* pointer = nullptr;
  const float* factors[2] = {};  ///< In device memory, or null.
  cudaDataType type = CUDA_R_32I;
  bool isConjugated = false;

  static Scalar of(int value) { return {.bytes = {static_cast<std::uint32_t>(value)}}; }
  /// False too if only the device knows.
  bool isZero() const { return !pointer && bytes[0] == 0 && bytes[1] == 0; }
};

/// Zero for a type that no routine takes.
int sizeOf(cudaDataType type);
bool isComplex(cudaDataType type);
/// The type in which to calculate with elements of this one.
cudaDataType arithmeticFor(cudaDataType type);

}  // namespace cu2cl::cublas
