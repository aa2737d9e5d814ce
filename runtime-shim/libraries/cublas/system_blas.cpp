// The GEMM of the system's BLAS, for a device that is the host's own CPU. It is opened at its first use.
#include <dlfcn.h>

#include <climits>
#include <complex>
#include <cstring>
#include <memory>
#include <tuple>

#include "common/system_library.h"
#include "cublas/products.h"

namespace cu2cl::cublas {
namespace {

/// Those that are tuned. `libblas` may be the reference code, which is slower than our tiles.
constexpr const char* kLibraries[] = {"libopenblas.so.0", "libmkl_rt.so.2", "libblis.so.4", "libflexiblas.so.3"};

void* library() {
  static void* const opened = libraries::openFirstWith("sgemm_", kLibraries);
  return opened;
}

/// Fortran passes the lengths of the two strings last.
template <class T>
using Gemm = void(const char*, const char*, const int*, const int*, const int*, const T*, const T*, const int*,
                  const T*, const int*, const T*, T*, const int*, std::size_t, std::size_t);

template <class T>
T valueOf(const Scalar& scalar) {
  int whole = 0;
  T value = {};
  std::memcpy(&whole, scalar.bytes, sizeof whole);
  std::memcpy(static_cast<void*>(&value), scalar.bytes, sizeof value);
  return scalar.type == CUDA_R_32I ? T(whole) : value;
}

template <class T>
struct Job {
  Gemm<T>* gemm;
  Index batches;
  Product product;

  void run() const {
    const auto& [alpha, a, b, beta, c, d] = product;
    const auto orientation = [](const Matrix& matrix) { return matrix.rowStep == 1 ? "N" : "T"; };
    const int sizes[] = {static_cast<int>(d.rows), static_cast<int>(d.columns), static_cast<int>(a.columns)};
    const int steps[] = {leadingStep(a), leadingStep(b), leadingStep(d)};
    const T scalars[] = {valueOf<T>(alpha), valueOf<T>(beta)};
    for (Index batch = 0; batch < batches; ++batch) {
      const auto first = [&](const Matrix& m) { return static_cast<T*>(m.data) + m.offset + batch * m.batchStep; };
      gemm(orientation(a), orientation(b), &sizes[0], &sizes[1], &sizes[2], &scalars[0], first(a), &steps[0], first(b),
           &steps[1], &scalars[1], first(d), &steps[2], 1, 1);
    }
  }

  static int leadingStep(const Matrix& matrix) {
    return static_cast<int>(matrix.rowStep == 1 ? matrix.columnStep : matrix.rowStep);
  }
};

template <class T>
void enqueue(const char* name, const Work& work, const Product& product) {
  auto job = std::make_unique<Job<T>>(reinterpret_cast<Gemm<T>*>(dlsym(library(), name)), work.batches, product);
  const auto run = [](void* data) { std::unique_ptr<Job<T>>(static_cast<Job<T>*>(data))->run(); };
  libraries::check(cudaLaunchHostFunc(work.stream, run, job.get()));
  std::ignore = job.release();
}

}  // namespace

bool hasSystemBlas() { return library() != nullptr; }

bool suitsSystemBlas(const Matrix& matrix) {
  const bool isByColumns = matrix.rowStep == 1;
  const Index leading = isByColumns ? matrix.columnStep : matrix.rowStep;
  return !matrix.isPointerArray && (isByColumns || matrix.columnStep == 1) && leading <= INT_MAX &&
         leading >= (isByColumns ? matrix.rows : matrix.columns);
}

void multiplyWithSystemBlas(const Work& work, const Product& product) {
  switch (work.arithmetic) {
  case CUDA_R_64F: return enqueue<double>("dgemm_", work, product);
  case CUDA_C_32F: return enqueue<std::complex<float>>("cgemm_", work, product);
  case CUDA_C_64F: return enqueue<std::complex<double>>("zgemm_", work, product);
  default: return enqueue<float>("sgemm_", work, product);
  }
}

}  // namespace cu2cl::cublas
