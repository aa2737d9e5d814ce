// Symmetric products and substitutions that span several blocks, in squares and packed.
#include <cmath>

#include "precisions.h"

namespace {

PRECISION_SUITE(LargeTriangles);

// One more than a multiple of most tiles' sides, a multiple of all, and one less.
constexpr int kTriangleSizes[] = {257, 384, 575};

/// Sets all bits, which makes NaNs.
template <class T>
void spoil(const Stored& stored) {
  EXPECT_OK(cudaMemset(static_cast<T*>(stored), 0xff, stored.stride() * sizeof(T)));
}

TYPED_TEST(LargeTriangles, AreMirroredAndMultiplied) {
  for (const int size : kTriangleSizes) {
    for (const cublasFillMode_t uplo : kFills) {
      const Stored a(kType<TypeParam>, triangle(uplo, size)), packed(kType<TypeParam>, packedTriangle(uplo, size));
      const Stored x(kType<TypeParam>, strided(size, -2));
      const auto check = [&](const Dense& matrix, auto multiply) {
        const Stored y(kType<TypeParam>, strided(size, 3));
        EXPECT_OK(multiply(y));
        y.expect(this->alpha * (matrix * x.initial()) + this->beta * y.initial());
      };
      check(mirrored(a.initial(), CUBLAS_OP_T), [&](const Stored& y) {
        return BLAS(symv)(this->handle, uplo, size, this->alpha, a, a.ld(), x, -2, this->beta, y, 3);
      });
      check(mirrored(a.initial(), CUBLAS_OP_C), [&](const Stored& y) {
        return BLAS2(symv, hemv)(this->handle, uplo, size, this->alpha, a, a.ld(), x, -2, this->beta, y, 3);
      });
      check(mirrored(packed.initial(), CUBLAS_OP_C), [&](const Stored& y) {
        return BLAS2(spmv, hpmv)(this->handle, uplo, size, this->alpha, packed, x, -2, this->beta, y, 3);
      });
    }
  }
}

// A GPU reads them in tiles only from 16 MiB on.
TYPED_TEST(LargeTriangles, AreMultipliedBeyondTheCache) {
  const int size = static_cast<int>(std::sqrt((16 << 20) / sizeof(TypeParam))) + 3;
  constexpr cublasFillMode_t kLower = CUBLAS_FILL_MODE_LOWER, kUpper = CUBLAS_FILL_MODE_UPPER;
  const Stored a(kType<TypeParam>, triangle(kUpper, size)), packed(kType<TypeParam>, packedTriangle(kLower, size));
  const Stored x(kType<TypeParam>, strided(size, 2)), y(kType<TypeParam>, strided(size, -1));
  EXPECT_OK(BLAS(symv)(this->handle, kUpper, size, this->alpha, a, a.ld(), x, 2, this->beta, y, -1));
  const Dense first = this->alpha * (mirrored(a.initial(), CUBLAS_OP_T) * x.initial()) + this->beta * y.initial();
  EXPECT_OK(BLAS2(spmv, hpmv)(this->handle, kLower, size, this->alpha, packed, x, 2, this->beta, y, -1));
  y.expect(this->alpha * (mirrored(packed.initial(), CUBLAS_OP_C) * x.initial()) + this->beta * first);
}

TYPED_TEST(LargeTriangles, IgnoreWhatAZeroScales) {
  constexpr int kSize = kTriangleSizes[0];
  constexpr cublasFillMode_t kUpper = CUBLAS_FILL_MODE_UPPER;
  const Stored a(kType<TypeParam>, triangle(kUpper, kSize));
  const Stored x(kType<TypeParam>, strided(kSize, 1)), y(kType<TypeParam>, strided(kSize, 1));
  const Scalar<TypeParam> zero;
  const Dense product = this->alpha * (mirrored(a.initial(), CUBLAS_OP_T) * x.initial());
  spoil<TypeParam>(y);
  EXPECT_OK(BLAS(symv)(this->handle, kUpper, kSize, this->alpha, a, a.ld(), x, 1, zero, y, 1));
  expectNear(y.current(), product, 0);
  spoil<TypeParam>(a);
  EXPECT_OK(BLAS(symv)(this->handle, kUpper, kSize, zero, a, a.ld(), x, 1, this->beta, y, 1));
  expectNear(y.current(), this->beta * product, 0);
}

TYPED_TEST(LargeTriangles, AreSolved) {
  for (int choice = 0; choice < 12; ++choice) {
    const cublasFillMode_t uplo = kFills[choice % 2];
    const cublasDiagType_t diag = kDiags[choice / 2 % 2];
    const cublasOperation_t op = kOps[choice / 4];
    const int size = kTriangleSizes[choice % 3];
    const auto check = [&](const Layout& layout, auto solve) {
      Stored a(kType<TypeParam>, layout), x(kType<TypeParam>, strided(size, -2));
      a.makeDominant();
      const Dense solution = x.initial();
      x.assign(apply(op, withDiagonal(a.initial(), diag)) * solution);
      EXPECT_OK(solve(a, x));
      x.expect(solution, kTolerance<TypeParam>);
    };
    check(triangle(uplo, size),
          [&](Stored& a, Stored& x) { return BLAS(trsv)(this->handle, uplo, op, diag, size, a, a.ld(), x, -2); });
    check(packedTriangle(uplo, size),
          [&](Stored& a, Stored& x) { return BLAS(tpsv)(this->handle, uplo, op, diag, size, a, x, -2); });
  }
}

// The second launch must not take what the blocks of the first have left for each other.
TYPED_TEST(LargeTriangles, AreSolvedAgainByAGraph) {
  constexpr int kSize = kTriangleSizes[0];
  constexpr cublasFillMode_t kLower = CUBLAS_FILL_MODE_LOWER;
  Stored a(kType<TypeParam>, triangle(kLower, kSize)), x(kType<TypeParam>, strided(kSize, 1));
  a.makeDominant();
  const Dense solution = x.initial();
  x.assign(a.initial() * (a.initial() * solution));
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  EXPECT_OK(cudaStreamCreate(&stream));
  EXPECT_OK(cublasSetStream(this->handle, stream));
  EXPECT_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  EXPECT_OK(BLAS(trsv)(this->handle, kLower, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, kSize, a, a.ld(), x, 1));
  EXPECT_OK(cudaStreamEndCapture(stream, &graph));
  EXPECT_OK(cudaGraphInstantiate(&executable, graph, 0));
  for (int launch = 0; launch < 2; ++launch) EXPECT_OK(cudaGraphLaunch(executable, stream));
  x.expect(solution, kTolerance<TypeParam>);
  EXPECT_OK(cudaGraphExecDestroy(executable));
  EXPECT_OK(cudaGraphDestroy(graph));
  EXPECT_OK(cudaStreamDestroy(stream));
}

// These are the bits by which a block knows that an unknown has yet to come.
TYPED_TEST(LargeTriangles, AreSolvedForNans) {
  constexpr int kSize = kTriangleSizes[0];
  constexpr cublasFillMode_t kLower = CUBLAS_FILL_MODE_LOWER;
  const Stored a(kType<TypeParam>, triangle(kLower, kSize)), x(kType<TypeParam>, strided(kSize, 1));
  spoil<TypeParam>(x);
  EXPECT_OK(BLAS(trsv)(this->handle, kLower, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, kSize, a, a.ld(), x, 1));
  EXPECT_TRUE(std::isnan(x.current()(kSize - 1).real()));
}

}  // namespace
