// cuSPARSE's handle and descriptors.
#include <iterator>

#include "cusparse/objects.h"
#include "cusparse/operations.h"

using namespace cu2cl::libraries;
using namespace cu2cl::libraries::sparse;

namespace {

struct StatusText {
  const char* name;
  const char* meaning;
};

StatusText textOf(cusparseStatus_t status) {
#define CU2CL_TEXT(name, number, meaning) {#name, meaning},
  constexpr StatusText kTexts[] = {__CU2CL_CUSPARSE_STATUSES(CU2CL_TEXT)};
#undef CU2CL_TEXT
  constexpr const char* kUnknown = "unrecognized error code";
  return static_cast<size_t>(status) < std::size(kTexts) ? kTexts[status] : StatusText{kUnknown, kUnknown};
}

Indices indicesOf(void* data, cusparseIndexType_t type, cusparseIndexBase_t base) {
  require(type == CUSPARSE_INDEX_32I || type == CUSPARSE_INDEX_64I, CUSPARSE_STATUS_NOT_SUPPORTED);
  return {data, type == CUSPARSE_INDEX_64I, numberOf(base)};
}

template <cusparseFormat_t Format>
cusparseStatus_t createSparse(cusparseSpMatDescr_t* created, int64_t rows, int64_t columns, int64_t entries,
                              void* major, void* minor, void* values, cusparseIndexType_t majorType,
                              cusparseIndexType_t minorType, cusparseIndexBase_t base, cudaDataType type) {
  return enter({created}, [&] {
    requireValid(rows >= 0 && columns >= 0 && entries >= 0 && (entries == 0 || (major && minor && values)));
    const Sparse matrix = {.lines = Format == CUSPARSE_FORMAT_CSC ? columns : rows,
                           .lineLength = Format == CUSPARSE_FORMAT_CSC ? rows : columns,
                           .entries = entries,
                           .isCompressed = Format != CUSPARSE_FORMAT_COO,
                           .major = indicesOf(major, majorType, base),
                           .minor = indicesOf(minor, minorType, base),
                           .values = values};
    *created = new cusparseSpMatDescr{matrix, Format, type};
  });
}

cusparseStatus_t setPointers(cusparseSpMatDescr_t sparse, cusparseFormat_t format, void* major, void* minor,
                             void* values) {
  return enter({sparse}, [&] {
    requireValid(sparse->format == format);
    sparse->matrix.major.data = major;
    sparse->matrix.minor.data = minor;
    sparse->matrix.values = values;
  });
}

/// The descriptors for constant arrays are the same, and only the type of their handle protects them.
void* writable(const void* array) { return const_cast<void*>(array); }
template <class Descriptor>
Descriptor** writable(const Descriptor** handle) {
  return const_cast<Descriptor**>(handle);
}

/// For the enumerations that have two values.
template <class Choice>
void choose(Choice& choice, Choice value) {
  requireValid(static_cast<unsigned>(value) <= 1);
  choice = value;
}

template <class Descriptor, class Use>
cusparseStatus_t withAttribute(Descriptor* matrix, cusparseSpMatAttribute_t attribute, void* data, size_t bytes,
                               Use use) {
  return enter({matrix, data}, [&] {
    requireValid(static_cast<unsigned>(attribute) <= CUSPARSE_SPMAT_DIAG_TYPE && bytes == sizeof(int));
    if (attribute == CUSPARSE_SPMAT_FILL_MODE) {
      use(matrix->fill, *static_cast<cusparseFillMode_t*>(data));
    } else {
      use(matrix->diagonal, *static_cast<cusparseDiagType_t*>(data));
    }
  });
}

template <class Object>
cusparseStatus_t destroy(const Object* object) {
  return enter({object}, [&] { delete object; });
}

void advance(void*& array, int64_t elements, size_t size) { array = static_cast<char*>(array) + elements * size; }
void advance(Indices& indices, int64_t elements) { advance(indices.data, elements, indices.isWide ? 8 : 4); }

cusparseStatus_t setBatch(cusparseSpMatDescr_t matrix, cusparseFormat_t format, int count, int64_t majorStride,
                          int64_t entryStride) {
  return enter({matrix}, [&] {
    requireValid(matrix->format == format && count > 0 && majorStride >= 0 && entryStride >= 0);
    matrix->batches = count;
    matrix->majorStride = majorStride;
    matrix->entryStride = entryStride;
  });
}

}  // namespace

Sparse cusparseSpMatDescr::member(int batch) const {
  Sparse result = matrix;
  advance(result.major, batch % batches * majorStride);
  advance(result.minor, batch % batches * entryStride);
  advance(result.values, batch % batches * entryStride, sizeOf(type));
  return result;
}

Dense cusparseDnMatDescr::member(int batch) const {
  Dense result = matrix;
  advance(result.values, batch % batches * stride, sizeOf(type));
  return result;
}

const char* cusparseGetErrorName(cusparseStatus_t status) { return textOf(status).name; }
const char* cusparseGetErrorString(cusparseStatus_t status) { return textOf(status).meaning; }

cusparseStatus_t cusparseCreate(cusparseHandle_t* handle) {
  return enter({handle}, [&] {
    require(cudaFree(nullptr) == cudaSuccess, CUSPARSE_STATUS_NOT_INITIALIZED);
    *handle = new cusparseContext;
  });
}

cusparseStatus_t cusparseDestroy(cusparseHandle_t handle) { return destroy(handle); }

cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int* version) {
  return enter({handle, version}, [&] { *version = CUSPARSE_VERSION; });
}

cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream) {
  return enter({handle}, [&] { handle->stream = stream; });
}

cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t* stream) {
  return enter({handle, stream}, [&] { *stream = handle->stream; });
}

cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode) {
  return enter({handle}, [&] {
    requireValid(mode == CUSPARSE_POINTER_MODE_HOST || mode == CUSPARSE_POINTER_MODE_DEVICE);
    handle->pointerMode = mode;
  });
}

cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t* mode) {
  return enter({handle, mode}, [&] { *mode = handle->pointerMode; });
}

cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t* description) {
  return enter({description}, [&] { *description = new cusparseMatDescr; });
}

cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t description) {
  return enter({}, [&] { delete description; });
}

cusparseStatus_t cusparseSetMatType(cusparseMatDescr_t description, cusparseMatrixType_t type) {
  return enter({description}, [&] {
    requireValid(static_cast<unsigned>(type) <= CUSPARSE_MATRIX_TYPE_TRIANGULAR);
    description->type = type;
  });
}

cusparseStatus_t cusparseSetMatIndexBase(cusparseMatDescr_t description, cusparseIndexBase_t base) {
  return enter({description}, [&] { description->base = static_cast<cusparseIndexBase_t>(numberOf(base)); });
}

cusparseStatus_t cusparseSetMatFillMode(cusparseMatDescr_t description, cusparseFillMode_t fill) {
  return enter({description}, [&] { choose(description->fill, fill); });
}

cusparseStatus_t cusparseSetMatDiagType(cusparseMatDescr_t description, cusparseDiagType_t diagonal) {
  return enter({description}, [&] { choose(description->diagonal, diagonal); });
}

cusparseFillMode_t cusparseGetMatFillMode(cusparseMatDescr_t description) { return description->fill; }
cusparseDiagType_t cusparseGetMatDiagType(cusparseMatDescr_t description) { return description->diagonal; }
cusparseMatrixType_t cusparseGetMatType(cusparseMatDescr_t description) { return description->type; }
cusparseIndexBase_t cusparseGetMatIndexBase(cusparseMatDescr_t description) { return description->base; }

cusparseStatus_t cusparseCreateDnVec(cusparseDnVecDescr_t* vector, int64_t size, void* values, cudaDataType type) {
  return enter({vector}, [&] {
    requireValid(size == 0 || (size > 0 && values != nullptr));
    *vector = new cusparseDnVecDescr{{{.rows = size, .columns = 1, .values = values}, type}};
  });
}

cusparseStatus_t cusparseCreateConstDnVec(cusparseConstDnVecDescr_t* vector, int64_t size, const void* values,
                                          cudaDataType type) {
  return cusparseCreateDnVec(writable(vector), size, writable(values), type);
}

cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t vector) { return destroy(vector); }

cusparseStatus_t cusparseDnVecGet(cusparseDnVecDescr_t vector, int64_t* size, void** values, cudaDataType* type) {
  return enter({vector, size, values, type}, [&] {
    *size = vector->matrix.rows;
    *values = vector->matrix.values;
    *type = vector->type;
  });
}

cusparseStatus_t cusparseDnVecGetValues(cusparseDnVecDescr_t vector, void** values) {
  return cusparseDnMatGetValues(vector, values);
}

cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t vector, void* values) {
  return cusparseDnMatSetValues(vector, values);
}

cusparseStatus_t cusparseCreateSpVec(cusparseSpVecDescr_t* vector, int64_t size, int64_t entries, void* indices,
                                     void* values, cusparseIndexType_t indexType, cusparseIndexBase_t base,
                                     cudaDataType type) {
  return enter({vector}, [&] {
    requireValid(entries >= 0 && entries <= size && (entries == 0 || (indices && values)));
    *vector = new cusparseSpVecDescr{size, entries, indicesOf(indices, indexType, base), values, type};
  });
}

cusparseStatus_t cusparseCreateConstSpVec(cusparseConstSpVecDescr_t* vector, int64_t size, int64_t entries,
                                          const void* indices, const void* values, cusparseIndexType_t indexType,
                                          cusparseIndexBase_t base, cudaDataType type) {
  return cusparseCreateSpVec(writable(vector), size, entries, writable(indices), writable(values), indexType, base,
                             type);
}

cusparseStatus_t cusparseDestroySpVec(cusparseConstSpVecDescr_t vector) { return destroy(vector); }

cusparseStatus_t cusparseSpVecGetValues(cusparseSpVecDescr_t vector, void** values) {
  return enter({vector, values}, [&] { *values = vector->values; });
}

cusparseStatus_t cusparseSpVecSetValues(cusparseSpVecDescr_t vector, void* values) {
  return enter({vector, values}, [&] { vector->values = values; });
}

cusparseStatus_t cusparseCreateDnMat(cusparseDnMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t stride,
                                     void* values, cudaDataType type, cusparseOrder_t order) {
  return enter({matrix}, [&] {
    const bool byRows = order == CUSPARSE_ORDER_ROW;
    requireValid((byRows || order == CUSPARSE_ORDER_COL) && rows >= 0 && columns >= 0);
    requireValid(stride >= (byRows ? columns : rows) && (values != nullptr || rows == 0 || columns == 0));
    *matrix = new cusparseDnMatDescr{{rows, columns, byRows ? stride : 1, byRows ? 1 : stride, values}, type};
  });
}

cusparseStatus_t cusparseCreateConstDnMat(cusparseConstDnMatDescr_t* matrix, int64_t rows, int64_t columns,
                                          int64_t stride, const void* values, cudaDataType type,
                                          cusparseOrder_t order) {
  return cusparseCreateDnMat(writable(matrix), rows, columns, stride, writable(values), type, order);
}

cusparseStatus_t cusparseDestroyDnMat(cusparseConstDnMatDescr_t matrix) { return destroy(matrix); }

cusparseStatus_t cusparseDnMatGetValues(cusparseDnMatDescr_t matrix, void** values) {
  return enter({matrix, values}, [&] { *values = matrix->matrix.values; });
}

cusparseStatus_t cusparseDnMatSetValues(cusparseDnMatDescr_t matrix, void* values) {
  return enter({matrix, values}, [&] { matrix->matrix.values = values; });
}

#define CU2CL_COMPRESSED_CREATOR(name, format, Handle, Array)                                                         \
  cusparseStatus_t name(Handle matrix, int64_t rows, int64_t columns, int64_t entries, Array offsets, Array indices,  \
                        Array values, cusparseIndexType_t offsetType, cusparseIndexType_t indexType,                  \
                        cusparseIndexBase_t base, cudaDataType type) {                                                \
    return createSparse<format>(const_cast<cusparseSpMatDescr_t*>(matrix), rows, columns, entries, writable(offsets), \
                                writable(indices), writable(values), offsetType, indexType, base, type);              \
  }
CU2CL_COMPRESSED_CREATOR(cusparseCreateCsr, CUSPARSE_FORMAT_CSR, cusparseSpMatDescr_t*, void*)
CU2CL_COMPRESSED_CREATOR(cusparseCreateCsc, CUSPARSE_FORMAT_CSC, cusparseSpMatDescr_t*, void*)
CU2CL_COMPRESSED_CREATOR(cusparseCreateConstCsr, CUSPARSE_FORMAT_CSR, cusparseConstSpMatDescr_t*, const void*)
CU2CL_COMPRESSED_CREATOR(cusparseCreateConstCsc, CUSPARSE_FORMAT_CSC, cusparseConstSpMatDescr_t*, const void*)
#undef CU2CL_COMPRESSED_CREATOR

cusparseStatus_t cusparseCreateCoo(cusparseSpMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t entries,
                                   void* rowIndices, void* columnIndices, void* values, cusparseIndexType_t indexType,
                                   cusparseIndexBase_t base, cudaDataType type) {
  return createSparse<CUSPARSE_FORMAT_COO>(matrix, rows, columns, entries, rowIndices, columnIndices, values, indexType,
                                           indexType, base, type);
}

cusparseStatus_t cusparseCreateConstCoo(cusparseConstSpMatDescr_t* matrix, int64_t rows, int64_t columns,
                                        int64_t entries, const void* rowIndices, const void* columnIndices,
                                        const void* values, cusparseIndexType_t indexType, cusparseIndexBase_t base,
                                        cudaDataType type) {
  return cusparseCreateCoo(writable(matrix), rows, columns, entries, writable(rowIndices), writable(columnIndices),
                           writable(values), indexType, base, type);
}

cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t matrix) { return destroy(matrix); }

cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t matrix, int64_t* rows, int64_t* columns,
                                      int64_t* entries) {
  return enter({matrix, rows, columns, entries}, [&] {
    *(matrix->linesAreRows() ? rows : columns) = matrix->matrix.lines;
    *(matrix->linesAreRows() ? columns : rows) = matrix->matrix.lineLength;
    *entries = matrix->matrix.entries;
  });
}

cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t matrix, cusparseFormat_t* format) {
  return enter({matrix, format}, [&] { *format = matrix->format; });
}

cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t matrix, cusparseIndexBase_t* base) {
  return enter({matrix, base}, [&] { *base = static_cast<cusparseIndexBase_t>(matrix->matrix.minor.base); });
}

cusparseStatus_t cusparseSpMatGetValues(cusparseSpMatDescr_t matrix, void** values) {
  return enter({matrix, values}, [&] { *values = matrix->matrix.values; });
}

cusparseStatus_t cusparseSpMatSetValues(cusparseSpMatDescr_t matrix, void* values) {
  return enter({matrix, values}, [&] { matrix->matrix.values = values; });
}

cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t matrix, cusparseSpMatAttribute_t attribute,
                                           void* data, size_t bytes) {
  return withAttribute(matrix, attribute, data, bytes, [](auto ours, auto& theirs) { theirs = ours; });
}

cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t matrix, cusparseSpMatAttribute_t attribute, void* data,
                                           size_t bytes) {
  return withAttribute(matrix, attribute, data, bytes, [](auto& ours, auto theirs) { choose(ours, theirs); });
}

cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t matrix, void* offsets, void* indices, void* values) {
  return setPointers(matrix, CUSPARSE_FORMAT_CSR, offsets, indices, values);
}

cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t matrix, void* offsets, void* indices, void* values) {
  return setPointers(matrix, CUSPARSE_FORMAT_CSC, offsets, indices, values);
}

cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t matrix, void* rowIndices, void* columnIndices,
                                        void* values) {
  return setPointers(matrix, CUSPARSE_FORMAT_COO, rowIndices, columnIndices, values);
}

cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t matrix, int count, int64_t stride) {
  return enter({matrix}, [&] {
    requireValid(count > 0 && stride >= 0);
    matrix->batches = count;
    matrix->stride = stride;
  });
}

cusparseStatus_t cusparseDnMatGetStridedBatch(cusparseConstDnMatDescr_t matrix, int* count, int64_t* stride) {
  return enter({matrix, count, stride}, [&] {
    *count = matrix->batches;
    *stride = matrix->stride;
  });
}

cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t matrix, int count, int64_t stride) {
  return setBatch(matrix, CUSPARSE_FORMAT_COO, count, stride, stride);
}

cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count, int64_t offsetStride,
                                            int64_t entryStride) {
  return setBatch(matrix, CUSPARSE_FORMAT_CSR, count, offsetStride, entryStride);
}

cusparseStatus_t cusparseSpMatGetStridedBatch(cusparseConstSpMatDescr_t matrix, int* count) {
  return enter({matrix, count}, [&] { *count = matrix->batches; });
}
