// The tables of the Sobol generators. Each is made at its first use, and has a row or a number for each dimension.
#pragma once

#include <cstdint>
#include <vector>

namespace cu2cl::libraries::random {

inline constexpr unsigned kSobolDimensions = 20000;

/// `Bits` is `unsigned` or `unsigned long long`.
template <class Bits>
struct SobolTables {
  static SobolTables& get(bool isScrambled);

  std::vector<Bits> directions;
  std::vector<Bits> shifts;
};

}  // namespace cu2cl::libraries::random
