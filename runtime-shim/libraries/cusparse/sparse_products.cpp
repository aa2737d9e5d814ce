// The products whose result is sparse: SDDMM and SpGEMM.
#include <algorithm>
#include <limits>
#include <utility>

#include "cusparse/objects.h"
#include "cusparse/operations.h"
#include "cusparse/pattern.h"

using namespace cu2cl::libraries;
using namespace cu2cl::libraries::sparse;

struct cusparseSpGEMMDescr {
  std::vector<int> starts;  ///< With `columns`, the pattern that the estimation found.
  std::vector<int> columns;
  Sparse product;  ///< In the buffer that the computation was given.
};

namespace {

template <class Operand>
struct IntoSparse {
  cusparseHandle_t handle;
  cusparseOperation_t onA;
  cusparseOperation_t onB;
  const void* alpha;
  const Operand* a;
  const Operand* b;
  const void* beta;
  cusparseSpMatDescr_t c;
  cudaDataType type;

  Weights weights() const { return {alpha, beta, handle->pointerMode == CUSPARSE_POINTER_MODE_DEVICE}; }

  template <class Use>
  cusparseStatus_t checked(Use use) const {
    return enter({handle, alpha, a, b, beta, c}, [&] {
      requireTypes(isValueType(type) && a->type == type && b->type == type && c->type == type);
      requireSupport(c->format == CUSPARSE_FORMAT_CSR, CUSPARSE_STATUS_NOT_SUPPORTED,
                     "a sparse result of cuSPARSE must be CSR");
      use();
    });
  }
};

template <class Use>
cusparseStatus_t withDenseOperands(const IntoSparse<cusparseDnMatDescr>& p, Use use) {
  return p.checked([&] {
    requireSupport(p.onA != CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE && p.onB != CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE,
                   CUSPARSE_STATUS_NOT_SUPPORTED, "cusparseSDDMM takes no conjugates");
    const Dense a = p.a->matrix.transposedIf(transposes(p.onA)), b = p.b->matrix.transposedIf(transposes(p.onB));
    requireValid(a.rows == p.c->matrix.lines && a.columns == b.rows && b.columns == p.c->matrix.lineLength);
    requireBatches(p.c->batches, {p.a->batches, p.b->batches});
    use();
  });
}

template <class Use>
cusparseStatus_t withSparseOperands(const IntoSparse<cusparseSpMatDescr>& p, const cusparseSpGEMMDescr* plan, Use use) {
  return p.checked([&] {
    requireSupport(!transposes(p.onA) && !transposes(p.onB) && p.a->format == CUSPARSE_FORMAT_CSR &&
                       p.b->format == CUSPARSE_FORMAT_CSR,
                   CUSPARSE_STATUS_NOT_SUPPORTED, "cusparseSpGEMM takes CSR that is not transposed");
    const Sparse &a = p.a->matrix, &b = p.b->matrix, &c = p.c->matrix;
    requireValid(plan != nullptr && a.lines == c.lines && a.lineLength == b.lines && b.lineLength == c.lineLength);
    use();
  });
}

cusparseSpGEMMDescr planProduct(const Sparse& a, const Sparse& b, cudaStream_t stream) {
  const Pattern left(readEntries(a, true, stream), static_cast<int>(a.lines));
  const Pattern right(readEntries(b, true, stream), static_cast<int>(b.lines));
  std::vector<int> starts = {0}, columns, lastRowWith(b.lineLength, -1);
  for (int row = 0; row < left.rows(); ++row) {
    for (const Entry& inner : left.row(row)) {
      for (const Entry& entry : right.row(inner.column)) {
        if (std::exchange(lastRowWith[entry.column], row) != row) columns.push_back(entry.column);
      }
    }
    require(std::ssize(columns) < std::numeric_limits<int>::max(), CUSPARSE_STATUS_INSUFFICIENT_RESOURCES);
    std::sort(columns.begin() + starts.back(), columns.end());
    starts.push_back(static_cast<int>(columns.size()));
  }
  return {std::move(starts), std::move(columns), {}};
}

}  // namespace

__CU2CL_SDDMM(cusparseSDDMM_bufferSize, size_t* bytes) {
  return withDenseOperands({handle, onA, onB, alpha, a, b, beta, c, computeType}, [&] {
    requireValid(bytes != nullptr);
    *bytes = kTokenBufferBytes;
  });
}

__CU2CL_SDDMM(cusparseSDDMM_preprocess, void*) {
  return withDenseOperands({handle, onA, onB, alpha, a, b, beta, c, computeType}, [] {});
}

__CU2CL_SDDMM(cusparseSDDMM, void*) {
  const IntoSparse<cusparseDnMatDescr> call = {handle, onA, onB, alpha, a, b, beta, c, computeType};
  return withDenseOperands(call, [&] {
    for (int batch = 0; batch < c->batches; ++batch) {
      sampleProduct(a->member(batch).transposedIf(transposes(onA)), b->member(batch).transposedIf(transposes(onB)),
                    c->member(batch), call.weights(), computeType, handle->stream);
    }
  });
}

cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t* plan) {
  return enter({plan}, [&] { *plan = new cusparseSpGEMMDescr; });
}

cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t plan) {
  return enter({}, [&] { delete plan; });
}

cusparseStatus_t cusparseSpGEMM_workEstimation(__CU2CL_SPGEMM_PARAMETERS, size_t* bytes, void* buffer) {
  return withSparseOperands({handle, onA, onB, alpha, a, b, beta, c, computeType}, plan, [&] {
    requireValid(bytes != nullptr);
    if (buffer == nullptr) {
      *bytes = kTokenBufferBytes;
    } else {
      *plan = planProduct(a->matrix, b->matrix, handle->stream);
    }
  });
}

cusparseStatus_t cusparseSpGEMM_compute(__CU2CL_SPGEMM_PARAMETERS, size_t* bytes, void* buffer) {
  return withSparseOperands({handle, onA, onB, alpha, a, b, beta, c, computeType}, plan, [&] {
    requireValid(bytes != nullptr && std::ssize(plan->starts) == c->matrix.lines + 1);
    const size_t valueBytes = plan->columns.size() * sizeOf(computeType);
    const size_t needed = valueBytes + (plan->starts.size() + plan->columns.size()) * sizeof(int);
    if (buffer == nullptr) {
      *bytes = needed;
      return;
    }
    require(*bytes >= needed, CUSPARSE_STATUS_INSUFFICIENT_RESOURCES);
    int* starts = reinterpret_cast<int*>(static_cast<char*>(buffer) + valueBytes);
    int* columns = starts + plan->starts.size();
    upload(plan->starts, starts, handle->stream);
    upload(plan->columns, columns, handle->stream);
    c->matrix.entries = std::ssize(plan->columns);
    plan->product = {c->matrix.lines, c->matrix.lineLength, c->matrix.entries, true, {starts}, {columns}, buffer};
    multiplySparse(a->matrix, b->matrix, plan->product, computeType, handle->stream);
  });
}

cusparseStatus_t cusparseSpGEMM_copy(__CU2CL_SPGEMM_PARAMETERS) {
  const IntoSparse<cusparseSpMatDescr> call = {handle, onA, onB, alpha, a, b, beta, c, computeType};
  return withSparseOperands(call, plan, [&] {
    const Sparse &from = plan->product, &to = c->matrix;
    requireValid(from.values != nullptr && from.lines == to.lines && from.entries == to.entries);
    requireValid(to.major.data != nullptr && (to.entries == 0 || (to.minor.data && to.values)));
    writeStarts(from, to.major, handle->stream);
    blendEntries(from, to, call.weights(), computeType, handle->stream);
  });
}
