// Eigenvalues and eigenvectors. They are all found on the host.
#include <cmath>

#include "cusolver/lapack.h"
#include "cusolver/routines.h"

namespace cu2cl::cusolver {
namespace {

constexpr int kNoConvergence = 1;

/// LAPACK may end the program over a number that is not finite.
int giveUp(std::initializer_list<HostMatrix> results) {
  for (const HostMatrix& result : results) result.fill(NAN);
  return kNoConvergence;
}

int diagonalize(char job, char uplo, const HostMatrix& a, const HostMatrix& values) {
  if (!a.mirrored(uplo).isFinite()) return giveUp({a, values});
  return lapack(a.type(), "syevd",
                {job, uplo, a.rows(), a, Vector{values}, Asked::Elements, Asked::Reals, Asked::Integers});
}

/// Leaves Cholesky's factor in B.
int diagonalize(int itype, char job, char uplo, const HostMatrix& a, const HostMatrix& b, const HostMatrix& values) {
  if (!a.mirrored(uplo).isFinite() || !b.mirrored(uplo).isFinite()) return giveUp({a, values});
  return lapack(a.type(), "sygvd",
                {itype, job, uplo, a.rows(), a, b, Vector{values}, Asked::Elements, Asked::Reals, Asked::Integers});
}

double residualOfDiagonalizing(char uplo, const HostMatrix& a) {
  const HostMatrix vectors = a.clone();
  const HostMatrix values(realTypeOf(a.type()), a.rows());
  diagonalize('V', uplo, vectors, values);
  return residualOf(a.mirrored(uplo), vectors, vectors, values);
}

double numberAt(const Array& number, std::string_view name) {
  return number.type == CUDA_R_32F ? pointee(static_cast<float*>(number.data), name)
                                   : pointee(static_cast<double*>(number.data), name);
}

/// A problem, with its matrices on the host.
class Solver {
 public:
  Solver(Stream stream, const Eigenproblem& problem, Index batchSize = 1)
      : work_(workFor(stream, problem.a, batchSize)),
        problem_(problem),
        job_(letterOf(problem.jobz)),
        uplo_(letterOf(problem.uplo)),
        matrices_(consecutive(matrixOf(problem.a, {problem.n, "n"}, {problem.n, "n"}, {problem.lda, "lda"}))),
        vectors_(HostMatrix::fetch(work_, matrices_)),
        values_(realTypeOf(problem.a.type), problem.n, 1, batchSize) {
    requireType(problem.w, values_.type(), "typeW");
  }

  void solve() const {
    solveEach(work_, problem_.info,
              [&](Index batch) { return diagonalize(job_, uplo_, vectors_.member(batch), values_.member(batch)); });
  }

  /// Returns Cholesky's factor of B.
  HostMatrix solve(const SecondMatrix& second) const {
    requireValid(second.itype >= CUSOLVER_EIG_TYPE_1 && second.itype <= CUSOLVER_EIG_TYPE_3, "itype");
    const Matrix b = matrixOf(second.b, {problem_.n, "n"}, {problem_.n, "n"}, {second.ldb, "ldb"});
    HostMatrix factor = HostMatrix::fetch(work_, b);
    report(work_, problem_.info, diagonalize(second.itype, job_, uplo_, vectors_, factor, values_));
    factor.store(work_, b);
    return factor;
  }

  void store() const { store(0, problem_.n); }

  void store(const Selection& selection) const {
    const auto [first, end] = placesOf(selection);
    void* meig = &pointee(static_cast<char*>(selection.meig.data), "meig");
    if (selection.meig.type == CUDA_R_32I) {
      *static_cast<int*>(meig) = static_cast<int>(end - first);
    } else {
      *static_cast<Index*>(meig) = end - first;
    }
    store(first, end - first);
  }

  HostMatrix matrix() const { return vectors_.clone(); }

 private:
  std::pair<Index, Index> placesOf(const Selection& selection) const {
    const Index n = problem_.n;
    if (selection.range == CUSOLVER_EIG_RANGE_ALL || n == 0) return {0, n};
    if (selection.range == CUSOLVER_EIG_RANGE_I) {
      requireValid(selection.il >= 1 && selection.il <= n, "il");
      requireValid(selection.iu >= selection.il && selection.iu <= n, "iu");
      return {selection.il - 1, selection.iu};
    }
    requireValid(selection.range == CUSOLVER_EIG_RANGE_V, "range");
    const double low = numberAt(selection.vl, "vl");
    const double high = numberAt(selection.vu, "vu");
    requireValid(low < high, "vu");
    return {countUpTo(low), countUpTo(high)};
  }

  Index countUpTo(double bound) const {
    Index count = 0;
    while (count < problem_.n && values_.at(count).real() <= bound) ++count;
    return count;
  }

  void store(Index first, Index count) const {
    values_.block(first, 0, count, 1).store(work_, consecutive(vectorOf(problem_.w, count)));
    if (job_ == 'V') vectors_.block(0, first, problem_.n, count).store(work_, matrices_.block(0, 0, problem_.n, count));
  }

  Work work_;
  const Eigenproblem& problem_;
  char job_, uplo_;
  Matrix matrices_;
  HostMatrix vectors_, values_;
};

/// A real matrix's come as real parts, and then imaginary ones.
void storeEigenvalues(const Work& work, const HostMatrix& values, Array w) {
  if (w.type == values.type())
    return values.store(work, cublas::general(w, values.rows(), values.columns(), values.columnStep()));
  const HostMatrix complex(w.type, values.rows());
  for (Index i = 0; i < values.rows(); ++i) complex.set(i, 0, {values.at(i, 0).real(), values.at(i, 1).real()});
  complex.store(work, vectorOf(w, values.rows()));
}

}  // namespace

void syevd(Stream stream, const Eigenproblem& problem, Index batchSize) {
  const Solver solver(stream, problem, batchSize);
  solver.solve();
  solver.store();
}

void syevdx(Stream stream, const Eigenproblem& problem, const Selection& selection) {
  const Solver solver(stream, problem);
  solver.solve();
  solver.store(selection);
}

void syevj(Stream stream, const Eigenproblem& problem, JacobiOutcome* params) {
  const Solver solver(stream, problem);
  pointee(params, "params").residual =
      std::bind_front(residualOfDiagonalizing, letterOf(problem.uplo), solver.matrix());
  solver.solve();
  solver.store();
}

void syevjBatched(Stream stream, const Eigenproblem& problem, JacobiOutcome* params, Index batchSize) {
  pointee(params, "params").residual = nullptr;
  syevd(stream, problem, batchSize);
}

void sygvd(Stream stream, const Eigenproblem& problem, const SecondMatrix& second) {
  const Solver solver(stream, problem);
  solver.solve(second);
  solver.store();
}

void sygvdx(Stream stream, const Eigenproblem& problem, const SecondMatrix& second, const Selection& selection) {
  const Solver solver(stream, problem);
  solver.solve(second);
  solver.store(selection);
}

void sygvj(Stream stream, const Eigenproblem& problem, const SecondMatrix& second, JacobiOutcome* params) {
  JacobiOutcome& outcome = pointee(params, "params");
  const Solver solver(stream, problem);
  const HostMatrix a = solver.matrix();
  // It is that of the standard problem to which this one is reduced.
  outcome.residual = [a, factor = solver.solve(second), itype = int{second.itype}, uplo = letterOf(problem.uplo)] {
    const HostMatrix reduced = a.clone();
    lapack(a.type(), "sygst", {itype, uplo, a.rows(), reduced, factor});
    return residualOfDiagonalizing(uplo, reduced);
  };
  solver.store();
}

void geev(Stream stream, Job jobvl, Job jobvr, Index n, Array a, Index lda, Array w, Array vl, Index ldvl, Array vr,
          Index ldvr, int* info) {
  const Work work = workFor(stream, a);
  const bool isComplex = cublas::isComplex(a.type);
  requireValid(w.type == a.type || (cublas::isComplex(w.type) && realTypeOf(w.type) == a.type), "typeW");
  const HostMatrix matrix = HostMatrix::fetch(work, CU2CL_MATRIX(a, n, n, lda));
  const HostMatrix values(a.type, n, isComplex ? 1 : 2);
  const HostMatrix left(a.type, n, letterOf(jobvl) == 'V' ? n : 0);
  const HostMatrix right(a.type, n, letterOf(jobvr) == 'V' ? n : 0);
  if (!matrix.isFinite()) {
    report(work, info, giveUp({values, left, right}));
  } else if (isComplex) {
    report(work, info,
           lapack(a.type, "geev",
                  {letterOf(jobvl), letterOf(jobvr), n, matrix, Vector{values}, left, right, Asked::Elements,
                   RealWork{2 * n}}));
  } else {
    report(work, info,
           lapack(a.type, "geev",
                  {letterOf(jobvl), letterOf(jobvr), n, matrix, Vector{values}, Vector{values.block(0, 1, n, 1)}, left,
                   right, Asked::Elements}));
  }
  storeEigenvalues(work, values, w);
  if (left.columns() > 0) {
    requireType(vl, a.type, "typeVL");
    left.store(work, CU2CL_MATRIX(vl, n, n, ldvl));
  }
  if (right.columns() > 0) {
    requireType(vr, a.type, "typeVR");
    right.store(work, CU2CL_MATRIX(vr, n, n, ldvr));
  }
}

}  // namespace cu2cl::cusolver
