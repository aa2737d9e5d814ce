// The few operations to which all routines come down. Each queues its work on a stream and returns. They calculate in
// `arithmetic`, which is R_32F, R_64F, C_32F or C_64F, and for sums and products also R_32I.
#pragma once

#include "common/runtime.h"
#include "cublas/matrix.h"

namespace cu2cl::cublas {

struct Work {
  cudaStream_t stream = nullptr;
  cudaDataType arithmetic = CUDA_R_32F;
  Index batches = 1;
  bool allowsTf32 = false;
};

/// A batch of dense matrices in scratch memory, whose columns start on 16 bytes.
class ScratchMatrix {
 public:
  ScratchMatrix(const Work& work, cudaDataType type, Index rows, Index columns);
  const Matrix& view() const { return view_; }

 private:
  Matrix view_;
  libraries::Scratch memory_;
};

/// D = alpha A + beta B, for the elements that D stores. An operand whose scalar is zero is not read.
struct Sum {
  Scalar alpha = Scalar::of(1);
  Matrix a;
  Scalar beta;
  Matrix b;
  Matrix d;
  Index terms = 1;         ///< If more than 1, A stands for the sum of its batch, and D has none.
  bool keepsNans = false;  ///< A is read even if alpha is zero.
  bool isCopy = false;     ///< D gets the very bits of A, and the rest is ignored.
};
void add(const Work& work, const Sum& sum);
inline void assign(const Work& work, const Matrix& to, const Matrix& from) {
  add(work, {.a = from, .d = to, .isCopy = true});
}

/// D = alpha A B + beta C, likewise. D may be C, but not A or B.
struct Product {
  Scalar alpha = Scalar::of(1);
  Matrix a;
  Matrix b;
  Scalar beta;
  Matrix c;
  Matrix d;
};
void multiply(const Work& work, const Product& product);

/// Replaces X with the inverse of the triangular matrix A times X.
void solve(const Work& work, const Matrix& a, const Matrix& x);

/// x = xx x + xy y, and at once y = yy y - yx x. A swap has no scalars.
struct Rotation {
  Scalar xx, xy, yx, yy;
  Matrix x, y;
  bool isSwap = false;
};
void rotate(const Work& work, const Rotation& rotation);

enum class Reduction : std::uint8_t { Dot, Norm, SumOfMagnitudes, IndexOfLargest, IndexOfSmallest };
/// Only `Dot` has a `y`. The result is one element; an index counts from 1, and is R_32I or R_64I.
void reduce(const Work& work, Reduction reduction, const Matrix& x, const Matrix& y, const Matrix& result);

/// What cuBLASLt does to a product: D = scale activation(X + bias). X is R_32F, and gets the value before scaling.
struct Epilogue {
  enum class Activation : std::uint8_t { None, Relu, Gelu, ReluGradient, GeluGradient };

  Matrix x, bias, d;
  Activation activation = Activation::None;
  /// The activation's input, which it writes and its gradient reads. ReLU has a bit for each element, and steps in
  /// bits.
  Matrix auxiliary;
  Scalar scale = Scalar::of(1);
  float* largestMagnitude = nullptr;
};
void applyEpilogue(const Work& work, const Epilogue& epilogue);

// As in LAPACK, pivots count from 1, and `info` gets for each matrix the place of the first zero on the diagonal, or 0.

/// Without `pivots`, rows are not exchanged.
void factorizeLu(const Work& work, const Matrix& a, int* pivots, int* info);
void exchangeRows(const Work& work, const Matrix& x, const int* pivots, Index steps, bool backwards);
void findZeroPivots(const Work& work, const Matrix& a, int* info);
/// Leaves the R of A = QR above the reflectors in A, and multiplies X by the inverse of Q.
void factorizeQr(const Work& work, const Matrix& a, const Matrix& x);

}  // namespace cu2cl::cublas
