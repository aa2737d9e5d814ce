#include "cusolver/host_matrix.h"

#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace cu2cl::cusolver {
namespace {

using cublas::sizeOf;
using libraries::check;

auto withElement(cudaDataType type, std::byte* address, const auto& use) {
  switch (type) {
  case CUDA_R_32I: return use(*reinterpret_cast<int*>(address));
  case CUDA_R_64I: return use(*reinterpret_cast<Index*>(address));
  case CUDA_R_32F: return use(*reinterpret_cast<float*>(address));
  case CUDA_R_64F: return use(*reinterpret_cast<double*>(address));
  case CUDA_C_32F: return use(*reinterpret_cast<std::complex<float>*>(address));
  default: return use(*reinterpret_cast<std::complex<double>*>(address));
  }
}

/// Whether the batch is one matrix with the columns of all.
bool isOneMatrix(const Work& work, const Matrix& matrix) {
  return !matrix.isPointerArray && (work.batches == 1 || matrix.batchStep == matrix.columnStep * matrix.columns);
}

std::byte* firstOf(const Matrix& matrix) {
  return static_cast<std::byte*>(matrix.data) + matrix.offset * sizeOf(matrix.type);
}

struct Columns {
  void* first;
  Index step;
};

/// Copies a batch that is one matrix, with the sizes of `shape`.
void copyColumns(const Work& work, const Matrix& shape, Columns to, Columns from) {
  const size_t size = sizeOf(shape.type);
  const size_t width = size * shape.rows;
  const size_t height = shape.columns * work.batches;
  if (height == 1 || (to.step == shape.rows && from.step == shape.rows)) {
    check(cudaMemcpyAsync(to.first, from.first, width * height, cudaMemcpyDefault, work.stream));
  } else {
    check(cudaMemcpy2DAsync(to.first, size * to.step, from.first, size * from.step, width, height, cudaMemcpyDefault,
                            work.stream));
  }
  check(cudaStreamSynchronize(work.stream));
}

}  // namespace

HostMatrix::HostMatrix(cudaDataType type, Index rows, Index columns, Index batches)
    : type_(type),
      rows_(rows),
      columns_(columns),
      columnStep_(rows),
      batchStep_(rows * columns),
      storage_(new std::byte[batchStep_ * batches * sizeOf(type)]()),
      first_(storage_.get()) {}

HostMatrix HostMatrix::fetch(const Work& work, const Matrix& from) {
  HostMatrix copy(from.type, from.rows, from.columns, work.batches);
  if (copy.batchStep_ * work.batches == 0) return copy;
  if (isOneMatrix(work, from)) {
    copyColumns(work, from, {copy.first_, from.rows}, {firstOf(from), from.columnStep});
    return copy;
  }
  const Work typed = {work.stream, from.type, work.batches};
  const cublas::ScratchMatrix gathered(typed, from.type, from.rows, from.columns);
  cublas::assign(typed, gathered.view(), from);
  return fetch(work, gathered.view());
}

void HostMatrix::store(const Work& work, const Matrix& to) const {
  if (to.rows * to.columns * work.batches == 0) return;
  if (isOneMatrix(work, to) && (work.batches == 1 || batchStep_ == columnStep_ * to.columns))
    return copyColumns(work, to, {firstOf(to), to.columnStep}, {first_, columnStep_});
  const Work typed = {work.stream, type_, work.batches};
  const cublas::ScratchMatrix gathered(typed, type_, rows_, columns_);
  store(work, gathered.view());
  cublas::assign(typed, to, gathered.view());
}

std::byte* HostMatrix::addressOf(Index row, Index column) const {
  return first_ + (row + column * columnStep_) * sizeOf(type_);
}

void HostMatrix::forEachPlace(const auto& visit) const {
  for (Index column = 0; column < columns_; ++column) {
    for (Index row = 0; row < rows_; ++row) visit(row, column);
  }
}

HostMatrix::Number HostMatrix::at(Index row, Index column) const {
  return withElement(type_, addressOf(row, column),
                     [](auto element) { return Number(std::real(element), std::imag(element)); });
}

void HostMatrix::set(Index row, Index column, Number value) const {
  withElement(type_, addressOf(row, column), [&]<class T>(T& element) {
    if constexpr (std::is_arithmetic_v<T>) {
      element = static_cast<T>(value.real());
    } else {
      element = static_cast<T>(value);
    }
  });
}

HostMatrix HostMatrix::member(Index batch) const {
  HostMatrix view = *this;
  view.first_ += batch * batchStep_ * sizeOf(type_);
  return view;
}

HostMatrix HostMatrix::block(Index row, Index column, Index rows, Index columns) const {
  HostMatrix view = *this;
  view.first_ = addressOf(row, column);
  view.rows_ = rows;
  view.columns_ = columns;
  return view;
}

void HostMatrix::assign(const HostMatrix& from) const {
  forEachPlace([&](Index row, Index column) { set(row, column, from.at(row, column)); });
}

void HostMatrix::fill(Number value) const {
  forEachPlace([&](Index row, Index column) { set(row, column, value); });
}

HostMatrix HostMatrix::convertedTo(cudaDataType type) const {
  HostMatrix result(type, rows_, columns_);
  result.assign(*this);
  return result;
}

HostMatrix HostMatrix::adjoint() const {
  HostMatrix result(type_, columns_, rows_);
  forEachPlace([&](Index i, Index j) { result.set(j, i, std::conj(at(i, j))); });
  return result;
}

HostMatrix HostMatrix::mirrored(char uplo) const {
  HostMatrix result(type_, rows_, columns_);
  forEachPlace([&](Index i, Index j) {
    const Number value = (uplo == 'L') == (i > j) ? at(i, j) : std::conj(at(j, i));
    result.set(i, j, i == j ? value.real() : value);
  });
  return result;
}

bool HostMatrix::isFinite() const {
  bool holds = true;
  forEachPlace([&](Index row, Index column) {
    const Number value = at(row, column);
    holds &= std::isfinite(value.real()) && std::isfinite(value.imag());
  });
  return holds;
}

void report(const Work& work, int* info, int value) {
  if (info == nullptr) return;
  // Success needs no wait for the stream.
  check(value == 0 ? cudaMemsetAsync(info, 0, sizeof value, work.stream)
                   : cudaMemcpyAsync(info, &value, sizeof value, cudaMemcpyDefault, work.stream));
}

void solveEach(const Work& work, int* info, const std::function<int(Index batch)>& solve) {
  constexpr Index kLeastForThread = 16;
  const HostMatrix results(CUDA_R_32I, work.batches);
  std::atomic<Index> next = 0;
  const auto takeTurns = [&] {
    for (Index batch = next++; batch < work.batches; batch = next++) results.set(batch, 0, solve(batch));
  };
  std::vector<std::future<void>> helpers;
  const Index threads = std::min<Index>(std::thread::hardware_concurrency(), work.batches / kLeastForThread);
  for (Index i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, takeTurns));
  takeTurns();
  for (std::future<void>& helper : helpers) helper.get();
  if (info != nullptr) results.store({work.stream}, vectorOf(info, work.batches));
}

}  // namespace cu2cl::cusolver
