// A generator of cuRAND's host API. It interleaves many subsequences of one engine, which take turns to give a group of
// numbers: one, a pair of normal ones, or Philox's four.
#pragma once

#include <curand.h>

#include <cstdint>
#include <memory>

namespace cu2cl::libraries::random {

enum class Distribution : std::uint8_t {
  Bits,
  WideBits,
  Poisson,
  Uniform,
  UniformDouble,
  Normal,
  NormalDouble,
  LogNormal,
  LogNormalDouble,
};

struct Request {
  Distribution distribution;
  void* output;
  size_t count;
  double mean = 0;
  double deviation = 0;
};

/// Where the stream of numbers starts. The offset counts groups, but for Philox single numbers.
struct Origin {
  unsigned long long seed = 0;
  unsigned long long offset = 0;
  curandOrdering_t ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
  unsigned dimensions = 1;
};

/// The states of the subsequences. Each is seeded when its first turn comes.
class Subsequences {
 public:
  virtual ~Subsequences() = default;

  virtual void generate(const Request& request, cudaStream_t stream) = 0;

  /// A new seed does not take the stream back to its origin.
  virtual unsigned long long offsetForNewSeed() const = 0;
};

std::unique_ptr<Subsequences> makeSubsequences(curandRngType_t engine, const Origin& origin, bool onHost);
/// For the Mersenne twisters and the Sobol generators.
std::unique_ptr<Subsequences> makeInverting(curandRngType_t engine, const Origin& origin, bool onHost);

}  // namespace cu2cl::libraries::random
