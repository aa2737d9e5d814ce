#include "cusolver/arguments.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <new>

namespace cu2cl::cusolver {

cusolverStatus_t enter(const std::function<void()>& body, const char* function) noexcept {
  const auto fail = [&](cusolverStatus_t status, std::string_view cause, const char* more = "") {
    std::fprintf(stderr, "cu2cl: %s: %.*s%s\n", function, static_cast<int>(cause.size()), cause.data(), more);
    return status;
  };
  try {
    body();
    return CUSOLVER_STATUS_SUCCESS;
  } catch (const BadArgument& argument) {
    return fail(CUSOLVER_STATUS_INVALID_VALUE, argument.name, " is invalid");
  } catch (const Failure& failure) {
    return fail(failure.status, failure.cause);
  } catch (const cublas::Failure& failure) {
    return fail(CUSOLVER_STATUS_INVALID_VALUE, failure.cause);
  } catch (const libraries::RuntimeFailure& failure) {
    const bool noMemory = failure.code == cudaErrorMemoryAllocation;
    return fail(noMemory ? CUSOLVER_STATUS_ALLOC_FAILED : CUSOLVER_STATUS_EXECUTION_FAILED,
                cudaGetErrorString(failure.code));
  } catch (const std::exception& failure) {
    return fail(CUSOLVER_STATUS_ALLOC_FAILED, failure.what());
  }
}

Matrix matrixOf(Array a, Size rows, Size columns, Size ld) {
  for (const Size& size : {rows, columns}) {
    requireValid(size.value >= 0, size.name);
    if (size.value > INT_MAX) throw Failure{CUSOLVER_STATUS_NOT_SUPPORTED, "a matrix has 2^31 rows or columns"};
  }
  requireValid(ld.value >= std::max<Index>(rows.value, 1), ld.name);
  return cublas::general(a, rows.value, columns.value, ld.value);
}

Matrix consecutive(Matrix matrix) {
  matrix.batchStep = matrix.columnStep * matrix.columns;
  return matrix;
}

void requireType(const Array& array, cudaDataType type, std::string_view name) {
  requireValid(array.type == type, name);
}

cudaDataType realTypeOf(cudaDataType type) {
  return type == CUDA_R_64F || type == CUDA_C_64F ? CUDA_R_64F : CUDA_R_32F;
}

Work workFor(cudaStream_t stream, const Array& a, Index batchSize) {
  requireValid(a.type == realTypeOf(a.type) || cublas::isComplex(a.type), "typeA");
  requireValid(batchSize >= 0, "batchSize");
  return {stream, a.type, batchSize};
}

char letterOf(cublasFillMode_t uplo) {
  requireValid(uplo == CUBLAS_FILL_MODE_LOWER || uplo == CUBLAS_FILL_MODE_UPPER, "uplo");
  return uplo == CUBLAS_FILL_MODE_LOWER ? 'L' : 'U';
}

char letterOf(cublasSideMode_t side) {
  requireValid(side == CUBLAS_SIDE_LEFT || side == CUBLAS_SIDE_RIGHT, "side");
  return side == CUBLAS_SIDE_LEFT ? 'L' : 'R';
}

char letterOf(cusolverEigMode_t jobz) {
  requireValid(jobz == CUSOLVER_EIG_MODE_NOVECTOR || jobz == CUSOLVER_EIG_MODE_VECTOR, "jobz");
  return jobz == CUSOLVER_EIG_MODE_VECTOR ? 'V' : 'N';
}

char letterOf(cublasOperation_t trans, cudaDataType type) {
  if (trans == CUBLAS_OP_N) return 'N';
  requireValid(trans == CUBLAS_OP_C || (trans == CUBLAS_OP_T && !cublas::isComplex(type)), "trans");
  return cublas::isComplex(type) ? 'C' : 'T';
}

bool isForDevice(Index rows, Index columns) {
  constexpr Index kLeastSide = 512;
  int isHost = 0;
  libraries::check(cu2clDeviceIsHost(&isHost));
  return isHost == 0 && std::min(rows, columns) >= kLeastSide;
}

}  // namespace cu2cl::cusolver
