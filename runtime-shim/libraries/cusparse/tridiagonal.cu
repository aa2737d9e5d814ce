// Tridiagonal systems. A thread solves one, by elimination with partial pivoting.
#include "cusparse/kernels.cuh"
#include "cusparse/objects.h"

namespace cu2cl::libraries::sparse {
namespace {

/// In each of these, a row is an equation and a column is a system.
struct Systems {
  Dense lower, diagonal, upper, x;
};

template <class Real>
__device__ Real magnitude(Real x) {
  return fabs(x);
}
template <class Real>
__device__ Real magnitude(Complex<Real> x) {
  return fabs(x.real) + fabs(x.imaginary);
}

/// From the unknown that is being eliminated on.
template <class T>
struct Equation {
  T first, second, third, value;
};

template <class T>
__global__ void solveSystems(Systems s, Equation<T>* pivots) {
  const int64_t system = threadNumber();
  if (system >= s.x.columns) return;
  const int64_t last = s.x.rows - 1;
  const auto upperOf = [&](int64_t row) { return row < last ? s.upper.at<T>(row, system) : T{}; };
  Equation<T> left = {s.diagonal.at<T>(0, system), upperOf(0), T{}, s.x.at<T>(0, system)};
  for (int64_t row = 1; row <= last; ++row) {
    const Equation<T> next = {s.lower.at<T>(row, system), s.diagonal.at<T>(row, system), upperOf(row),
                              s.x.at<T>(row, system)};
    const bool exchanges = magnitude(next.first) > magnitude(left.first);
    const Equation<T> pivot = exchanges ? next : left, other = exchanges ? left : next;
    const T factor = other.first / pivot.first;
    left = {other.second - factor * pivot.second, other.third - factor * pivot.third, T{},
            other.value - factor * pivot.value};
    pivots[(row - 1) * s.x.columns + system] = pivot;
  }
  T second = {}, third = {};
  for (int64_t row = last; row >= 0; --row) {
    const Equation<T> pivot = row == last ? left : pivots[row * s.x.columns + system];
    const T unknown = (pivot.value - pivot.second * second - pivot.third * third) / pivot.first;
    s.x.at<T>(row, system) = unknown;
    third = second;
    second = unknown;
  }
}

struct Steps {
  int64_t row, matrix, x;
};

cusparseStatus_t solve(cusparseHandle_t handle, cudaDataType type, int m, int count, Steps steps, const void* dl,
                       const void* d, const void* du, void* x) {
  return enter({handle, dl, d, du, x}, [&] {
    requireValid(m >= 0 && count >= 0 && (steps.row != 1 || count <= 1 || steps.x >= m));
    if (m == 0 || count == 0) return;
    const auto band = [&](const void* values) {
      return Dense{m, count, steps.row, steps.matrix, const_cast<void*>(values)};
    };
    const Systems systems = {band(dl), band(d), band(du), {m, count, steps.row, steps.x, x}};
    withType(type, [&]<class T>(T) {
      const Scratch pivots(sizeof(Equation<T>) * m * count, handle->stream);
      launchThreads(solveSystems<T>, count, handle->stream, systems, pivots.get<Equation<T>>());
    });
  });
}

/// The memory comes from the stream's pool, but programs allocate what they are told.
cusparseStatus_t tellBufferSize(cusparseHandle_t handle, size_t* bytes) {
  return enter({handle, bytes}, [&] { *bytes = 1; });
}

}  // namespace
}  // namespace cu2cl::libraries::sparse

using namespace cu2cl::libraries::sparse;

#define CU2CL_GTSV2(name, T, type)                                                                       \
  __CU2CL_GTSV2(name##_bufferSizeExt, T, const, size_t* bytes) { return tellBufferSize(handle, bytes); } \
  __CU2CL_GTSV2(name, T, , void*) { return solve(handle, type, m, n, {1, 0, ldb}, dl, d, du, b); }

#define CU2CL_TRIDIAGONAL(X, T, type)                                                       \
  CU2CL_GTSV2(X##gtsv2, T, type)                                                            \
  CU2CL_GTSV2(X##gtsv2_nopivot, T, type)                                                    \
  __CU2CL_GTSV2_STRIDED(X##gtsv2StridedBatch_bufferSizeExt, T, const, size_t* bytes) {      \
    return tellBufferSize(handle, bytes);                                                   \
  }                                                                                         \
  __CU2CL_GTSV2_STRIDED(X##gtsv2StridedBatch, T, , void*) {                                 \
    return solve(handle, type, m, count, {1, stride, stride}, dl, d, du, x);                \
  }                                                                                         \
  __CU2CL_GTSV_INTERLEAVED(X##gtsvInterleavedBatch_bufferSizeExt, const T, size_t* bytes) { \
    return tellBufferSize(handle, bytes);                                                   \
  }                                                                                         \
  __CU2CL_GTSV_INTERLEAVED(X##gtsvInterleavedBatch, T, void*) {                             \
    return solve(handle, type, m, count, {count, 1, 1}, dl, d, du, x);                      \
  }

__CU2CL_SPARSE_TYPES(CU2CL_TRIDIAGONAL)
