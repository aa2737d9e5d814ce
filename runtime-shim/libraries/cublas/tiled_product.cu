// The product on ordinary arithmetic units. A block brings slices of A and B through shared memory, and each of its
// 16 by 16 threads keeps squares of 4 by 4 sums in registers.
#include "cublas/products.h"
#include "cublas/tiles.cuh"

namespace cu2cl::cublas {
namespace {

constexpr int kSide = 16;
constexpr int kSliceDepth = 8;

/// `kSquares` is the number of squares that a thread has along each side.
template <class T, int kSquares>
struct Slice {
  static constexpr int kWidth = 4 * kSide * kSquares;
  Four<T> lines[kSliceDepth][kWidth / 4 + 1];
};

/// A thread's share in copying slices of A, or of B transposed. Neighbouring threads read neighbouring elements.
template <class T, int kSquares>
class SliceCopy {
 public:
  __device__ SliceCopy(const T* first, Index width, Index widthStep, Index depthStep) {
    const bool alongDepth = depthStep == 1;
    position_ = alongDepth ? threadIdx.x / kSliceDepth : threadIdx.x % kWidth;
    depth_ = alongDepth ? threadIdx.x % kSliceDepth : threadIdx.x / kWidth;
    positionStep_ = alongDepth ? kThreads / kSliceDepth : 0;
    depthStep_ = alongDepth ? 0 : kThreads / kWidth;
    widthLeft_ = static_cast<int>(min(width, Index{kWidth})) - position_;
    next_ = first + position_ * widthStep + depth_ * depthStep;
    step_ = positionStep_ * widthStep + depthStep_ * depthStep;
    sliceStep_ = kSliceDepth * depthStep;
  }

  __device__ void fetch(int depthLeft) {
#pragma unroll
    for (int i = 0; i < kCount; ++i)
      held_[i] = i * positionStep_ < widthLeft_ && depth_ + i * depthStep_ < depthLeft ? next_[i * step_] : T(0);
    next_ += sliceStep_;
  }

  __device__ void deposit(Slice<T, kSquares>& slice) const {
#pragma unroll
    for (int i = 0; i < kCount; ++i)
      reinterpret_cast<T*>(slice.lines[depth_ + i * depthStep_])[position_ + i * positionStep_] = held_[i];
  }

 private:
  static constexpr int kWidth = Slice<T, kSquares>::kWidth;
  static constexpr int kCount = kWidth * kSliceDepth / kThreads;

  const T* next_;
  Index step_, sliceStep_;
  int position_, depth_, positionStep_, depthStep_, widthLeft_;
  T held_[kCount];
};

/// Whether `CopyByFours` can take it. Its columns are the depth.
bool liesInFours(const Matrix& operand) {
  const bool alongDepth = operand.columnStep == 1;
  if (operand.isPointerArray || operand.columns % kSliceDepth != 0) return false;
  if (!alongDepth && (operand.rowStep != 1 || operand.rows % 4 != 0)) return false;
  const Index steps = operand.offset | operand.batchStep | (alongDepth ? operand.rowStep : operand.columnStep);
  return steps % 4 == 0 && reinterpret_cast<std::uintptr_t>(operand.data) % sizeof(Four<float>) == 0;
}

/// A `SliceCopy` for large tiles of `float`, with one load for each thread.
template <bool kAlongDepth>
class CopyByFours {
 public:
  __device__ CopyByFours(const float* first, Index width, Index widthStep, Index depthStep)
      : position_(kAlongDepth ? threadIdx.x / kFoursInDepth : threadIdx.x % kFoursInWidth * 4),
        depth_(kAlongDepth ? threadIdx.x % kFoursInDepth * 4 : threadIdx.x / kFoursInWidth),
        // A thread beyond the matrix's edge feeds only sums that are dropped.
        next_(first + (position_ < width ? position_ : 0) * widthStep + depth_ * depthStep),
        sliceStep_(kSliceDepth * depthStep) {}

  __device__ void fetch(int /*depthLeft*/) {
    held_ = *reinterpret_cast<const Four<float>*>(next_);
    next_ += sliceStep_;
  }

  __device__ void deposit(Slice<float, 2>& slice) const {
    if constexpr (kAlongDepth) {
#pragma unroll
      for (int i = 0; i < 4; ++i) reinterpret_cast<float*>(slice.lines[depth_ + i])[position_] = held_.values[i];
    } else {
      slice.lines[depth_][position_ / 4] = held_;
    }
  }

 private:
  static constexpr int kFoursInWidth = Slice<float, 2>::kWidth / 4;
  static constexpr int kFoursInDepth = kSliceDepth / 4;
  static_assert(kFoursInWidth * kSliceDepth == kThreads);

  unsigned position_;
  int depth_;
  const float* next_;
  Index sliceStep_;
  Four<float> held_;
};

template <class T, int kSquares>
__device__ void accumulate(const Slice<T, kSquares>& a, const Slice<T, kSquares>& b, int row, int column,
                           Four<T> (&sums)[4 * kSquares][kSquares]) {
#pragma unroll
  for (int depth = 0; depth < kSliceDepth; ++depth) {
    Four<T> rows[kSquares], columns[kSquares];
#pragma unroll
    for (int square = 0; square < kSquares; ++square) {
      rows[square] = a.lines[depth][row + square * kSide];
      columns[square] = b.lines[depth][column + square * kSide];
    }
#pragma unroll
    for (int j = 0; j < 4 * kSquares; ++j) {
#pragma unroll
      for (int step = 0; step < 4 * kSquares; ++step) {
        // Going to and fro, each product shares an operand with the last, which spares a read of the registers.
        const int i = j % 2 == 0 ? step : 4 * kSquares - 1 - step;
        T& sum = sums[j][i / 4].values[i % 4];
        sum = multiplyAdd(rows[i / 4].values[i % 4], columns[j / 4].values[j % 4], sum);
      }
    }
  }
}

template <class T, int kSquares, class CopyOfA, class CopyOfB>
__global__ void __launch_bounds__(kThreads, sizeof(T) == 4 ? 2 : 1) multiplyTiles(Product product) {
  constexpr int kWidth = Slice<T, kSquares>::kWidth;
  __shared__ Slice<T, kSquares> slices[2][2];
  const Matrix& a = product.a;
  const Matrix& b = product.b;
  const Place tile = tileOfBlock<kWidth, kWidth>(product.d);
  CopyOfA copyA(addressOf<T>(a, {tile.batch, tile.row, 0}), a.rows - tile.row, a.rowStep, a.columnStep);
  CopyOfB copyB(addressOf<T>(b, {tile.batch, 0, tile.column}), b.columns - tile.column, b.columnStep, b.rowStep);
  // A warp is 8 threads by 4, which read the least from shared memory.
  const int row = threadIdx.x % 8 + threadIdx.x / 32 % 2 * 8;
  const int column = threadIdx.x / 8 % 4 + threadIdx.x / 64 * 4;

  Four<T> sums[4 * kSquares][kSquares] = {};
  int depthLeft = static_cast<int>(a.columns);
  copyA.fetch(depthLeft);
  copyB.fetch(depthLeft);
  for (int turn = 0; depthLeft > 0; turn ^= 1) {
    copyA.deposit(slices[turn][0]);
    copyB.deposit(slices[turn][1]);
    __syncthreads();
    depthLeft -= kSliceDepth;
    if (depthLeft > 0) {
      copyA.fetch(depthLeft);
      copyB.fetch(depthLeft);
    }
    accumulate(slices[turn][0], slices[turn][1], row, column, sums);
  }

  const Finisher<T, T> finisher(product, {tile.batch, tile.row + 4 * row, tile.column + 4 * column});
#pragma unroll
  for (int j = 0; j < 4 * kSquares; ++j) {
#pragma unroll
    for (int square = 0; square < kSquares; ++square)
      finisher.finish(4 * kSide * square, 4 * kSide * (j / 4) + j % 4, sums[j][square]);
  }
}

template <class T, int kSquares, class CopyOfA = SliceCopy<T, kSquares>, class CopyOfB = CopyOfA>
void launchTiles(const Work& work, const Product& product) {
  constexpr int kWidth = Slice<T, kSquares>::kWidth;
  libraries::launch(multiplyTiles<T, kSquares, CopyOfA, CopyOfB>,
                    threadsFor(work, countTiles(work, product.d, kWidth, kWidth) * kThreads), product);
}

template <bool kAAlongDepth>
void launchByFours(const Work& work, const Product& product) {
  if (product.b.rowStep == 1) return launchTiles<float, 2, CopyByFours<kAAlongDepth>, CopyByFours<true>>(work, product);
  launchTiles<float, 2, CopyByFours<kAAlongDepth>, CopyByFours<false>>(work, product);
}

template <class T>
void launchLargeTiles(const Work& work, const Product& product) {
  if (!std::is_same_v<T, float> || !liesInFours(product.a) || !liesInFours(product.b.transposed()))
    return launchTiles<T, 2>(work, product);
  product.a.columnStep == 1 ? launchByFours<true>(work, product) : launchByFours<false>(work, product);
}

}  // namespace

void multiplyInTiles(const Work& work, const Product& product, int multiprocessors) {
  withType(work.arithmetic, [&]<class T>(T) {
    if constexpr (sizeof(T) <= 8) {
      constexpr int kWidth = Slice<T, 2>::kWidth;
      const Matrix& d = product.d;
      const bool fillsLargeTiles = d.rows > kWidth / 2 && d.columns > kWidth / 2;
      if (fillsLargeTiles && countTiles(work, d, kWidth, kWidth) >= multiprocessors)
        return launchLargeTiles<T>(work, product);
    }
    launchTiles<T, 1>(work, product);
  });
}

}  // namespace cu2cl::cublas
