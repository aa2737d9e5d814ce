// The reductions to bidiagonal and tridiagonal form, and their unitary matrices.
#include "cusolver/lapack.h"
#include "cusolver/routines.h"

namespace cu2cl::cusolver {
namespace {

Vector fetchVector(const Work& work, Array x, Index n) { return {HostMatrix::fetch(work, vectorOf(x, n))}; }
void store(const Work& work, const Vector& from, Array to) {
  from.elements.store(work, vectorOf(to, from.elements.rows()));
}
Index oneLess(Index n) { return std::max<Index>(n - 1, 0); }

}  // namespace

void gebrd(Stream stream, Index m, Index n, Array a, Index lda, Array d, Array e, Array tauq, Array taup, int* info) {
  const Work work = workFor(stream, a);
  const Matrix matrix = CU2CL_MATRIX(a, m, n, lda);
  const HostMatrix copy = HostMatrix::fetch(work, matrix);
  const Index steps = std::min(m, n);
  const Vector diagonal = {{d.type, steps}};
  const Vector beside = {{e.type, oneLess(steps)}};
  const Vector left = {{a.type, steps}};
  const Vector right = {{a.type, steps}};
  report(work, info, lapack(a.type, "gebrd", {m, n, copy, diagonal, beside, left, right, Asked::Elements}));
  copy.store(work, matrix);
  store(work, diagonal, d);
  store(work, beside, e);
  store(work, left, tauq);
  store(work, right, taup);
}

void orgbr(Stream stream, Side side, Index m, Index n, Index k, Array a, Index lda, Array tau, int* info) {
  const Work work = workFor(stream, a);
  const Matrix matrix = CU2CL_MATRIX(a, m, n, lda);
  const bool isQ = letterOf(side) == 'L';
  const Index order = isQ ? m : n;
  const Index wanted = isQ ? n : m;
  requireValid(k >= 0, "k");
  requireValid(wanted <= order && wanted >= std::min(order, k), "n");
  const HostMatrix copy = HostMatrix::fetch(work, matrix);
  const Vector weights = fetchVector(work, tau, std::min(order, k));
  report(work, info, lapack(a.type, "orgbr", {isQ ? 'Q' : 'P', m, n, k, copy, weights, Asked::Elements}));
  copy.store(work, matrix);
}

void sytrd(Stream stream, Fill uplo, Index n, Array a, Index lda, Array d, Array e, Array tau, int* info) {
  const Work work = workFor(stream, a);
  const Matrix matrix = CU2CL_MATRIX(a, n, n, lda);
  const HostMatrix copy = HostMatrix::fetch(work, matrix);
  const Vector diagonal = {{d.type, n}};
  const Vector beside = {{e.type, oneLess(n)}};
  const Vector weights = {{a.type, oneLess(n)}};
  report(work, info, lapack(a.type, "sytrd", {letterOf(uplo), n, copy, diagonal, beside, weights, Asked::Elements}));
  copy.store(work, matrix);
  store(work, diagonal, d);
  store(work, beside, e);
  store(work, weights, tau);
}

void orgtr(Stream stream, Fill uplo, Index n, Array a, Index lda, Array tau, int* info) {
  const Work work = workFor(stream, a);
  const Matrix matrix = CU2CL_MATRIX(a, n, n, lda);
  const HostMatrix copy = HostMatrix::fetch(work, matrix);
  const Vector weights = fetchVector(work, tau, oneLess(n));
  report(work, info, lapack(a.type, "orgtr", {letterOf(uplo), n, copy, weights, Asked::Elements}));
  copy.store(work, matrix);
}

void ormtr(Stream stream, Side side, Fill uplo, Op trans, Index m, Index n, Array a, Index lda, Array tau, Array c,
           Index ldc, int* info) {
  const Work work = workFor(stream, a);
  const Matrix matrix = CU2CL_MATRIX(c, m, n, ldc);
  const Index order = letterOf(side) == 'L' ? m : n;
  const HostMatrix reflectors = HostMatrix::fetch(work, CU2CL_MATRIX(a, order, order, lda));
  const HostMatrix product = HostMatrix::fetch(work, matrix);
  report(work, info,
         lapack(a.type, "ormtr",
                {letterOf(side), letterOf(uplo), letterOf(trans, a.type), m, n, reflectors,
                 fetchVector(work, tau, oneLess(order)), product, Asked::Elements}));
  product.store(work, matrix);
}

}  // namespace cu2cl::cusolver
