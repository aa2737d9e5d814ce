// Checks the arguments of a routine, and makes views of them. Matrices and their operations are cuBLAS's.
#pragma once

#include <cusolverDn.h>

#include <functional>
#include <string_view>

#include "cublas/arguments.h"

struct cusolverDnContext {
  cudaStream_t stream = nullptr;
  cusolverDeterministicMode_t deterministicMode = CUSOLVER_DETERMINISTIC_RESULTS;
  cusolverMathMode_t mathMode = CUSOLVER_DEFAULT_MATH;
};

namespace cu2cl::cusolver {

using cublas::Array;
using cublas::Index;
using cublas::Matrix;
using cublas::Scalar;
using cublas::Shape;
using cublas::Work;

struct Failure {
  cusolverStatus_t status;
  const char* cause;
};

/// Has the name of a parameter in the table of routines.
struct BadArgument {
  std::string_view name;
};

inline void requireValid(bool holds, std::string_view name) {
  if (!holds) throw BadArgument{name};
}

template <class T>
T& pointee(T* pointer, std::string_view name) {
  requireValid(pointer != nullptr, name);
  return *pointer;
}

inline cusolverDnContext& contextOf(cusolverDnHandle_t handle) {
  if (handle == nullptr) throw Failure{CUSOLVER_STATUS_NOT_INITIALIZED, "the handle is null"};
  return *handle;
}

/// Runs the body of an entry point. It says the cause of a failure, since many programs never look at the status.
cusolverStatus_t enter(const std::function<void()>& body, const char* function = __builtin_FUNCTION()) noexcept;

/// A size, with the name of its parameter.
struct Size {
  Index value;
  std::string_view name;
};

Matrix matrixOf(Array a, Size rows, Size columns, Size ld);
#define CU2CL_MATRIX(a, rows, columns, ld) matrixOf(a, {rows, #rows}, {columns, #columns}, {ld, #ld})
inline Matrix vectorOf(Array x, Index n) { return cublas::general(x, n, 1, std::max<Index>(n, 1)); }
/// The same view, for a batch whose members follow each other.
Matrix consecutive(Matrix matrix);

/// For the types that are arguments.
void requireType(const Array& array, cudaDataType type, std::string_view name);
cudaDataType realTypeOf(cudaDataType type);
Work workFor(cudaStream_t stream, const Array& a, Index batchSize = 1);

// The options as LAPACK spells them.
char letterOf(cublasFillMode_t uplo);
char letterOf(cublasSideMode_t side);
char letterOf(cusolverEigMode_t jobz);
/// For a unitary matrix of this type.
char letterOf(cublasOperation_t trans, cudaDataType type);

/// Whether the device should do the products of a factorization, and LAPACK only its panels.
bool isForDevice(Index rows, Index columns);

}  // namespace cu2cl::cusolver
