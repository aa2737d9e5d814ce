// Sizes and layouts at which levels 1 and 2 have kernels of their own.
#include "precisions.h"

namespace {

PRECISION_SUITE(LongVectors);

// Whole packs of 16 bytes, but no whole blocks.
constexpr int kSide = 268;
constexpr int kGap = 4;

Layout alignedTriangle(cublasFillMode_t uplo, int size) {
  Layout layout = general(size, size, kGap);
  layout.index = [uplo, ld = layout.ld](int row, int column) {
    return (uplo == CUBLAS_FILL_MODE_LOWER ? row >= column : row <= column) ? row + column * ld : -1;
  };
  return layout;
}

TYPED_TEST(LongVectors, AreScaledAddedCopiedAndRotated) {
  constexpr int kLength = 70001;
  const Stored x(kType<TypeParam>, strided(kLength, -2)), y(kType<TypeParam>, strided(kLength, 1));
  EXPECT_OK(BLAS(scal)(this->handle, kLength, this->beta, y, 1));
  EXPECT_OK(BLAS(axpy)(this->handle, kLength, this->alpha, x, -2, y, 1));
  EXPECT_OK(BLAS(swap)(this->handle, kLength, x, -2, y, 1));
  const Dense sum = this->alpha * x.initial() + this->beta * y.initial();
  x.expect(sum);
  const Scalar<Real<TypeParam>> cosine(2), sine(3);
  EXPECT_OK(BLAS4(Srot, Drot, Csrot, Zdrot)(this->handle, kLength, x, -2, y, 1, cosine, sine));
  y.expect(2 * x.initial() + -3 * sum);
  EXPECT_OK(BLAS(copy)(this->handle, kLength, x, -2, y, 1));
  y.expect(2 * sum + 3 * x.initial());
}

TYPED_TEST(LongVectors, MultiplyAGeneralMatrix) {
  constexpr int kColumns = 1100;
  for (const cublasOperation_t op : kOps) {
    const bool isPlain = op == CUBLAS_OP_N;
    const int increment = isPlain ? -2 : 1;
    const Stored a(kType<TypeParam>, general(kSide, kColumns, kGap));
    const Stored x(kType<TypeParam>, strided(isPlain ? kColumns : kSide, increment));
    const Stored y(kType<TypeParam>, strided(isPlain ? kSide : kColumns, 3));
    EXPECT_OK(BLAS(gemv)(this->handle, op, kSide, kColumns, this->alpha, a, a.ld(), x, increment, this->beta, y, 3));
    y.expect(this->alpha * (apply(op, a.initial()) * x.initial()) + this->beta * y.initial());
  }
}

TYPED_TEST(LongVectors, MultiplyASymmetricMatrix) {
  for (const cublasFillMode_t uplo : kFills) {
    const Stored a(kType<TypeParam>, alignedTriangle(uplo, kSide));
    const Stored x(kType<TypeParam>, strided(kSide, 1)), y(kType<TypeParam>, strided(kSide, -1));
    EXPECT_OK(BLAS(symv)(this->handle, uplo, kSide, this->alpha, a, a.ld(), x, 1, this->beta, y, -1));
    y.expect(this->alpha * (mirrored(a.initial(), CUBLAS_OP_T) * x.initial()) + this->beta * y.initial());
  }
}

TYPED_TEST(LongVectors, MultiplyAndSolveATriangle) {
  for (int choice = 0; choice < 12; ++choice) {
    const cublasFillMode_t uplo = kFills[choice % 2];
    const cublasDiagType_t diag = kDiags[choice / 2 % 2];
    const cublasOperation_t op = kOps[choice / 4];
    Stored a(kType<TypeParam>, alignedTriangle(uplo, kSide)), x(kType<TypeParam>, strided(kSide, -2));
    a.makeDominant();
    EXPECT_OK(BLAS(trmv)(this->handle, uplo, op, diag, kSide, a, a.ld(), x, -2));
    x.expect(apply(op, withDiagonal(a.initial(), diag)) * x.initial());
    EXPECT_OK(BLAS(trsv)(this->handle, uplo, op, diag, kSide, a, a.ld(), x, -2));
    x.expect(x.initial(), kTolerance<TypeParam>);
  }
}

TYPED_TEST(LongVectors, UpdateAGeneralMatrix) {
  constexpr int kRows = 2051, kColumns = 33;
  const Stored a(kType<TypeParam>, general(kRows, kColumns));
  const Stored x(kType<TypeParam>, strided(kRows, -1)), y(kType<TypeParam>, strided(kColumns, 2));
  EXPECT_OK(BLAS2(ger, gerc)(this->handle, kRows, kColumns, this->alpha, x, -1, y, 2, a, a.ld()));
  a.expect(a.initial() + this->alpha * (x.initial() * apply(CUBLAS_OP_C, y.initial())));
}

TYPED_TEST(LongVectors, UpdateASymmetricMatrix) {
  constexpr int kSize = 1027;
  for (const cublasFillMode_t uplo : kFills) {
    const Stored a(kType<TypeParam>, triangle(uplo, kSize)), x(kType<TypeParam>, strided(kSize, 2));
    EXPECT_OK(BLAS(syr)(this->handle, uplo, kSize, this->alpha, x, 2, a, a.ld()));
    a.expect(a.initial() + this->alpha * (x.initial() * apply(CUBLAS_OP_T, x.initial())));
  }
}

}  // namespace
