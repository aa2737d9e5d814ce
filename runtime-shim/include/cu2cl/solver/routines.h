/* The routines of cuSOLVER, as one table from which they are both declared and defined. A row gives a name, the call
 * in libraries/cusolver that it makes, and the parameters that follow the handle.
 *
 * RUN marks a routine that works on the stream, and ASK one that only answers. T is the type of elements, and R its
 * real type. X starts the names; SY and OR start those that have "he" and "un" for complex types. */
#pragma once

/* clang-format off */
#define __CU2CL_SOLVER_SYSTEMS(RUN, ASK, T, X)                                                                         \
  ASK(X##potrf_bufferSize, (needsNoWorkspace(lwork)), cublasFillMode_t uplo, int n, T* A, int lda, int* lwork)         \
  RUN(X##potrf, (potrf(stream, uplo, n, A, lda, info)), cublasFillMode_t uplo, int n, T* A, int lda, T* work,          \
      int lwork, int* info)                                                                                            \
  RUN(X##potrfBatched, (potrf(stream, uplo, n, A, lda, info, batchSize)), cublasFillMode_t uplo, int n, T* A[],        \
      int lda, int* info, int batchSize)                                                                               \
  RUN(X##potrs, (potrs(stream, uplo, n, nrhs, A, lda, B, ldb, info)), cublasFillMode_t uplo, int n, int nrhs,          \
      const T* A, int lda, T* B, int ldb, int* info)                                                                   \
  RUN(X##potrsBatched, (potrs(stream, uplo, n, nrhs, A, lda, B, ldb, info, batchSize)), cublasFillMode_t uplo, int n,  \
      int nrhs, T* A[], int lda, T* B[], int ldb, int* info, int batchSize)                                            \
  ASK(X##potri_bufferSize, (needsNoWorkspace(lwork)), cublasFillMode_t uplo, int n, T* A, int lda, int* lwork)         \
  RUN(X##potri, (potri(stream, uplo, n, A, lda, info)), cublasFillMode_t uplo, int n, T* A, int lda, T* work,          \
      int lwork, int* info)                                                                                            \
  ASK(X##lauum_bufferSize, (needsNoWorkspace(lwork)), cublasFillMode_t uplo, int n, T* A, int lda, int* lwork)         \
  RUN(X##lauum, (lauum(stream, uplo, n, A, lda, info)), cublasFillMode_t uplo, int n, T* A, int lda, T* work,          \
      int lwork, int* info)                                                                                            \
  ASK(X##getrf_bufferSize, (needsNoWorkspace(lwork)), int m, int n, T* A, int lda, int* lwork)                         \
  RUN(X##getrf, (getrf(stream, m, n, A, lda, ipiv, info)), int m, int n, T* A, int lda, T* work, int* ipiv,            \
      int* info)                                                                                                       \
  RUN(X##getrs, (getrs(stream, trans, n, nrhs, A, lda, ipiv, B, ldb, info)), cublasOperation_t trans, int n,           \
      int nrhs, const T* A, int lda, const int* ipiv, T* B, int ldb, int* info)                                        \
  RUN(X##laswp, (laswp(stream, n, A, lda, k1, k2, ipiv, incx)), int n, T* A, int lda, int k1, int k2,                  \
      const int* ipiv, int incx)                                                                                       \
  ASK(X##sytrf_bufferSize, (needsNoWorkspace(lwork)), int n, T* A, int lda, int* lwork)                                \
  RUN(X##sytrf, (sytrf(stream, uplo, n, A, lda, ipiv, info)), cublasFillMode_t uplo, int n, T* A, int lda, int* ipiv,  \
      T* work, int lwork, int* info)                                                                                   \
  ASK(X##sytri_bufferSize, (needsNoWorkspace(lwork)), cublasFillMode_t uplo, int n, T* A, int lda, const int* ipiv,    \
      int* lwork)                                                                                                      \
  RUN(X##sytri, (sytri(stream, uplo, n, A, lda, ipiv, info)), cublasFillMode_t uplo, int n, T* A, int lda,             \
      const int* ipiv, T* work, int lwork, int* info)

#define __CU2CL_SOLVER_REFLECTORS(RUN, ASK, T, R, X, SY, OR)                                                           \
  ASK(X##geqrf_bufferSize, (needsNoWorkspace(lwork)), int m, int n, T* A, int lda, int* lwork)                         \
  RUN(X##geqrf, (geqrf(stream, m, n, A, lda, tau, info)), int m, int n, T* A, int lda, T* tau, T* work, int lwork,     \
      int* info)                                                                                                       \
  ASK(OR##gqr_bufferSize, (needsNoWorkspace(lwork)), int m, int n, int k, const T* A, int lda, const T* tau,           \
      int* lwork)                                                                                                      \
  RUN(OR##gqr, (orgqr(stream, m, n, k, A, lda, tau, info)), int m, int n, int k, T* A, int lda, const T* tau,          \
      T* work, int lwork, int* info)                                                                                   \
  ASK(OR##mqr_bufferSize, (needsNoWorkspace(lwork)), cublasSideMode_t side, cublasOperation_t trans, int m, int n,     \
      int k, const T* A, int lda, const T* tau, const T* C, int ldc, int* lwork)                                       \
  RUN(OR##mqr, (ormqr(stream, side, trans, m, n, k, A, lda, tau, C, ldc, info)), cublasSideMode_t side,                \
      cublasOperation_t trans, int m, int n, int k, const T* A, int lda, const T* tau, T* C, int ldc, T* work,         \
      int lwork, int* info)                                                                                            \
  ASK(X##gebrd_bufferSize, (needsNoWorkspace(lwork)), int m, int n, int* lwork)                                        \
  RUN(X##gebrd, (gebrd(stream, m, n, A, lda, D, E, tauq, taup, info)), int m, int n, T* A, int lda, R* D, R* E,        \
      T* tauq, T* taup, T* work, int lwork, int* info)                                                                 \
  ASK(OR##gbr_bufferSize, (needsNoWorkspace(lwork)), cublasSideMode_t side, int m, int n, int k, const T* A, int lda,  \
      const T* tau, int* lwork)                                                                                        \
  RUN(OR##gbr, (orgbr(stream, side, m, n, k, A, lda, tau, info)), cublasSideMode_t side, int m, int n, int k, T* A,    \
      int lda, const T* tau, T* work, int lwork, int* info)                                                            \
  ASK(SY##trd_bufferSize, (needsNoWorkspace(lwork)), cublasFillMode_t uplo, int n, const T* A, int lda, const R* D,    \
      const R* E, const T* tau, int* lwork)                                                                            \
  RUN(SY##trd, (sytrd(stream, uplo, n, A, lda, D, E, tau, info)), cublasFillMode_t uplo, int n, T* A, int lda, R* D,   \
      R* E, T* tau, T* work, int lwork, int* info)                                                                     \
  ASK(OR##gtr_bufferSize, (needsNoWorkspace(lwork)), cublasFillMode_t uplo, int n, const T* A, int lda, const T* tau,  \
      int* lwork)                                                                                                      \
  RUN(OR##gtr, (orgtr(stream, uplo, n, A, lda, tau, info)), cublasFillMode_t uplo, int n, T* A, int lda,               \
      const T* tau, T* work, int lwork, int* info)                                                                     \
  ASK(OR##mtr_bufferSize, (needsNoWorkspace(lwork)), cublasSideMode_t side, cublasFillMode_t uplo,                     \
      cublasOperation_t trans, int m, int n, const T* A, int lda, const T* tau, const T* C, int ldc, int* lwork)       \
  RUN(OR##mtr, (ormtr(stream, side, uplo, trans, m, n, A, lda, tau, C, ldc, info)), cublasSideMode_t side,             \
      cublasFillMode_t uplo, cublasOperation_t trans, int m, int n, T* A, int lda, T* tau, T* C, int ldc, T* work,     \
      int lwork, int* info)

#define __CU2CL_SOLVER_EIGENVALUES(RUN, ASK, T, R, SY)                                                                 \
  ASK(SY##evd_bufferSize, (needsNoWorkspace(lwork)), cusolverEigMode_t jobz, cublasFillMode_t uplo, int n,             \
      const T* A, int lda, const R* W, int* lwork)                                                                     \
  RUN(SY##evd, (syevd(stream, {jobz, uplo, n, A, lda, W, info})), cusolverEigMode_t jobz, cublasFillMode_t uplo,       \
      int n, T* A, int lda, R* W, T* work, int lwork, int* info)                                                       \
  ASK(SY##evdx_bufferSize, (needsNoWorkspace(lwork)), cusolverEigMode_t jobz, cusolverEigRange_t range,                \
      cublasFillMode_t uplo, int n, const T* A, int lda, R vl, R vu, int il, int iu, int* meig, const R* W,            \
      int* lwork)                                                                                                      \
  RUN(SY##evdx, (syevdx(stream, {jobz, uplo, n, A, lda, W, info}, {range, &vl, &vu, il, iu, meig})),                   \
      cusolverEigMode_t jobz, cusolverEigRange_t range, cublasFillMode_t uplo, int n, T* A, int lda, R vl, R vu,       \
      int il, int iu, int* meig, R* W, T* work, int lwork, int* info)                                                  \
  ASK(SY##evj_bufferSize, (needsNoWorkspace(lwork)), cusolverEigMode_t jobz, cublasFillMode_t uplo, int n,             \
      const T* A, int lda, const R* W, int* lwork, syevjInfo_t params)                                                 \
  RUN(SY##evj, (syevj(stream, {jobz, uplo, n, A, lda, W, info}, params)), cusolverEigMode_t jobz,                      \
      cublasFillMode_t uplo, int n, T* A, int lda, R* W, T* work, int lwork, int* info, syevjInfo_t params)            \
  ASK(SY##evjBatched_bufferSize, (needsNoWorkspace(lwork)), cusolverEigMode_t jobz, cublasFillMode_t uplo, int n,      \
      const T* A, int lda, const R* W, int* lwork, syevjInfo_t params, int batchSize)                                  \
  RUN(SY##evjBatched, (syevjBatched(stream, {jobz, uplo, n, A, lda, W, info}, params, batchSize)),                     \
      cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, T* A, int lda, R* W, T* work, int lwork, int* info,        \
      syevjInfo_t params, int batchSize)                                                                               \
  ASK(SY##gvd_bufferSize, (needsNoWorkspace(lwork)), cusolverEigType_t itype, cusolverEigMode_t jobz,                  \
      cublasFillMode_t uplo, int n, const T* A, int lda, const T* B, int ldb, const R* W, int* lwork)                  \
  RUN(SY##gvd, (sygvd(stream, {jobz, uplo, n, A, lda, W, info}, {itype, B, ldb})), cusolverEigType_t itype,            \
      cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, T* A, int lda, T* B, int ldb, R* W, T* work, int lwork,    \
      int* info)                                                                                                       \
  ASK(SY##gvdx_bufferSize, (needsNoWorkspace(lwork)), cusolverEigType_t itype, cusolverEigMode_t jobz,                 \
      cusolverEigRange_t range, cublasFillMode_t uplo, int n, const T* A, int lda, const T* B, int ldb, R vl, R vu,    \
      int il, int iu, int* meig, const R* W, int* lwork)                                                               \
  RUN(SY##gvdx, (sygvdx(stream, {jobz, uplo, n, A, lda, W, info}, {itype, B, ldb}, {range, &vl, &vu, il, iu, meig})),  \
      cusolverEigType_t itype, cusolverEigMode_t jobz, cusolverEigRange_t range, cublasFillMode_t uplo, int n, T* A,   \
      int lda, T* B, int ldb, R vl, R vu, int il, int iu, int* meig, R* W, T* work, int lwork, int* info)              \
  ASK(SY##gvj_bufferSize, (needsNoWorkspace(lwork)), cusolverEigType_t itype, cusolverEigMode_t jobz,                  \
      cublasFillMode_t uplo, int n, const T* A, int lda, const T* B, int ldb, const R* W, int* lwork,                  \
      syevjInfo_t params)                                                                                              \
  RUN(SY##gvj, (sygvj(stream, {jobz, uplo, n, A, lda, W, info}, {itype, B, ldb}, params)), cusolverEigType_t itype,    \
      cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, T* A, int lda, T* B, int ldb, R* W, T* work, int lwork,    \
      int* info, syevjInfo_t params)

#define __CU2CL_SOLVER_SINGULAR_VALUES(RUN, ASK, T, R, X)                                                              \
  ASK(X##gesvd_bufferSize, (needsNoWorkspace(lwork)), int m, int n, int* lwork)                                        \
  RUN(X##gesvd, (gesvd(stream, jobu, jobvt, {m, n, A, lda, S, U, ldu, VT, ldvt, info})), signed char jobu,             \
      signed char jobvt, int m, int n, T* A, int lda, R* S, T* U, int ldu, T* VT, int ldvt, T* work, int lwork,        \
      R* rwork, int* info)                                                                                             \
  ASK(X##gesvdj_bufferSize, (needsNoWorkspace(lwork)), cusolverEigMode_t jobz, int econ, int m, int n, const T* A,     \
      int lda, const R* S, const T* U, int ldu, const T* V, int ldv, int* lwork, gesvdjInfo_t params)                  \
  RUN(X##gesvdj, (gesvdj(stream, jobz, econ, {m, n, A, lda, S, U, ldu, V, ldv, info}, params)),                        \
      cusolverEigMode_t jobz, int econ, int m, int n, T* A, int lda, R* S, T* U, int ldu, T* V, int ldv, T* work,      \
      int lwork, int* info, gesvdjInfo_t params)                                                                       \
  ASK(X##gesvdjBatched_bufferSize, (needsNoWorkspace(lwork)), cusolverEigMode_t jobz, int m, int n, const T* A,        \
      int lda, const R* S, const T* U, int ldu, const T* V, int ldv, int* lwork, gesvdjInfo_t params, int batchSize)   \
  RUN(X##gesvdjBatched, (gesvdjBatched(stream, jobz, {m, n, A, lda, S, U, ldu, V, ldv, info}, params, batchSize)),     \
      cusolverEigMode_t jobz, int m, int n, T* A, int lda, R* S, T* U, int ldu, T* V, int ldv, T* work, int lwork,     \
      int* info, gesvdjInfo_t params, int batchSize)                                                                   \
  ASK(X##gesvdaStridedBatched_bufferSize, (needsNoWorkspace(lwork)), cusolverEigMode_t jobz, int rank, int m, int n,   \
      const T* A, int lda, long long strideA, const R* S, long long strideS, const T* U, int ldu, long long strideU,   \
      const T* V, int ldv, long long strideV, int* lwork, int batchSize)                                               \
  RUN(X##gesvdaStridedBatched, (gesvda(stream, jobz, rank, {m, n, Array(A).every(strideA), lda,                        \
      Array(S).every(strideS), Array(U).every(strideU), ldu, Array(V).every(strideV), ldv, info}, residuals,           \
      batchSize)), cusolverEigMode_t jobz, int rank, int m, int n, const T* A, int lda, long long strideA, R* S,       \
      long long strideS, T* U, int ldu, long long strideU, T* V, int ldv, long long strideV, T* work, int lwork,       \
      int* info, double* residuals, int batchSize)

/* Y is the lowest precision that they may use. */
#define __CU2CL_SOLVER_REFINED(RUN, ASK, T, XY)                                                                        \
  ASK(XY##gesv_bufferSize, (needsNoWorkspace(bytes)), int n, int nrhs, T* A, int lda, int* ipiv, T* B, int ldb, T* X,  \
      int ldx, void* work, size_t* bytes)                                                                              \
  RUN(XY##gesv, (gesv(stream, n, nrhs, A, lda, ipiv, B, ldb, X, ldx, iterations, info)), int n, int nrhs, T* A,        \
      int lda, int* ipiv, T* B, int ldb, T* X, int ldx, void* work, size_t bytes, int* iterations, int* info)          \
  ASK(XY##gels_bufferSize, (needsNoWorkspace(bytes)), int m, int n, int nrhs, T* A, int lda, T* B, int ldb, T* X,      \
      int ldx, void* work, size_t* bytes)                                                                              \
  RUN(XY##gels, (gels(stream, m, n, nrhs, A, lda, B, ldb, X, ldx, iterations, info)), int m, int n, int nrhs, T* A,    \
      int lda, T* B, int ldb, T* X, int ldx, void* work, size_t bytes, int* iterations, int* info)

/* Those with 64-bit sizes, whose types are arguments. */
#define __CU2CL_SOLVER_WIDE(RUN, ASK)                                                                                  \
  ASK(cusolverDnXpotrf_bufferSize, (needsNoWorkspace(deviceBytes, hostBytes)), cusolverDnParams_t params,              \
      cublasFillMode_t uplo, int64_t n, cudaDataType typeA, const void* A, int64_t lda, cudaDataType computeType,      \
      size_t* deviceBytes, size_t* hostBytes)                                                                          \
  RUN(cusolverDnXpotrf, (potrf(stream, uplo, n, {A, typeA}, lda, info)), cusolverDnParams_t params,                    \
      cublasFillMode_t uplo, int64_t n, cudaDataType typeA, void* A, int64_t lda, cudaDataType computeType,            \
      void* deviceWork, size_t deviceBytes, void* hostWork, size_t hostBytes, int* info)                               \
  RUN(cusolverDnXpotrs, (potrs(stream, uplo, n, nrhs, {A, typeA}, lda, {B, typeB}, ldb, info)),                        \
      cusolverDnParams_t params, cublasFillMode_t uplo, int64_t n, int64_t nrhs, cudaDataType typeA, const void* A,    \
      int64_t lda, cudaDataType typeB, void* B, int64_t ldb, int* info)                                                \
  ASK(cusolverDnXgetrf_bufferSize, (needsNoWorkspace(deviceBytes, hostBytes)), cusolverDnParams_t params, int64_t m,   \
      int64_t n, cudaDataType typeA, const void* A, int64_t lda, cudaDataType computeType, size_t* deviceBytes,        \
      size_t* hostBytes)                                                                                               \
  RUN(cusolverDnXgetrf, (getrf(stream, m, n, {A, typeA}, lda, ipiv, info)), cusolverDnParams_t params, int64_t m,      \
      int64_t n, cudaDataType typeA, void* A, int64_t lda, int64_t* ipiv, cudaDataType computeType, void* deviceWork,  \
      size_t deviceBytes, void* hostWork, size_t hostBytes, int* info)                                                 \
  RUN(cusolverDnXgetrs, (getrs(stream, trans, n, nrhs, {A, typeA}, lda, ipiv, {B, typeB}, ldb, info)),                 \
      cusolverDnParams_t params, cublasOperation_t trans, int64_t n, int64_t nrhs, cudaDataType typeA, const void* A,  \
      int64_t lda, const int64_t* ipiv, cudaDataType typeB, void* B, int64_t ldb, int* info)                           \
  ASK(cusolverDnXtrtri_bufferSize, (needsNoWorkspace(deviceBytes, hostBytes)), cublasFillMode_t uplo,                  \
      cublasDiagType_t diag, int64_t n, cudaDataType typeA, void* A, int64_t lda, size_t* deviceBytes,                 \
      size_t* hostBytes)                                                                                               \
  RUN(cusolverDnXtrtri, (trtri(stream, uplo, diag, n, {A, typeA}, lda, info)), cublasFillMode_t uplo,                  \
      cublasDiagType_t diag, int64_t n, cudaDataType typeA, void* A, int64_t lda, void* deviceWork,                    \
      size_t deviceBytes, void* hostWork, size_t hostBytes, int* info)                                                 \
  ASK(cusolverDnXsytrs_bufferSize, (needsNoWorkspace(deviceBytes, hostBytes)), cublasFillMode_t uplo, int64_t n,       \
      int64_t nrhs, cudaDataType typeA, const void* A, int64_t lda, const int64_t* ipiv, cudaDataType typeB, void* B,  \
      int64_t ldb, size_t* deviceBytes, size_t* hostBytes)                                                             \
  RUN(cusolverDnXsytrs, (sytrs(stream, uplo, n, nrhs, {A, typeA}, lda, ipiv, {B, typeB}, ldb, info)),                  \
      cublasFillMode_t uplo, int64_t n, int64_t nrhs, cudaDataType typeA, const void* A, int64_t lda,                  \
      const int64_t* ipiv, cudaDataType typeB, void* B, int64_t ldb, void* deviceWork, size_t deviceBytes,             \
      void* hostWork, size_t hostBytes, int* info)                                                                     \
  ASK(cusolverDnXgeqrf_bufferSize, (needsNoWorkspace(deviceBytes, hostBytes)), cusolverDnParams_t params, int64_t m,   \
      int64_t n, cudaDataType typeA, const void* A, int64_t lda, cudaDataType typeTau, const void* Tau,                \
      cudaDataType computeType, size_t* deviceBytes, size_t* hostBytes)                                                \
  RUN(cusolverDnXgeqrf, (geqrf(stream, m, n, {A, typeA}, lda, {Tau, typeTau}, info)), cusolverDnParams_t params,       \
      int64_t m, int64_t n, cudaDataType typeA, void* A, int64_t lda, cudaDataType typeTau, void* Tau,                 \
      cudaDataType computeType, void* deviceWork, size_t deviceBytes, void* hostWork, size_t hostBytes, int* info)     \
  ASK(cusolverDnXlarft_bufferSize, (needsNoWorkspace(deviceBytes, hostBytes)), cusolverDnParams_t params,              \
      cusolverDirectMode_t direct, cusolverStorevMode_t storev, int64_t n, int64_t k, cudaDataType typeV,              \
      const void* V, int64_t ldv, cudaDataType typeTau, const void* Tau, cudaDataType typeT, void* T, int64_t ldt,     \
      cudaDataType computeType, size_t* deviceBytes, size_t* hostBytes)                                                \
  RUN(cusolverDnXlarft, (larft(stream, direct, storev, n, k, {V, typeV}, ldv, {Tau, typeTau}, {T, typeT}, ldt)),       \
      cusolverDnParams_t params, cusolverDirectMode_t direct, cusolverStorevMode_t storev, int64_t n, int64_t k,       \
      cudaDataType typeV, const void* V, int64_t ldv, cudaDataType typeTau, const void* Tau, cudaDataType typeT,       \
      void* T, int64_t ldt, cudaDataType computeType, void* deviceWork, size_t deviceBytes, void* hostWork,            \
      size_t hostBytes)                                                                                                \
  ASK(cusolverDnXsyevd_bufferSize, (needsNoWorkspace(deviceBytes, hostBytes)), cusolverDnParams_t params,              \
      cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n, cudaDataType typeA, const void* A, int64_t lda,        \
      cudaDataType typeW, const void* W, cudaDataType computeType, size_t* deviceBytes, size_t* hostBytes)             \
  RUN(cusolverDnXsyevd, (syevd(stream, {jobz, uplo, n, {A, typeA}, lda, {W, typeW}, info})),                           \
      cusolverDnParams_t params, cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n, cudaDataType typeA,         \
      void* A, int64_t lda, cudaDataType typeW, void* W, cudaDataType computeType, void* deviceWork,                   \
      size_t deviceBytes, void* hostWork, size_t hostBytes, int* info)                                                 \
  ASK(cusolverDnXsyevBatched_bufferSize, (needsNoWorkspace(deviceBytes, hostBytes)), cusolverDnParams_t params,        \
      cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n, cudaDataType typeA, const void* A, int64_t lda,        \
      cudaDataType typeW, const void* W, cudaDataType computeType, size_t* deviceBytes, size_t* hostBytes,             \
      int64_t batchSize)                                                                                               \
  RUN(cusolverDnXsyevBatched, (syevd(stream, {jobz, uplo, n, {A, typeA}, lda, {W, typeW}, info}, batchSize)),          \
      cusolverDnParams_t params, cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n, cudaDataType typeA,         \
      void* A, int64_t lda, cudaDataType typeW, void* W, cudaDataType computeType, void* deviceWork,                   \
      size_t deviceBytes, void* hostWork, size_t hostBytes, int* info, int64_t batchSize)                              \
  ASK(cusolverDnXsyevdx_bufferSize, (needsNoWorkspace(deviceBytes, hostBytes)), cusolverDnParams_t params,             \
      cusolverEigMode_t jobz, cusolverEigRange_t range, cublasFillMode_t uplo, int64_t n, cudaDataType typeA,          \
      const void* A, int64_t lda, void* vl, void* vu, int64_t il, int64_t iu, int64_t* meig, cudaDataType typeW,       \
      const void* W, cudaDataType computeType, size_t* deviceBytes, size_t* hostBytes)                                 \
  RUN(cusolverDnXsyevdx, (syevdx(stream, {jobz, uplo, n, {A, typeA}, lda, {W, typeW}, info}, {range, {vl, typeW},      \
      {vu, typeW}, il, iu, meig})), cusolverDnParams_t params, cusolverEigMode_t jobz, cusolverEigRange_t range,       \
      cublasFillMode_t uplo, int64_t n, cudaDataType typeA, void* A, int64_t lda, void* vl, void* vu, int64_t il,      \
      int64_t iu, int64_t* meig, cudaDataType typeW, void* W, cudaDataType computeType, void* deviceWork,              \
      size_t deviceBytes, void* hostWork, size_t hostBytes, int* info)                                                 \
  ASK(cusolverDnXgeev_bufferSize, (needsNoWorkspace(deviceBytes, hostBytes)), cusolverDnParams_t params,               \
      cusolverEigMode_t jobvl, cusolverEigMode_t jobvr, int64_t n, cudaDataType typeA, const void* A, int64_t lda,     \
      cudaDataType typeW, const void* W, cudaDataType typeVL, const void* VL, int64_t ldvl, cudaDataType typeVR,       \
      const void* VR, int64_t ldvr, cudaDataType computeType, size_t* deviceBytes, size_t* hostBytes)                  \
  RUN(cusolverDnXgeev, (geev(stream, jobvl, jobvr, n, {A, typeA}, lda, {W, typeW}, {VL, typeVL}, ldvl, {VR, typeVR},   \
      ldvr, info)), cusolverDnParams_t params, cusolverEigMode_t jobvl, cusolverEigMode_t jobvr, int64_t n,            \
      cudaDataType typeA, void* A, int64_t lda, cudaDataType typeW, void* W, cudaDataType typeVL, void* VL,            \
      int64_t ldvl, cudaDataType typeVR, void* VR, int64_t ldvr, cudaDataType computeType, void* deviceWork,           \
      size_t deviceBytes, void* hostWork, size_t hostBytes, int* info)                                                 \
  ASK(cusolverDnXgesvd_bufferSize, (needsNoWorkspace(deviceBytes, hostBytes)), cusolverDnParams_t params,              \
      signed char jobu, signed char jobvt, int64_t m, int64_t n, cudaDataType typeA, const void* A, int64_t lda,       \
      cudaDataType typeS, const void* S, cudaDataType typeU, const void* U, int64_t ldu, cudaDataType typeVT,          \
      const void* VT, int64_t ldvt, cudaDataType computeType, size_t* deviceBytes, size_t* hostBytes)                  \
  RUN(cusolverDnXgesvd, (gesvd(stream, jobu, jobvt, {m, n, {A, typeA}, lda, {S, typeS}, {U, typeU}, ldu, {VT,          \
      typeVT}, ldvt, info})), cusolverDnParams_t params, signed char jobu, signed char jobvt, int64_t m, int64_t n,    \
      cudaDataType typeA, void* A, int64_t lda, cudaDataType typeS, void* S, cudaDataType typeU, void* U,              \
      int64_t ldu, cudaDataType typeVT, void* VT, int64_t ldvt, cudaDataType computeType, void* deviceWork,            \
      size_t deviceBytes, void* hostWork, size_t hostBytes, int* info)                                                 \
  ASK(cusolverDnXgesvdp_bufferSize, (needsNoWorkspace(deviceBytes, hostBytes)), cusolverDnParams_t params,             \
      cusolverEigMode_t jobz, int econ, int64_t m, int64_t n, cudaDataType typeA, const void* A, int64_t lda,          \
      cudaDataType typeS, const void* S, cudaDataType typeU, const void* U, int64_t ldu, cudaDataType typeV,           \
      const void* V, int64_t ldv, cudaDataType computeType, size_t* deviceBytes, size_t* hostBytes)                    \
  RUN(cusolverDnXgesvdp, (gesvdp(stream, jobz, econ, {m, n, {A, typeA}, lda, {S, typeS}, {U, typeU}, ldu, {V, typeV},  \
      ldv, info}, perturbation)), cusolverDnParams_t params, cusolverEigMode_t jobz, int econ, int64_t m, int64_t n,   \
      cudaDataType typeA, void* A, int64_t lda, cudaDataType typeS, void* S, cudaDataType typeU, void* U,              \
      int64_t ldu, cudaDataType typeV, void* V, int64_t ldv, cudaDataType computeType, void* deviceWork,               \
      size_t deviceBytes, void* hostWork, size_t hostBytes, int* info, double* perturbation)                           \
  ASK(cusolverDnXgesvdr_bufferSize, (needsNoWorkspace(deviceBytes, hostBytes)), cusolverDnParams_t params,             \
      signed char jobu, signed char jobv, int64_t m, int64_t n, int64_t k, int64_t p, int64_t niters,                  \
      cudaDataType typeA, const void* A, int64_t lda, cudaDataType typeS, const void* S, cudaDataType typeU,           \
      const void* U, int64_t ldu, cudaDataType typeV, const void* V, int64_t ldv, cudaDataType computeType,            \
      size_t* deviceBytes, size_t* hostBytes)                                                                          \
  RUN(cusolverDnXgesvdr, (gesvdr(stream, jobu, jobv, k, {m, n, {A, typeA}, lda, {S, typeS}, {U, typeU}, ldu, {V,       \
      typeV}, ldv, info})), cusolverDnParams_t params, signed char jobu, signed char jobv, int64_t m, int64_t n,       \
      int64_t k, int64_t p, int64_t niters, cudaDataType typeA, void* A, int64_t lda, cudaDataType typeS, void* S,     \
      cudaDataType typeU, void* U, int64_t ldu, cudaDataType typeV, void* V, int64_t ldv, cudaDataType computeType,    \
      void* deviceWork, size_t deviceBytes, void* hostWork, size_t hostBytes, int* info)

#define __CU2CL_SOLVER_TYPED(RUN, ASK, T, R, X, SY, OR)                                                                \
  __CU2CL_SOLVER_SYSTEMS(RUN, ASK, T, X)                                                                               \
  __CU2CL_SOLVER_REFLECTORS(RUN, ASK, T, R, X, SY, OR)                                                                 \
  __CU2CL_SOLVER_EIGENVALUES(RUN, ASK, T, R, SY)                                                                       \
  __CU2CL_SOLVER_SINGULAR_VALUES(RUN, ASK, T, R, X)

#define __CU2CL_SOLVER_ROUTINES(RUN, ASK)                                                                              \
  __CU2CL_SOLVER_TYPED(RUN, ASK, float, float, cusolverDnS, cusolverDnSsy, cusolverDnSor)                              \
  __CU2CL_SOLVER_TYPED(RUN, ASK, double, double, cusolverDnD, cusolverDnDsy, cusolverDnDor)                            \
  __CU2CL_SOLVER_TYPED(RUN, ASK, cuComplex, float, cusolverDnC, cusolverDnChe, cusolverDnCun)                          \
  __CU2CL_SOLVER_TYPED(RUN, ASK, cuDoubleComplex, double, cusolverDnZ, cusolverDnZhe, cusolverDnZun)                   \
  __CU2CL_SOLVER_REFINED(RUN, ASK, float, cusolverDnSS)                                                                \
  __CU2CL_SOLVER_REFINED(RUN, ASK, float, cusolverDnSH)                                                                \
  __CU2CL_SOLVER_REFINED(RUN, ASK, float, cusolverDnSB)                                                                \
  __CU2CL_SOLVER_REFINED(RUN, ASK, float, cusolverDnSX)                                                                \
  __CU2CL_SOLVER_REFINED(RUN, ASK, double, cusolverDnDD)                                                               \
  __CU2CL_SOLVER_REFINED(RUN, ASK, double, cusolverDnDS)                                                               \
  __CU2CL_SOLVER_REFINED(RUN, ASK, double, cusolverDnDH)                                                               \
  __CU2CL_SOLVER_REFINED(RUN, ASK, double, cusolverDnDB)                                                               \
  __CU2CL_SOLVER_REFINED(RUN, ASK, double, cusolverDnDX)                                                               \
  __CU2CL_SOLVER_REFINED(RUN, ASK, cuComplex, cusolverDnCC)                                                            \
  __CU2CL_SOLVER_REFINED(RUN, ASK, cuComplex, cusolverDnCK)                                                            \
  __CU2CL_SOLVER_REFINED(RUN, ASK, cuComplex, cusolverDnCE)                                                            \
  __CU2CL_SOLVER_REFINED(RUN, ASK, cuComplex, cusolverDnCY)                                                            \
  __CU2CL_SOLVER_REFINED(RUN, ASK, cuDoubleComplex, cusolverDnZZ)                                                      \
  __CU2CL_SOLVER_REFINED(RUN, ASK, cuDoubleComplex, cusolverDnZC)                                                      \
  __CU2CL_SOLVER_REFINED(RUN, ASK, cuDoubleComplex, cusolverDnZK)                                                      \
  __CU2CL_SOLVER_REFINED(RUN, ASK, cuDoubleComplex, cusolverDnZE)                                                      \
  __CU2CL_SOLVER_REFINED(RUN, ASK, cuDoubleComplex, cusolverDnZY)                                                      \
  __CU2CL_SOLVER_WIDE(RUN, ASK)
/* clang-format on */
