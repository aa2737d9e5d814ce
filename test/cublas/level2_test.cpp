#include "precisions.h"

namespace {

PRECISION_SUITE(Level2);

constexpr int kSize = 75;
constexpr int kBand = 4;

TYPED_TEST(Level2, MultipliesGeneralAndBandedMatrices) {
  constexpr int kRows = 37, kColumns = 150;
  for (const cublasOperation_t op : kOps) {
    const bool isPlain = op == CUBLAS_OP_N;
    const Stored a(kType<TypeParam>, general(kRows, kColumns), 2),
        band(kType<TypeParam>, banded(kRows, kColumns, 2, 5));
    const Stored x(kType<TypeParam>, strided(isPlain ? kColumns : kRows, -2), 2);
    const Stored y(kType<TypeParam>, strided(isPlain ? kRows : kColumns, 3), 2);
    const auto update = [&](const Dense& matrix, int batch, const Dense& old) {
      return this->alpha * (apply(op, matrix) * x.initial(batch)) + this->beta * old;
    };
    EXPECT_OK(BLAS(gemv)(this->handle, op, kRows, kColumns, this->alpha, a, a.ld(), x, -2, this->beta, y, 3));
    EXPECT_OK(
        BLAS(gbmv)(this->handle, op, kRows, kColumns, 2, 5, this->alpha, band, band.ld(), x, -2, this->beta, y, 3));
    EXPECT_OK(BLAS(gemvStridedBatched)(this->handle, op, kRows, kColumns, this->alpha, a, a.ld(), a.stride(), x, -2,
                                       x.stride(), this->beta, y, 3, y.stride(), 2));
    const Dense first = update(band.initial(), 0, update(a.initial(), 0, y.initial()));
    y.expect([&](int batch) { return update(a.initial(batch), batch, batch == 0 ? first : y.initial(1)); });
  }
}

// cuBLAS's manual says so, though its release 13.1 takes them.
TYPED_TEST(Level2, RefusesAnIncrementOfZero) {
  const Stored a(kType<TypeParam>, general(5, 4)), x(kType<TypeParam>, strided(4, 1)),
      y(kType<TypeParam>, strided(5, 1));
  for (const int incx : {0, 1}) {
    EXPECT_EQ(BLAS(gemv)(this->handle, CUBLAS_OP_N, 5, 4, this->alpha, a, a.ld(), x, incx, this->beta, y, 1 - incx),
              CUBLAS_STATUS_INVALID_VALUE);
  }
  y.expect(y.initial());
}

TYPED_TEST(Level2, MultipliesMirroredMatrices) {
  for (const cublasFillMode_t uplo : kFills) {
    const Stored x(kType<TypeParam>, strided(kSize, 2));
    const auto check = [&](const Layout& layout, cublasOperation_t mirror, auto routine, auto... sizes) {
      const Stored a(kType<TypeParam>, layout), y(kType<TypeParam>, strided(kSize, -1));
      if constexpr (std::is_invocable_v<decltype(routine), cublasHandle_t, cublasFillMode_t, int, TypeParam*,
                                        TypeParam*, TypeParam*, int, TypeParam*, TypeParam*, int>) {
        EXPECT_OK(routine(this->handle, uplo, sizes..., this->alpha, a, x, 2, this->beta, y, -1));
      } else {
        EXPECT_OK(routine(this->handle, uplo, sizes..., this->alpha, a, a.ld(), x, 2, this->beta, y, -1));
      }
      y.expect(this->alpha * (mirrored(a.initial(), mirror) * x.initial()) + this->beta * y.initial());
    };
    check(triangle(uplo, kSize), CUBLAS_OP_T, BLAS(symv), kSize);
    check(triangle(uplo, kSize), CUBLAS_OP_C, BLAS2(symv, hemv), kSize);
    check(bandedTriangle(uplo, kSize, kBand), CUBLAS_OP_C, BLAS2(sbmv, hbmv), kSize, kBand);
    check(packedTriangle(uplo, kSize), CUBLAS_OP_C, BLAS2(spmv, hpmv), kSize);
  }
}

TYPED_TEST(Level2, MultipliesAndSolvesTriangles) {
  for (int choice = 0; choice < 12; ++choice) {
    const cublasFillMode_t uplo = kFills[choice % 2];
    const cublasDiagType_t diag = kDiags[choice / 2 % 2];
    const cublasOperation_t op = kOps[choice / 4];
    const auto check = [&](const Layout& layout, auto multiply, auto solve, auto call) {
      Stored a(kType<TypeParam>, layout), x(kType<TypeParam>, strided(kSize, -2));
      a.makeDominant();
      EXPECT_OK(call(multiply, a, x));
      x.expect(apply(op, withDiagonal(a.initial(), diag)) * x.initial());
      EXPECT_OK(call(solve, a, x));
      x.expect(x.initial(), kTolerance<TypeParam>);
    };
    check(triangle(uplo, kSize), BLAS(trmv), BLAS(trsv), [&](auto routine, Stored& a, Stored& x) {
      return routine(this->handle, uplo, op, diag, kSize, a, a.ld(), x, -2);
    });
    check(bandedTriangle(uplo, kSize, kBand), BLAS(tbmv), BLAS(tbsv), [&](auto routine, Stored& a, Stored& x) {
      return routine(this->handle, uplo, op, diag, kSize, kBand, a, a.ld(), x, -2);
    });
    check(packedTriangle(uplo, kSize), BLAS(tpmv), BLAS(tpsv),
          [&](auto routine, Stored& a, Stored& x) { return routine(this->handle, uplo, op, diag, kSize, a, x, -2); });
  }
}

TYPED_TEST(Level2, UpdatesAGeneralMatrix) {
  const Stored a(kType<TypeParam>, general(20, 30)), x(kType<TypeParam>, strided(20, -1)),
      y(kType<TypeParam>, strided(30, 2));
  EXPECT_OK(BLAS2(ger, geru)(this->handle, 20, 30, this->alpha, x, -1, y, 2, a, a.ld()));
  EXPECT_OK(BLAS2(ger, gerc)(this->handle, 20, 30, this->beta, x, -1, y, 2, a, a.ld()));
  a.expect(a.initial() + x.initial() * (this->alpha * apply(CUBLAS_OP_T, y.initial()) +
                                        this->beta * apply(CUBLAS_OP_C, y.initial())));
}

TYPED_TEST(Level2, UpdatesMirroredMatrices) {
  for (const cublasFillMode_t uplo : kFills) {
    const Stored x(kType<TypeParam>, strided(kSize, -1)), y(kType<TypeParam>, strided(kSize, 2));
    const Stored a(kType<TypeParam>, triangle(uplo, kSize)), h(kType<TypeParam>, triangle(uplo, kSize)),
        packed(kType<TypeParam>, packedTriangle(uplo, kSize));
    const auto updated = [&](const Stored& matrix, cublasOperation_t mirror, Number weight) {
      const Dense half = this->alpha * (x.initial() * apply(mirror, y.initial()));
      return mirrored(matrix.initial(), mirror) + weight * (x.initial() * apply(mirror, x.initial())) + half +
             apply(mirror, half);
    };
    const Scalar<Real<TypeParam>> weight(3);
    EXPECT_OK(BLAS(syr)(this->handle, uplo, kSize, this->beta, x, -1, a, a.ld()));
    EXPECT_OK(BLAS(syr2)(this->handle, uplo, kSize, this->alpha, x, -1, y, 2, a, a.ld()));
    a.expect(updated(a, CUBLAS_OP_T, this->beta));
    EXPECT_OK(BLAS2(syr, her)(this->handle, uplo, kSize, weight, x, -1, h, h.ld()));
    EXPECT_OK(BLAS2(syr2, her2)(this->handle, uplo, kSize, this->alpha, x, -1, y, 2, h, h.ld()));
    h.expect(updated(h, CUBLAS_OP_C, weight));
    EXPECT_OK(BLAS2(spr, hpr)(this->handle, uplo, kSize, weight, x, -1, packed));
    EXPECT_OK(BLAS2(spr2, hpr2)(this->handle, uplo, kSize, this->alpha, x, -1, y, 2, packed));
    packed.expect(updated(packed, CUBLAS_OP_C, weight));
  }
}

}  // namespace
