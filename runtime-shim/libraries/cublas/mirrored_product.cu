// A symmetric or Hermitian matrix times a vector. While the cache holds the matrix, launches cost most, and one kernel
// reads each element twice. Beyond that, tiles read it once, for its row and its column, and a second kernel adds up
// what they leave. Either way the order is fixed, and so the result.
#include "cublas/direct.cuh"
#include "cublas/products.h"
#include "cublas/triangle.cuh"

namespace cu2cl::cublas {
namespace {

template <class T>
struct MirroredProduct {
  Scalar alpha, beta;
  Triangle<T> a;
  Direct<T> x, c, d;
  bool isHermitian;

  explicit MirroredProduct(const Product& product)
      : alpha(product.alpha),
        beta(product.beta),
        a(product.a),
        x(product.b),
        c(product.c),
        d(product.d),
        isHermitian(product.a.shape == Shape::Hermitian) {}

  __device__ bool hasTerms() const { return valueOf<T>(alpha) != T(0); }
  __device__ T mirrored(T element) const { return isHermitian ? conjugate(element) : element; }
  __device__ T onDiagonal(T element) const { return isHermitian ? T(real(element)) : element; }

  __device__ void finish(int row, T sum) const {
    const T product = scaled(valueOf<T>(alpha), sum);
    const T weight = valueOf<T>(beta);
    d.at(row) = weight == T(0) ? product : product + scaled(weight, c(row));
  }
};

template <int kCount, class T>
__device__ T sumOf(const T* terms) {
  T sum = terms[0];
#pragma unroll
  for (int i = 1; i < kCount; ++i) sum = sum + terms[i];
  return sum;
}

/// The threads that share the terms of a row.
constexpr int kLanes = 32;
constexpr int kRowsPerBlock = kThreads / kLanes;

/// This lane's terms from the stored part of a row, or from the column that mirrors the rest.
template <class T, bool kIsMirrored>
__device__ T sumHalfRow(const MirroredProduct<T>& product, int row, int lane) {
  constexpr int kTermsAtOnce = sizeof(T) == 16 ? 4 : 8;
  const Triangle<T>& a = product.a;
  T sum = 0;
  if (row >= a.size() || !product.hasTerms()) return sum;
  const bool isLeft = a.isLower() != kIsMirrored;
  const int begin = isLeft ? 0 : row + 1;
  const int end = isLeft ? row : a.size();
  for (int first = begin + lane; first < end; first += kTermsAtOnce * kLanes) {
    Pair<T> terms[kTermsAtOnce];
#pragma unroll
    for (int i = 0; i < kTermsAtOnce; ++i) {
      const int k = min(first + i * kLanes, end - 1);
      terms[i] = {kIsMirrored ? product.mirrored(a(k, row)) : a(row, k), product.x(k)};
    }
#pragma unroll
    for (int i = 0; i < kTermsAtOnce; ++i) {
      if (first + i * kLanes < end) sum = multiplyAdd(terms[i].x, terms[i].y, sum);
    }
  }
  return sum;
}

/// Threads share the two halves differently, so that neighbours read neighbours in both.
template <class T>
__global__ void multiplyRows(MirroredProduct<T> product) {
  __shared__ T sums[kRowsPerBlock][2 * kLanes + 1];
  const int first = blockIdx.x * kRowsPerBlock;
  const int line = threadIdx.x % kRowsPerBlock;
  const int lane = threadIdx.x / kRowsPerBlock;
  const int mirroredLine = threadIdx.x / kLanes;
  const int mirroredLane = threadIdx.x % kLanes;
  const int row = first + line;
  sums[line][lane] = sumHalfRow<T, false>(product, row, lane);
  sums[mirroredLine][kLanes + mirroredLane] = sumHalfRow<T, true>(product, first + mirroredLine, mirroredLane);
  __syncthreads();

  if (lane != 0 || row >= product.a.size()) return;
  const T diagonal = product.hasTerms() ? product.onDiagonal(product.a(row, row)) * product.x(row) : T(0);
  product.finish(row, diagonal + sumOf<2 * kLanes>(sums[line]));
}

/// A block is a square of threads, each with a square of the tile: rows this far apart, and neighbouring columns.
constexpr int kThreadsPerSide = 16;
static_assert(kThreadsPerSide * kThreadsPerSide == kThreads);
/// The sums of the widest type must fit in 32 KiB of shared memory.
template <class T>
constexpr int kShare = sizeof(T) == 16 ? 3 : 4;
template <class T>
constexpr int kSide = kShare<T> * kThreadsPerSide;
/// On a multiprocessor, so that some load while others add up.
template <class T>
constexpr int kLeastBlocks = sizeof(T) == 4 ? 6 : 4;

template <class T>
struct Sums {
  T ofRows[kShare<T>];
  T ofColumns[kShare<T>];
};

/// This thread's terms, from its first row and column on. A tile is whole unless it meets the diagonal or an edge.
template <class T, bool kIsWhole>
__device__ Sums<T> sumShare(const MirroredProduct<T>& product, int firstRow, int firstColumn) {
  const Triangle<T>& a = product.a;
  const auto rowAt = [&](int i) { return firstRow + i * kThreadsPerSide; };
  const auto isStored = [&](int i, int j) { return kIsWhole || a.holds(rowAt(i), firstColumn + j); };
  const auto xAt = [&](int index) { return product.x(kIsWhole ? index : min(index, a.size() - 1)); };
  T stored[kShare<T>][kShare<T>];
  T xOfRows[kShare<T>];
#pragma unroll
  for (int j = 0; j < kShare<T>; ++j) {
    const Index start = a.startOfColumn(firstColumn + j) + firstRow;
#pragma unroll
    for (int i = 0; i < kShare<T>; ++i) stored[j][i] = isStored(i, j) ? a.storedAt(start + i * kThreadsPerSide) : T(0);
  }
#pragma unroll
  for (int i = 0; i < kShare<T>; ++i) xOfRows[i] = xAt(rowAt(i));

  Sums<T> sums = {};
#pragma unroll
  for (int j = 0; j < kShare<T>; ++j) {
    const T xOfColumn = xAt(firstColumn + j);
#pragma unroll
    for (int i = 0; i < kShare<T>; ++i) {
      if (!isStored(i, j)) continue;
      const bool isDiagonal = !kIsWhole && rowAt(i) == firstColumn + j;
      const T element = a.meaningOf(stored[j][i]);
      sums.ofRows[i] = multiplyAdd(isDiagonal ? product.onDiagonal(element) : element, xOfColumn, sums.ofRows[i]);
      if (!isDiagonal) sums.ofColumns[j] = multiplyAdd(product.mirrored(element), xOfRows[i], sums.ofColumns[j]);
    }
  }
  return sums;
}

/// `parts` gets a column for each column of tiles in the full matrix: the product of those tiles alone.
template <class T>
__global__ void __launch_bounds__(kThreads, kLeastBlocks<T>)
    multiplyTiles(MirroredProduct<T> product, Direct<T> parts) {
  __shared__ T ofRows[kSide<T>][kThreadsPerSide + 1];
  __shared__ T ofColumns[kSide<T>][kThreadsPerSide + 1];
  const int size = product.a.size();
  const int top = blockIdx.x * kSide<T>;
  const int left = blockIdx.y * kSide<T>;
  if (!product.a.holds(top, left) || !product.hasTerms()) return;

  const int down = threadIdx.x % kThreadsPerSide;
  const int across = threadIdx.x / kThreadsPerSide;
  const int firstColumn = across * kShare<T>;
  const bool isWhole = top != left && max(top, left) + kSide<T> <= size;
  const Sums<T> sums = isWhole ? sumShare<T, true>(product, top + down, left + firstColumn)
                               : sumShare<T, false>(product, top + down, left + firstColumn);
#pragma unroll
  for (int i = 0; i < kShare<T>; ++i) {
    ofRows[down + i * kThreadsPerSide][across] = sums.ofRows[i];
    ofColumns[firstColumn + i][down] = sums.ofColumns[i];
  }
  __syncthreads();

  const int line = threadIdx.x;
  if (line >= kSide<T>) return;
  const T ofRow = sumOf<kThreadsPerSide>(ofRows[line]);
  const T ofColumn = sumOf<kThreadsPerSide>(ofColumns[line]);
  if (top + line < size) parts.at(top + line, blockIdx.y) = top == left ? ofRow + ofColumn : ofRow;
  if (left + line < size && top != left) parts.at(left + line, blockIdx.x) = ofColumn;
}

/// The threads that share the parts of a row.
constexpr int kAdders = 8;

template <class T>
__global__ void addParts(MirroredProduct<T> product, Direct<T> parts, int count) {
  constexpr int kRows = kThreads / kAdders;
  __shared__ T sums[kRows][kAdders + 1];
  const int line = threadIdx.x % kRows;
  const int adder = threadIdx.x / kRows;
  const int row = blockIdx.x * kRows + line;
  const bool isInside = row < product.a.size();
  T sum = 0;
  if (isInside && product.hasTerms()) {
#pragma unroll 8
    for (int part = adder; part < count; part += kAdders) sum = sum + parts.at(row, part);
  }
  sums[line][adder] = sum;
  __syncthreads();
  if (isInside && adder == 0) product.finish(row, sumOf<kAdders>(sums[line]));
}

template <class T>
void multiplyByTiles(const Work& work, const MirroredProduct<T>& product) {
  const Index size = product.a.size();
  const auto tiles = static_cast<int>(libraries::divideUp(size, kSide<T>));
  const ScratchMatrix scratch(work, work.arithmetic, size, tiles);
  const Direct<T> parts(scratch.view());
  libraries::launch(multiplyTiles<T>, {dim3(tiles, tiles), kThreads, work.stream}, product, parts);
  libraries::launch(addParts<T>, threadsFor(work, size * kAdders), product, parts, tiles);
}

}  // namespace

bool tryMirroredProduct(const Work& work, const Product& product, bool isHost) {
  // A smaller matrix is not worth another kernel's build.
  constexpr Index kLeastSide = 256;
  constexpr Index kLeastBytesForTiles = 16 << 20;
  const Matrix& a = product.a;
  const bool hasColumnsWithoutGaps = a.rowStep == 1 && a.rowBend == 0;
  if (!a.isMirrored() || !hasColumnsWithoutGaps || a.rows < kLeastSide) return false;
  if (work.batches > 1 || product.d.columns > 1) return false;
  bool isDone = false;
  withFloatingType(work.arithmetic, [&]<class T>(T) {
    isDone = Triangle<T>::suits(a) && Direct<T>::suits(product.b) && Direct<T>::suits(product.d) &&
             (product.beta.isZero() || Direct<T>::suits(product.c));
    if (!isDone) return;
    const MirroredProduct<T> mirrored(product);
    // A CPU pays more for the second reading than for the second launch.
    if (isHost || a.rows * a.rows * sizeOf(a.type) >= kLeastBytesForTiles) return multiplyByTiles(work, mirrored);
    libraries::launch(multiplyRows<T>, threadsFor(work, a.rows * kLanes), mirrored);
  });
  return isDone;
}

}  // namespace cu2cl::cublas
