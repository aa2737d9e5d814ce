// The routines of LAPACK that cuBLAS has for batches of small matrices.
#include <algorithm>

#include "cublas/factors.h"
#include "cublas/routines.h"

namespace cu2cl::cublas {
namespace {

int* onDevice(const int* numbers) { return static_cast<int*>(deviceAddress(numbers)); }

void invert(const Work& work, const Matrix& factors, const int* pivots, const Matrix& inverse) {
  assign(work, inverse, identityLike(factors));
  solveWithLu(work, CUBLAS_OP_N, factors, pivots, inverse);
}

/// Each check comes with the position of its parameter, whose negative `info` gets if it is the first to fail.
void checkArguments(int* info, std::initializer_list<std::pair<int, bool>> checks) {
  const auto* failed = std::ranges::find(checks, false, &std::pair<int, bool>::second);
  pointee(info) = failed == checks.end() ? 0 : -failed->first;
  require(*info == 0, "the argument that info gives is invalid");
}

}  // namespace

void solveWithLu(const Work& work, Op op, const Matrix& factors, const int* pivots, const Matrix& x) {
  if (work.batches * x.rows * x.columns == 0) return;
  const bool isTransposed = op != CUBLAS_OP_N;
  if (!isTransposed) exchangeRows(work, x, pivots, x.rows, /*backwards=*/false);
  solve(work, apply(op, isTransposed ? upperOf(factors) : lowerOf(factors)), x);
  solve(work, apply(op, isTransposed ? lowerOf(factors) : upperOf(factors)), x);
  if (isTransposed) exchangeRows(work, x, pivots, x.rows, /*backwards=*/true);
}

void getrfBatched(Handle h, int n, Array a, int lda, int* pivots, int* info, int batches) {
  const Work work = workFor(h, a.type, batches);
  const Matrix factors = general(a, n, n, lda);
  if (n > 0 && batches > 0) factorizeLu(work, factors, onDevice(pivots), onDevice(info));
}

void getrsBatched(Handle h, Op op, int n, int columns, Array a, int lda, const int* pivots, Array b, int ldb, int* info,
                  int batches) {
  checkArguments(
      info,
      {{1, op <= CUBLAS_OP_C}, {2, n >= 0}, {3, columns >= 0}, {5, lda >= std::max(n, 1)}, {8, ldb >= std::max(n, 1)}});
  solveWithLu(workFor(h, a.type, batches), op, general(a, n, n, lda), onDevice(pivots), general(b, n, columns, ldb));
}

void getriBatched(Handle h, int n, Array a, int lda, const int* pivots, Array c, int ldc, int* info, int batches) {
  const Work work = workFor(h, a.type, batches);
  const Matrix factors = general(a, n, n, lda);
  invert(work, factors, onDevice(pivots), general(c, n, n, ldc));
  if (batches > 0) findZeroPivots(work, factors, onDevice(info));
}

void matinvBatched(Handle h, int n, Array a, int lda, Array c, int ldc, int* info, int batches) {
  const Work work = workFor(h, a.type, batches);
  const Matrix original = general(a, n, n, lda);
  const Matrix inverse = general(c, n, n, ldc);
  if (n == 0 || batches == 0) return;
  const ScratchMatrix factors(work, a.type, n, n);
  const libraries::Scratch pivots(sizeof(int) * n * batches, work.stream);
  assign(work, factors.view(), original);
  factorizeLu(work, factors.view(), pivots.get<int>(), onDevice(info));
  invert(work, factors.view(), pivots.get<int>(), inverse);
}

void gelsBatched(Handle h, Op op, int m, int n, int columns, Array a, int lda, Array c, int ldc, int* info,
                 int* deviceInfo, int batches) {
  checkArguments(info,
                 {{2, m >= 0}, {3, n >= 0}, {4, columns >= 0}, {6, lda >= std::max(m, 1)}, {8, ldc >= std::max(m, 1)}});
  requireSupport(op == CUBLAS_OP_N && m >= n, "the system is transposed, or has more unknowns than equations");
  const Work work = workFor(h, a.type, batches);
  if (batches == 0) return;
  const Matrix r = general(a, n, n, lda);
  factorizeQr(work, general(a, m, n, lda), general(c, m, columns, ldc));
  findZeroPivots(work, r, onDevice(deviceInfo));
  solve(work, upperOf(r), general(c, n, columns, ldc));
}

}  // namespace cu2cl::cublas
