// LU and QR factorizations of batches of small matrices. A block takes one matrix, and its threads take columns.
#include "cublas/elements.cuh"

namespace cu2cl::cublas {
namespace {

constexpr int kTeam = 32;

/// One dense matrix of a batch.
template <class T>
class Member {
 public:
  __device__ Member(const Matrix& batch, Index index)
      : data_(addressOf<T>(batch, {index, 0, 0})), columnStep_(batch.columnStep) {}

  __device__ T& operator()(int row, int column) const { return data_[row + column * columnStep_]; }

  __device__ void exchange(int row, int otherRow, int column) const {
    const T value = (*this)(row, column);
    (*this)(row, column) = (*this)(otherRow, column);
    (*this)(otherRow, column) = value;
  }

 private:
  T* data_;
  Index columnStep_;
};

template <class T>
__device__ int findPivot(const Member<T>& a, int size, int column) {
  int pivot = column;
  for (int row = column + 1; row < size; ++row) {
    if (magnitude(a(row, column)) > magnitude(a(pivot, column))) pivot = row;
  }
  return pivot;
}

template <class T>
__global__ void eliminate(Matrix batch, int* pivots) {
  const Member<T> a(batch, blockIdx.x);
  const int size = static_cast<int>(batch.rows);
  const int thread = threadIdx.x;
  for (int step = 0; step < size; ++step) {
    const int pivot = pivots ? findPivot(a, size, step) : step;
    const T divisor = a(pivot, step);
    if (pivots && thread == 0) pivots[Index{blockIdx.x} * size + step] = pivot + 1;
    __syncthreads();
    for (int column = thread; column < size; column += kTeam) a.exchange(step, pivot, column);
    __syncthreads();
    for (int row = step + 1 + thread; row < size && divisor != T(0); row += kTeam) {
      const T factor = a(row, step) = a(row, step) / divisor;
      for (int column = step + 1; column < size; ++column) a(row, column) = a(row, column) - factor * a(step, column);
    }
    __syncthreads();
  }
}

template <class T>
__global__ void exchangeInColumns(Matrix batch, const int* pivots, int steps, bool backwards, Index count) {
  if (threadNumber() >= count) return;
  const Index index = threadNumber() / batch.columns;
  const Member<T> x(batch, index);
  for (int step = 0; step < steps; ++step) {
    const int row = backwards ? steps - 1 - step : step;
    x.exchange(row, pivots[index * steps + row] - 1, threadNumber() % batch.columns);
  }
}

template <class T>
__global__ void scanDiagonals(Matrix batch, int* info, Index count) {
  if (threadNumber() >= count) return;
  const Member<T> a(batch, threadNumber());
  int found = 0;
  for (int i = static_cast<int>(batch.columns) - 1; i >= 0; --i) {
    if (a(i, i) == T(0)) found = i + 1;
  }
  info[threadNumber()] = found;
}

/// Householder's reflection that zeroes a column of A below its diagonal, where its vector is then kept.
template <class T>
class Reflection {
 public:
  __device__ Reflection(const Member<T>& a, int rows, int step) : a_(a), rows_(rows), step_(step) {
    RealOf<T> length = 0;
    for (int row = step; row < rows; ++row) length = hypot(length, hypot(real(a(row, step)), imaginary(a(row, step))));
    const T head = a(step, step);
    diagonal_ = -copysign(length, real(head));
    scale_ = length == 0 ? T(0) : T(1) / (head - diagonal_);
    weight_ = length == 0 ? T(0) : conjugate((diagonal_ - head) / diagonal_);
  }

  __device__ void apply(const Member<T>& x, int column) const {
    T along = x(step_, column);
    for (int row = step_ + 1; row < rows_; ++row) along = along + conjugate(vector(row)) * x(row, column);
    along = along * weight_;
    x(step_, column) = x(step_, column) - along;
    for (int row = step_ + 1; row < rows_; ++row) x(row, column) = x(row, column) - along * vector(row);
  }

  __device__ void keep(int row) const { a_(row, step_) = row == step_ ? diagonal_ : vector(row); }

 private:
  __device__ T vector(int row) const { return a_(row, step_) * scale_; }

  Member<T> a_;
  int rows_, step_;
  T diagonal_, scale_, weight_;
};

template <class T>
__global__ void reflect(Matrix batchA, Matrix batchX) {
  const Member<T> a(batchA, blockIdx.x);
  const Member<T> x(batchX, blockIdx.x);
  const int rows = static_cast<int>(batchA.rows);
  const int thread = threadIdx.x;
  for (int step = 0; step < batchA.columns; ++step) {
    const Reflection<T> reflection(a, rows, step);
    for (int column = step + 1 + thread; column < batchA.columns; column += kTeam) reflection.apply(a, column);
    for (int column = thread; column < batchX.columns; column += kTeam) reflection.apply(x, column);
    __syncthreads();
    for (int row = step + thread; row < rows; row += kTeam) reflection.keep(row);
  }
}

libraries::LaunchShape teamsFor(const Work& work) { return {static_cast<unsigned>(work.batches), kTeam, work.stream}; }

}  // namespace

void factorizeLu(const Work& work, const Matrix& a, int* pivots, int* info) {
  withFloatingType(work.arithmetic, [&]<class T>(T) { libraries::launch(eliminate<T>, teamsFor(work), a, pivots); });
  findZeroPivots(work, a, info);
}

void exchangeRows(const Work& work, const Matrix& x, const int* pivots, Index steps, bool backwards) {
  const Index count = work.batches * x.columns;
  if (!pivots || count == 0) return;
  withFloatingType(work.arithmetic, [&]<class T>(T) {
    libraries::launch(exchangeInColumns<T>, threadsFor(work, count), x, pivots, static_cast<int>(steps), backwards,
                      count);
  });
}

void findZeroPivots(const Work& work, const Matrix& a, int* info) {
  if (!info) return;
  withFloatingType(work.arithmetic, [&]<class T>(T) {
    libraries::launch(scanDiagonals<T>, threadsFor(work, work.batches), a, info, work.batches);
  });
}

void factorizeQr(const Work& work, const Matrix& a, const Matrix& x) {
  withFloatingType(work.arithmetic, [&]<class T>(T) { libraries::launch(reflect<T>, teamsFor(work), a, x); });
}

}  // namespace cu2cl::cublas
