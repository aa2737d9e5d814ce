// The LU factorization, and the systems that it solves.
#include "cublas/factors.h"
#include "cusolver/lapack.h"
#include "cusolver/routines.h"

namespace cu2cl::cusolver {
namespace {

constexpr Index kPanel = 256;
constexpr Index kPanelWithoutPivots = 32;

/// LAPACK has no such routine.
int factorizeWithoutPivots(const HostMatrix& a) {
  int firstZero = 0;
  for (Index step = 0; step < a.columns(); ++step) {
    const HostMatrix::Number pivot = a.at(step, step);
    if (pivot == 0.0 && firstZero == 0) firstZero = static_cast<int>(step) + 1;
    for (Index i = step + 1; i < a.rows() && pivot != 0.0; ++i) a.set(i, step, a.at(i, step) / pivot);
    for (Index j = step + 1; j < a.columns(); ++j) {
      for (Index i = step + 1; i < a.rows(); ++i) a.set(i, j, a.at(i, j) - a.at(i, step) * a.at(step, j));
    }
  }
  return firstZero;
}

/// Pivots where kernels can read them.
class DevicePivots {
 public:
  DevicePivots(const Work& work, const HostMatrix& pivots) : memory_(work, CUDA_R_32I, pivots.rows(), 1) {
    pivots.convertedTo(CUDA_R_32I).store(work, memory_.view());
  }

  const int* get() const { return static_cast<const int*>(memory_.view().data); }

 private:
  cublas::ScratchMatrix memory_;
};

int factorizeInPanels(const Work& work, const Matrix& a, const HostMatrix* pivots) {
  const Index steps = std::min(a.rows, a.columns);
  const Index panelWidth = pivots ? kPanel : kPanelWithoutPivots;
  int firstZero = 0;
  for (Index first = 0; first < steps; first += panelWidth) {
    const Index width = std::min(panelWidth, steps - first);
    const Index next = first + width;
    const Index height = a.rows - first;
    const Matrix panel = a.block(first, first, height, width);
    const HostMatrix factors = HostMatrix::fetch(work, panel);
    const HostMatrix exchanges(CUDA_R_32I, width);
    const int zero =
        pivots ? lapack(a.type, "getrf", {height, width, factors, Vector{exchanges}}) : factorizeWithoutPivots(factors);
    if (zero != 0 && firstZero == 0) firstZero = static_cast<int>(first) + zero;
    factors.store(work, panel);

    if (pivots) {
      for (Index i = 0; i < width; ++i) pivots->set(first + i, 0, exchanges.at(i) + static_cast<double>(first));
      const DevicePivots onDevice(work, exchanges);
      for (const Matrix& side : {a.block(first, 0, height, first), a.block(first, next, height, a.columns - next)})
        exchangeRows(work, side, onDevice.get(), width, /*backwards=*/false);
    }
    const Matrix rows = a.block(first, next, width, a.columns - next);
    const Matrix rest = a.block(next, next, a.rows - next, a.columns - next);
    solve(work, cublas::lowerOf(a.block(first, first, width, width)), rows);
    multiply(work, {Scalar::of(-1), a.block(next, first, rest.rows, width), rows, Scalar::of(1), rest, rest});
  }
  return firstZero;
}

int factorize(const Work& work, const Matrix& a, Array ipiv) {
  if (ipiv.data == nullptr) return factorizeInPanels(work, a, nullptr);
  const HostMatrix pivots(CUDA_R_32I, std::min(a.rows, a.columns));
  int firstZero = 0;
  if (isForDevice(a.rows, a.columns)) {
    firstZero = factorizeInPanels(work, a, &pivots);
  } else {
    const HostMatrix factors = HostMatrix::fetch(work, a);
    firstZero = lapack(a.type, "getrf", {a.rows, a.columns, factors, Vector{pivots}});
    factors.store(work, a);
  }
  pivots.convertedTo(ipiv.type).store(work, vectorOf(ipiv, pivots.rows()));
  return firstZero;
}

void solveWith(const Work& work, Op trans, const Matrix& factors, Array ipiv, const Matrix& x) {
  const Matrix pivots = vectorOf(ipiv, x.rows);
  if (ipiv.data == nullptr || ipiv.type == CUDA_R_32I)
    return solveWithLu(work, trans, factors, static_cast<const int*>(pivots.data), x);
  solveWithLu(work, trans, factors, DevicePivots(work, HostMatrix::fetch(work, pivots)).get(), x);
}

}  // namespace

void getrf(Stream stream, Index m, Index n, Array a, Index lda, Array ipiv, int* info) {
  const Work work = workFor(stream, a);
  report(work, info, factorize(work, CU2CL_MATRIX(a, m, n, lda), ipiv));
}

void getrs(Stream stream, Op trans, Index n, Index nrhs, Array a, Index lda, Array ipiv, Array b, Index ldb,
           int* info) {
  const Work work = workFor(stream, a);
  requireValid(trans <= CUBLAS_OP_C, "trans");
  requireType(b, a.type, "typeB");
  const Matrix factors = CU2CL_MATRIX(a, n, n, lda);
  solveWith(work, trans, factors, ipiv, CU2CL_MATRIX(b, n, nrhs, ldb));
  report(work, info, 0);
}

void laswp(Stream stream, Index n, Array a, Index lda, int k1, int k2, const int* ipiv, int incx) {
  const Work work = workFor(stream, a);
  requireValid(k1 >= 1, "k1");
  if (k2 < k1 || incx == 0) return;
  const Index step = std::abs(incx);
  const HostMatrix pivots = HostMatrix::fetch(work, vectorOf(ipiv, k1 + (k2 - k1) * step));
  Index rows = k2;
  for (Index i = k1 - 1; i < pivots.rows(); i += step) {
    requireValid(pivots.at(i).real() >= 1, "ipiv");
    rows = std::max(rows, static_cast<Index>(pivots.at(i).real()));
  }
  const Matrix matrix = CU2CL_MATRIX(a, rows, n, lda);
  const HostMatrix copy = HostMatrix::fetch(work, matrix);
  auxiliary(a.type, "laswp", {n, copy, k1, k2, Vector{pivots}, incx});
  copy.store(work, matrix);
}

/// It works at the full precision, which needs no refinement.
void gesv(Stream stream, Index n, Index nrhs, Array a, Index lda, int* ipiv, Array b, Index ldb, Array x, Index ldx,
          int* iterations, int* info) {
  const Work work = workFor(stream, a);
  const Matrix matrix = CU2CL_MATRIX(a, n, n, lda);
  const Matrix given = CU2CL_MATRIX(b, n, nrhs, ldb);
  const Matrix solution = CU2CL_MATRIX(x, n, nrhs, ldx);
  pointee(iterations, "iterations") = 0;
  if (n * nrhs == 0) return report(work, info, 0);
  const cublas::ScratchMatrix factors(work, a.type, n, n);
  const cublas::ScratchMatrix ownPivots(work, CUDA_R_32I, n, 1);
  const Array pivots = ipiv ? ipiv : static_cast<int*>(ownPivots.view().data);
  assign(work, factors.view(), matrix);
  assign(work, solution, given);
  report(work, info, factorize(work, factors.view(), pivots));
  solveWith(work, CUBLAS_OP_N, factors.view(), pivots, solution);
}

}  // namespace cu2cl::cusolver
