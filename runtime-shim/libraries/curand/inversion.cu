// The generators that make each number from one draw: the Sobol sequences and the Mersenne twisters.
#include <curand_kernel.h>

#include <algorithm>
#include <optional>

#include "common/status.h"
#include "curand/generator.h"
#include "curand/sobol_directions.h"
#include "curand/twisters.h"

namespace cu2cl::libraries::random {
namespace {

using namespace curand_detail;

constexpr unsigned kBlockThreads = 256;

/// Turns the bits at each place of a source into a number of the request.
template <class Source, Distribution kDistribution>
struct Conversion {
  Source source;
  Request request;

  __host__ __device__ void operator()(size_t place) const {
    const auto number = numberOf(source(place));
    static_cast<std::remove_const_t<decltype(number)>*>(request.output)[place] = number;
  }

  template <class Bits>
  __host__ __device__ auto numberOf(Bits bits) const {
    const auto mean = static_cast<float>(request.mean), deviation = static_cast<float>(request.deviation);
    if constexpr (kDistribution == Distribution::Bits) {
      return bits;
    } else if constexpr (kDistribution == Distribution::Poisson) {
      return poissonInOrder(bits, request.mean);
    } else if constexpr (kDistribution == Distribution::Uniform) {
      return uniform(bits);
    } else if constexpr (kDistribution == Distribution::UniformDouble) {
      return source.centresDoubles ? probability(bits) : uniformDouble(bits);
    } else if constexpr (kDistribution == Distribution::Normal) {
      return mean + deviation * normalByInversion(bits);
    } else if constexpr (kDistribution == Distribution::LogNormal) {
      return logNormal(normalByInversion(bits), mean, deviation);
    } else if constexpr (kDistribution == Distribution::NormalDouble) {
      return request.mean + request.deviation * normalDoubleByInversion(bits);
    } else {
      return logNormal(normalDoubleByInversion(bits), request.mean, request.deviation);
    }
  }
};

template <class Work>
__global__ void forEachPlace(Work work) {
  const size_t place = size_t{blockIdx.x} * kBlockThreads + threadIdx.x;
  if (place < work.request.count) work(place);
}

/// With no stream, it works on the host.
template <class Work>
void run(const Work& work, std::optional<cudaStream_t> stream) {
  const size_t count = work.request.count;
  if (stream)
    return launch(forEachPlace<Work>, {static_cast<unsigned>(divideUp(count, kBlockThreads)), kBlockThreads, *stream},
                  work);
  for (size_t place = 0; place < count; ++place) work(place);
}

template <class Source>
void convert(const Source& source, const Request& request, std::optional<cudaStream_t> stream) {
  using D = Distribution;
  switch (request.distribution) {
  case D::Bits:
  case D::WideBits: return run(Conversion<Source, D::Bits>{source, request}, stream);
  case D::Poisson: return run(Conversion<Source, D::Poisson>{source, request}, stream);
  case D::Uniform: return run(Conversion<Source, D::Uniform>{source, request}, stream);
  case D::UniformDouble: return run(Conversion<Source, D::UniformDouble>{source, request}, stream);
  case D::Normal: return run(Conversion<Source, D::Normal>{source, request}, stream);
  case D::NormalDouble: return run(Conversion<Source, D::NormalDouble>{source, request}, stream);
  case D::LogNormal: return run(Conversion<Source, D::LogNormal>{source, request}, stream);
  case D::LogNormalDouble: return run(Conversion<Source, D::LogNormalDouble>{source, request}, stream);
  }
}

/// Numbers of the host, where a generator of this kind can read them.
template <class T>
class Readable {
 public:
  Readable(std::span<const T> numbers, std::optional<cudaStream_t> stream) : first_(numbers.data()) {
    if (!stream) return;
    T* copy = copy_.emplace(numbers.size_bytes(), *stream).template get<T>();
    check(cudaMemcpyAsync(copy, first_, numbers.size_bytes(), cudaMemcpyHostToDevice, *stream));
    first_ = copy;
  }

  const T* get() const { return first_; }

 private:
  const T* first_;
  std::optional<Scratch> copy_;
};

/// All points of the first dimension come first.
template <class Bits>
struct SobolPoints {
  static constexpr bool centresDoubles = false;
  const Bits* directions;
  const Bits* shifts;
  unsigned long long first;
  size_t count;

  __host__ __device__ Bits operator()(size_t place) const {
    const size_t dimension = place / count;
    return shifts[dimension] ^
           sobolPoint(directions + dimension * 8 * sizeof(Bits), static_cast<Bits>(first + place % count));
  }
};

template <class Bits>
class Sobol final : public Subsequences {
 public:
  Sobol(bool isScrambled, const Origin& origin, bool onHost)
      : tables_(SobolTables<Bits>::get(isScrambled)),
        dimensions_(origin.dimensions),
        offset_(origin.offset),
        onHost_(onHost) {}

  void generate(const Request& request, cudaStream_t stream) override {
    require(request.count % dimensions_ == 0, CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    if (request.count == 0) return;
    const std::optional<cudaStream_t> where = onHost_ ? std::nullopt : std::optional(stream);
    const Readable<Bits> directions(std::span(tables_.directions).first(dimensions_ * 8 * sizeof(Bits)), where);
    const Readable<Bits> shifts(std::span(tables_.shifts).first(dimensions_), where);
    const size_t points = request.count / dimensions_;
    convert(SobolPoints<Bits>{directions.get(), shifts.get(), offset_, points}, request, where);
    offset_ += points;
  }

  unsigned long long offsetForNewSeed() const override { return offset_; }

 private:
  const SobolTables<Bits>& tables_;
  unsigned dimensions_;
  unsigned long long offset_;
  bool onHost_;
};

struct Words {
  const unsigned* words;
  bool centresDoubles;

  __host__ __device__ unsigned operator()(size_t place) const { return words[place]; }
};

class Twisted final : public Subsequences {
 public:
  Twisted(std::unique_ptr<Twisters> twisters, bool centresDoubles, bool onHost)
      : twisters_(std::move(twisters)), centresDoubles_(centresDoubles), onHost_(onHost) {}

  void generate(const Request& request, cudaStream_t stream) override {
    if (request.count == 0) return;
    std::vector<unsigned> words;
    words.reserve(request.count);
    while (words.size() < request.count) {
      const std::span<const unsigned> more = take(request.count - words.size());
      words.insert(words.end(), more.begin(), more.end());
    }
    const std::optional<cudaStream_t> where = onHost_ ? std::nullopt : std::optional(stream);
    convert(Words{Readable<unsigned>(words, where).get(), centresDoubles_}, request, where);
  }

  /// Twisters cannot skip, so they alone begin again.
  unsigned long long offsetForNewSeed() const override { return 0; }

 private:
  std::span<const unsigned> take(size_t most) {
    if (left_.empty()) left_ = twisters_->takeTurn();
    const std::span<const unsigned> taken = left_.first(std::min(most, left_.size()));
    left_ = left_.subspan(taken.size());
    return taken;
  }

  std::unique_ptr<Twisters> twisters_;
  bool centresDoubles_;
  bool onHost_;
  std::span<const unsigned> left_;
};

}  // namespace

std::unique_ptr<Subsequences> makeInverting(curandRngType_t engine, const Origin& origin, bool onHost) {
  const int twisters = origin.ordering == CURAND_ORDERING_PSEUDO_LEGACY ? 64 : 192;
  switch (engine) {
  case CURAND_RNG_PSEUDO_MTGP32: return std::make_unique<Twisted>(makeMtgp32(origin.seed, twisters), false, onHost);
  case CURAND_RNG_PSEUDO_MT19937: return std::make_unique<Twisted>(makeMt19937(origin.seed), true, onHost);
  case CURAND_RNG_QUASI_SOBOL32: return std::make_unique<Sobol<unsigned>>(false, origin, onHost);
  case CURAND_RNG_QUASI_SCRAMBLED_SOBOL32: return std::make_unique<Sobol<unsigned>>(true, origin, onHost);
  case CURAND_RNG_QUASI_SOBOL64: return std::make_unique<Sobol<unsigned long long>>(false, origin, onHost);
  default: return std::make_unique<Sobol<unsigned long long>>(true, origin, onHost);
  }
}

}  // namespace cu2cl::libraries::random
