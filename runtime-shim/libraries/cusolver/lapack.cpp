#include "cusolver/lapack.h"

#include <dlfcn.h>

#include <array>
#include <climits>
#include <deque>
#include <string>
#include <tuple>
#include <vector>

#include "common/system_library.h"

namespace cu2cl::cusolver {
namespace {

using cublas::isComplex;

constexpr const char* kLibraries[] = {"libopenblas.so.0", "libmkl_rt.so.2", "libflexiblas.so.3", "liblapack.so.3"};

/// How the names of the routines for Hermitian and unitary matrices start, for real and for complex types.
constexpr std::pair<std::string_view, std::string_view> kComplexNames[] = {
    {"syev", "heev"}, {"syg", "heg"}, {"sytrd", "hetrd"}, {"or", "un"}};

void* library() {
  static void* const opened = libraries::openFirstWith("dgetrf_", kLibraries);
  if (opened == nullptr) throw Failure{CUSOLVER_STATUS_NOT_INITIALIZED, "it needs LAPACK: install OpenBLAS"};
  return opened;
}

void* routineFor(cudaDataType type, std::string_view name) {
  std::string symbol(name);
  for (const auto& [real, complex] : kComplexNames) {
    if (isComplex(type) && name.starts_with(real)) symbol.replace(0, real.size(), complex);
  }
  const char* letters = isComplex(type) ? "cz" : "sd";
  void* routine = dlsym(library(), (letters[realTypeOf(type) == CUDA_R_64F ? 1 : 0] + symbol + '_').c_str());
  if (routine == nullptr) throw Failure{CUSOLVER_STATUS_INTERNAL_ERROR, "the system's LAPACK lacks a routine"};
  return routine;
}

/// Fortran takes the address of each argument, and then the length of each string.
class Call {
 public:
  Call(cudaDataType type, std::string_view name, std::initializer_list<Argument> arguments)
      : type_(type), routine_(routineFor(type, name)) {
    for (const Argument& argument : arguments) std::visit([&](const auto& value) { add(value); }, argument);
  }

  const int& addInteger(Index value) {
    if (value > INT_MAX) throw Failure{CUSOLVER_STATUS_NOT_SUPPORTED, "the matrix is too large for LAPACK"};
    words_.at(count_++) = &integers_.emplace_back(static_cast<int>(value));
    return integers_.back();
  }

  void run() {
    // Words that the routine does not take do no harm.
    std::fill(words_.begin() + count_, words_.end(), reinterpret_cast<const void*>(1));
    if (!asked_.empty()) invoke();
    for (const auto& [word, answer] : asked_) {
      // A float may have been rounded down.
      const auto length = static_cast<Index>(answer.at(0).real() * (1 + 1e-6)) + 1;
      const std::size_t end = std::exchange(count_, word);
      addSpace(answer.type(), length);
      addInteger(length);
      count_ = end;
    }
    invoke();
  }

 private:
  void add(const char& letter) { words_.at(count_++) = &letter; }
  void add(int value) { addInteger(value); }
  void add(Index value) { addInteger(value); }
  void add(const Vector& vector) { words_.at(count_++) = vector.elements.data(); }

  void add(const HostMatrix& matrix) {
    add(Vector{matrix});
    add(matrix.columnStep());
  }

  void add(RealWork work) {
    if (isComplex(type_)) addSpace(realTypeOf(type_), work.length);
  }

  void add(Asked kind) {
    if (kind == Asked::Reals && !isComplex(type_)) return;
    const std::size_t word = count_;
    addSpace(kind == Asked::Elements ? type_ : kind == Asked::Reals ? realTypeOf(type_) : CUDA_R_32I, 1);
    asked_.emplace_back(word, spaces_.back());
    add(-1);
  }

  void addSpace(cudaDataType type, Index length) { add(Vector{spaces_.emplace_back(type, length)}); }

  void invoke() const {
    std::apply([&](auto... words) { reinterpret_cast<void (*)(decltype(words)...)>(routine_)(words...); }, words_);
  }

  cudaDataType type_;
  void* routine_;
  std::array<const void*, 24> words_{};
  std::size_t count_ = 0;
  std::deque<int> integers_;
  std::vector<HostMatrix> spaces_;
  std::vector<std::pair<std::size_t, HostMatrix>> asked_;  ///< The place of each among the words, and its answer.
};

}  // namespace

void requireLapack() { library(); }

int lapack(cudaDataType type, std::string_view name, std::initializer_list<Argument> arguments) {
  Call call(type, name, arguments);
  const int& info = call.addInteger(0);
  call.run();
  if (info < 0) throw Failure{CUSOLVER_STATUS_INVALID_VALUE, "LAPACK refuses an argument"};
  return info;
}

void auxiliary(cudaDataType type, std::string_view name, std::initializer_list<Argument> arguments) {
  Call(type, name, arguments).run();
}

double residualOf(const HostMatrix& a, const HostMatrix& x, const HostMatrix& y, const HostMatrix& values) {
  const HostMatrix one(a.type(), 1);
  const HostMatrix zero(a.type(), 1);
  const HostMatrix product(a.type(), a.rows(), values.rows());
  one.fill(1);
  auxiliary(a.type(), "gemm",
            {'N', 'N', a.rows(), values.rows(), a.columns(), Vector{one}, a, x, Vector{zero}, product});
  double squares = 0;
  for (Index j = 0; j < product.columns(); ++j) {
    for (Index i = 0; i < product.rows(); ++i) squares += std::norm(product.at(i, j) - y.at(i, j) * values.at(j));
  }
  return std::sqrt(squares);
}

}  // namespace cu2cl::cusolver
