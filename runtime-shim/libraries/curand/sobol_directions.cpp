#include "curand/sobol_directions.h"

#include <array>
#include <bit>
#include <cstdlib>
#include <random>
#include <utility>

namespace cu2cl::libraries::random {
namespace {

using Directions = std::array<std::uint64_t, 64>;

/// Joe and Kuo's numbers; see NOTICE. From the second dimension on, each has a line with a primitive polynomial and as
/// many initial numbers as its degree.
constexpr const char* kPublished =
#include "sobol_directions.inc"
    ;

std::uint64_t readNumber(const char*& text) {
  char* end = nullptr;
  const std::uint64_t number = std::strtoull(text, &end, 10);
  text = end;
  return number;
}

Directions identity() {
  Directions directions;
  for (unsigned i = 0; i < directions.size(); ++i) directions[i] = std::uint64_t{1} << (63 - i);
  return directions;
}

Directions readDimension(const char*& text) {
  const std::uint64_t polynomial = readNumber(text);
  const unsigned degree = std::bit_width(polynomial) - 1;
  Directions directions;
  for (unsigned i = 0; i < degree; ++i) directions[i] = readNumber(text) << (63 - i);
  for (unsigned i = degree; i < directions.size(); ++i) {
    directions[i] = directions[i - degree] >> degree;
    for (unsigned back = 1; back <= degree; ++back)
      directions[i] ^= (polynomial >> (degree - back) & 1) * directions[i - back];
  }
  return directions;
}

/// Matousek's linear scrambling: each bit changes a random choice of the less significant ones.
void scramble(Directions& directions, std::mt19937_64& random) {
  Directions columns = identity();
  for (std::uint64_t& column : columns) column |= random() & (column - 1);
  for (std::uint64_t& direction : directions) {
    for (std::uint64_t rest = std::exchange(direction, 0); rest != 0; rest &= rest - 1)
      direction ^= columns[63 - std::countr_zero(rest)];
  }
}

template <class Bits>
SobolTables<Bits> makeTables(bool isScrambled) {
  constexpr unsigned kWidth = 8 * sizeof(Bits);
  SobolTables<Bits> tables;
  std::mt19937_64 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run must scramble alike.
  const char* text = kPublished;
  for (unsigned dimension = 0; dimension < kSobolDimensions; ++dimension) {
    Directions directions = dimension == 0 ? identity() : readDimension(text);
    if (isScrambled) scramble(directions, random);
    for (unsigned i = 0; i < kWidth; ++i) tables.directions.push_back(directions[i] >> (64 - kWidth));
    tables.shifts.push_back(isScrambled ? random() >> (64 - kWidth) : 0);
  }
  return tables;
}

}  // namespace

template <class Bits>
SobolTables<Bits>& SobolTables<Bits>::get(bool isScrambled) {
  if (isScrambled) {
    static SobolTables scrambled = makeTables<Bits>(true);
    return scrambled;
  }
  static SobolTables plain = makeTables<Bits>(false);
  return plain;
}

template struct SobolTables<unsigned>;
template struct SobolTables<unsigned long long>;

}  // namespace cu2cl::libraries::random
