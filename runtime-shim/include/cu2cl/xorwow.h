/* Marsaglia's xorwow generator ("Xorshift RNGs", 2003), with jumps ahead.

   A step of its 160 xorshift bits is a linear map T over GF(2). If x^n = q(x) modulo T's characteristic polynomial,
   then n steps are q(T), which takes 160 steps whatever n is (Haramoto and others, 2008). */
#pragma once

#include "../host_defines.h"

namespace cu2cl {
namespace xorwow {

/* A state, or a polynomial with the constant term in the lowest bit. */
struct Bits {
  unsigned word[5];
};

/* What each step adds to the counter that is added to the output. */
constexpr unsigned kWeylIncrement = 362437;

inline __host__ __device__ void step(unsigned* state) {
  const unsigned t = state[0] ^ state[0] >> 2;
  for (int i = 0; i < 4; i++) state[i] = state[i + 1];
  state[4] ^= state[4] << 4 ^ t ^ t << 1;
}

inline __host__ __device__ void addIf(unsigned bit, const Bits& term, Bits& sum) {
  for (int i = 0; i < 5; i++) sum.word[i] ^= term.word[i] & (0 - bit);
}

inline __host__ __device__ void multiplyByX(Bits& polynomial) {
  const Bits xToThe160 = {{0x00060001, 0x08610030, 0x00062121, 0x0f3c0035, 0x00000f0e}};
  const unsigned carry = polynomial.word[4] >> 31;
  for (int i = 4; i > 0; i--) polynomial.word[i] = polynomial.word[i] << 1 | polynomial.word[i - 1] >> 31;
  polynomial.word[0] <<= 1;
  addIf(carry, xToThe160, polynomial);
}

inline __host__ __device__ Bits square(const Bits& polynomial) {
  Bits power = polynomial;
  Bits sum = {};
  for (int i = 0; i < 5; i++) {
    const unsigned coefficients = polynomial.word[i];
    for (int bit = 0; bit < 32; bit++) {
      addIf(coefficients >> bit & 1, power, sum);
      multiplyByX(power);
    }
  }
  return sum;
}

/* Replaces the state by polynomial(T) of it. */
inline __host__ __device__ void apply(const Bits& polynomial, unsigned* state) {
  Bits power = {{state[0], state[1], state[2], state[3], state[4]}};
  Bits sum = {};
  for (int i = 0; i < 5; i++) {
    const unsigned coefficients = polynomial.word[i];
    for (int bit = 0; bit < 32; bit++) {
      addIf(coefficients >> bit & 1, power, sum);
      step(power.word);
    }
  }
  for (int i = 0; i < 5; i++) state[i] = sum.word[i];
}

inline __host__ __device__ void skip(unsigned long long steps, unsigned* state) {
  if (steps < 1024) { /* Walking is quicker. */
    for (; steps != 0; steps--) step(state);
    return;
  }
  Bits polynomial = {{1}};
  for (int bit = 63 - __builtin_clzll(steps); bit >= 0; bit--) {
    polynomial = square(polynomial);
    if (steps >> bit & 1) multiplyByX(polynomial);
  }
  apply(polynomial, state);
}

/* x^(2^(67 + bit)): each is the square of the one before. */
inline __host__ __device__ Bits subsequenceJump(int bit) {
  static const Bits kJumps[64] = {
      {{0x26294934, 0x77bbc248, 0x1a87dad0, 0x930052d4, 0x947e6dd2}},
      {{0x5f39c379, 0x95e20ba6, 0x20e9ff72, 0x1244ce5e, 0xe8fd228f}},
      {{0xa7474d19, 0x37c549e0, 0x140877d2, 0x24c43924, 0xcd52ebec}},
      {{0xe0360ec5, 0xb1c96c24, 0xdbb91766, 0x666ff5dc, 0xf19a7e52}},
      {{0xfcc8f692, 0x35aa698a, 0x04ebbf85, 0x448304b0, 0x082f3fd5}},
      {{0x48c289bd, 0xe851cf98, 0x845ad581, 0xfd70752a, 0x2c3e63f6}},
      {{0xe502f5b3, 0x77859d31, 0x97e1cbb3, 0xea09047a, 0x61d5f37e}},
      {{0xb89326d0, 0x5a8655a9, 0xfb6e98f5, 0x02102162, 0x7e6fcf6f}},
      {{0xb3a15db4, 0xc6df3330, 0x1a8be751, 0xf1e4b221, 0x6bb61c05}},
      {{0x133de1d0, 0x361e4422, 0xc6131fcf, 0xd9719f45, 0x9658a164}},
      {{0x19e2bee8, 0xf8974218, 0x4e65536a, 0xa2570336, 0xe9b88082}},
      {{0x7863644b, 0x2a21ce84, 0x112e86f1, 0xed01ce0e, 0xba143e84}},
      {{0x0e2cae2e, 0xd1011279, 0x58923768, 0x2bf650ba, 0xc985bcda}},
      {{0x213a286a, 0x6596b510, 0x6fc10eae, 0x38a13547, 0x11c7749e}},
      {{0x146281e7, 0xa45b4452, 0xafa8c695, 0x74a0ac94, 0x4b250e0a}},
      {{0x2306bc52, 0x790f3b4c, 0x2fe473b9, 0xbc81d7c0, 0x093efe98}},
      {{0x89658c8b, 0xf3914315, 0xa73fe84b, 0x3c5fadb6, 0xadba8dd6}},
      {{0x09e49814, 0x09caf5ed, 0x6b2460d9, 0x1b9981c1, 0x2d1fefc3}},
      {{0x82161afc, 0x9bb13c55, 0xfd20d7fb, 0x306d90b9, 0x92bf386f}},
      {{0x96d32350, 0x0e081864, 0x69faa798, 0xe7faecf5, 0xf1f951be}},
      {{0x3e9058c1, 0x71da9705, 0xe2cb1f2b, 0x73456536, 0xbd6501b6}},
      {{0x990ffc6e, 0xbfdd1b5d, 0xc83e520b, 0xe972936a, 0xac79abb9}},
      {{0xb1321eb5, 0xb06d01a2, 0x51532012, 0x8fb59962, 0x141d3b0b}},
      {{0x3257dfe1, 0xd8a3d601, 0x3a58c735, 0x845f36e4, 0x0112c611}},
      {{0xa0ffe9a4, 0xf57be00e, 0xe706880c, 0x191211ef, 0xee5664fb}},
      {{0x9a3385b8, 0xc540c30a, 0xb241d1e0, 0x00626569, 0x6b355fe9}},
      {{0xe129d45d, 0xac3e698b, 0xd61f79fd, 0x7a72a28b, 0x7f4942be}},
      {{0x612501bb, 0xae7b767d, 0xaa66c165, 0x09bfaf8e, 0x3e55c16d}},
      {{0x874e26a7, 0x33bc5a47, 0xad95cba5, 0x67651c39, 0xf1f07dca}},
      {{0xb5ed0732, 0x30e7a573, 0x5c056714, 0x2304f8fa, 0xebc584e1}},
      {{0x4b324c2e, 0x2bdcc5a0, 0x53eb4240, 0xcac4fbc1, 0x13e529e7}},
      {{0xe1683e38, 0xa2339994, 0x7308a647, 0xc7c3f0b1, 0x4a3dcd33}},
      {{0x5fe4b704, 0xd77445c3, 0xb80eeb3c, 0x6720fc6d, 0x7da33f71}},
      {{0xea0715d2, 0x435bf5e0, 0x8b125b82, 0x2bf15174, 0x451636c0}},
      {{0x27786b0d, 0x55a8b8bb, 0xad73d087, 0x548172a6, 0xb8dcb607}},
      {{0xedbc74ac, 0x9333668e, 0x5330ec7e, 0x139bc173, 0x8df22694}},
      {{0x1e9372dd, 0xe081adcc, 0xf9650df2, 0x0ad599e4, 0x21aeba83}},
      {{0x81e94b95, 0x02bd032f, 0x4241ada2, 0x7cf446d1, 0x585759bb}},
      {{0x552ec26f, 0x2663dad8, 0x25bf8d5e, 0x538f9e9b, 0x804bfd4c}},
      {{0xaed86880, 0x7cc53d77, 0x2379080d, 0x66b5ba47, 0x271e9c90}},
      {{0xab750c90, 0x454415ef, 0xd94a347c, 0xd23c81be, 0x551c7096}},
      {{0x3024c55f, 0x9b3a9b08, 0xcef11c55, 0x3019557d, 0x08303d6d}},
      {{0xbc6d2665, 0xc1fd8153, 0xd43c38c9, 0xd70344cc, 0x279357c0}},
      {{0x685d57df, 0xda26a2f1, 0x5174006a, 0xe55bf1f1, 0x5f20a739}},
      {{0x88aced61, 0x3925e5e8, 0xc8af3caa, 0xefa299b1, 0xbc1538f8}},
      {{0x2b0ca967, 0xf25d1aba, 0x4062850b, 0x683d0590, 0xabd1b043}},
      {{0xc3051a0a, 0x11a68894, 0x0ec32c75, 0xb9e1af76, 0x45d20f13}},
      {{0xbd2198a4, 0xc68fea4b, 0x09de877e, 0x2b15c9cf, 0x7b2e8734}},
      {{0x54f062f0, 0xcf7989d8, 0x443e496b, 0x17d83e81, 0xa2be8639}},
      {{0x6cb408db, 0x56912973, 0xebc71d0f, 0x21fbfabc, 0xf266d5dc}},
      {{0x267af43c, 0x14dfd913, 0x2dbb25b6, 0x227b1a06, 0x24402bc6}},
      {{0xac63df96, 0x4e3cf79b, 0xe20e3c11, 0x1a5771cf, 0xc0e37c49}},
      {{0xad66cdfe, 0x7cfa6a50, 0x8fca746a, 0x7b18f04b, 0x28eeb28f}},
      {{0xef049d6f, 0xf7192531, 0xabc5f1de, 0x1ea75f09, 0x3be64a78}},
      {{0x37abb017, 0x7735fb03, 0x557fb7cd, 0x520ea993, 0x69e4a18d}},
      {{0xc83c8e40, 0x9fb2f16f, 0xf95170a2, 0x401ffac4, 0x6b70bfeb}},
      {{0x53140fdd, 0x0dfb37a9, 0x88772b05, 0x20be07e3, 0x128c07bd}},
      {{0x5df0aeb5, 0x9f52cccd, 0x0e8b1551, 0x06935a9c, 0x648b1463}},
      {{0x1e72e926, 0x829ca1d2, 0x084c2bd7, 0xcea065e7, 0xd2b401bf}},
      {{0x0b97fcd4, 0xd9a6c1c6, 0x705a959a, 0x0cc8d909, 0xe38aca23}},
      {{0x93d21898, 0x97c7960e, 0xb2899f9d, 0xd528a53d, 0x04f33fca}},
      {{0x0942240e, 0xc18f6e56, 0x9551c4dd, 0x61c8179b, 0xead20f15}},
      {{0x06e1a24f, 0x4a7295af, 0x5534bfe6, 0x452ec8f1, 0x79685920}},
      {{0xa0bcccfe, 0x2de5181c, 0x33c9d258, 0xaf27908d, 0xcfd04995}},
  };
  return kJumps[bit];
}

/* A subsequence is 2^67 steps. */
inline __host__ __device__ void skipSubsequences(unsigned long long count, unsigned* state) {
  for (int bit = 0; count != 0; bit++, count >>= 1) {
    if (count & 1) apply(subsequenceJump(bit), state);
  }
}

}  // namespace xorwow
}  // namespace cu2cl
