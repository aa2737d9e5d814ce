// Cholesky's factorization, and what is done with a triangular factor.
#include "cusolver/lapack.h"
#include "cusolver/routines.h"

namespace cu2cl::cusolver {
namespace {

constexpr Index kCholeskyPanel = 256;

/// The L of A = L L', of which U is the adjoint.
Matrix lowerFactor(Matrix a, char uplo) {
  a.shape = Shape::Banded;
  (uplo == 'L' ? a.above : a.below) = 0;
  return uplo == 'L' ? a : a.transposed().conjugated();
}

int factorizeInPanels(const Work& work, char uplo, const Matrix& a) {
  for (Index first = 0; first < a.rows; first += kCholeskyPanel) {
    const Index width = std::min(kCholeskyPanel, a.rows - first);
    const Index next = first + width;
    const Index left = a.rows - next;
    const Matrix corner = a.block(first, first, width, width);
    const HostMatrix factor = HostMatrix::fetch(work, corner);
    const int failed = lapack(a.type, "potrf", {uplo, width, factor});
    factor.store(work, corner);
    if (failed != 0) return static_cast<int>(first) + failed;

    // The transpose of a lower triangle is an upper one, of the conjugate matrix.
    const auto asUpper = [&](const Matrix& block) { return uplo == 'U' ? block : block.transposed(); };
    const Matrix rows = asUpper(a).block(first, next, width, left);
    Matrix rest = a.block(next, next, left, left);
    rest.shape = Shape::Hermitian;
    (uplo == 'L' ? rest.above : rest.below) = 0;
    solve(work, lowerFactor(asUpper(corner), 'U'), rows);
    const Matrix columns = uplo == 'U' ? rows.transposed().conjugated() : rows.transposed();
    multiply(work, {Scalar::of(-1), columns, columns.transposed().conjugated(), Scalar::of(1), rest, rest});
  }
  return 0;
}

/// For the routines that change one triangle on the host.
void changeTriangle(Stream stream, Index n, Array a, Index lda, int* info, const auto& change) {
  const Work work = workFor(stream, a);
  const Matrix matrix = CU2CL_MATRIX(a, n, n, lda);
  const HostMatrix copy = HostMatrix::fetch(work, matrix);
  report(work, info, change(copy));
  copy.store(work, matrix);
}

}  // namespace

void potrf(Stream stream, Fill uplo, Index n, Array a, Index lda, int* info, Index batchSize) {
  const Work work = workFor(stream, a, batchSize);
  const char triangle = letterOf(uplo);
  const Matrix matrices = CU2CL_MATRIX(a, n, n, lda);
  if (!a.isPointerArray && isForDevice(n, n)) return report(work, info, factorizeInPanels(work, triangle, matrices));
  const HostMatrix factors = HostMatrix::fetch(work, matrices);
  solveEach(work, info, [&](Index batch) { return lapack(a.type, "potrf", {triangle, n, factors.member(batch)}); });
  factors.store(work, matrices);
}

void potrs(Stream stream, Fill uplo, Index n, Index nrhs, Array a, Index lda, Array b, Index ldb, int* info,
           Index batchSize) {
  const Work work = workFor(stream, a, batchSize);
  const Matrix lower = lowerFactor(CU2CL_MATRIX(a, n, n, lda), letterOf(uplo));
  const Matrix x = CU2CL_MATRIX(b, n, nrhs, ldb);
  requireType(b, a.type, "typeB");
  solve(work, lower, x);
  solve(work, lower.transposed().conjugated(), x);
  report(work, info, 0);
}

void potri(Stream stream, Fill uplo, Index n, Array a, Index lda, int* info) {
  changeTriangle(stream, n, a, lda, info,
                 [&](const HostMatrix& factor) { return lapack(a.type, "potri", {letterOf(uplo), n, factor}); });
}

void lauum(Stream stream, Fill uplo, Index n, Array a, Index lda, int* info) {
  changeTriangle(stream, n, a, lda, info,
                 [&](const HostMatrix& factor) { return lapack(a.type, "lauum", {letterOf(uplo), n, factor}); });
}

void trtri(Stream stream, Fill uplo, cublasDiagType_t diag, Index n, Array a, Index lda, int* info) {
  const char diagonal = cublas::shapeOf(diag) == Shape::UnitBanded ? 'U' : 'N';
  changeTriangle(stream, n, a, lda, info, [&](const HostMatrix& triangle) {
    return lapack(a.type, "trtri", {letterOf(uplo), diagonal, n, triangle});
  });
}

}  // namespace cu2cl::cusolver
