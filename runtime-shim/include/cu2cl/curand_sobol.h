/* Part of curand_kernel.h: Sobol's quasirandom sequences, in the order of the Gray code. */
#pragma once

namespace cu2cl {
namespace curand_detail {

template <class __Bits>
__CU2CL_RANDOM __Bits sobolPoint(const __Bits* directions, __Bits index) {
  __Bits point = 0;
  for (__Bits gray = index ^ index >> 1; gray != 0; gray >>= 1, ++directions) {
    if (gray & 1) point ^= *directions;
  }
  return point;
}

template <class __State, class __Bits>
__CU2CL_RANDOM void startSobol(const __Bits* directions, __Bits scramble, __Bits offset, __State* state) {
  for (unsigned bit = 0; bit < 8 * sizeof(__Bits); ++bit) state->direction_vectors[bit] = directions[bit];
  state->i = 0;
  state->c = scramble;
  skipahead(offset, state);
}

}  // namespace curand_detail
}  // namespace cu2cl

/* x is point i, and c scrambles every point. */
#define __CU2CL_SOBOL(State, Bits)                                                                  \
  struct State {                                                                                    \
    Bits i, x, c;                                                                                   \
    Bits direction_vectors[8 * sizeof(Bits)];                                                       \
  };                                                                                                \
  typedef State State##_t;                                                                          \
  __CU2CL_RANDOM void skipahead(Bits count, State* state) {                                         \
    state->i += count;                                                                              \
    state->x = state->c ^ cu2cl::curand_detail::sobolPoint(state->direction_vectors, state->i);     \
  }                                                                                                 \
  __CU2CL_RANDOM Bits curand(State* state) {                                                        \
    const Bits point = state->x;                                                                    \
    const Bits next = ++state->i;                                                                   \
    state->x ^= state->direction_vectors[next == 0 ? 8 * sizeof(Bits) - 1 : __builtin_ctzll(next)]; \
    return point;                                                                                   \
  }                                                                                                 \
  __CU2CL_INVERTING(__CU2CL_RANDOM, State)

#define __CU2CL_SOBOLS(width, Bits)                                                                      \
  __CU2CL_SOBOL(curandStateSobol##width, Bits)                                                           \
  __CU2CL_SOBOL(curandStateScrambledSobol##width, Bits)                                                  \
  __CU2CL_RANDOM void curand_init(const Bits* directions, Bits offset, curandStateSobol##width* state) { \
    cu2cl::curand_detail::startSobol(directions, (Bits)0, offset, state);                                \
  }                                                                                                      \
  __CU2CL_RANDOM void curand_init(const Bits* directions, Bits scramble, Bits offset,                    \
                                  curandStateScrambledSobol##width* state) {                             \
    cu2cl::curand_detail::startSobol(directions, scramble, offset, state);                               \
  }

__CU2CL_SOBOLS(32, unsigned)
__CU2CL_SOBOLS(64, unsigned long long)

#undef __CU2CL_SOBOLS
#undef __CU2CL_SOBOL
