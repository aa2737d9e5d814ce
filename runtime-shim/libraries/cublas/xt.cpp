// cuBLASXt: the matrices are brought to one device, for the routines of level 3.
#include <cublasXt.h>

#include <list>

#include "common/staging.h"
#include "cublas/routines.h"

struct cublasXtContext {
  int device = -1;
  int blockSide = 1024;
  cublasXtPinnedMemMode_t pinning = CUBLASXT_PINNING_DISABLED;
};

using namespace cu2cl::cublas;
using cu2cl::libraries::check;
using cu2cl::libraries::Staged;

namespace {

cublasXtContext& contextOf(cublasXtHandle_t handle) {
  require(handle != nullptr, "the handle is null", CUBLAS_STATUS_NOT_INITIALIZED);
  return *handle;
}

/// One call, with its device current.
class Call {
 public:
  explicit Call(const cublasXtContext& context) {
    require(context.device >= 0, "no device has been selected", CUBLAS_STATUS_NOT_INITIALIZED);
    check(cudaGetDevice(&previous_));
    check(cudaSetDevice(context.device));
  }
  Call(const Call&) = delete;

  ~Call() {
    arrays_.clear();
    cudaSetDevice(previous_);
  }

  void gemm(Op opA, Op opB, Index m, Index n, Index k, Array alpha, Array a, Index lda, Array b, Index ldb, Array beta,
            Array c, Index ldc) {
    cu2cl::cublas::gemm(plain_, opA, opB, m, n, k, alpha, in(a, m, k, lda, opA), lda, in(b, k, n, ldb, opB), ldb, beta,
                        out(c, m, n, ldc), ldc);
  }

  void symm(Shape shape, Side side, Fill uplo, Index m, Index n, Array alpha, Array a, Index lda, Array b, Index ldb,
            Array beta, Array c, Index ldc) {
    cu2cl::cublas::symm(shape, plain_, side, uplo, m, n, alpha, square(a, side, m, n, lda), lda, in(b, m, n, ldb), ldb,
                        beta, out(c, m, n, ldc), ldc);
  }

  void spmm(Side side, Fill uplo, Index m, Index n, Array alpha, Array a, Array b, Index ldb, Array beta, Array c,
            Index ldc) {
    const Index order = isLeft(side) ? m : n;
    const Index stored = order * (order + 1) / 2;
    const Matrix result = general(out(c, m, n, ldc), m, n, ldc);
    Product product = {scalar(plain_, alpha),
                       packedTriangle(Shape::Symmetric, uplo, in(a, stored, 1, stored), order),
                       general(in(b, m, n, ldb), m, n, ldb),
                       scalar(plain_, beta),
                       result,
                       result};
    if (!isLeft(side)) std::swap(product.a, product.b);
    multiply(workFor(plain_, c.type), product);
  }

  void update(decltype(syrkx)& routine, Shape shape, Fill uplo, Op op, Index n, Index k, Array alpha, Array a,
              Index lda, Array b, Index ldb, Array beta, Array c, Index ldc) {
    routine(shape, plain_, uplo, op, n, k, alpha, in(a, n, k, lda, op), lda, in(b, n, k, ldb, op), ldb, beta,
            out(c, n, n, ldc), ldc);
  }

  void trmm(Side side, Fill uplo, Op op, Diag diag, Index m, Index n, Array alpha, Array a, Index lda, Array b,
            Index ldb, Array c, Index ldc) {
    cu2cl::cublas::trmm(plain_, side, uplo, op, diag, m, n, alpha, square(a, side, m, n, lda), lda, in(b, m, n, ldb),
                        ldb, out(c, m, n, ldc), ldc);
  }

  void trsm(Side side, Fill uplo, Op op, Diag diag, Index m, Index n, Array alpha, Array a, Index lda, Array b,
            Index ldb) {
    cu2cl::cublas::trsm(plain_, side, uplo, op, diag, m, n, alpha, square(a, side, m, n, lda), lda, out(b, m, n, ldb),
                        ldb);
  }

  void finish() const { result_->writeBack(); }

 private:
  /// The rows and columns are those of op(A).
  Array in(Array a, Index rows, Index columns, Index ld, Op op = CUBLAS_OP_N) {
    if (op != CUBLAS_OP_N) std::swap(rows, columns);
    require(rows >= 0 && columns >= 0 && ld >= rows, "a leading dimension is less than the number of rows");
    const Index span = rows * columns == 0 ? 0 : (columns - 1) * ld + rows;
    return {arrays_.emplace_back(a.data, span * sizeOf(a.type)).get(), a.type};
  }

  Array square(Array a, Side side, Index m, Index n, Index ld) {
    return isLeft(side) ? in(a, m, m, ld) : in(a, n, n, ld);
  }

  Array out(Array c, Index rows, Index columns, Index ld) {
    const Array staged = in(c, rows, columns, ld);
    result_ = &arrays_.back();
    return staged;
  }

  int previous_ = 0;
  cublasContext plain_;
  std::list<Staged> arrays_;
  const Staged* result_ = nullptr;
};

}  // namespace

cublasStatus_t cublasXtCreate(cublasXtHandle_t* handle) {
  return enter([&] { pointee(handle) = new cublasXtContext; });
}

cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle) {
  return enter([&] { delete &contextOf(handle); });
}

cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]) {
  return enter([&] {
    int present = 0;
    check(cudaGetDeviceCount(&present));
    require(count > 0 && devices != nullptr, "no device is given");
    for (const int device : std::span(devices, count))
      require(device >= 0 && device < present, "there is no such device");
    contextOf(handle).device = devices[0];
  });
}

cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int side) {
  return enter([&] {
    require(side > 0, "the size is not positive");
    contextOf(handle).blockSide = side;
  });
}

cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle, int* side) {
  return enter([&] { pointee(side) = contextOf(handle).blockSide; });
}

cublasStatus_t cublasXtSetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t mode) {
  return enter([&] { contextOf(handle).pinning = mode; });
}

cublasStatus_t cublasXtGetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t* mode) {
  return enter([&] { pointee(mode) = contextOf(handle).pinning; });
}

cublasStatus_t cublasXtSetCpuRoutine(cublasXtHandle_t handle, cublasXtBlasOp_t, cublasXtOpType_t, void*) {
  return enter([&] { contextOf(handle); });
}

cublasStatus_t cublasXtSetCpuRatio(cublasXtHandle_t handle, cublasXtBlasOp_t, cublasXtOpType_t, float) {
  return enter([&] { contextOf(handle); });
}

#define CU2CL_UNWRAP(...) __VA_ARGS__
#define CU2CL_DEFINE(name, routine, ...)                      \
  cublasStatus_t name(cublasXtHandle_t handle, __VA_ARGS__) { \
    return enter([&] {                                        \
      Call call(contextOf(handle));                           \
      call.CU2CL_UNWRAP routine;                              \
      call.finish();                                          \
    });                                                       \
  }
__CU2CL_XT_ROUTINES(CU2CL_DEFINE)
