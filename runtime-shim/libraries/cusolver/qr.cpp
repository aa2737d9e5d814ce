// The QR factorization, and products with its Q.
#include "cublas/factors.h"
#include "cusolver/lapack.h"
#include "cusolver/routines.h"

namespace cu2cl::cusolver {
namespace {

using cublas::ScratchMatrix;

constexpr Index kQrPanel = 128;

Matrix adjoint(const Matrix& matrix) { return matrix.transposed().conjugated(); }

/// The T for which the product of the reflectors is I - V T V'.
HostMatrix triangleFor(const HostMatrix& v, const HostMatrix& tau, char direction = 'F') {
  HostMatrix t(v.type(), v.columns(), v.columns());
  auxiliary(v.type(), "larft", {direction, 'C', v.rows(), v.columns(), v, Vector{tau}, t});
  return t;
}

/// Multiplies C by I - V T V', or by its adjoint.
void reflect(const Work& work, const Matrix& panel, const HostMatrix& triangle, char side, bool isAdjoint, Matrix c) {
  if (c.rows * c.columns == 0) return;
  const ScratchMatrix onDevice(work, c.type, panel.columns, panel.columns);
  triangle.store(work, onDevice.view());
  const Matrix v = cublas::lowerOf(panel);
  const Matrix t = isAdjoint ? adjoint(onDevice.view()) : onDevice.view();
  const Index rows = side == 'L' ? v.columns : c.rows;
  const Index columns = side == 'L' ? c.columns : v.columns;
  const ScratchMatrix along(work, c.type, rows, columns);
  const ScratchMatrix weighted(work, c.type, rows, columns);
  const auto multiplyFromSide = [&](cublas::Product product) {
    if (side == 'R') std::swap(product.a, product.b);
    multiply(work, product);
  };
  multiplyFromSide({.a = side == 'L' ? adjoint(v) : v, .b = c, .d = along.view()});
  multiplyFromSide({.a = t, .b = along.view(), .d = weighted.view()});
  multiplyFromSide({Scalar::of(-1), side == 'L' ? v : adjoint(v), weighted.view(), Scalar::of(1), c, c});
}

HostMatrix factorize(const Work& work, const Matrix& a) {
  const Index steps = std::min(a.rows, a.columns);
  const Index panelWidth = isForDevice(a.rows, a.columns) ? kQrPanel : a.columns;
  HostMatrix tau(a.type, steps);
  for (Index first = 0; first < steps; first += panelWidth) {
    const Index width = std::min(panelWidth, a.columns - first);
    const Matrix panel = a.block(first, first, a.rows - first, width);
    const Matrix rest = a.block(first, first + width, panel.rows, a.columns - first - width);
    const Index count = std::min(panel.rows, width);
    const HostMatrix factors = HostMatrix::fetch(work, panel);
    const HostMatrix weights = tau.block(first, 0, count, 1);
    lapack(a.type, "geqrf", {panel.rows, width, factors, Vector{weights}, Asked::Elements});
    factors.store(work, panel);
    if (rest.columns == 0) break;
    reflect(work, panel.block(0, 0, panel.rows, count), triangleFor(factors.block(0, 0, panel.rows, count), weights),
            'L',
            /*isAdjoint=*/true, rest);
  }
  return tau;
}

void multiplyInPanels(const Work& work, char side, bool isAdjoint, const Matrix& v, const HostMatrix& tau,
                      const Matrix& c) {
  const Index panels = libraries::divideUp(v.columns, kQrPanel);
  const bool goesForward = (side == 'L') == isAdjoint;
  for (Index i = 0; i < panels; ++i) {
    const Index first = (goesForward ? i : panels - 1 - i) * kQrPanel;
    const Matrix panel = v.block(first, first, v.rows - first, std::min(kQrPanel, v.columns - first));
    const HostMatrix triangle = triangleFor(HostMatrix::fetch(work, panel), tau.block(first, 0, panel.columns, 1));
    reflect(work, panel, triangle, side, isAdjoint,
            side == 'L' ? c.block(first, 0, panel.rows, c.columns) : c.block(0, first, c.rows, panel.rows));
  }
}

void multiplyByQ(const Work& work, char side, char trans, const Matrix& v, const HostMatrix& tau, const Matrix& c) {
  if (isForDevice(c.rows, c.columns)) return multiplyInPanels(work, side, trans != 'N', v, tau, c);
  const HostMatrix product = HostMatrix::fetch(work, c);
  lapack(
      c.type, "ormqr",
      {side, trans, c.rows, c.columns, v.columns, HostMatrix::fetch(work, v), Vector{tau}, product, Asked::Elements});
  product.store(work, c);
}

}  // namespace

void geqrf(Stream stream, Index m, Index n, Array a, Index lda, Array tau, int* info) {
  const Work work = workFor(stream, a);
  requireType(tau, a.type, "typeTau");
  const HostMatrix weights = factorize(work, CU2CL_MATRIX(a, m, n, lda));
  weights.store(work, vectorOf(tau, weights.rows()));
  report(work, info, 0);
}

void orgqr(Stream stream, Index m, Index n, Index k, Array a, Index lda, Array tau, int* info) {
  const Work work = workFor(stream, a);
  const Matrix q = CU2CL_MATRIX(a, m, n, lda);
  requireValid(n <= m, "n");
  requireValid(k >= 0 && k <= n, "k");
  const HostMatrix weights = HostMatrix::fetch(work, vectorOf(tau, k));
  if (isForDevice(m, k)) {
    const ScratchMatrix v(work, a.type, m, k);
    assign(work, v.view(), q);
    assign(work, q, cublas::identityLike(q));
    multiplyInPanels(work, 'L', /*isAdjoint=*/false, v.view(), weights, q);
  } else {
    const HostMatrix copy = HostMatrix::fetch(work, q);
    lapack(a.type, "orgqr", {m, n, k, copy, Vector{weights}, Asked::Elements});
    copy.store(work, q);
  }
  report(work, info, 0);
}

void ormqr(Stream stream, Side side, Op trans, Index m, Index n, Index k, Array a, Index lda, Array tau, Array c,
           Index ldc, int* info) {
  const Work work = workFor(stream, a);
  const Matrix product = CU2CL_MATRIX(c, m, n, ldc);
  const Index order = letterOf(side) == 'L' ? m : n;
  requireValid(k <= order, "k");
  const Matrix v = CU2CL_MATRIX(a, order, k, lda);
  multiplyByQ(work, letterOf(side), letterOf(trans, a.type), v, HostMatrix::fetch(work, vectorOf(tau, k)), product);
  report(work, info, 0);
}

void larft(Stream stream, cusolverDirectMode_t direct, cusolverStorevMode_t storev, Index n, Index k, Array v,
           Index ldv, Array tau, Array t, Index ldt) {
  const Work work = workFor(stream, v);
  requireValid(storev == CUBLAS_STOREV_COLUMNWISE, "storev");
  requireValid(k <= n, "k");
  requireType(tau, v.type, "typeTau");
  requireType(t, v.type, "typeT");
  const HostMatrix reflectors = HostMatrix::fetch(work, CU2CL_MATRIX(v, n, k, ldv));
  const char direction = direct == CUBLAS_DIRECT_FORWARD ? 'F' : 'B';
  triangleFor(reflectors, HostMatrix::fetch(work, vectorOf(tau, k)), direction).store(work, CU2CL_MATRIX(t, k, k, ldt));
}

/// It works at the full precision, which needs no refinement.
void gels(Stream stream, Index m, Index n, Index nrhs, Array a, Index lda, Array b, Index ldb, Array x, Index ldx,
          int* iterations, int* info) {
  const Work work = workFor(stream, a);
  const Matrix matrix = CU2CL_MATRIX(a, m, n, lda);
  const Matrix given = CU2CL_MATRIX(b, m, nrhs, ldb);
  const Matrix solution = CU2CL_MATRIX(x, n, nrhs, ldx);
  requireValid(n <= m, "n");
  pointee(iterations, "iterations") = 0;
  if (n * nrhs == 0) return report(work, info, 0);
  const ScratchMatrix factors(work, a.type, m, n);
  const ScratchMatrix rotated(work, a.type, m, nrhs);
  assign(work, factors.view(), matrix);
  assign(work, rotated.view(), given);
  const HostMatrix tau = factorize(work, factors.view());
  multiplyByQ(work, 'L', letterOf(CUBLAS_OP_C, a.type), factors.view(), tau, rotated.view());
  const Matrix r = factors.view().block(0, 0, n, n);
  assign(work, solution, rotated.view());
  solve(work, cublas::upperOf(r), solution);
  findZeroPivots(work, r, static_cast<int*>(cublas::deviceAddress(info)));
}

}  // namespace cu2cl::cusolver
