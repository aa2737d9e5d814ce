// Bunch and Kaufman's factorization of symmetric matrices that need not be definite.
#include "cusolver/lapack.h"
#include "cusolver/routines.h"

namespace cu2cl::cusolver {
namespace {

Vector fetchPivots(const Work& work, Array ipiv, Index n) {
  pointee(static_cast<char*>(ipiv.data), "ipiv");
  return {HostMatrix::fetch(work, vectorOf(ipiv, n)).convertedTo(CUDA_R_32I)};
}

}  // namespace

void sytrf(Stream stream, Fill uplo, Index n, Array a, Index lda, int* ipiv, int* info) {
  const Work work = workFor(stream, a);
  const Matrix matrix = CU2CL_MATRIX(a, n, n, lda);
  if (ipiv == nullptr) throw Failure{CUSOLVER_STATUS_NOT_SUPPORTED, "it cannot work without pivots"};
  const HostMatrix factors = HostMatrix::fetch(work, matrix);
  const HostMatrix pivots(CUDA_R_32I, n);
  report(work, info, lapack(a.type, "sytrf", {letterOf(uplo), n, factors, Vector{pivots}, Asked::Elements}));
  factors.store(work, matrix);
  pivots.store(work, vectorOf(ipiv, n));
}

void sytri(Stream stream, Fill uplo, Index n, Array a, Index lda, const int* ipiv, int* info) {
  const Work work = workFor(stream, a);
  const Matrix matrix = CU2CL_MATRIX(a, n, n, lda);
  const HostMatrix factors = HostMatrix::fetch(work, matrix);
  const Vector space = {HostMatrix(a.type, 2 * n)};
  report(work, info, lapack(a.type, "sytri", {letterOf(uplo), n, factors, fetchPivots(work, ipiv, n), space}));
  factors.store(work, matrix);
}

void sytrs(Stream stream, Fill uplo, Index n, Index nrhs, Array a, Index lda, Array ipiv, Array b, Index ldb,
           int* info) {
  const Work work = workFor(stream, a);
  requireType(b, a.type, "typeB");
  const HostMatrix factors = HostMatrix::fetch(work, CU2CL_MATRIX(a, n, n, lda));
  const Matrix given = CU2CL_MATRIX(b, n, nrhs, ldb);
  const HostMatrix x = HostMatrix::fetch(work, given);
  report(work, info, lapack(a.type, "sytrs", {letterOf(uplo), n, nrhs, factors, fetchPivots(work, ipiv, n), x}));
  x.store(work, given);
}

}  // namespace cu2cl::cusolver
