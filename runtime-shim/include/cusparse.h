/* cuSPARSE: products, triangular solves, incomplete factorisations and conversions. Link with -lcusparse. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "cuComplex.h"
#include "cuda_runtime_api.h"
#include "library_types.h"

/* Programs test this to learn whether the header has been included. */
#define CUSPARSEAPI

#define CUSPARSE_VER_MAJOR 12
#define CUSPARSE_VER_MINOR 6
#define CUSPARSE_VER_PATCH 0
#define CUSPARSE_VERSION (CUSPARSE_VER_MAJOR * 1000 + CUSPARSE_VER_MINOR * 100 + CUSPARSE_VER_PATCH)

/* Name, number and meaning. */
#define __CU2CL_CUSPARSE_STATUSES(X)                                           \
  X(CUSPARSE_STATUS_SUCCESS, 0, "success")                                     \
  X(CUSPARSE_STATUS_NOT_INITIALIZED, 1, "initialization error")                \
  X(CUSPARSE_STATUS_ALLOC_FAILED, 2, "out of memory")                          \
  X(CUSPARSE_STATUS_INVALID_VALUE, 3, "invalid value")                         \
  X(CUSPARSE_STATUS_ARCH_MISMATCH, 4, "architecture mismatch")                 \
  X(CUSPARSE_STATUS_MAPPING_ERROR, 5, "texture memory mapping error")          \
  X(CUSPARSE_STATUS_EXECUTION_FAILED, 6, "kernel launch failure")              \
  X(CUSPARSE_STATUS_INTERNAL_ERROR, 7, "internal error")                       \
  X(CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED, 8, "matrix type not supported") \
  X(CUSPARSE_STATUS_ZERO_PIVOT, 9, "zero pivot")                               \
  X(CUSPARSE_STATUS_NOT_SUPPORTED, 10, "operation not supported")              \
  X(CUSPARSE_STATUS_INSUFFICIENT_RESOURCES, 11, "insufficient resources")
#define __CU2CL_ENUMERATOR(name, number, meaning) name = number,
typedef enum { __CU2CL_CUSPARSE_STATUSES(__CU2CL_ENUMERATOR) } cusparseStatus_t;
#undef __CU2CL_ENUMERATOR

typedef enum { CUSPARSE_POINTER_MODE_HOST, CUSPARSE_POINTER_MODE_DEVICE } cusparsePointerMode_t;
typedef enum { CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_INDEX_BASE_ONE } cusparseIndexBase_t;
typedef enum { CUSPARSE_INDEX_16U = 1, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_64I } cusparseIndexType_t;
typedef enum { CUSPARSE_FORMAT_CSR = 1, CUSPARSE_FORMAT_CSC, CUSPARSE_FORMAT_COO } cusparseFormat_t;
typedef enum { CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW } cusparseOrder_t;
typedef enum { CUSPARSE_FILL_MODE_LOWER, CUSPARSE_FILL_MODE_UPPER } cusparseFillMode_t;
typedef enum { CUSPARSE_DIAG_TYPE_NON_UNIT, CUSPARSE_DIAG_TYPE_UNIT } cusparseDiagType_t;
typedef enum { CUSPARSE_SPMAT_FILL_MODE, CUSPARSE_SPMAT_DIAG_TYPE } cusparseSpMatAttribute_t;
typedef enum { CUSPARSE_DIRECTION_ROW, CUSPARSE_DIRECTION_COLUMN } cusparseDirection_t;
typedef enum { CUSPARSE_ACTION_SYMBOLIC, CUSPARSE_ACTION_NUMERIC } cusparseAction_t;

typedef enum {
  CUSPARSE_OPERATION_NON_TRANSPOSE,
  CUSPARSE_OPERATION_TRANSPOSE,
  CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE
} cusparseOperation_t;

typedef enum {
  CUSPARSE_MATRIX_TYPE_GENERAL,
  CUSPARSE_MATRIX_TYPE_SYMMETRIC,
  CUSPARSE_MATRIX_TYPE_HERMITIAN,
  CUSPARSE_MATRIX_TYPE_TRIANGULAR
} cusparseMatrixType_t;

/* Without transposition, products with CSR give the same bits at every run; with COO, those of ALG2 do. The names that
   lack SPMV or SPMM are CUDA 11's. */
typedef enum {
  CUSPARSE_SPMV_ALG_DEFAULT = 0,
  CUSPARSE_SPMV_COO_ALG1 = 1,
  CUSPARSE_SPMV_CSR_ALG1 = 2,
  CUSPARSE_SPMV_CSR_ALG2 = 3,
  CUSPARSE_SPMV_COO_ALG2 = 4,
  CUSPARSE_MV_ALG_DEFAULT = 0,
  CUSPARSE_COOMV_ALG = 1,
  CUSPARSE_CSRMV_ALG1 = 2,
  CUSPARSE_CSRMV_ALG2 = 3
} cusparseSpMVAlg_t;

typedef enum {
  CUSPARSE_SPMM_ALG_DEFAULT = 0,
  CUSPARSE_SPMM_COO_ALG1 = 1,
  CUSPARSE_SPMM_COO_ALG2 = 2,
  CUSPARSE_SPMM_COO_ALG3 = 3,
  CUSPARSE_SPMM_CSR_ALG1 = 4,
  CUSPARSE_SPMM_COO_ALG4 = 5,
  CUSPARSE_SPMM_CSR_ALG2 = 6,
  CUSPARSE_SPMM_CSR_ALG3 = 12,
  CUSPARSE_MM_ALG_DEFAULT = 0,
  CUSPARSE_CSRMM_ALG1 = 4
} cusparseSpMMAlg_t;

typedef enum { CUSPARSE_SPGEMM_DEFAULT = 0, CUSPARSE_SPGEMM_ALG1 = 3 } cusparseSpGEMMAlg_t;
typedef enum { CUSPARSE_SDDMM_ALG_DEFAULT } cusparseSDDMMAlg_t;
typedef enum { CUSPARSE_SPARSETODENSE_ALG_DEFAULT } cusparseSparseToDenseAlg_t;
typedef enum { CUSPARSE_DENSETOSPARSE_ALG_DEFAULT } cusparseDenseToSparseAlg_t;
typedef enum { CUSPARSE_CSR2CSC_ALG_DEFAULT = 1, CUSPARSE_CSR2CSC_ALG1 = 1 } cusparseCsr2CscAlg_t;
typedef enum { CUSPARSE_SPSV_ALG_DEFAULT } cusparseSpSVAlg_t;
typedef enum { CUSPARSE_SPSM_ALG_DEFAULT } cusparseSpSMAlg_t;
typedef enum { CUSPARSE_SPSV_UPDATE_GENERAL, CUSPARSE_SPSV_UPDATE_DIAGONAL } cusparseSpSVUpdate_t;
typedef enum { CUSPARSE_SPSM_UPDATE_GENERAL, CUSPARSE_SPSM_UPDATE_DIAGONAL } cusparseSpSMUpdate_t;
typedef enum { CUSPARSE_SOLVE_POLICY_NO_LEVEL, CUSPARSE_SOLVE_POLICY_USE_LEVEL } cusparseSolvePolicy_t;

typedef struct cusparseContext* cusparseHandle_t;
typedef struct cusparseMatDescr* cusparseMatDescr_t;
typedef struct cusparseSpMatDescr* cusparseSpMatDescr_t;
typedef struct cusparseDnMatDescr* cusparseDnMatDescr_t;
typedef struct cusparseDnVecDescr* cusparseDnVecDescr_t;
typedef struct cusparseSpVecDescr* cusparseSpVecDescr_t;
typedef struct cusparseSpSVDescr* cusparseSpSVDescr_t;
typedef struct cusparseSpSMDescr* cusparseSpSMDescr_t;
typedef struct cusparseSpGEMMDescr* cusparseSpGEMMDescr_t;
typedef struct csrilu02Info* csrilu02Info_t;
typedef struct csric02Info* csric02Info_t;
typedef const struct cusparseSpVecDescr* cusparseConstSpVecDescr_t;
typedef const struct cusparseSpMatDescr* cusparseConstSpMatDescr_t;
typedef const struct cusparseDnMatDescr* cusparseConstDnMatDescr_t;
typedef const struct cusparseDnVecDescr* cusparseConstDnVecDescr_t;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

const char* cusparseGetErrorName(cusparseStatus_t status);
const char* cusparseGetErrorString(cusparseStatus_t status);

cusparseStatus_t cusparseCreate(cusparseHandle_t* handle);
cusparseStatus_t cusparseDestroy(cusparseHandle_t handle);
cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int* version);
cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream);
cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t* stream);
cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode);
cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t* mode);

/* The descriptor of the older API, which programs often still make. */
cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t* description);
cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t description);
cusparseStatus_t cusparseSetMatType(cusparseMatDescr_t description, cusparseMatrixType_t type);
cusparseStatus_t cusparseSetMatIndexBase(cusparseMatDescr_t description, cusparseIndexBase_t base);
cusparseStatus_t cusparseSetMatFillMode(cusparseMatDescr_t description, cusparseFillMode_t fill);
cusparseStatus_t cusparseSetMatDiagType(cusparseMatDescr_t description, cusparseDiagType_t diagonal);
cusparseFillMode_t cusparseGetMatFillMode(cusparseMatDescr_t description);
cusparseDiagType_t cusparseGetMatDiagType(cusparseMatDescr_t description);
cusparseMatrixType_t cusparseGetMatType(cusparseMatDescr_t description);
cusparseIndexBase_t cusparseGetMatIndexBase(cusparseMatDescr_t description);

/* A descriptor refers to the arrays that it is given. Each of these has a twin for arrays that are constant. */
#define __CU2CL_CREATORS(Const, qualifier)                                                                            \
  cusparseStatus_t cusparseCreate##Const##DnVec(cusparse##Const##DnVecDescr_t* vector, int64_t size,                  \
                                                qualifier void* values, cudaDataType type);                           \
  cusparseStatus_t cusparseCreate##Const##SpVec(                                                                      \
      cusparse##Const##SpVecDescr_t* vector, int64_t size, int64_t entries, qualifier void* indices,                  \
      qualifier void* values, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type);            \
  cusparseStatus_t cusparseCreate##Const##DnMat(cusparse##Const##DnMatDescr_t* matrix, int64_t rows, int64_t columns, \
                                                int64_t stride, qualifier void* values, cudaDataType type,            \
                                                cusparseOrder_t order);                                               \
  cusparseStatus_t cusparseCreate##Const##Csr(                                                                        \
      cusparse##Const##SpMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t entries, qualifier void* offsets, \
      qualifier void* indices, qualifier void* values, cusparseIndexType_t offsetType, cusparseIndexType_t indexType, \
      cusparseIndexBase_t base, cudaDataType type);                                                                   \
  cusparseStatus_t cusparseCreate##Const##Csc(                                                                        \
      cusparse##Const##SpMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t entries, qualifier void* offsets, \
      qualifier void* indices, qualifier void* values, cusparseIndexType_t offsetType, cusparseIndexType_t indexType, \
      cusparseIndexBase_t base, cudaDataType type);                                                                   \
  cusparseStatus_t cusparseCreate##Const##Coo(                                                                        \
      cusparse##Const##SpMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t entries,                          \
      qualifier void* rowIndices, qualifier void* columnIndices, qualifier void* values,                              \
      cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type);
__CU2CL_CREATORS(, )
__CU2CL_CREATORS(Const, const)
#undef __CU2CL_CREATORS

cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t vector);
cusparseStatus_t cusparseDnVecGet(cusparseDnVecDescr_t vector, int64_t* size, void** values, cudaDataType* type);
cusparseStatus_t cusparseDnVecGetValues(cusparseDnVecDescr_t vector, void** values);
cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t vector, void* values);

cusparseStatus_t cusparseDestroySpVec(cusparseConstSpVecDescr_t vector);
cusparseStatus_t cusparseSpVecGetValues(cusparseSpVecDescr_t vector, void** values);
cusparseStatus_t cusparseSpVecSetValues(cusparseSpVecDescr_t vector, void* values);

cusparseStatus_t cusparseDestroyDnMat(cusparseConstDnMatDescr_t matrix);
cusparseStatus_t cusparseDnMatGetValues(cusparseDnMatDescr_t matrix, void** values);
cusparseStatus_t cusparseDnMatSetValues(cusparseDnMatDescr_t matrix, void* values);

cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t matrix);
cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t matrix, int64_t* rows, int64_t* columns,
                                      int64_t* entries);
cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t matrix, cusparseFormat_t* format);
cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t matrix, cusparseIndexBase_t* base);
cusparseStatus_t cusparseSpMatGetValues(cusparseSpMatDescr_t matrix, void** values);
cusparseStatus_t cusparseSpMatSetValues(cusparseSpMatDescr_t matrix, void* values);
cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t matrix, cusparseSpMatAttribute_t attribute,
                                           void* data, size_t bytes);
cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t matrix, cusparseSpMatAttribute_t attribute, void* data,
                                           size_t bytes);
cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t matrix, void* offsets, void* indices, void* values);
cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t matrix, void* offsets, void* indices, void* values);
cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t matrix, void* rowIndices, void* columnIndices,
                                        void* values);

/* Batches, for SpMM and SDDMM. The strides count elements, and an operand with a batch of one serves all. */
cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t matrix, int count, int64_t stride);
cusparseStatus_t cusparseDnMatGetStridedBatch(cusparseConstDnMatDescr_t matrix, int* count, int64_t* stride);
cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t matrix, int count, int64_t stride);
cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count, int64_t offsetStride,
                                            int64_t entryStride);
cusparseStatus_t cusparseSpMatGetStridedBatch(cusparseConstSpMatDescr_t matrix, int* count);

/* y = alpha * op(a) * x + beta * y. Preprocessing is a hint. */
#define __CU2CL_SPMV(name, last)                                                                    \
  cusparseStatus_t name(cusparseHandle_t handle, cusparseOperation_t operation, const void* alpha,  \
                        cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, const void* beta, \
                        cusparseDnVecDescr_t y, cudaDataType computeType, cusparseSpMVAlg_t algorithm, last)
__CU2CL_SPMV(cusparseSpMV_bufferSize, size_t* bytes);
__CU2CL_SPMV(cusparseSpMV_preprocess, void* buffer);
__CU2CL_SPMV(cusparseSpMV, void* buffer);

/* c = alpha * op(a) * op(b) + beta * c. */
#define __CU2CL_SPMM(name, last)                                                                                      \
  cusparseStatus_t name(cusparseHandle_t handle, cusparseOperation_t onA, cusparseOperation_t onB, const void* alpha, \
                        cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, const void* beta,                   \
                        cusparseDnMatDescr_t c, cudaDataType computeType, cusparseSpMMAlg_t algorithm, last)
__CU2CL_SPMM(cusparseSpMM_bufferSize, size_t* bytes);
__CU2CL_SPMM(cusparseSpMM_preprocess, void* buffer);
__CU2CL_SPMM(cusparseSpMM, void* buffer);

/* c = alpha * op(a) * op(b) + beta * c, only where c has entries. */
#define __CU2CL_SDDMM(name, last)                                                                                     \
  cusparseStatus_t name(cusparseHandle_t handle, cusparseOperation_t onA, cusparseOperation_t onB, const void* alpha, \
                        cusparseConstDnMatDescr_t a, cusparseConstDnMatDescr_t b, const void* beta,                   \
                        cusparseSpMatDescr_t c, cudaDataType computeType, cusparseSDDMMAlg_t, last)
__CU2CL_SDDMM(cusparseSDDMM_bufferSize, size_t* bytes);
__CU2CL_SDDMM(cusparseSDDMM_preprocess, void* buffer);
__CU2CL_SDDMM(cusparseSDDMM, void* buffer);

/* c = alpha * a * b + beta * c, all in CSR. With no buffer, a step tells the size of one. Computing counts the entries
 * of c, so that the caller can give it arrays for the copy. */
#define __CU2CL_SPGEMM_PARAMETERS                                                                         \
  cusparseHandle_t handle, cusparseOperation_t onA, cusparseOperation_t onB, const void *alpha,           \
      cusparseConstSpMatDescr_t a, cusparseConstSpMatDescr_t b, const void *beta, cusparseSpMatDescr_t c, \
      cudaDataType computeType, cusparseSpGEMMAlg_t, cusparseSpGEMMDescr_t plan
cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t* plan);
cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t plan);
cusparseStatus_t cusparseSpGEMM_workEstimation(__CU2CL_SPGEMM_PARAMETERS, size_t* bytes, void* buffer);
cusparseStatus_t cusparseSpGEMM_compute(__CU2CL_SPGEMM_PARAMETERS, size_t* bytes, void* buffer);
cusparseStatus_t cusparseSpGEMM_copy(__CU2CL_SPGEMM_PARAMETERS);

/* Solves op(a) * y = alpha * x, with the triangle of a that its attributes name. The analysis copies that triangle into
 * the buffer, which must last as long as the plan is used. */
#define __CU2CL_SPSV_PARAMETERS                                                                           \
  cusparseHandle_t handle, cusparseOperation_t operation, const void *alpha, cusparseConstSpMatDescr_t a, \
      cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y, cudaDataType computeType, cusparseSpSVAlg_t,   \
      cusparseSpSVDescr_t plan
cusparseStatus_t cusparseSpSV_createDescr(cusparseSpSVDescr_t* plan);
cusparseStatus_t cusparseSpSV_destroyDescr(cusparseSpSVDescr_t plan);
cusparseStatus_t cusparseSpSV_bufferSize(__CU2CL_SPSV_PARAMETERS, size_t* bytes);
cusparseStatus_t cusparseSpSV_analysis(__CU2CL_SPSV_PARAMETERS, void* buffer);
cusparseStatus_t cusparseSpSV_solve(__CU2CL_SPSV_PARAMETERS);
cusparseStatus_t cusparseSpSV_updateMatrix(cusparseHandle_t handle, cusparseSpSVDescr_t plan, void* values,
                                           cusparseSpSVUpdate_t part);

/* Solves op(a) * c = alpha * op(b) likewise. */
#define __CU2CL_SPSM_PARAMETERS                                                                                   \
  cusparseHandle_t handle, cusparseOperation_t onA, cusparseOperation_t onB, const void *alpha,                   \
      cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, cusparseDnMatDescr_t c, cudaDataType computeType, \
      cusparseSpSMAlg_t, cusparseSpSMDescr_t plan
cusparseStatus_t cusparseSpSM_createDescr(cusparseSpSMDescr_t* plan);
cusparseStatus_t cusparseSpSM_destroyDescr(cusparseSpSMDescr_t plan);
cusparseStatus_t cusparseSpSM_bufferSize(__CU2CL_SPSM_PARAMETERS, size_t* bytes);
cusparseStatus_t cusparseSpSM_analysis(__CU2CL_SPSM_PARAMETERS, void* buffer);
cusparseStatus_t cusparseSpSM_solve(__CU2CL_SPSM_PARAMETERS);
cusparseStatus_t cusparseSpSM_updateMatrix(cusparseHandle_t handle, cusparseSpSMDescr_t plan, void* values,
                                           cusparseSpSMUpdate_t part);

/* Incomplete LU and Cholesky factorisations with no fill, in place. The policy is a hint. */
cusparseStatus_t cusparseCreateCsrilu02Info(csrilu02Info_t* info);
cusparseStatus_t cusparseDestroyCsrilu02Info(csrilu02Info_t info);
cusparseStatus_t cusparseXcsrilu02_zeroPivot(cusparseHandle_t handle, csrilu02Info_t info, int* position);
cusparseStatus_t cusparseCreateCsric02Info(csric02Info_t* info);
cusparseStatus_t cusparseDestroyCsric02Info(csric02Info_t info);
cusparseStatus_t cusparseXcsric02_zeroPivot(cusparseHandle_t handle, csric02Info_t info, int* position);

#define __CU2CL_FACTOR_STEP(name, Value, Info, ...)                                                                    \
  cusparseStatus_t name(cusparseHandle_t handle, int rows, int entries, cusparseMatDescr_t description, Value* values, \
                        const int* offsets, const int* indices, Info info, __VA_ARGS__)
#define __CU2CL_FACTOR_STEPS(name, T, Info)                                                        \
  __CU2CL_FACTOR_STEP(name##_bufferSize, T, Info, int* bytes);                                     \
  __CU2CL_FACTOR_STEP(name##_analysis, const T, Info, cusparseSolvePolicy_t policy, void* buffer); \
  __CU2CL_FACTOR_STEP(name, T, Info, cusparseSolvePolicy_t policy, void* buffer);
#define __CU2CL_FACTORIZATIONS(letter, T)                                                                            \
  __CU2CL_FACTOR_STEPS(cusparse##letter##csrilu02, T, csrilu02Info_t)                                                \
  __CU2CL_FACTOR_STEPS(cusparse##letter##csric02, T, csric02Info_t)                                                  \
  cusparseStatus_t cusparse##letter##csrilu02_numericBoost(cusparseHandle_t handle, csrilu02Info_t info, int enable, \
                                                           double* tolerance, T* value);
__CU2CL_FACTORIZATIONS(S, float)
__CU2CL_FACTORIZATIONS(D, double)
__CU2CL_FACTORIZATIONS(C, cuComplex)
__CU2CL_FACTORIZATIONS(Z, cuDoubleComplex)
#undef __CU2CL_FACTORIZATIONS
#undef __CU2CL_FACTOR_STEPS

#define __CU2CL_SPARSE_TYPES(X)   \
  X(cusparseS, float, CUDA_R_32F) \
  X(cusparseD, double, CUDA_R_64F) X(cusparseC, cuComplex, CUDA_C_32F) X(cusparseZ, cuDoubleComplex, CUDA_C_64F)

/* Tridiagonal systems: one with n right-hand sides, or a batch. */
#define __CU2CL_GTSV2(name, T, qualifier, last)                                                                      \
  cusparseStatus_t name(cusparseHandle_t handle, int m, int n, const T* dl, const T* d, const T* du, qualifier T* b, \
                        int ldb, last)
#define __CU2CL_GTSV2_STRIDED(name, T, qualifier, last)                                                       \
  cusparseStatus_t name(cusparseHandle_t handle, int m, const T* dl, const T* d, const T* du, qualifier T* x, \
                        int count, int stride, last)
#define __CU2CL_GTSV_INTERLEAVED(name, T, last) \
  cusparseStatus_t name(cusparseHandle_t handle, int algorithm, int m, T* dl, T* d, T* du, T* x, int count, last)
#define __CU2CL_TRIDIAGONAL(X, T, type)                                                    \
  __CU2CL_GTSV2(X##gtsv2_bufferSizeExt, T, const, size_t* bytes);                          \
  __CU2CL_GTSV2(X##gtsv2, T, , void* buffer);                                              \
  __CU2CL_GTSV2(X##gtsv2_nopivot_bufferSizeExt, T, const, size_t* bytes);                  \
  __CU2CL_GTSV2(X##gtsv2_nopivot, T, , void* buffer);                                      \
  __CU2CL_GTSV2_STRIDED(X##gtsv2StridedBatch_bufferSizeExt, T, const, size_t* bytes);      \
  __CU2CL_GTSV2_STRIDED(X##gtsv2StridedBatch, T, , void* buffer);                          \
  __CU2CL_GTSV_INTERLEAVED(X##gtsvInterleavedBatch_bufferSizeExt, const T, size_t* bytes); \
  __CU2CL_GTSV_INTERLEAVED(X##gtsvInterleavedBatch, T, void* buffer);
__CU2CL_SPARSE_TYPES(__CU2CL_TRIDIAGONAL)
#undef __CU2CL_TRIDIAGONAL

/* Counts the elements of a dense matrix that are not zero, in each row or column and in all. */
#define __CU2CL_NNZ(X, T)                                                                       \
  cusparseStatus_t X##nnz(cusparseHandle_t handle, cusparseDirection_t direction, int m, int n, \
                          cusparseMatDescr_t description, const T* a, int lda, int* counts, int* total)
#define __CU2CL_DECLARE(X, T, type) __CU2CL_NNZ(X, T);
__CU2CL_SPARSE_TYPES(__CU2CL_DECLARE)
#undef __CU2CL_DECLARE

/* y = alpha * x + beta * y. */
cusparseStatus_t cusparseAxpby(cusparseHandle_t handle, const void* alpha, cusparseConstSpVecDescr_t x,
                               const void* beta, cusparseDnVecDescr_t y);
cusparseStatus_t cusparseGather(cusparseHandle_t handle, cusparseConstDnVecDescr_t from, cusparseSpVecDescr_t to);
cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t from, cusparseDnVecDescr_t to);

cusparseStatus_t cusparseSparseToDense_bufferSize(cusparseHandle_t handle, cusparseConstSpMatDescr_t sparse,
                                                  cusparseDnMatDescr_t dense, cusparseSparseToDenseAlg_t algorithm,
                                                  size_t* bytes);
cusparseStatus_t cusparseSparseToDense(cusparseHandle_t handle, cusparseConstSpMatDescr_t sparse,
                                       cusparseDnMatDescr_t dense, cusparseSparseToDenseAlg_t algorithm, void* buffer);

/* The analysis counts the entries, so that the caller can give the descriptor its arrays. */
cusparseStatus_t cusparseDenseToSparse_bufferSize(cusparseHandle_t handle, cusparseConstDnMatDescr_t dense,
                                                  cusparseSpMatDescr_t sparse, cusparseDenseToSparseAlg_t algorithm,
                                                  size_t* bytes);
cusparseStatus_t cusparseDenseToSparse_analysis(cusparseHandle_t handle, cusparseConstDnMatDescr_t dense,
                                                cusparseSpMatDescr_t sparse, cusparseDenseToSparseAlg_t algorithm,
                                                void* buffer);
cusparseStatus_t cusparseDenseToSparse_convert(cusparseHandle_t handle, cusparseConstDnMatDescr_t dense,
                                               cusparseSpMatDescr_t sparse, cusparseDenseToSparseAlg_t algorithm,
                                               void* buffer);

cusparseStatus_t cusparseXcoo2csr(cusparseHandle_t handle, const int* rowIndices, int entries, int rows, int* offsets,
                                  cusparseIndexBase_t base);
cusparseStatus_t cusparseXcsr2coo(cusparseHandle_t handle, const int* offsets, int entries, int rows, int* rowIndices,
                                  cusparseIndexBase_t base);

#define __CU2CL_CSR2CSC(name, last)                                                                                \
  cusparseStatus_t name(cusparseHandle_t handle, int rows, int columns, int entries, const void* values,           \
                        const int* offsets, const int* indices, void* cscValues, int* cscOffsets, int* cscIndices, \
                        cudaDataType type, cusparseAction_t action, cusparseIndexBase_t base,                      \
                        cusparseCsr2CscAlg_t algorithm, last)
__CU2CL_CSR2CSC(cusparseCsr2cscEx2_bufferSize, size_t* bytes);
__CU2CL_CSR2CSC(cusparseCsr2cscEx2, void* buffer);

/* Stable sorts of the indices, in place. The permutation is reordered with them. */
cusparseStatus_t cusparseCreateIdentityPermutation(cusparseHandle_t handle, int size, int* permutation);
cusparseStatus_t cusparseXcoosort_bufferSizeExt(cusparseHandle_t handle, int rows, int columns, int entries,
                                                const int* rowIndices, const int* columnIndices, size_t* bytes);
cusparseStatus_t cusparseXcoosortByRow(cusparseHandle_t handle, int rows, int columns, int entries, int* rowIndices,
                                       int* columnIndices, int* permutation, void* buffer);
cusparseStatus_t cusparseXcoosortByColumn(cusparseHandle_t handle, int rows, int columns, int entries, int* rowIndices,
                                          int* columnIndices, int* permutation, void* buffer);
cusparseStatus_t cusparseXcsrsort_bufferSizeExt(cusparseHandle_t handle, int rows, int columns, int entries,
                                                const int* offsets, const int* indices, size_t* bytes);
cusparseStatus_t cusparseXcsrsort(cusparseHandle_t handle, int rows, int columns, int entries,
                                  cusparseMatDescr_t description, const int* offsets, int* indices, int* permutation,
                                  void* buffer);
cusparseStatus_t cusparseXcscsort_bufferSizeExt(cusparseHandle_t handle, int rows, int columns, int entries,
                                                const int* offsets, const int* indices, size_t* bytes);
cusparseStatus_t cusparseXcscsort(cusparseHandle_t handle, int rows, int columns, int entries,
                                  cusparseMatDescr_t description, const int* offsets, int* indices, int* permutation,
                                  void* buffer);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
