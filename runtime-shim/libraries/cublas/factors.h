// The triangular factors that a factorization leaves in one matrix.
#pragma once

#include "cublas/arguments.h"

namespace cu2cl::cublas {

/// It has ones on the diagonal.
inline Matrix lowerOf(Matrix factors) {
  factors.shape = Shape::UnitBanded;
  factors.above = 0;
  return factors;
}

inline Matrix upperOf(Matrix factors) {
  factors.shape = Shape::Banded;
  factors.below = 0;
  return factors;
}

inline Matrix identityLike(const Matrix& matrix) { return lowerOf(upperOf(matrix)); }

/// Replaces X with the inverse of op(A) times X. Without `pivots`, no rows were exchanged.
void solveWithLu(const Work& work, cublasOperation_t op, const Matrix& factors, const int* pivots, const Matrix& x);

}  // namespace cu2cl::cublas
