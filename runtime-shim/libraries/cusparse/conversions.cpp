// Conversions between sparse and dense matrices or vectors, and between CSR and COO.
#include <limits>
#include <numeric>
#include <vector>

#include "cusparse/objects.h"
#include "cusparse/operations.h"

using namespace cu2cl::libraries;
using namespace cu2cl::libraries::sparse;

namespace {

/// Calls `use` with the dense matrix turned so that its rows are the sparse one's lines.
template <class Use>
cusparseStatus_t withLines(cusparseHandle_t handle, cusparseConstSpMatDescr_t sparse, cusparseConstDnMatDescr_t dense,
                           Use use) {
  return enter({handle, sparse, dense}, [&] {
    const Dense lines = dense->matrix.transposedIf(!sparse->linesAreRows());
    requireValid(lines.rows == sparse->matrix.lines && lines.columns == sparse->matrix.lineLength);
    requireTypes(isValueType(sparse->type) && sparse->type == dense->type);
    use(lines);
  });
}

/// From the analysis on, the caller's buffer holds where each line starts, and where the last ends.
size_t bytesOfStarts(const Dense& lines) { return (lines.rows + 1) * sizeof(int64_t); }

void copyStarts(void* buffer, const Sparse& to, cudaStream_t stream) {
  if (to.isCompressed && to.major.data != nullptr)
    writeStarts({.lines = to.lines, .major = {buffer, true}}, to.major, stream);
}

template <class Write>
cusparseStatus_t convertRows(cusparseHandle_t handle, const int* from, bool isCompressed, int entries, int rows,
                             int* to, cusparseIndexBase_t base, Write write) {
  return enter({handle}, [&] {
    requireValid(entries >= 0 && rows >= 0 && (entries == 0 || (from != nullptr && to != nullptr)));
    const Sparse matrix = {.lines = rows,
                           .entries = entries,
                           .isCompressed = isCompressed,
                           .major = {const_cast<int*>(from), false, numberOf(base)}};
    if (to != nullptr) write(matrix, Indices{to, false, numberOf(base)}, handle->stream);
  });
}

void requireAlike(const cusparseSpVecDescr& sparse, const cusparseDnVecDescr& dense) {
  requireValid(sparse.size == dense.matrix.rows);
  requireTypes(isValueType(sparse.type) && sparse.type == dense.type);
}

cusparseStatus_t countEntries(cusparseHandle_t handle, cusparseDirection_t direction, const Dense& matrix,
                              cudaDataType type, int* counts, int* total) {
  return enter({handle, total}, [&] {
    requireValid(direction <= CUSPARSE_DIRECTION_COLUMN && matrix.columns >= 0 && matrix.rows >= 0 &&
                 matrix.rows <= matrix.columnStep);
    const Dense lines = matrix.transposedIf(direction == CUSPARSE_DIRECTION_COLUMN);
    std::vector<int64_t> wide(lines.rows + 1);
    const Scratch found(bytesOfStarts(lines), handle->stream);
    countNonZeros(lines, found.get<int64_t>(), type, handle->stream);
    check(cudaMemcpyAsync(wide.data(), found.get(), bytesOfStarts(lines), cudaMemcpyDefault, handle->stream));
    check(cudaStreamSynchronize(handle->stream));
    const std::vector<int> narrow(wide.begin(), wide.end() - 1);
    const int sum = std::reduce(narrow.begin(), narrow.end());
    check(cudaMemcpyAsync(counts, narrow.data(), sizeof(int) * narrow.size(), cudaMemcpyDefault, handle->stream));
    check(cudaMemcpyAsync(total, &sum, sizeof sum, cudaMemcpyDefault, handle->stream));
    check(cudaStreamSynchronize(handle->stream));
  });
}

}  // namespace

#define CU2CL_NNZ(X, T, type)                                                                                    \
  __CU2CL_NNZ(X, T) {                                                                                            \
    return description ? countEntries(handle, direction, {m, n, 1, lda, const_cast<T*>(a)}, type, counts, total) \
                       : CUSPARSE_STATUS_INVALID_VALUE;                                                          \
  }
__CU2CL_SPARSE_TYPES(CU2CL_NNZ)

cusparseStatus_t cusparseAxpby(cusparseHandle_t handle, const void* alpha, cusparseConstSpVecDescr_t x,
                               const void* beta, cusparseDnVecDescr_t y) {
  return enter({handle, alpha, x, beta, y}, [&] {
    requireAlike(*x, *y);
    const Weights weights = {alpha, beta, handle->pointerMode == CUSPARSE_POINTER_MODE_DEVICE};
    addScattered(x->values, x->places, x->entries, y->matrix, weights, y->type, handle->stream);
  });
}

cusparseStatus_t cusparseGather(cusparseHandle_t handle, cusparseConstDnVecDescr_t from, cusparseSpVecDescr_t to) {
  return enter({handle, from, to}, [&] {
    requireAlike(*to, *from);
    gather(from->matrix.values, to->places, to->entries, to->values, to->type, handle->stream);
  });
}

cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t from, cusparseDnVecDescr_t to) {
  return enter({handle, from, to}, [&] {
    requireAlike(*from, *to);
    scatter(from->values, from->places, from->entries, to->matrix.values, to->type, handle->stream);
  });
}

cusparseStatus_t cusparseSparseToDense_bufferSize(cusparseHandle_t handle, cusparseConstSpMatDescr_t sparse,
                                                  cusparseDnMatDescr_t dense, cusparseSparseToDenseAlg_t,
                                                  size_t* bytes) {
  return withLines(handle, sparse, dense, [&](const Dense&) {
    requireValid(bytes != nullptr);
    *bytes = 0;
  });
}

cusparseStatus_t cusparseSparseToDense(cusparseHandle_t handle, cusparseConstSpMatDescr_t sparse,
                                       cusparseDnMatDescr_t dense, cusparseSparseToDenseAlg_t, void*) {
  return withLines(handle, sparse, dense,
                   [&](const Dense& lines) { expand(sparse->matrix, lines, dense->type, handle->stream); });
}

cusparseStatus_t cusparseDenseToSparse_bufferSize(cusparseHandle_t handle, cusparseConstDnMatDescr_t dense,
                                                  cusparseSpMatDescr_t sparse, cusparseDenseToSparseAlg_t,
                                                  size_t* bytes) {
  return withLines(handle, sparse, dense, [&](const Dense& lines) {
    requireValid(bytes != nullptr);
    *bytes = bytesOfStarts(lines);
  });
}

cusparseStatus_t cusparseDenseToSparse_analysis(cusparseHandle_t handle, cusparseConstDnMatDescr_t dense,
                                                cusparseSpMatDescr_t sparse, cusparseDenseToSparseAlg_t, void* buffer) {
  return withLines(handle, sparse, dense, [&](const Dense& lines) {
    requireValid(buffer != nullptr);
    // The host must wait for the total anyway, so it also makes the running sums.
    std::vector<int64_t> starts(lines.rows + 1);
    countNonZeros(lines, static_cast<int64_t*>(buffer), dense->type, handle->stream);
    check(cudaMemcpyAsync(starts.data(), buffer, bytesOfStarts(lines), cudaMemcpyDefault, handle->stream));
    check(cudaStreamSynchronize(handle->stream));
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), int64_t{0});
    require(sparse->matrix.major.isWide || starts.back() < std::numeric_limits<int>::max(),
            CUSPARSE_STATUS_INSUFFICIENT_RESOURCES);
    check(cudaMemcpyAsync(buffer, starts.data(), bytesOfStarts(lines), cudaMemcpyDefault, handle->stream));
    sparse->matrix.entries = starts.back();
    copyStarts(buffer, sparse->matrix, handle->stream);
  });
}

cusparseStatus_t cusparseDenseToSparse_convert(cusparseHandle_t handle, cusparseConstDnMatDescr_t dense,
                                               cusparseSpMatDescr_t sparse, cusparseDenseToSparseAlg_t, void* buffer) {
  return withLines(handle, sparse, dense, [&](const Dense& lines) {
    const Sparse& to = sparse->matrix;
    requireValid(buffer != nullptr && (to.entries == 0 || (to.major.data && to.minor.data && to.values)));
    copyStarts(buffer, to, handle->stream);
    if (to.entries > 0) compress(lines, static_cast<const int64_t*>(buffer), to, dense->type, handle->stream);
  });
}

cusparseStatus_t cusparseXcoo2csr(cusparseHandle_t handle, const int* rowIndices, int entries, int rows, int* offsets,
                                  cusparseIndexBase_t base) {
  return convertRows(handle, rowIndices, false, entries, rows, offsets, base, writeStarts);
}

cusparseStatus_t cusparseXcsr2coo(cusparseHandle_t handle, const int* offsets, int entries, int rows, int* rowIndices,
                                  cusparseIndexBase_t base) {
  return convertRows(handle, offsets, true, entries, rows, rowIndices, base, writeLines);
}
