// The functions of curand.h.
#include <curand_kernel.h>

#include <algorithm>

#include "common/status.h"
#include "curand/generator.h"
#include "curand/sobol_directions.h"

using namespace cu2cl::libraries;
using namespace cu2cl::libraries::random;

namespace {

/// What sets a generator apart.
struct Engine {
  curandRngType_t type;
  decltype(makeSubsequences)* make;
  bool takesOffset = true;
  Distribution bits = Distribution::Bits;

  bool isQuasirandom() const { return type > CURAND_RNG_QUASI_DEFAULT; }
};

constexpr Engine kEngines[] = {
    {CURAND_RNG_PSEUDO_XORWOW, makeSubsequences},
    {CURAND_RNG_PSEUDO_MRG32K3A, makeSubsequences},
    {CURAND_RNG_PSEUDO_PHILOX4_32_10, makeSubsequences},
    {CURAND_RNG_PSEUDO_MTGP32, makeInverting, false},
    {CURAND_RNG_PSEUDO_MT19937, makeInverting, false},
    {CURAND_RNG_QUASI_SOBOL32, makeInverting},
    {CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, makeInverting},
    {CURAND_RNG_QUASI_SOBOL64, makeInverting, true, Distribution::WideBits},
    {CURAND_RNG_QUASI_SCRAMBLED_SOBOL64, makeInverting, true, Distribution::WideBits},
};

}  // namespace

struct curandGenerator_st {
  Engine engine;
  bool onHost;
  cudaStream_t stream = nullptr;
  Origin origin;
  std::unique_ptr<Subsequences> subsequences;
};

namespace {

template <class Body>
curandStatus_t enter(Body body) {
  return statusOf<CURAND_STATUS_ALLOCATION_FAILED, CURAND_STATUS_LAUNCH_FAILURE>(body);
}

template <class Body>
curandStatus_t enter(curandGenerator_t generator, Body body) {
  return generator != nullptr ? enter(body) : CURAND_STATUS_NOT_INITIALIZED;
}

/// Changes the origin, after which the subsequences must start anew.
template <class Change>
curandStatus_t restart(curandGenerator_t generator, Change change) {
  return enter(generator, [&] {
    change(generator->origin);
    generator->subsequences.reset();
  });
}

Subsequences& subsequencesOf(curandGenerator_st& generator) {
  if (!generator.subsequences)
    generator.subsequences = generator.engine.make(generator.engine.type, generator.origin, generator.onHost);
  return *generator.subsequences;
}

curandStatus_t generate(curandGenerator_t generator, const Request& request) {
  return enter(generator, [&] {
    const bool isRaw = request.distribution == Distribution::Bits || request.distribution == Distribution::WideBits;
    require(!isRaw || request.distribution == generator->engine.bits, CURAND_STATUS_TYPE_ERROR);
    require(request.output != nullptr || request.count == 0, CURAND_STATUS_LAUNCH_FAILURE);
    subsequencesOf(*generator).generate(request, generator->stream);
    generator->origin.offset = generator->subsequences->offsetForNewSeed();
  });
}

curandStatus_t create(curandGenerator_t* generator, curandRngType_t type, bool onHost) {
  return enter([&] {
    require(generator != nullptr, CURAND_STATUS_NOT_INITIALIZED);
    if (type == CURAND_RNG_PSEUDO_DEFAULT) type = CURAND_RNG_PSEUDO_XORWOW;
    if (type == CURAND_RNG_QUASI_DEFAULT) type = CURAND_RNG_QUASI_SOBOL32;
    const Engine* engine = std::ranges::find(kEngines, type, &Engine::type);
    require(engine != std::end(kEngines), CURAND_STATUS_TYPE_ERROR);
    require(onHost || cudaFree(nullptr) == cudaSuccess, CURAND_STATUS_INITIALIZATION_FAILED);
    *generator = new curandGenerator_st{.engine = *engine, .onHost = onHost};
  });
}

bool takesOrdering(const curandGenerator_st& generator, curandOrdering_t ordering) {
  const curandRngType_t type = generator.engine.type;
  if (generator.engine.isQuasirandom()) return ordering == CURAND_ORDERING_QUASI_DEFAULT;
  switch (ordering) {
  case CURAND_ORDERING_PSEUDO_DEFAULT:
  case CURAND_ORDERING_PSEUDO_LEGACY: return true;
  case CURAND_ORDERING_PSEUDO_BEST: return type != CURAND_RNG_PSEUDO_MT19937 || !generator.onHost;
  case CURAND_ORDERING_PSEUDO_SEEDED: return type == CURAND_RNG_PSEUDO_XORWOW;
  case CURAND_ORDERING_PSEUDO_DYNAMIC: return type != CURAND_RNG_PSEUDO_MT19937 && !generator.onHost;
  default: return false;
  }
}

template <class Bits, std::size_t kWidth>
curandStatus_t getDirections(Bits (**vectors)[kWidth], curandDirectionVectorSet_t set,
                             curandDirectionVectorSet_t plain) {
  return enter([&] {
    require(vectors != nullptr && (set == plain || set == plain + 1), CURAND_STATUS_OUT_OF_RANGE);
    *vectors = reinterpret_cast<Bits(*)[kWidth]>(SobolTables<Bits>::get(set != plain).directions.data());
  });
}

template <class Bits>
curandStatus_t getShifts(Bits** constants) {
  return enter([&] {
    require(constants != nullptr, CURAND_STATUS_OUT_OF_RANGE);
    *constants = SobolTables<Bits>::get(/*isScrambled=*/true).shifts.data();
  });
}

bool isPoissonMean(double lambda) { return lambda > 0 && lambda <= 400000; }

}  // namespace

curandStatus_t curandGetVersion(int* version) {
  if (version == nullptr) return CURAND_STATUS_OUT_OF_RANGE;
  *version = CURAND_VERSION;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetProperty(libraryPropertyType type, int* value) {
  if (value == nullptr || static_cast<unsigned>(type) > PATCH_LEVEL) return CURAND_STATUS_OUT_OF_RANGE;
  constexpr int kParts[] = {CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH};
  *value = kParts[type];
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
  return create(generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type) {
  return create(generator, type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  return enter(generator, [&] { delete generator; });
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  return enter(generator, [&] { generator->stream = stream; });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed) {
  return enter(generator, [&] {
    require(!generator->engine.isQuasirandom(), CURAND_STATUS_TYPE_ERROR);
    generator->origin.seed = seed;
    // On a device, cuRAND's MTGP32 goes on with the stream that it has begun.
    if (generator->onHost || generator->engine.type != CURAND_RNG_PSEUDO_MTGP32) generator->subsequences.reset();
  });
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
  return restart(generator, [&](Origin& origin) {
    require(generator->engine.takesOffset, CURAND_STATUS_TYPE_ERROR);
    origin.offset = offset;
  });
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator, unsigned dimensions) {
  return restart(generator, [&](Origin& origin) {
    require(generator->engine.isQuasirandom(), CURAND_STATUS_TYPE_ERROR);
    require(dimensions >= 1 && dimensions <= kSobolDimensions, CURAND_STATUS_OUT_OF_RANGE);
    origin.dimensions = dimensions;
  });
}

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t** vectors, curandDirectionVectorSet_t set) {
  return getDirections(vectors, set, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
}

curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t** vectors, curandDirectionVectorSet_t set) {
  return getDirections(vectors, set, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
}

curandStatus_t curandGetScrambleConstants32(unsigned** constants) { return getShifts(constants); }
curandStatus_t curandGetScrambleConstants64(unsigned long long** constants) { return getShifts(constants); }

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering) {
  return restart(generator, [&](Origin& origin) {
    require(takesOrdering(*generator, ordering), CURAND_STATUS_OUT_OF_RANGE);
    origin.ordering = ordering;
  });
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  return restart(generator, [](const Origin&) {});
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* output, size_t count) {
  return generate(generator, {Distribution::Bits, output, count});
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long* output, size_t count) {
  return generate(generator, {Distribution::WideBits, output, count});
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* output, size_t count) {
  return generate(generator, {Distribution::Uniform, output, count});
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* output, size_t count) {
  return generate(generator, {Distribution::UniformDouble, output, count});
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* output, size_t count, float mean,
                                    float stddev) {
  return generate(generator, {Distribution::Normal, output, count, mean, stddev});
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* output, size_t count, double mean,
                                          double stddev) {
  return generate(generator, {Distribution::NormalDouble, output, count, mean, stddev});
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* output, size_t count, float mean,
                                       float stddev) {
  return generate(generator, {Distribution::LogNormal, output, count, mean, stddev});
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* output, size_t count, double mean,
                                             double stddev) {
  return generate(generator, {Distribution::LogNormalDouble, output, count, mean, stddev});
}

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned* output, size_t count, double lambda) {
  if (generator != nullptr && !isPoissonMean(lambda)) return CURAND_STATUS_OUT_OF_RANGE;
  return generate(generator, {Distribution::Poisson, output, count, lambda});
}

curandStatus_t curandCreatePoissonDistribution(double lambda, curandDiscreteDistribution_t* distribution) {
  return enter([&] {
    require(distribution != nullptr, CURAND_STATUS_NOT_INITIALIZED);
    require(isPoissonMean(lambda), CURAND_STATUS_OUT_OF_RANGE);
    const curandDiscreteDistribution_st described{lambda};
    check(cudaMalloc(distribution, sizeof described));
    check(cudaMemcpy(*distribution, &described, sizeof described, cudaMemcpyHostToDevice));
  });
}

curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution) {
  return enter([&] {
    require(distribution != nullptr, CURAND_STATUS_NOT_INITIALIZED);
    check(cudaFree(distribution));
  });
}
