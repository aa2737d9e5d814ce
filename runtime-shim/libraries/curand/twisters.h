// The Mersenne twisters of the host API. Their bits are made on the host.
#pragma once

#include <memory>
#include <span>

namespace cu2cl::libraries::random {

/// Many twisters, which take turns to give a few words each.
class Twisters {
 public:
  virtual ~Twisters() = default;

  /// The words of the next turn. They last until the next call.
  virtual std::span<const unsigned> takeTurn() = 0;
};

std::unique_ptr<Twisters> makeMtgp32(unsigned long long seed, int count);
std::unique_ptr<Twisters> makeMt19937(unsigned long long seed);

}  // namespace cu2cl::libraries::random
