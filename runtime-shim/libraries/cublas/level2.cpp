// Routines on a matrix and vectors.
#include "cublas/routines.h"

namespace cu2cl::cublas {
namespace {

void multiplyVector(Handle h, Array alpha, const Matrix& a, Array x, Index incx, Array beta, Array y, Index incy,
                    Index batches = 1) {
  const Work work = workFor(h, a.type, batches);
  const Matrix factor = steppingVector(x, a.columns, incx);
  const Matrix result = steppingVector(y, a.rows, incy);
  // Unlike a product of matrices, one with no terms leaves its result unscaled.
  if (a.columns > 0) multiply(work, {scalar(h, alpha), a, factor, scalar(h, beta), result, result});
}

void useTriangle(Use use, Handle h, const Matrix& a, Array x, Index incx) {
  const Work work = workFor(h, a.type);
  const Matrix result = steppingVector(x, a.rows, incx);
  if (use == Use::Solve) return solve(work, a, result);
  const ScratchMatrix original(work, a.type, a.rows, 1);
  assign(work, original.view(), result);
  multiply(work, {.a = a, .b = original.view(), .d = result});
}

void addSquare(Handle h, Array alpha, Array x, Index incx, const Matrix& a) {
  const Matrix factor = steppingVector(x, a.rows, incx);
  updateRank(h, scalar(h, alpha), factor, factor, Scalar::of(1), a);
}

void addProducts(Handle h, Array alpha, Array x, Index incx, Array y, Index incy, const Matrix& a) {
  updateRankTwice(h, scalar(h, alpha), steppingVector(x, a.rows, incx), steppingVector(y, a.rows, incy), Scalar::of(1),
                  a);
}

}  // namespace

void gemv(Handle h, Op op, Index m, Index n, Array alpha, Array a, Index lda, Array x, Index incx, Array beta, Array y,
          Index incy) {
  gemvBatched(h, op, m, n, alpha, a, lda, x, incx, beta, y, incy, 1);
}

void gemvBatched(Handle h, Op op, Index m, Index n, Array alpha, Array a, Index lda, Array x, Index incx, Array beta,
                 Array y, Index incy, Index batches) {
  multiplyVector(h, alpha, apply(op, general(a, m, n, lda)), x, incx, beta, y, incy, batches);
}

void gemvStridedBatched(Handle h, Op op, Index m, Index n, Array alpha, Array a, Index lda, Index strideA, Array x,
                        Index incx, Index strideX, Array beta, Array y, Index incy, Index strideY, Index batches) {
  gemvBatched(h, op, m, n, alpha, a.every(strideA), lda, x.every(strideX), incx, beta, y.every(strideY), incy, batches);
}

void gbmv(Handle h, Op op, Index m, Index n, Index kl, Index ku, Array alpha, Array a, Index lda, Array x, Index incx,
          Array beta, Array y, Index incy) {
  multiplyVector(h, alpha, apply(op, banded(a, m, n, kl, ku, lda)), x, incx, beta, y, incy);
}

void symv(Shape shape, Handle h, Fill uplo, Index n, Array alpha, Array a, Index lda, Array x, Index incx, Array beta,
          Array y, Index incy) {
  multiplyVector(h, alpha, triangle(shape, uplo, a, n, lda), x, incx, beta, y, incy);
}

void hbmv(Handle h, Fill uplo, Index n, Index k, Array alpha, Array a, Index lda, Array x, Index incx, Array beta,
          Array y, Index incy) {
  multiplyVector(h, alpha, bandedTriangle(Shape::Hermitian, uplo, a, n, k, lda), x, incx, beta, y, incy);
}

void hpmv(Handle h, Fill uplo, Index n, Array alpha, Array a, Array x, Index incx, Array beta, Array y, Index incy) {
  multiplyVector(h, alpha, packedTriangle(Shape::Hermitian, uplo, a, n), x, incx, beta, y, incy);
}

void ger(bool conjugates, Handle h, Index m, Index n, Array alpha, Array x, Index incx, Array y, Index incy, Array a,
         Index lda) {
  updateRank(h, scalar(h, alpha), steppingVector(x, m, incx), steppingVector(y, n, incy).conjugated(conjugates),
             Scalar::of(1), general(a, m, n, lda));
}

void syr(Shape shape, Handle h, Fill uplo, Index n, Array alpha, Array x, Index incx, Array a, Index lda) {
  addSquare(h, alpha, x, incx, triangle(shape, uplo, a, n, lda));
}

void syr2(Shape shape, Handle h, Fill uplo, Index n, Array alpha, Array x, Index incx, Array y, Index incy, Array a,
          Index lda) {
  addProducts(h, alpha, x, incx, y, incy, triangle(shape, uplo, a, n, lda));
}

void hpr(Handle h, Fill uplo, Index n, Array alpha, Array x, Index incx, Array a) {
  addSquare(h, alpha, x, incx, packedTriangle(Shape::Hermitian, uplo, a, n));
}

void hpr2(Handle h, Fill uplo, Index n, Array alpha, Array x, Index incx, Array y, Index incy, Array a) {
  addProducts(h, alpha, x, incx, y, incy, packedTriangle(Shape::Hermitian, uplo, a, n));
}

void triangular(Use use, Handle h, Fill uplo, Op op, Diag diag, Index n, Array a, Index lda, Array x, Index incx) {
  useTriangle(use, h, apply(op, triangle(shapeOf(diag), uplo, a, n, lda)), x, incx);
}

void triangularBanded(Use use, Handle h, Fill uplo, Op op, Diag diag, Index n, Index k, Array a, Index lda, Array x,
                      Index incx) {
  useTriangle(use, h, apply(op, bandedTriangle(shapeOf(diag), uplo, a, n, k, lda)), x, incx);
}

void triangularPacked(Use use, Handle h, Fill uplo, Op op, Diag diag, Index n, Array a, Array x, Index incx) {
  useTriangle(use, h, apply(op, packedTriangle(shapeOf(diag), uplo, a, n)), x, incx);
}

}  // namespace cu2cl::cublas
