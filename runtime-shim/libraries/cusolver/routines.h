// The functions that the table in cu2cl/solver/routines.h calls. Each serves all precisions.
#pragma once

#include "cusolver/arguments.h"

namespace cu2cl::cusolver {

/// What a program can ask about the last call of a Jacobi method.
struct JacobiOutcome {
  /// Few programs ask, so it is calculated only then. It is empty after a batch.
  std::function<double()> residual;
};

}  // namespace cu2cl::cusolver

struct syevjInfo : cu2cl::cusolver::JacobiOutcome {};
struct gesvdjInfo : cu2cl::cusolver::JacobiOutcome {};

namespace cu2cl::cusolver {

using Stream = cudaStream_t;
using Op = cublasOperation_t;
using Fill = cublasFillMode_t;
using Side = cublasSideMode_t;
using Job = cusolverEigMode_t;

// cholesky.cpp
void potrf(Stream stream, Fill uplo, Index n, Array a, Index lda, int* info, Index batchSize = 1);
void potrs(Stream stream, Fill uplo, Index n, Index nrhs, Array a, Index lda, Array b, Index ldb, int* info,
           Index batchSize = 1);
void potri(Stream stream, Fill uplo, Index n, Array a, Index lda, int* info);
void lauum(Stream stream, Fill uplo, Index n, Array a, Index lda, int* info);
void trtri(Stream stream, Fill uplo, cublasDiagType_t diag, Index n, Array a, Index lda, int* info);

// lu.cpp
void getrf(Stream stream, Index m, Index n, Array a, Index lda, Array ipiv, int* info);
void getrs(Stream stream, Op trans, Index n, Index nrhs, Array a, Index lda, Array ipiv, Array b, Index ldb, int* info);
void laswp(Stream stream, Index n, Array a, Index lda, int k1, int k2, const int* ipiv, int incx);
void gesv(Stream stream, Index n, Index nrhs, Array a, Index lda, int* ipiv, Array b, Index ldb, Array x, Index ldx,
          int* iterations, int* info);

// indefinite.cpp
void sytrf(Stream stream, Fill uplo, Index n, Array a, Index lda, int* ipiv, int* info);
void sytri(Stream stream, Fill uplo, Index n, Array a, Index lda, const int* ipiv, int* info);
void sytrs(Stream stream, Fill uplo, Index n, Index nrhs, Array a, Index lda, Array ipiv, Array b, Index ldb,
           int* info);

// qr.cpp
void geqrf(Stream stream, Index m, Index n, Array a, Index lda, Array tau, int* info);
void orgqr(Stream stream, Index m, Index n, Index k, Array a, Index lda, Array tau, int* info);
void ormqr(Stream stream, Side side, Op trans, Index m, Index n, Index k, Array a, Index lda, Array tau, Array c,
           Index ldc, int* info);
void larft(Stream stream, cusolverDirectMode_t direct, cusolverStorevMode_t storev, Index n, Index k, Array v,
           Index ldv, Array tau, Array t, Index ldt);
void gels(Stream stream, Index m, Index n, Index nrhs, Array a, Index lda, Array b, Index ldb, Array x, Index ldx,
          int* iterations, int* info);

// reductions.cpp
void gebrd(Stream stream, Index m, Index n, Array a, Index lda, Array d, Array e, Array tauq, Array taup, int* info);
void orgbr(Stream stream, Side side, Index m, Index n, Index k, Array a, Index lda, Array tau, int* info);
void sytrd(Stream stream, Fill uplo, Index n, Array a, Index lda, Array d, Array e, Array tau, int* info);
void orgtr(Stream stream, Fill uplo, Index n, Array a, Index lda, Array tau, int* info);
void ormtr(Stream stream, Side side, Fill uplo, Op trans, Index m, Index n, Array a, Index lda, Array tau, Array c,
           Index ldc, int* info);

// eigenvalues.cpp
struct Eigenproblem {
  Job jobz;
  Fill uplo;
  Index n;
  Array a;
  Index lda;
  Array w;
  int* info;
};

/// The B of a generalized problem.
struct SecondMatrix {
  cusolverEigType_t itype;
  Array b;
  Index ldb;
};

/// Its arrays are single numbers on the host.
struct Selection {
  cusolverEigRange_t range;
  Array vl, vu;
  Index il, iu;
  Array meig;
};

void syevd(Stream stream, const Eigenproblem& problem, Index batchSize = 1);
void syevdx(Stream stream, const Eigenproblem& problem, const Selection& selection);
void syevj(Stream stream, const Eigenproblem& problem, JacobiOutcome* params);
void syevjBatched(Stream stream, const Eigenproblem& problem, JacobiOutcome* params, Index batchSize);
void sygvd(Stream stream, const Eigenproblem& problem, const SecondMatrix& second);
void sygvdx(Stream stream, const Eigenproblem& problem, const SecondMatrix& second, const Selection& selection);
void sygvj(Stream stream, const Eigenproblem& problem, const SecondMatrix& second, JacobiOutcome* params);
void geev(Stream stream, Job jobvl, Job jobvr, Index n, Array a, Index lda, Array w, Array vl, Index ldvl, Array vr,
          Index ldvr, int* info);

// singular_values.cpp
struct SingularProblem {
  Index m, n;
  Array a;
  Index lda;
  Array s;
  Array u;
  Index ldu;
  Array v;  ///< For `gesvd`, its adjoint.
  Index ldv;
  int* info;
};

void gesvd(Stream stream, signed char jobu, signed char jobvt, const SingularProblem& problem);
void gesvdj(Stream stream, Job jobz, int econ, const SingularProblem& problem, JacobiOutcome* params);
void gesvdjBatched(Stream stream, Job jobz, SingularProblem problem, JacobiOutcome* params, Index batchSize);
void gesvda(Stream stream, Job jobz, Index rank, const SingularProblem& problem, double* residuals, Index batchSize);
void gesvdp(Stream stream, Job jobz, int econ, const SingularProblem& problem, double* perturbation);
void gesvdr(Stream stream, signed char jobu, signed char jobv, Index k, const SingularProblem& problem);

}  // namespace cu2cl::cusolver
