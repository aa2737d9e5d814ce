// What cuSPARSE's handles point to, and what its entry points share.
#pragma once

#include <initializer_list>

#include "common/status.h"
#include "cusparse/matrices.h"

struct cusparseContext {
  cudaStream_t stream = nullptr;
  cusparsePointerMode_t pointerMode = CUSPARSE_POINTER_MODE_HOST;
};

struct cusparseMatDescr {
  cusparseMatrixType_t type = CUSPARSE_MATRIX_TYPE_GENERAL;
  cusparseIndexBase_t base = CUSPARSE_INDEX_BASE_ZERO;
  cusparseFillMode_t fill = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
};

struct cusparseSpMatDescr {
  cu2cl::libraries::sparse::Sparse matrix;
  cusparseFormat_t format;
  cudaDataType type;
  cusparseFillMode_t fill = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
  int batches = 1;
  int64_t majorStride = 0;
  int64_t entryStride = 0;

  bool linesAreRows() const { return format != CUSPARSE_FORMAT_CSC; }
  cu2cl::libraries::sparse::Sparse member(int batch) const;
};

struct cusparseSpVecDescr {
  int64_t size;
  int64_t entries;
  cu2cl::libraries::sparse::Indices places;
  void* values;
  cudaDataType type;
};

struct cusparseDnMatDescr {
  cu2cl::libraries::sparse::Dense matrix;
  cudaDataType type;
  int batches = 1;
  int64_t stride = 0;

  cu2cl::libraries::sparse::Dense member(int batch) const;
};

/// A matrix of one column.
struct cusparseDnVecDescr : cusparseDnMatDescr {};

namespace cu2cl::libraries::sparse {

inline void requireValid(bool holds) { require(holds, CUSPARSE_STATUS_INVALID_VALUE); }

inline void requireTypes(bool areSupported) {
  requireSupport(areSupported, CUSPARSE_STATUS_NOT_SUPPORTED,
                 "cuSPARSE takes values of one type throughout: float or double, real or complex");
}

/// An operand has a member for each of the result's, or one for all.
inline void requireBatches(int ofResult, std::initializer_list<int> ofOperands) {
  for (const int count : ofOperands) requireValid(count == 1 || count == ofResult);
}

inline int numberOf(cusparseIndexBase_t base) {
  requireValid(base == CUSPARSE_INDEX_BASE_ZERO || base == CUSPARSE_INDEX_BASE_ONE);
  return base;
}

inline bool transposes(cusparseOperation_t operation) {
  requireValid(static_cast<unsigned>(operation) <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
  return operation != CUSPARSE_OPERATION_NON_TRANSPOSE;
}

/// Runs the body of an entry point, if none of the pointers is null.
template <class Body>
cusparseStatus_t enter(std::initializer_list<const void*> pointers, Body body) {
  return statusOf<CUSPARSE_STATUS_ALLOC_FAILED, CUSPARSE_STATUS_EXECUTION_FAILED>([&] {
    for (const void* pointer : pointers) requireValid(pointer != nullptr);
    body();
  });
}

}  // namespace cu2cl::libraries::sparse
