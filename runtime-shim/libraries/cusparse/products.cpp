// SpMV and SpMM. A vector is a matrix of one column.
#include "cusparse/objects.h"
#include "cusparse/operations.h"

using namespace cu2cl::libraries;
using namespace cu2cl::libraries::sparse;

namespace {

struct Call {
  cusparseHandle_t handle;
  cusparseOperation_t onA;
  cusparseOperation_t onB;
  const void* alpha;
  cusparseConstSpMatDescr_t a;
  cusparseConstDnMatDescr_t b;
  const void* beta;
  cusparseDnMatDescr_t c;
  cudaDataType type;
  bool isRepeatable;
};

Product productOf(const Call& call, int batch = 0) {
  const Product p = {.a = call.a->member(batch),
                     .b = call.b->member(batch).transposedIf(transposes(call.onB)),
                     .c = call.c->member(batch),
                     .linesAreRows = call.a->linesAreRows() != transposes(call.onA),
                     .conjugatesA = call.onA == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE,
                     .conjugatesB = call.onB == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE,
                     .isRepeatable = call.isRepeatable,
                     .alpha = call.alpha,
                     .beta = call.beta,
                     .scalarsAreOnDevice = call.handle->pointerMode == CUSPARSE_POINTER_MODE_DEVICE};
  requireValid(p.c.rows == (p.linesAreRows ? p.a.lines : p.a.lineLength) &&
               p.b.rows == (p.linesAreRows ? p.a.lineLength : p.a.lines) && p.b.columns == p.c.columns);
  requireTypes(isValueType(call.type) && call.a->type == call.type && call.b->type == call.type &&
               call.c->type == call.type);
  requireBatches(call.c->batches, {call.a->batches, call.b->batches});
  return p;
}

template <class Use>
cusparseStatus_t withProduct(const Call& call, Use use) {
  return enter({call.handle, call.alpha, call.a, call.b, call.beta, call.c}, [&] { use(productOf(call)); });
}

/// Our kernels need no buffer.
cusparseStatus_t measure(const Call& call, size_t* bytes) {
  return withProduct(call, [&](const Product&) {
    requireValid(bytes != nullptr);
    *bytes = 0;
  });
}

cusparseStatus_t prepare(const Call& call, void*) {
  return withProduct(call, [](const Product&) {});
}

cusparseStatus_t run(const Call& call, void*) {
  return withProduct(call, [&](const Product&) {
    for (int batch = 0; batch < call.c->batches; ++batch)
      multiply(productOf(call, batch), call.type, call.handle->stream);
  });
}

}  // namespace

#define CU2CL_PRODUCTS(suffix, step, Last)                                                                         \
  __CU2CL_SPMV(cusparseSpMV##suffix, Last last) {                                                                  \
    return step({handle, operation, CUSPARSE_OPERATION_NON_TRANSPOSE, alpha, a, x, beta, y, computeType,           \
                 algorithm == CUSPARSE_SPMV_COO_ALG2},                                                             \
                last);                                                                                             \
  }                                                                                                                \
  __CU2CL_SPMM(cusparseSpMM##suffix, Last last) {                                                                  \
    return step({handle, onA, onB, alpha, a, b, beta, c, computeType, algorithm == CUSPARSE_SPMM_COO_ALG2}, last); \
  }
CU2CL_PRODUCTS(_bufferSize, measure, size_t*)
CU2CL_PRODUCTS(_preprocess, prepare, void*)
CU2CL_PRODUCTS(, run, void*)
