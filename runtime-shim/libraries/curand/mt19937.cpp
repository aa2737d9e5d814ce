// MT19937 in cuRAND's order: 8,192 twisters that start 2^2048 steps apart give eight words each in turn.
#include <algorithm>
#include <array>
#include <bitset>
#include <vector>

#include "curand/twisters.h"

namespace cu2cl::libraries::random {
namespace {

constexpr std::size_t kDegree = 19937;
constexpr std::size_t kWords = 624;
constexpr std::size_t kTwisters = 8192;
constexpr std::size_t kTurn = 8;
constexpr int kLogOfDistance = 2048;  ///< Its manual says 1000.

using State = std::array<unsigned, kWords>;
/// Over GF(2).
using Polynomial = std::bitset<2 * kDegree>;

unsigned twist(unsigned oldest, unsigned next, unsigned middle) {
  const unsigned joined = (oldest & 0x80000000) | (next & 0x7fffffff);
  return middle ^ joined >> 1 ^ (joined & 1) * 0x9908b0df;
}

unsigned tempered(unsigned word) {
  word ^= word >> 11;
  word ^= word << 7 & 0x9d2c5680;
  word ^= word << 15 & 0xefc60000;
  return word ^ word >> 18;
}

/// The state's words, and then `count` more.
std::vector<unsigned> continuation(const State& state, std::size_t count) {
  std::vector<unsigned> words(kWords + count);
  std::ranges::copy(state, words.begin());
  for (std::size_t i = 0; i < count; ++i) words[i + kWords] = twist(words[i], words[i + 1], words[i + 397]);
  return words;
}

void renew(State& state) {
  const std::vector<unsigned> words = continuation(state, kWords);
  std::copy(words.begin() + kWords, words.end(), state.begin());
}

/// It holds the first words that are given out.
State seeded(unsigned seed) {
  State state = {seed};
  for (unsigned i = 1; i < kWords; ++i) state[i] = 1812433253 * (state[i - 1] ^ state[i - 1] >> 30) + i;
  renew(state);
  return state;
}

/// The exponents of the characteristic polynomial, by Berlekamp and Massey's algorithm on one bit of each word.
std::vector<std::size_t> characteristicExponents() {
  const std::vector<unsigned> words = continuation(seeded(1), 2 * kDegree);
  Polynomial connection = 1;
  Polynomial previous = 1;
  Polynomial recent;
  std::size_t length = 0;
  for (std::size_t i = 0; i < 2 * kDegree; ++i) {
    recent <<= 1;
    recent[0] = (words[i] & 1) != 0;
    previous <<= 1;
    if ((recent & connection).count() % 2 == 0) continue;
    connection ^= previous;
    if (2 * length > i) continue;
    previous ^= connection;
    length = i + 1 - length;
  }
  std::vector<std::size_t> exponents;
  for (std::size_t i = 0; i <= kDegree; ++i) {
    if (connection[i]) exponents.push_back(kDegree - i);
  }
  return exponents;
}

/// The exponents of x^(2^2048) modulo the characteristic polynomial.
std::vector<std::size_t> jumpExponents() {
  // Those below the highest are much lower, so this many terms can be reduced at once.
  constexpr std::size_t kStride = 512;
  const std::vector<std::size_t> modulus = characteristicExponents();
  std::vector<unsigned char> power = {0, 1};
  for (int squarings = 0; squarings < kLogOfDistance; ++squarings) {
    std::vector<unsigned char> square(kDegree + 40 * kStride);
    for (std::size_t i = 0; i < power.size(); ++i) square[2 * i] = power[i];
    for (std::size_t shift = square.size() - kDegree; shift > 0;) {
      shift -= kStride;
      std::array<unsigned char, kStride> factor;
      std::copy_n(&square[kDegree + shift], kStride, factor.begin());
      for (const std::size_t exponent : modulus) {
        unsigned char* terms = &square[exponent + shift];
        for (std::size_t i = 0; i < kStride; ++i) terms[i] ^= factor[i];
      }
    }
    power.assign(square.begin(), square.begin() + kDegree);
  }
  std::vector<std::size_t> exponents;
  for (std::size_t i = 0; i < kDegree; ++i) {
    if (power[i] != 0) exponents.push_back(i);
  }
  return exponents;
}

/// Haramoto and others, "Efficient jump ahead for F2-linear random number generators", 2008.
State jumped(const State& state) {
  static const std::vector<std::size_t> exponents = jumpExponents();
  const std::vector<unsigned> words = continuation(state, kDegree);
  State sum = {};
  for (const std::size_t exponent : exponents) {
    for (std::size_t i = 0; i < kWords; ++i) sum[i] ^= words[exponent + i];
  }
  return sum;
}

/// In which order the words of a state are given out. Eight come first, and the rest as transposed tiles.
std::array<std::size_t, kWords> orderOfWords() {
  constexpr std::size_t kTileSide = 7;
  constexpr std::size_t kTile = kTileSide * kTurn;
  constexpr std::array<std::size_t, kTurn> kFirst = {0, 113, 170, 283, 340, 397, 510, 567};
  std::array<std::size_t, kWords> order;
  std::ranges::copy(kFirst, order.begin());
  for (std::size_t word = 0, i = 0; word < kWords; ++word) {
    if (std::ranges::count(kFirst, word) > 0) continue;
    order[kTurn + i / kTile * kTile + i % kTileSide * kTurn + i % kTile / kTileSide] = word;
    ++i;
  }
  return order;
}

class Mt19937 final : public Twisters {
 public:
  explicit Mt19937(unsigned seed) : states_{seeded(seed)} {}

  std::span<const unsigned> takeTurn() override {
    const std::size_t twister = turns_ % kTwisters;
    const std::size_t given = turns_ / kTwisters * kTurn;
    ++turns_;
    // Each starts when its first turn comes, since a jump is slow.
    if (twister == states_.size()) states_.push_back(jumped(states_.back()));
    State& state = states_[twister];
    if (given > 0 && given % kWords == 0) renew(state);
    for (std::size_t i = 0; i < kTurn; ++i) words_[i] = tempered(state[order_[given % kWords + i]]);
    return words_;
  }

 private:
  std::array<std::size_t, kWords> order_ = orderOfWords();
  std::vector<State> states_;
  std::size_t turns_ = 0;
  std::array<unsigned, kTurn> words_{};
};

}  // namespace

std::unique_ptr<Twisters> makeMt19937(unsigned long long seed) { return std::make_unique<Mt19937>(seed); }

}  // namespace cu2cl::libraries::random
