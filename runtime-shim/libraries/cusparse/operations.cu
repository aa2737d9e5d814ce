#include <algorithm>

#include "cusparse/kernels.cuh"
#include "cusparse/operations.h"

namespace cu2cl::libraries::sparse {
namespace {

template <class Real>
__device__ void addAtomically(Real& sum, Real x) {
  atomicAdd(&sum, x);
}
template <class Real>
__device__ void addAtomically(Complex<Real>& sum, Complex<Real> x) {
  atomicAdd(&sum.real, x.real);
  atomicAdd(&sum.imaginary, x.imaginary);
}

template <class T>
__device__ T termOf(const Product& p, int64_t entry, int64_t rowOfB, int64_t column) {
  return conjugateIf(p.conjugatesA, static_cast<const T*>(p.a.values)[entry]) *
         conjugateIf(p.conjugatesB, p.b.at<T>(rowOfB, column));
}

/// Each element of c is summed by a team of `1 << teamBits` threads.
template <class T>
__global__ void gatherRows(Product p, Scalar<T> alpha, Scalar<T> beta, int teamBits) {
  __shared__ T sums[kThreads];
  const int team = 1 << teamBits;
  const int member = threadIdx.x & (team - 1);
  const int64_t element = threadNumber() >> teamBits;
  const int64_t row = p.c.columns == 1 ? element : element / p.c.columns;
  const int64_t column = element - row * p.c.columns;

  T sum = {};
  if (row < p.c.rows) {
    const int64_t end = p.a.startOf(row + 1);
    for (int64_t i = p.a.startOf(row) + member; i < end; i += team) sum = sum + termOf<T>(p, i, p.a.minor[i], column);
  }
  sums[threadIdx.x] = sum;
  __syncthreads();
  if (row >= p.c.rows || member != 0) return;
  for (int other = 1; other < team; ++other) sum = sum + sums[threadIdx.x + other];
  T& result = p.c.at<T>(row, column);
  result = alpha.get() * sum + beta.times(result);
}

template <class T>
__global__ void scale(Dense matrix, Scalar<T> factor) {
  if (threadNumber() >= matrix.rows * matrix.columns) return;
  T& element = matrix.at<T>(threadNumber() / matrix.columns, threadNumber() % matrix.columns);
  element = factor.times(element);
}

template <class T>
__global__ void scatterEntries(Product p, Scalar<T> alpha) {
  const int64_t entry = threadNumber() / p.c.columns;
  const int64_t column = threadNumber() % p.c.columns;
  if (entry >= p.a.entries) return;
  const int64_t line = p.a.lineOf(entry);
  const int64_t place = p.a.minor[entry];
  addAtomically(p.c.at<T>(p.linesAreRows ? line : place, column),
                alpha.get() * termOf<T>(p, entry, p.linesAreRows ? place : line, column));
}

template <class T>
__global__ void sampleEntries(Dense a, Dense b, Sparse c, Scalar<T> alpha, Scalar<T> beta) {
  const int64_t entry = threadNumber();
  if (entry >= c.entries) return;
  const int64_t row = c.lineOf(entry), column = c.minor[entry];
  T sum = {};
  for (int64_t i = 0; i < a.columns; ++i) sum = sum + a.at<T>(row, i) * b.at<T>(i, column);
  T& result = static_cast<T*>(c.values)[entry];
  result = alpha.get() * sum + beta.times(result);
}

template <class T>
__global__ void combineRows(Sparse a, Sparse b, Sparse c) {
  const int64_t row = threadNumber();
  if (row >= c.lines) return;
  const int64_t first = c.major[row], count = c.major[row + 1] - first;
  const Indices columns = {static_cast<int*>(c.minor.data) + first};
  T* sums = static_cast<T*>(c.values) + first;
  for (int64_t i = 0; i < count; ++i) sums[i] = T{};
  for (int64_t i = a.major[row]; i < a.major[row + 1]; ++i) {
    const int64_t inner = a.minor[i];
    for (int64_t j = b.major[inner]; j < b.major[inner + 1]; ++j) {
      T& sum = sums[columns.countBelow(b.minor[j], count)];
      sum = sum + static_cast<const T*>(a.values)[i] * static_cast<const T*>(b.values)[j];
    }
  }
}

template <class T>
__global__ void blend(Sparse from, Sparse to, Scalar<T> alpha, Scalar<T> beta) {
  const int64_t entry = threadNumber();
  if (entry >= from.entries) return;
  to.minor.set(entry, from.minor[entry]);
  T& result = static_cast<T*>(to.values)[entry];
  result = alpha.get() * static_cast<const T*>(from.values)[entry] + beta.times(result);
}

template <class T>
__global__ void placeEntries(Sparse from, Dense to) {
  const int64_t entry = threadNumber();
  if (entry < from.entries) to.at<T>(from.lineOf(entry), from.minor[entry]) = static_cast<const T*>(from.values)[entry];
}

template <class T>
__global__ void countInRows(Dense from, int64_t* counts) {
  const int64_t row = threadNumber();
  if (row >= from.rows) return;
  int64_t count = 0;
  for (int64_t column = 0; column < from.columns; ++column) count += !(from.at<T>(row, column) == T{});
  counts[row] = count;
}

template <class T>
__global__ void collectRows(Dense from, const int64_t* starts, Sparse to) {
  const int64_t row = threadNumber();
  if (row >= from.rows) return;
  int64_t entry = starts[row];
  for (int64_t column = 0; column < from.columns; ++column) {
    const T value = from.at<T>(row, column);
    if (value == T{}) continue;
    if (!to.isCompressed) to.major.set(entry, row);
    to.minor.set(entry, column);
    static_cast<T*>(to.values)[entry++] = value;
  }
}

template <class T>
__global__ void gatherValues(const T* from, Indices places, int64_t count, T* to) {
  if (threadNumber() >= count) return;
  const int64_t place = places[threadNumber()];
  to[threadNumber()] = place < 0 ? T{} : from[place];
}

template <class T>
__global__ void scatterValues(const T* from, Indices places, int64_t count, T* to) {
  if (threadNumber() < count) to[places[threadNumber()]] = from[threadNumber()];
}

template <class T>
__global__ void addValues(const T* from, Indices places, int64_t count, Dense to, Scalar<T> alpha) {
  if (threadNumber() >= count) return;
  T& sum = to.at<T>(places[threadNumber()], 0);
  sum = sum + alpha.get() * from[threadNumber()];
}

__global__ void findStarts(Sparse from, Indices starts) {
  if (threadNumber() <= from.lines) starts.set(threadNumber(), from.startOf(threadNumber()));
}

__global__ void findLines(Sparse from, Indices lines) {
  if (threadNumber() < from.entries) lines.set(threadNumber(), from.lineOf(threadNumber()));
}

/// Neighbouring threads should read neighbouring memory: along the row of a, unless b has wide rows to share out.
int teamBitsFor(const Product& p) {
  constexpr int kMostBits = 5;
  constexpr int kEntriesPerThread = 4;
  const int64_t entriesPerThread = p.a.entries / std::max<int64_t>(p.c.rows * p.c.columns, 1);
  int bits = 0;
  while (bits < kMostBits && entriesPerThread >> (bits + 1) >= kEntriesPerThread) ++bits;
  return bits;
}

}  // namespace

bool isValueType(cudaDataType type) {
  return withType(type, [](auto) {});
}

size_t sizeOf(cudaDataType type) {
  size_t size = 0;
  withType(type, [&](auto value) { size = sizeof value; });
  return size;
}

void multiply(const Product& p, cudaDataType type, cudaStream_t stream) {
  withType(type, [&]<class T>(T) {
    const Scalar<T> alpha(p.alpha, p.scalarsAreOnDevice), beta(p.beta, p.scalarsAreOnDevice);
    const int64_t elements = p.c.rows * p.c.columns;
    if (p.linesAreRows && p.a.entries > 0 && (p.a.isCompressed || p.isRepeatable)) {
      const int teamBits = teamBitsFor(p);
      launchThreads(gatherRows<T>, elements << teamBits, stream, p, alpha, beta, teamBits);
    } else {
      launchThreads(scale<T>, elements, stream, p.c, beta);
      launchThreads(scatterEntries<T>, p.a.entries * p.c.columns, stream, p, alpha);
    }
  });
}

void sampleProduct(const Dense& a, const Dense& b, const Sparse& c, const Weights& w, cudaDataType type,
                   cudaStream_t stream) {
  withType(type, [&]<class T>(T) {
    launchThreads(sampleEntries<T>, c.entries, stream, a, b, c, {w.alpha, w.areOnDevice}, {w.beta, w.areOnDevice});
  });
}

void multiplySparse(const Sparse& a, const Sparse& b, const Sparse& c, cudaDataType type, cudaStream_t stream) {
  if (c.entries > 0) withType(type, [&]<class T>(T) { launchThreads(combineRows<T>, c.lines, stream, a, b, c); });
}

void blendEntries(const Sparse& from, const Sparse& to, const Weights& w, cudaDataType type, cudaStream_t stream) {
  withType(type, [&]<class T>(T) {
    launchThreads(blend<T>, from.entries, stream, from, to, {w.alpha, w.areOnDevice}, {w.beta, w.areOnDevice});
  });
}

void expand(const Sparse& from, const Dense& to, cudaDataType type, cudaStream_t stream) {
  withType(type, [&]<class T>(T zero) {
    launchThreads(scale<T>, to.rows * to.columns, stream, to, {&zero, false});
    launchThreads(placeEntries<T>, from.entries, stream, from, to);
  });
}

void countNonZeros(const Dense& from, int64_t* counts, cudaDataType type, cudaStream_t stream) {
  withType(type, [&]<class T>(T) { launchThreads(countInRows<T>, from.rows, stream, from, counts); });
}

void compress(const Dense& from, const int64_t* starts, const Sparse& to, cudaDataType type, cudaStream_t stream) {
  withType(type, [&]<class T>(T) { launchThreads(collectRows<T>, from.rows, stream, from, starts, to); });
}

void gather(const void* from, Indices places, int64_t count, void* to, cudaDataType type, cudaStream_t stream) {
  withType(type, [&]<class T>(T) {
    launchThreads(gatherValues<T>, count, stream, static_cast<const T*>(from), places, count, static_cast<T*>(to));
  });
}

void scatter(const void* from, Indices places, int64_t count, void* to, cudaDataType type, cudaStream_t stream) {
  withType(type, [&]<class T>(T) {
    launchThreads(scatterValues<T>, count, stream, static_cast<const T*>(from), places, count, static_cast<T*>(to));
  });
}

void addScattered(const void* from, Indices places, int64_t count, const Dense& to, const Weights& w, cudaDataType type,
                  cudaStream_t stream) {
  withType(type, [&]<class T>(T) {
    launchThreads(scale<T>, to.rows, stream, to, {w.beta, w.areOnDevice});
    launchThreads(addValues<T>, count, stream, static_cast<const T*>(from), places, count, to,
                  {w.alpha, w.areOnDevice});
  });
}

void writeStarts(const Sparse& from, Indices starts, cudaStream_t stream) {
  launchThreads(findStarts, from.lines + 1, stream, from, starts);
}

void writeLines(const Sparse& from, Indices lines, cudaStream_t stream) {
  launchThreads(findLines, from.entries, stream, from, lines);
}

}  // namespace cu2cl::libraries::sparse
