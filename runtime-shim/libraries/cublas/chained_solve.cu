// Substitution for one long vector in one launch. A block has a few rows, and subtracts the unknowns of the blocks
// before it as they appear. It waits for no later block, so the chain ends however few blocks run at once.
#include "cublas/direct.cuh"
#include "cublas/products.h"
#include "cublas/triangle.cuh"

namespace cu2cl::cublas {
namespace {

/// One warp solves a block's rows.
constexpr int kRows = 32;
/// The threads that share the terms of a row.
constexpr int kLanes = kThreads / kRows;

/// Where blocks leave their unknowns for later ones. A word is its own flag, which spares the chain its fences: until
/// it is written, all its bits are set.
template <class T>
class Board {
 public:
  static constexpr int kBlankByte = 0xff;

  explicit Board(void* words) : words_(static_cast<Word*>(words)) {}

  __device__ void post(int step, T value) const {
    postPart(step * kParts, real(value));
    if constexpr (kParts == 2) postPart(step * kParts + 1, imaginary(value));
  }

  __device__ T await(int step) const {
    Word first = 0;
    Word last = 0;
    do {
      first = words_[step * kParts];
      if constexpr (kParts == 2) last = words_[step * kParts + 1];
    } while (first == kBlank || last == kBlank);
    if constexpr (kParts == 2) {
      return {__builtin_bit_cast(Real, first), __builtin_bit_cast(Real, last)};
    } else {
      return __builtin_bit_cast(Real, first);
    }
  }

 private:
  using Real = RealOf<T>;
  using Word = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
  static constexpr int kParts = sizeof(T) / sizeof(Real);
  static constexpr Word kBlank = ~Word{0};

  /// The NaN that looks blank gives way to another.
  __device__ void postPart(int index, Real part) const {
    const auto word = __builtin_bit_cast(Word, part);
    words_[index] = word == kBlank ? kBlank >> 1 : word;
  }

  volatile Word* words_;
};

/// Rows and columns are counted in steps, which go up an upper triangle and down a lower one.
template <class T>
struct System {
  Triangle<T> a;
  Direct<T> x;
  Board<T> board;
  bool hasUnitDiagonal;
  bool termsAreNeighbours;

  __device__ int indexAt(int step) const { return a.isLower() ? step : a.size() - 1 - step; }
  __device__ T factorAt(int step, int earlier) const { return a(indexAt(step), indexAt(earlier)); }
};

/// This lane's share of a row's terms from the steps before `end`.
template <class T>
__device__ T sumEarlierTerms(const System<T>& system, int step, int lane, int end) {
  // These are added once the last unknown has come, so more of them would slow the chain.
  constexpr int kTerms = sizeof(T) == 4 ? 8 : 4;
  constexpr int kStretch = kTerms * kLanes;
  __shared__ T unknowns[kStretch];
  T sum = 0;
  // The short stretch comes first, so that the factors of the last are loaded long before its unknowns appear.
  for (int first = end - (end + kStretch - 1) / kStretch * kStretch; first < end; first += kStretch) {
    T factors[kTerms];
#pragma unroll
    for (int k = 0; k < kTerms; ++k) {
      const int earlier = first + k * kLanes + lane;
      factors[k] = earlier >= 0 ? system.factorAt(step, earlier) : T(0);
    }
    __syncthreads();
    const int awaited = first + threadIdx.x;
    if (threadIdx.x < kStretch) unknowns[threadIdx.x] = awaited >= 0 ? system.board.await(awaited) : T(0);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < kTerms; ++k) sum = multiplyAdd(factors[k], unknowns[k * kLanes + lane], sum);
  }
  return sum;
}

template <class T>
__global__ void __launch_bounds__(kThreads) substituteInChain(System<T> system) {
  __shared__ T corner[kRows][kRows + 1];
  __shared__ T sums[kRows][kLanes + 1];
  const int first = blockIdx.x * kRows;
  const int last = system.a.size() - 1;
  const int row = system.termsAreNeighbours ? threadIdx.x / kLanes : threadIdx.x % kRows;
  const int lane = system.termsAreNeighbours ? threadIdx.x % kLanes : threadIdx.x / kRows;
  // Threads beyond the last row repeat it, and store nothing.
  const int step = min(first + row, last);
#pragma unroll
  for (int k = 0; k < kRows; k += kLanes)
    corner[row][k + lane] = first + k + lane < step ? system.factorAt(step, first + k + lane) : T(0);

  // Loads and divisions come before the wait, since all later blocks wait for what comes after it.
  const bool isSolver = threadIdx.x < kRows;
  const int own = first + threadIdx.x;
  const bool hasUnknown = isSolver && own <= last;
  T rest = hasUnknown ? system.x(system.indexAt(own)) : T(0);
  const T reciprocal = hasUnknown && !system.hasUnitDiagonal ? T(1) / system.factorAt(own, own) : T(1);
  sums[row][lane] = sumEarlierTerms<T>(system, step, lane, first);
  __syncthreads();
  if (!isSolver) return;

#pragma unroll
  for (int other = 0; other < kLanes; ++other) rest = rest - sums[threadIdx.x][other];
#pragma unroll
  for (int k = 0; k < kRows - 1; ++k) {
    const T factor = corner[threadIdx.x][k];
    const T reduced = rest - factor * fromLane(scaled(reciprocal, rest), k);
    rest = k < threadIdx.x ? reduced : rest;
  }
  if (!hasUnknown) return;
  const T unknown = scaled(reciprocal, rest);
  system.board.post(own, unknown);
  system.x.at(system.indexAt(own)) = unknown;
}

template <class T>
void solveInChain(const Work& work, const Matrix& a, const Matrix& x) {
  const size_t bytes = x.rows * sizeof(T);
  const libraries::Scratch words(bytes, work.stream);
  libraries::check(cudaMemsetAsync(words.get(), Board<T>::kBlankByte, bytes, work.stream));
  const System<T> system = {.a = Triangle<T>(a),
                            .x = Direct<T>(x),
                            .board = Board<T>(words.get()),
                            .hasUnitDiagonal = a.shape == Shape::UnitBanded,
                            .termsAreNeighbours = a.columnStep == 1 && a.columnBend == 0};
  libraries::launch(substituteInChain<T>, threadsFor(work, x.rows * kLanes), system);
}

}  // namespace

bool trySubstitutionInChain(const Work& work, const Matrix& a, const Matrix& x) {
  if (work.batches > 1 || x.columns > 1) return false;
  bool isDone = false;
  withFloatingType(work.arithmetic, [&]<class T>(T) {
    isDone = Triangle<T>::suits(a) && Direct<T>::suits(x);
    if (isDone) solveInChain<T>(work, a, x);
  });
  return isDone;
}

}  // namespace cu2cl::cublas
