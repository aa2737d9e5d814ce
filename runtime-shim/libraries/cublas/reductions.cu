// A block reduces each stretch of a vector, and one more reduces what they leave. The order is fixed, and so the
// result.
#include "cublas/direct.cuh"

namespace cu2cl::cublas {
namespace {

constexpr Index kShortestStretch = 32 * kThreads;
constexpr Index kMostStretches = 2048;

struct Operands {
  Matrix x, y, result;
};

// Each kind of reduction is its state, which starts as that of no elements.

template <class T>
struct Total {
  T sum;

  __device__ void merge(const Total& other) { sum = sum + other.sum; }
  __device__ void finish(const Matrix& result) const { put(result, {}, sum); }
};

template <class T>
struct Dot : Total<T> {
  __device__ void take(Index, Pair<T> in) { this->sum = multiplyAdd(in.x, in.y, this->sum); }
};

template <class T>
struct SumOfMagnitudes : Total<RealOf<T>> {
  __device__ void take(Index, Pair<T> in) { this->sum += magnitude(in.x); }
};

/// Blue's algorithm: squares that would overflow or underflow are scaled, and summed apart.
template <class T>
struct Norm {
  using Real = RealOf<T>;
  static constexpr bool kIsSingle = sizeof(Real) == sizeof(float);
  static constexpr Real kSmall = kIsSingle ? 0x1p-63 : 0x1p-511;
  static constexpr Real kLarge = kIsSingle ? 0x1p44 : 0x1p486;
  static constexpr Real kSmallScale = kIsSingle ? 0x1p75 : 0x1p537;
  static constexpr Real kLargeScale = kIsSingle ? 0x1p-84 : 0x1p-538;

  Real small, medium, large;

  static __device__ Real square(Real x) { return x * x; }

  __device__ void takePart(Real x) {
    if (fabs(x) > kLarge) {
      large += square(x * kLargeScale);
    } else if (fabs(x) < kSmall) {
      small += square(x * kSmallScale);
    } else {
      medium += square(x);
    }
  }

  __device__ void take(Index, Pair<T> in) {
    takePart(real(in.x));
    if constexpr (!std::is_same_v<T, Real>) takePart(imaginary(in.x));
  }

  __device__ void merge(const Norm& other) {
    *this = {small + other.small, medium + other.medium, large + other.large};
  }

  __device__ void finish(const Matrix& result) const {
    const Real lesser = hypot(sqrt(small) / kSmallScale, sqrt(medium));
    put(result, {}, hypot(lesser, sqrt(large) / kLargeScale));
  }
};

/// Of equals, the first.
template <class T, bool kWantsLargest>
struct Extreme {
  RealOf<T> value;
  Index position;  ///< From 1.

  /// A thread takes its rows in order.
  __device__ void take(Index row, Pair<T> in) {
    const Extreme other = {magnitude(in.x), row + 1};
    if (position == 0 || isWorseThan(other)) *this = other;
  }

  __device__ bool isWorseThan(const Extreme& other) const {
    return kWantsLargest ? other.value > value : other.value < value;
  }

  __device__ void merge(const Extreme& other) {
    const bool isEarlierEqual = other.value == value && other.position < position;
    if (position == 0 || (other.position != 0 && (isWorseThan(other) || isEarlierEqual))) *this = other;
  }

  __device__ void finish(const Matrix& result) const {
    if (result.type == CUDA_R_64I) {
      *static_cast<Index*>(result.data) = position;
    } else {
      *static_cast<int*>(result.data) = static_cast<int>(position);
    }
  }
};

template <class T, class State>
__device__ void takeStretch(State& state, const Operands& operands, Index start, Index end) {
  constexpr bool kHasY = std::is_same_v<State, Dot<T>>;
  if (Direct<T>::suits(operands.x) && (!kHasY || Direct<T>::suits(operands.y))) {
    const Direct<T> x(operands.x), y(operands.y);
    const auto read = [&](Index row) { return Pair<T>{x(row), kHasY ? y(row) : T(0)}; };
    for (; start < end; start += kFlight<T>)
      forFlight<T>(start, end, read, [&](Index row, Pair<T> in) { state.take(row, in); });
    return;
  }
  for (Place at = {0, start + threadIdx.x, 0}; at.row < end; at.row += kThreads)
    state.take(at.row, {get<T>(operands.x, at), kHasY ? get<T>(operands.y, at) : T(0)});
}

/// Reduces the vector, or else `earlier`. With no `later`, there is one block, which writes the result.
template <class T, class State>
__global__ void reduceStretches(Operands operands, const State* earlier, Index count, Index stretch, State* later) {
  __shared__ State states[kThreads];
  State state = {};
  if (earlier) {
    const auto read = [&](Index i) { return earlier[i]; };
    for (Index start = 0; start < count; start += kFlight<State>)
      forFlight<State>(start, count, read, [&](Index, const State& other) { state.merge(other); });
  } else {
    takeStretch<T>(state, operands, blockIdx.x * stretch, min((blockIdx.x + 1) * stretch, count));
  }
  states[threadIdx.x] = state;
  for (unsigned half = kThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) states[threadIdx.x].merge(states[threadIdx.x + half]);
  }
  if (threadIdx.x != 0) return;
  if (later) {
    later[blockIdx.x] = states[0];
  } else {
    states[0].finish(operands.result);
  }
}

template <class T, class State>
void reduceWith(const Work& work, const Operands& operands) {
  using libraries::divideUp;
  const auto kernel = reduceStretches<T, State>;
  const Index count = operands.x.rows;
  if (count <= kShortestStretch)
    return libraries::launch(kernel, threadsFor(work, 1), operands, nullptr, count, count, nullptr);
  const Index stretch = divideUp(count, kMostStretches * kShortestStretch) * kShortestStretch;
  const Index stretches = divideUp(count, stretch);
  const libraries::Scratch states(stretches * sizeof(State), work.stream);
  libraries::launch(kernel, threadsFor(work, stretches * kThreads), operands, nullptr, count, stretch,
                    states.get<State>());
  libraries::launch(kernel, threadsFor(work, 1), operands, states.get<State>(), stretches, stretches, nullptr);
}

}  // namespace

void reduce(const Work& work, Reduction reduction, const Matrix& x, const Matrix& y, const Matrix& result) {
  const Operands operands = {x, y, result};
  withFloatingType(work.arithmetic, [&]<class T>(T) {
    switch (reduction) {
    case Reduction::Dot: return reduceWith<T, Dot<T>>(work, operands);
    case Reduction::Norm: return reduceWith<T, Norm<T>>(work, operands);
    case Reduction::SumOfMagnitudes: return reduceWith<T, SumOfMagnitudes<T>>(work, operands);
    case Reduction::IndexOfLargest: return reduceWith<T, Extreme<T, true>>(work, operands);
    case Reduction::IndexOfSmallest: return reduceWith<T, Extreme<T, false>>(work, operands);
    }
  });
}

}  // namespace cu2cl::cublas
