// The large products in which one side is a vector, and which are therefore bound by memory.
#include <climits>

#include "cublas/direct.cuh"
#include "cublas/products.h"

namespace cu2cl::cublas {
namespace {

/// The threads that share the terms of a line.
constexpr int lanesFor(bool isAlongDepth) { return isAlongDepth ? 32 : 64; }
template <bool kAlongDepth>
constexpr int kLanes = lanesFor(kAlongDepth);

constexpr Index kLongest = INT_MAX / 4;

/// Neighbours that are loaded at once.
template <class T>
struct alignas(16) Pack {
  static constexpr int kCount = 16 / sizeof(T);
  T values[kCount];

  static __device__ Pack from(const T& first) { return reinterpret_cast<const Pack&>(first); }

  /// Whether all columns are whole packs.
  static bool fillsColumnsOf(const Matrix& matrix) {
    const Index counts = matrix.rows | matrix.offset | matrix.firstRow | (matrix.columns > 1 ? matrix.columnStep : 0);
    return matrix.rowStep == 1 && counts % kCount == 0 && reinterpret_cast<std::uintptr_t>(matrix.data) % 16 == 0;
  }
};

/// The diagonals that count.
struct Band {
  int below, above;

  explicit Band(const Matrix& matrix)
      : below(static_cast<int>(std::min(matrix.below, kLongest))),
        above(static_cast<int>(std::min(matrix.above, kLongest))) {}

  __device__ bool holds(int row, int column) const { return row - column <= below && column - row <= above; }
  void dropMainDiagonal() { (below == 0 ? below : above) = -1; }
};

template <class T>
struct VectorProduct {
  Scalar alpha, beta;
  Direct<T> a, b, c, d;
  Band band;
  int rows, depth;
  bool hasUnitDiagonal = false;

  explicit VectorProduct(const Product& product)
      : alpha(product.alpha),
        beta(product.beta),
        a(product.a),
        b(product.b),
        c(product.c),
        d(product.d),
        band(product.a),
        rows(static_cast<int>(product.d.rows)),
        depth(static_cast<int>(product.a.columns)) {}
};

/// A line is a row if packs lie along the depth, and else the rows of a pack.
template <class T, bool kAlongDepth>
constexpr int kRowsPerLine = kAlongDepth ? 1 : Pack<T>::kCount;

/// Adds this lane's terms for the line that starts at `row`.
template <class T, bool kAlongDepth>
__device__ void sumLine(const VectorProduct<T>& product, int row, int lane, T* sums) {
  constexpr int kStep = kAlongDepth ? Pack<T>::kCount : 1;
  const int begin = max(row - product.band.below, 0) / kStep * kStep;
  const int end = min(row + kRowsPerLine<T, kAlongDepth> + product.band.above, product.depth);
#pragma unroll 8
  for (int k = begin + lane * kStep; k < end; k += kLanes<kAlongDepth> * kStep) {
    const Pack<T> a = Pack<T>::from(product.a.at(row, k));
    const Pack<T> b = kAlongDepth ? Pack<T>::from(product.b.at(k)) : Pack<T>{product.b.at(k)};
#pragma unroll
    for (int i = 0; i < Pack<T>::kCount; ++i) {
      const int down = kAlongDepth ? 0 : i;
      const int along = kAlongDepth ? i : 0;
      const T sum = multiplyAdd(product.a.meaningOf(a.values[i]), product.b.meaningOf(b.values[along]), sums[down]);
      sums[down] = product.band.holds(row + down, k + along) ? sum : sums[down];
    }
  }
}

template <class T, bool kAlongDepth>
__global__ void multiplyByVector(VectorProduct<T> product) {
  constexpr int kLineRows = kRowsPerLine<T, kAlongDepth>;
  constexpr int kLinesPerBlock = kThreads / kLanes<kAlongDepth>;
  constexpr int kRows = kLinesPerBlock * kLineRows;
  __shared__ T parts[kRows][kLanes<kAlongDepth> + 1];
  const int lane = kAlongDepth ? threadIdx.x % kLanes<true> : threadIdx.x / kLinesPerBlock;
  const int line = kAlongDepth ? threadIdx.x / kLanes<true> : threadIdx.x % kLinesPerBlock;
  const int firstRow = blockIdx.x * kRows;
  const T alpha = valueOf<T>(product.alpha);
  T sums[kLineRows] = {};
  if (alpha != T(0) && firstRow + line * kLineRows < product.rows)
    sumLine<T, kAlongDepth>(product, firstRow + line * kLineRows, lane, sums);
#pragma unroll
  for (int i = 0; i < kLineRows; ++i) parts[line * kLineRows + i][lane] = sums[i];
  __syncthreads();

  const int row = firstRow + threadIdx.x;
  if (threadIdx.x >= kRows || row >= product.rows) return;
  T sum = product.hasUnitDiagonal && alpha != T(0) ? product.b(row) : T(0);
  for (int other = 0; other < kLanes<kAlongDepth>; ++other) sum = sum + parts[threadIdx.x][other];
  const T beta = valueOf<T>(product.beta);
  product.d.at(row) = beta == T(0) ? scaled(alpha, sum) : scaled(alpha, sum) + scaled(beta, product.c(row));
}

template <class T>
__global__ void addOuterProduct(VectorProduct<T> product) {
  const int column = blockIdx.y;
  const T alpha = valueOf<T>(product.alpha);
  const T beta = valueOf<T>(product.beta);
  const T factor = alpha == T(0) ? T(0) : product.b(0, column);
  const auto read = [&](Index row) {
    return Pair<T>{alpha == T(0) ? T(0) : product.a(row), beta == T(0) ? T(0) : product.c(row, column)};
  };
  const int begin = max(column - product.band.above, 0);
  const int end = min(column + product.band.below + 1, product.rows);
  forFlight<T>(begin + startOfFlight<T>(), end, read, [&](Index row, Pair<T> in) {
    product.d.at(row, column) = scaled(alpha, in.x * factor) + scaled(beta, in.y);
  });
}

template <class T>
void launchByVector(const Work& work, const VectorProduct<T>& product, bool isAlongDepth) {
  const int rowsPerBlock = kThreads / lanesFor(isAlongDepth) * (isAlongDepth ? 1 : Pack<T>::kCount);
  const auto blocks = static_cast<unsigned>(libraries::divideUp(product.rows, rowsPerBlock));
  libraries::launch(isAlongDepth ? multiplyByVector<T, true> : multiplyByVector<T, false>,
                    {blocks, kThreads, work.stream}, product);
}

template <class T>
bool isDenseOrTriangle(const Matrix& matrix) {
  return Direct<T>::suits(matrix) || Direct<T>::suitsTriangle(matrix);
}

template <class T>
bool tryByVector(const Work& work, const Product& product) {
  constexpr Index kLeastSide = 256;
  const auto& [alpha, a, b, beta, c, d] = product;
  const bool isAlongDepth = Pack<T>::fillsColumnsOf(a.transposed());
  const bool hasPacks = isAlongDepth || Pack<T>::fillsColumnsOf(a);
  if (std::min(a.rows, a.columns) < kLeastSide || !hasPacks || (isAlongDepth && !Pack<T>::fillsColumnsOf(b)))
    return false;
  if (a.isMirrored() || !isDenseOrTriangle<T>(a) || !Direct<T>::suits(d)) return false;
  if (!beta.isZero() && !Direct<T>::suits(c)) return false;

  VectorProduct<T> stored(product);
  stored.hasUnitDiagonal = a.shape == Shape::UnitBanded;
  if (stored.hasUnitDiagonal) stored.band.dropMainDiagonal();
  launchByVector(work, stored, isAlongDepth);
  return true;
}

template <class T>
bool tryOuterProduct(const Work& work, const Product& product) {
  const auto& [alpha, a, b, beta, c, d] = product;
  const bool readsWhatItWrites =
      Direct<T>::suits(c) || (isDenseOrTriangle<T>(c) && c.shape == d.shape && c.below == d.below);
  if (!hasLongColumns(work, d) || !Direct<T>::suits(a) || !isDenseOrTriangle<T>(d) ||
      !(beta.isZero() || readsWhatItWrites))
    return false;
  VectorProduct<T> outer(product);
  outer.band = Band(d);
  libraries::launch(addOuterProduct<T>, flightsFor<T>(work, d), outer);
  return true;
}

}  // namespace

bool tryVectorProduct(const Work& work, const Product& product) {
  const Matrix& a = product.a;
  if (work.batches > 1 || work.arithmetic == CUDA_R_32I || std::max(a.rows, a.columns) > kLongest) return false;
  bool isDone = false;
  withFloatingType(work.arithmetic, [&]<class T>(T) {
    if (!Direct<T>::suits(product.b)) return;
    if (a.columns == 1) {
      isDone = tryOuterProduct<T>(work, product);
    } else if (product.d.columns == 1) {
      isDone = tryByVector<T>(work, product);
    }
  });
  return isDone;
}

}  // namespace cu2cl::cublas
