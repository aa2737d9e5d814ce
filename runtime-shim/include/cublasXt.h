/* cuBLAS's level 3 for matrices that may be in the host's memory. Each call returns when it is done. */
#ifndef CUBLAS_XT_H_ /* Programs test for this name. */
#define CUBLAS_XT_H_

#include "cublas_v2.h"

typedef struct cublasXtContext* cublasXtHandle_t;
typedef enum { CUBLASXT_PINNING_DISABLED, CUBLASXT_PINNING_ENABLED } cublasXtPinnedMemMode_t;
typedef enum { CUBLASXT_FLOAT, CUBLASXT_DOUBLE, CUBLASXT_COMPLEX, CUBLASXT_DOUBLECOMPLEX } cublasXtOpType_t;
typedef enum {
  CUBLASXT_GEMM,
  CUBLASXT_SYRK,
  CUBLASXT_HERK,
  CUBLASXT_SYMM,
  CUBLASXT_HEMM,
  CUBLASXT_TRSM,
  CUBLASXT_SYR2K,
  CUBLASXT_HER2K,
  CUBLASXT_SPMM,
  CUBLASXT_SYRKX,
  CUBLASXT_HERKX,
  CUBLASXT_TRMM,
  CUBLASXT_ROUTINE_MAX
} cublasXtBlasOp_t;

/* The table of routines, from which they are both declared and defined. A row gives a name, the call in
 * libraries/cublas/xt.cpp that it makes, and the parameters that follow the handle. T is the type of elements, and S
 * that of a scalar that must keep the result Hermitian. */
/* clang-format off */
#define __CU2CL_XT_MIRRORED(ROW, T, S, XY, shape)                                                                      \
  ROW(XY##mm, (symm(shape, side, uplo, m, n, alpha, A, lda, B, ldb, beta, C, ldc)), cublasSideMode_t side,             \
      cublasFillMode_t uplo, size_t m, size_t n, const T* alpha, const T* A, size_t lda, const T* B, size_t ldb,       \
      const T* beta, T* C, size_t ldc)                                                                                 \
  ROW(XY##rk, (update(syrkx, shape, uplo, trans, n, k, alpha, A, lda, A, lda, beta, C, ldc)), cublasFillMode_t uplo,   \
      cublasOperation_t trans, size_t n, size_t k, const S* alpha, const T* A, size_t lda, const S* beta, T* C,        \
      size_t ldc)                                                                                                      \
  __CU2CL_XT_UPDATE(ROW, T, S, XY##r2k, syr2k, shape)                                                                  \
  __CU2CL_XT_UPDATE(ROW, T, S, XY##rkx, syrkx, shape)

#define __CU2CL_XT_UPDATE(ROW, T, S, name, routine, shape)                                                             \
  ROW(name, (update(routine, shape, uplo, trans, n, k, alpha, A, lda, B, ldb, beta, C, ldc)), cublasFillMode_t uplo,   \
      cublasOperation_t trans, size_t n, size_t k, const T* alpha, const T* A, size_t lda, const T* B, size_t ldb,     \
      const S* beta, T* C, size_t ldc)

#define __CU2CL_XT_ANY(ROW, T, X)                                                                                      \
  ROW(X##gemm, (gemm(transa, transb, m, n, k, alpha, A, lda, B, ldb, beta, C, ldc)), cublasOperation_t transa,         \
      cublasOperation_t transb, size_t m, size_t n, size_t k, const T* alpha, const T* A, size_t lda, const T* B,      \
      size_t ldb, const T* beta, T* C, size_t ldc)                                                                     \
  ROW(X##spmm, (spmm(side, uplo, m, n, alpha, AP, B, ldb, beta, C, ldc)), cublasSideMode_t side,                       \
      cublasFillMode_t uplo, size_t m, size_t n, const T* alpha, const T* AP, const T* B, size_t ldb, const T* beta,   \
      T* C, size_t ldc)                                                                                                \
  ROW(X##trmm, (trmm(side, uplo, trans, diag, m, n, alpha, A, lda, B, ldb, C, ldc)), cublasSideMode_t side,            \
      cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, size_t m, size_t n, const T* alpha,       \
      const T* A, size_t lda, const T* B, size_t ldb, T* C, size_t ldc)                                                \
  ROW(X##trsm, (trsm(side, uplo, trans, diag, m, n, alpha, A, lda, B, ldb)), cublasSideMode_t side,                    \
      cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, size_t m, size_t n, const T* alpha,       \
      const T* A, size_t lda, T* B, size_t ldb)                                                                        \
  __CU2CL_XT_MIRRORED(ROW, T, T, X##sy, Shape::Symmetric)

#define __CU2CL_XT_ROUTINES(ROW)                                                                                       \
  __CU2CL_XT_ANY(ROW, float, cublasXtS)                                                                                \
  __CU2CL_XT_ANY(ROW, double, cublasXtD)                                                                               \
  __CU2CL_XT_ANY(ROW, cuComplex, cublasXtC)                                                                            \
  __CU2CL_XT_ANY(ROW, cuDoubleComplex, cublasXtZ)                                                                      \
  __CU2CL_XT_MIRRORED(ROW, cuComplex, float, cublasXtChe, Shape::Hermitian)                                            \
  __CU2CL_XT_MIRRORED(ROW, cuDoubleComplex, double, cublasXtZhe, Shape::Hermitian)
/* clang-format on */

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasXtCreate(cublasXtHandle_t* handle);
cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle);
/* The first of them does all the work. */
cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]);

/* These are hints, and have no effect. */
cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int side);
cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle, int* side);
cublasStatus_t cublasXtSetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t mode);
cublasStatus_t cublasXtGetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t* mode);
cublasStatus_t cublasXtSetCpuRoutine(cublasXtHandle_t handle, cublasXtBlasOp_t, cublasXtOpType_t, void* routine);
cublasStatus_t cublasXtSetCpuRatio(cublasXtHandle_t handle, cublasXtBlasOp_t, cublasXtOpType_t, float ratio);

#define __CU2CL_DECLARE(name, call, ...) cublasStatus_t name(cublasXtHandle_t handle, __VA_ARGS__);
__CU2CL_XT_ROUTINES(__CU2CL_DECLARE)
#undef __CU2CL_DECLARE

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
