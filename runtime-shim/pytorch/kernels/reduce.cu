// Reductions. A block has a column of threads for each of its outputs. Where there are too few outputs to fill the
// device, several blocks share each, and a second kernel combines their parts. The order is fixed, so results repeat.
#include <algorithm>
#include <bit>
#include <limits>

#include "functions.cuh"
#include "traversal.cuh"

namespace cu2cl::pytorch::kernels {
namespace {

template <class T>
struct Part {
  T value;
  int place;
};

template <class F>
struct Sum {
  using Term = F;
  static constexpr bool kScales = true;
  template <class T>
  static constexpr T kEmpty = 0;
  template <class T>
  static __device__ Part<T> combine(Part<T> a, Part<T> b) {
    return {a.value + b.value, 0};
  }
};

struct Product {
  using Term = functions::Identity;
  static constexpr bool kScales = false;
  template <class T>
  static constexpr T kEmpty = 1;
  template <class T>
  static __device__ Part<T> combine(Part<T> a, Part<T> b) {
    return {a.value * b.value, 0};
  }
};

template <class T>
constexpr T kHighest = std::is_integral_v<T> ? std::numeric_limits<T>::max() : std::numeric_limits<T>::infinity();
template <class T>
constexpr T kLowest = std::is_integral_v<T> ? std::numeric_limits<T>::min() : -std::numeric_limits<T>::infinity();

/// A NaN beats any number, and of equals the first wins.
template <bool kIsMax>
struct Extreme {
  using Term = functions::Identity;
  static constexpr bool kScales = false;
  template <class T>
  static constexpr T kEmpty = kIsMax ? kLowest<T> : kHighest<T>;
  template <class T>
  static __device__ bool beats(T a, T b) {
    return b == b && (a != a || (kIsMax ? a > b : a < b));
  }
  template <class T>
  static __device__ Part<T> combine(Part<T> a, Part<T> b) {
    const bool keepsFirst = beats(a.value, b.value) || (!beats(b.value, a.value) && a.place < b.place);
    return {keepsFirst ? a.value : b.value, keepsFirst ? a.place : b.place};
  }
};

template <class R, class T>
__device__ Part<T> emptyPart() {
  return {R::template kEmpty<T>, std::numeric_limits<int>::max()};
}

struct Plan {
  int outputs;
  int terms;        ///< Of each output.
  int columnShift;  ///< The logarithm of the threads in a column.
  int parts;        ///< The blocks that share an output.
  /// Whether a column's threads are neighbours. That is so when its terms are neighbours in memory.
  bool isAlongTerms;
};

Plan planOf(const Reduction& reduction) {
  constexpr int kEnoughBlocks = 1024;
  constexpr int kLeastTermsOfThread = 8;
  constexpr unsigned kWarp = 32;
  const Traversal& traversal = reduction.traversal;
  const int* strides = traversal.operands[1].strides;
  const int rank = reduction.reducedRank;
  Plan plan{.outputs = countOf(traversal, rank, traversal.rank), .terms = countOf(traversal, 0, rank)};
  plan.isAlongTerms = rank == traversal.rank || (rank > 0 && strides[0] <= strides[rank]);
  const unsigned mostThreads =
      plan.isAlongTerms ? kThreads : kThreads / std::bit_ceil(std::min<unsigned>(plan.outputs, kWarp));
  const unsigned threads = std::min(std::bit_ceil(divideUp(plan.terms, kLeastTermsOfThread)), mostThreads);
  plan.columnShift = std::countr_zero(threads);
  const unsigned blocks = divideUp(plan.outputs, kThreads >> plan.columnShift);
  plan.parts = std::min(divideUp(kEnoughBlocks, blocks), divideUp(plan.terms, threads * kLeastTermsOfThread));
  return plan;
}

template <class T>
struct Output {
  template <class R>
  __device__ void finish(int output, Part<T> part) const {
    int offsets[1] = {};
    layout.addTo(offsets, output);
    values.set(offsets[0], R::kScales ? part.value * factor : part.value);
    if (places != nullptr) places[offsets[0]] = part.place;
  }

  Offsets<1> layout;
  Array<T> values;
  Integer* places;
  T factor;
};

/// Returns the whole to the first thread of each column. All threads of the block must call it.
template <class R, class T>
__device__ Part<T> combineColumn(Part<T> part, int row, int rows, int rowStep) {
  __shared__ Part<T> parts[kThreads];
  for (int half = rows / 2; half > 0; half /= 2) {
    if (row >= half) parts[threadIdx.x] = part;
    __syncthreads();
    if (row < half) part = R::combine(part, parts[threadIdx.x + half * rowStep]);
    __syncthreads();
  }
  return part;
}

template <class R, class T, int kArity = R::Term::kArity>
__global__ void reduceTerms(Plan plan, Offsets<1 + kArity> kept, Offsets<1 + kArity> reduced, Inputs<T, kArity> inputs,
                            Output<T> result, Part<T>* parts) {
  const int rows = 1 << plan.columnShift;
  const int columns = kThreads >> plan.columnShift;
  const int row = plan.isAlongTerms ? threadIdx.x % rows : threadIdx.x / columns;
  const int column = plan.isAlongTerms ? threadIdx.x / rows : threadIdx.x % columns;
  const unsigned output = blockIdx.x * columns + column;

  Part<T> part = emptyPart<R, T>();
  if (output < plan.outputs) {
    int starts[1 + kArity] = {};
    kept.addTo(starts, output);
#pragma unroll 4
    for (unsigned term = blockIdx.y * rows + row; term < plan.terms; term += plan.parts * rows) {
      int offsets[1 + kArity];
#pragma unroll
      for (int i = 0; i <= kArity; ++i) offsets[i] = starts[i];
      reduced.addTo(offsets, term);
      T arguments[kArity];
      inputs.read(offsets, arguments);
      part = R::combine(part, Part<T>{evaluate<typename R::Term>(arguments), static_cast<int>(term)});
    }
  }
  part = combineColumn<R>(part, row, rows, plan.isAlongTerms ? 1 : columns);
  if (row != 0 || output >= plan.outputs) return;
  if (plan.parts == 1) return result.template finish<R>(output, part);
  parts[output * plan.parts + blockIdx.y] = part;
}

constexpr int kThreadsForParts = 32;

template <class R, class T>
__global__ void reduceParts(Plan plan, const Part<T>* parts, Output<T> result) {
  const int row = threadIdx.x % kThreadsForParts;
  const int output = threadIndex() / kThreadsForParts;
  Part<T> part = emptyPart<R, T>();
  if (output < plan.outputs) {
    for (int i = row; i < plan.parts; i += kThreadsForParts) part = R::combine(part, parts[output * plan.parts + i]);
  }
  part = combineColumn<R>(part, row, kThreadsForParts, 1);
  if (row == 0 && output < plan.outputs) result.template finish<R>(output, part);
}

/// `Final` combines the parts, so that all sums share one kernel for that.
template <class R, class Final = R>
void launchReduction(const Reduction& reduction, void* scratch, cudaStream_t stream) {
  withNumber(reduction.arithmetic, [&]<class T>(T) {
    if constexpr (contains<T>(R::Term::kDomain)) {
      constexpr int kArity = R::Term::kArity;
      const Traversal& traversal = reduction.traversal;
      const Plan plan = planOf(reduction);
      const Offsets<1 + kArity> reduced(traversal, 0, reduction.reducedRank);
      const Offsets<1 + kArity> kept(traversal, reduction.reducedRank, traversal.rank);
      const Output<T> result{.layout = Offsets<1>(traversal, reduction.reducedRank, traversal.rank),
                             .values = Array<T>(traversal.operands[0]),
                             .places = reduction.places,
                             .factor = static_cast<T>(reduction.factor)};
      auto* parts = static_cast<Part<T>*>(scratch);
      const dim3 grid(divideUp(plan.outputs, kThreads >> plan.columnShift), plan.parts);
      reduceTerms<R, T>
          <<<grid, kThreads, 0, stream>>>(plan, kept, reduced, Inputs<T, kArity>(traversal), result, parts);
      if (plan.parts == 1) return;
      const unsigned blocks = divideUp(plan.outputs, kThreads / kThreadsForParts);
      reduceParts<Final, T><<<blocks, kThreads, 0, stream>>>(plan, parts, result);
    }
  });
}

template <class F>
constexpr auto kLaunchSum = launchReduction<Sum<F>, Sum<functions::Identity>>;

}  // namespace

std::size_t scratchBytesOf(const Reduction& reduction) {
  const Plan plan = planOf(reduction);
  return plan.parts == 1 ? 0 : sizeof(Part<double>) * plan.parts * plan.outputs;
}

void reduce(const Reduction& reduction, void* scratch, cudaStream_t stream) {
  using namespace functions;
  switch (reduction.reducer) {
  case Reducer::Sum: return kLaunchSum<Identity>(reduction, scratch, stream);
  case Reducer::SumOfAbs: return kLaunchSum<Abs>(reduction, scratch, stream);
  case Reducer::SumOfSquare: return kLaunchSum<Square>(reduction, scratch, stream);
  case Reducer::SumOfMultiply: return kLaunchSum<Multiply>(reduction, scratch, stream);
  case Reducer::SumOfSquaredDifference: return kLaunchSum<SquaredDifference>(reduction, scratch, stream);
  case Reducer::SumOfExpOfDifference: return kLaunchSum<ExpOfDifference>(reduction, scratch, stream);
  case Reducer::SumOfTimesNormalized: return kLaunchSum<TimesNormalized>(reduction, scratch, stream);
  case Reducer::Product: return launchReduction<Product>(reduction, scratch, stream);
  case Reducer::Max: return launchReduction<Extreme<true>>(reduction, scratch, stream);
  case Reducer::Min: return launchReduction<Extreme<false>>(reduction, scratch, stream);
  }
}

}  // namespace cu2cl::pytorch::kernels
