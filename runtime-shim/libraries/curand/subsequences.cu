#include <algorithm>
#include <vector>

#include "common/status.h"
#include "curand/generator.h"
#include "curand/samplers.h"

namespace cu2cl::libraries::random {
namespace {

constexpr unsigned kBlockThreads = 64;

/// How much of the offset a group takes.
template <class State>
constexpr unsigned kOffsetPerGroup = std::is_same_v<State, Philox> ? 4 : 1;

/// Seeds the states from `first` on. State 0 is that of the subsequence whose turn it is at the origin.
template <class State>
struct Seeding {
  State* states;
  unsigned subsequences;
  unsigned first;
  Origin origin;

  __host__ __device__ void operator()(unsigned thread) const {
    constexpr unsigned long long kDistanceOfSeeds = 3133713;
    const unsigned long long group = origin.offset / kOffsetPerGroup<State> + first + thread;
    const unsigned long long subsequence = group % subsequences;
    const unsigned long long used = group / subsequences * kOffsetPerGroup<State>;
    const bool hasOwnSeed = origin.ordering == CURAND_ORDERING_PSEUDO_SEEDED;
    State state;
    curand_init(origin.seed + (hasOwnSeed ? subsequence * kDistanceOfSeeds : 0), hasOwnSeed ? 0 : subsequence, used,
                &state);
    states[first + thread] = state;
  }
};

/// Each thread writes the groups of one subsequence. A group that is not used up is drawn again by the next request.
template <class State, class Sampler>
struct Filling {
  using Drawn = decltype(std::declval<Sampler>()(std::declval<State*>()));

  State* states;
  unsigned subsequences;
  unsigned first;    ///< The state whose turn it is.
  unsigned skipped;  ///< How many numbers of its group have been given out.
  typename Drawn::Value* output;
  size_t count;
  Sampler sampler;

  __host__ __device__ void operator()(unsigned thread) const {
    State& stored = states[(first + thread) % subsequences];
    State state = stored;
    const size_t end = skipped + count;
    size_t at = size_t{thread} * Drawn::kSize;
    // XORWOW has few threads, so each must overlap its steps. That takes a loop whose count is known.
    const size_t step = size_t{subsequences} * Drawn::kSize;
    const size_t wholeGroups = (end - at + step - Drawn::kSize) / step;
#pragma unroll 5
    for (size_t i = 0; i < wholeGroups; ++i, at += step) write(sampler(&state), at, Drawn::kSize);
    stored = state;
    if (at < end) write(sampler(&state), at, end - at);
  }

  __host__ __device__ void write(const Drawn& group, size_t at, size_t wanted) const {
    for (unsigned i = 0; i < Drawn::kSize; ++i) {
      if (i < wanted && (kOffsetPerGroup<State> == 1 || at + i >= skipped)) output[at + i - skipped] = group.values[i];
    }
  }
};

template <class Work>
__global__ void forEachSubsequence(Work work, unsigned threads) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread < threads) work(thread);
}

template <class State>
class SubsequencesOf final : public Subsequences {
 public:
  SubsequencesOf(unsigned count, const Origin& origin, bool onHost)
      : count_(count), origin_(origin), offset_(origin.offset), onHost_(onHost), hostStates_(onHost ? count : 0) {
    if (!onHost) check(cudaMalloc(&deviceStates_, count * sizeof(State)));
  }
  ~SubsequencesOf() override {
    if (!onHost_) cudaFree(deviceStates_);
  }

  void generate(const Request& request, cudaStream_t stream) override {
    const auto mean = static_cast<float>(request.mean), deviation = static_cast<float>(request.deviation);
    switch (request.distribution) {
    case Distribution::Bits:
    case Distribution::WideBits: return fill(request, Bits{}, stream);
    case Distribution::Poisson: return fill(request, Poisson{request.mean}, stream);
    case Distribution::Uniform: return fill(request, Uniform{}, stream);
    case Distribution::UniformDouble: return fill(request, UniformDouble{}, stream);
    case Distribution::Normal: return fill(request, Normal<float, false>{mean, deviation}, stream);
    case Distribution::LogNormal: return fill(request, Normal<float, true>{mean, deviation}, stream);
    case Distribution::NormalDouble:
      return fill(request, Normal<double, false>{request.mean, request.deviation}, stream);
    case Distribution::LogNormalDouble:
      return fill(request, Normal<double, true>{request.mean, request.deviation}, stream);
    }
  }

  /// Once it has used up a group, cuRAND's Philox counts groups here, though it reads the result as single numbers.
  unsigned long long offsetForNewSeed() const override {
    return groupsDone() == 0 ? offset_ : origin_.offset + groupsDone();
  }

 private:
  template <class Sampler>
  void fill(const Request& request, Sampler sampler, cudaStream_t stream) {
    using Work = Filling<State, Sampler>;
    constexpr unsigned kGroupSize = Work::Drawn::kSize;
    constexpr unsigned kNumbersPerOffset = kGroupSize / kOffsetPerGroup<State>;
    require(request.count % kNumbersPerOffset == 0, CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    if (request.count == 0) return;

    const unsigned long long done = groupsDone();
    const unsigned skipped = offset_ % kOffsetPerGroup<State>;
    const unsigned long long groups = divideUp(skipped + request.count, kGroupSize);
    seedUpTo(atMostAll(done + groups), stream);
    run(Work{states(), count_, static_cast<unsigned>(done % count_), skipped,
             static_cast<typename Work::Drawn::Value*>(request.output), request.count, sampler},
        atMostAll(groups), stream);
    offset_ += request.count / kNumbersPerOffset;
  }

  void seedUpTo(unsigned end, cudaStream_t stream) {
    if (end <= seeded_) return;
    run(Seeding<State>{states(), count_, seeded_, origin_}, end - seeded_, stream);
    seeded_ = end;
  }

  template <class Work>
  void run(const Work& work, unsigned threads, cudaStream_t stream) const {
    if (onHost_) {
      for (unsigned thread = 0; thread < threads; ++thread) work(thread);
    } else {
      launch(forEachSubsequence<Work>, {divideUp(threads, kBlockThreads), kBlockThreads, stream}, work, threads);
    }
  }

  unsigned long long groupsDone() const {
    return offset_ / kOffsetPerGroup<State> - origin_.offset / kOffsetPerGroup<State>;
  }
  unsigned atMostAll(unsigned long long groups) const { return std::min<unsigned long long>(groups, count_); }
  State* states() { return onHost_ ? hostStates_.data() : deviceStates_; }

  unsigned count_;
  Origin origin_;
  unsigned long long offset_;
  unsigned seeded_ = 0;
  bool onHost_;
  std::vector<State> hostStates_;
  State* deviceStates_ = nullptr;
};

}  // namespace

// The numbers of subsequences are those that cuRAND's manual gives for its orderings.
std::unique_ptr<Subsequences> makeSubsequences(curandRngType_t engine, const Origin& origin, bool onHost) {
  const bool isLegacy = origin.ordering == CURAND_ORDERING_PSEUDO_LEGACY;
  switch (engine) {
  case CURAND_RNG_PSEUDO_MRG32K3A:
    return std::make_unique<SubsequencesOf<curandStateMRG32k3a>>(isLegacy ? 4096 : 81920, origin, onHost);
  case CURAND_RNG_PSEUDO_PHILOX4_32_10: return std::make_unique<SubsequencesOf<Philox>>(65536, origin, onHost);
  default: return std::make_unique<SubsequencesOf<curandStateXORWOW>>(4096, origin, onHost);
  }
}

}  // namespace cu2cl::libraries::random
