// Singular value decompositions. They are all found on the host, and exactly.
#include <cmath>

#include "cusolver/lapack.h"
#include "cusolver/routines.h"

namespace cu2cl::cusolver {
namespace {

/// Which singular vectors to find, as LAPACK spells it.
enum class Vectors : char { None = 'N', Needed = 'S', All = 'A' };

/// A = U diag(S) V', for a batch.
struct Decomposition {
  Decomposition(cudaDataType type, Index m, Index n, Vectors vectors, Index batches = 1)
      : vectors(vectors),
        s(realTypeOf(type), std::min(m, n), 1, batches),
        u(type, m, countOf(m), batches),
        v(type, n, countOf(n), batches) {}

  Index countOf(Index order) const {
    return vectors == Vectors::All ? order : vectors == Vectors::Needed ? s.rows() : 0;
  }

  /// It spoils A.
  int find(const HostMatrix& a, Index batch = 0) const {
    // LAPACK may end the program over such a number.
    if (!a.isFinite()) {
      for (const HostMatrix& part : {s, u, v}) part.member(batch).fill(NAN);
      return 1;
    }
    const Index least = s.rows();
    const RealWork reals = {least *
                            (vectors == Vectors::None ? 7 : 5 * least + 2 * std::max(a.rows(), a.columns()) + 5)};
    const HostMatrix adjoint(a.type(), v.columns(), v.rows());
    const int info = lapack(a.type(), "gesdd",
                            {static_cast<char>(vectors), a.rows(), a.columns(), a, Vector{s.member(batch)},
                             u.member(batch), adjoint, Asked::Elements, reals, Vector{{CUDA_R_32I, 8 * least}}});
    v.member(batch).assign(adjoint.adjoint());
    return info;
  }

  Vectors vectors;
  HostMatrix s, u, v;
};

Matrix matricesOf(const SingularProblem& problem) {
  return matrixOf(problem.a, {problem.m, "m"}, {problem.n, "n"}, {problem.lda, "lda"});
}

Decomposition decompose(const Work& work, const SingularProblem& problem, const HostMatrix& a, Vectors vectors) {
  Decomposition result(a.type(), problem.m, problem.n, vectors, work.batches);
  requireType(problem.s, result.s.type(), "typeS");
  solveEach(work, problem.info, [&](Index batch) { return result.find(a.member(batch), batch); });
  return result;
}

Decomposition decompose(const Work& work, const SingularProblem& problem, Vectors vectors) {
  return decompose(work, problem, HostMatrix::fetch(work, matricesOf(problem)), vectors);
}

/// How many of the largest singular values, and of the vectors on each side.
struct Counts {
  Index values, left, right;
};

void store(const Work& work, const Decomposition& found, const SingularProblem& problem, Counts counts) {
  found.s.store(work, vectorOf(problem.s, counts.values));
  if (counts.left > 0) {
    requireType(problem.u, problem.a.type, "typeU");
    found.u.store(work, matrixOf(problem.u, {problem.m, "m"}, {counts.left, "m"}, {problem.ldu, "ldu"}));
  }
  if (counts.right > 0) {
    requireType(problem.v, problem.a.type, "typeV");
    found.v.store(work, matrixOf(problem.v, {problem.n, "n"}, {counts.right, "n"}, {problem.ldv, "ldv"}));
  }
}

void store(const Work& work, const Decomposition& found, const SingularProblem& problem) {
  store(work, found, problem, {found.s.rows(), found.u.columns(), found.v.columns()});
}

Vectors vectorsFor(Job jobz, bool isEconomical) {
  return letterOf(jobz) == 'N' ? Vectors::None : isEconomical ? Vectors::Needed : Vectors::All;
}

double residualOfDecomposing(const HostMatrix& a) {
  const Decomposition found(a.type(), a.rows(), a.columns(), Vectors::Needed);
  found.find(a.clone());
  return residualOf(a, found.v, found.u, found.s);
}

bool isOneOf(signed char job, std::string_view letters) {
  return letters.find(static_cast<char>(job)) != std::string_view::npos;
}

}  // namespace

void gesvd(Stream stream, signed char jobu, signed char jobvt, const SingularProblem& problem) {
  const Work work = workFor(stream, problem.a);
  const Index n = problem.n;
  requireValid(isOneOf(jobu, "ASON"), "jobu");
  requireValid(isOneOf(jobvt, jobu == 'O' ? "ASN" : "ASON"), "jobvt");
  requireValid(problem.m >= n, "m");
  const Vectors vectors = jobu == 'A' ? Vectors::All : jobu == 'N' && jobvt == 'N' ? Vectors::None : Vectors::Needed;
  const Decomposition found = decompose(work, problem, vectors);
  store(work, found, problem, {n, isOneOf(jobu, "AS") ? found.u.columns() : 0, 0});
  if (jobu == 'O') found.u.store(work, matricesOf(problem));
  if (jobvt == 'O') found.v.adjoint().store(work, matricesOf(problem).block(0, 0, n, n));
  if (!isOneOf(jobvt, "AS")) return;
  requireType(problem.v, problem.a.type, "typeVT");
  found.v.adjoint().store(work, matrixOf(problem.v, {n, "n"}, {n, "n"}, {problem.ldv, "ldvt"}));
}

void gesvdj(Stream stream, Job jobz, int econ, const SingularProblem& problem, JacobiOutcome* params) {
  const Work work = workFor(stream, problem.a);
  const HostMatrix a = HostMatrix::fetch(work, matricesOf(problem));
  pointee(params, "params").residual = std::bind_front(residualOfDecomposing, a.clone());
  store(work, decompose(work, problem, a, vectorsFor(jobz, econ != 0)), problem);
}

void gesvdjBatched(Stream stream, Job jobz, SingularProblem problem, JacobiOutcome* params, Index batchSize) {
  const Work work = workFor(stream, problem.a, batchSize);
  pointee(params, "params").residual = nullptr;
  problem.a.batchStep = problem.lda * problem.n;
  problem.s.batchStep = std::min(problem.m, problem.n);
  problem.u.batchStep = problem.ldu * problem.m;
  problem.v.batchStep = problem.ldv * problem.n;
  store(work, decompose(work, problem, vectorsFor(jobz, /*isEconomical=*/false)), problem);
}

void gesvda(Stream stream, Job jobz, Index rank, const SingularProblem& problem, double* residuals, Index batchSize) {
  const Work work = workFor(stream, problem.a, batchSize);
  requireValid(problem.m >= problem.n, "m");
  requireValid(rank >= 1 && rank <= problem.n, "rank");
  const Index vectors = letterOf(jobz) == 'V' ? rank : 0;
  const Decomposition found = decompose(work, problem, Vectors::Needed);
  store(work, found, problem, {rank, vectors, vectors});
  if (residuals == nullptr) return;
  const HostMatrix a = HostMatrix::fetch(work, matricesOf(problem));
  for (Index i = 0; i < batchSize; ++i)
    residuals[i] =
        residualOf(a.member(i), found.v.member(i), found.u.member(i), found.s.member(i).block(0, 0, rank, 1));
}

void gesvdp(Stream stream, Job jobz, int econ, const SingularProblem& problem, double* perturbation) {
  const Work work = workFor(stream, problem.a);
  store(work, decompose(work, problem, vectorsFor(jobz, econ != 0)), problem);
  if (perturbation != nullptr) *perturbation = 0;
}

void gesvdr(Stream stream, signed char jobu, signed char jobv, Index k, const SingularProblem& problem) {
  const Work work = workFor(stream, problem.a);
  requireValid(isOneOf(jobu, "SN"), "jobu");
  requireValid(isOneOf(jobv, "SN"), "jobv");
  requireValid(k >= 1 && k <= std::min(problem.m, problem.n), "k");
  const Decomposition found = decompose(work, problem, jobu == 'N' && jobv == 'N' ? Vectors::None : Vectors::Needed);
  store(work, found, problem, {k, jobu == 'S' ? k : 0, jobv == 'S' ? k : 0});
}

}  // namespace cu2cl::cusolver
