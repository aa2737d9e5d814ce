/* cuRAND's device API, with all of its generators. A seed gives cuRAND's stream. */
#pragma once

#include <math.h>

#include "cu2cl/mrg32k3a.h"
#include "cu2cl/xorwow.h"
#include "curand.h"
#include "vector_functions.h"

#define __CU2CL_RANDOM inline __host__ __device__

/* Normal numbers come in pairs. The boxmuller fields keep the second for the next call. */
struct curandStateXORWOW {
  unsigned d, v[5];
  int boxmuller_flag;
  int boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};
typedef curandStateXORWOW curandStateXORWOW_t;
typedef curandStateXORWOW curandState;
typedef curandStateXORWOW curandState_t;

struct curandStatePhilox4_32_10 {
  uint4 ctr;
  uint4 output; /* The four numbers of `ctr`, of which STATE have been used. */
  uint2 key;
  unsigned STATE;
  int boxmuller_flag;
  int boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};
typedef curandStatePhilox4_32_10 curandStatePhilox4_32_10_t;

struct curandStateMRG32k3a {
  unsigned s1[3], s2[3];
  int boxmuller_flag;
  int boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};
typedef curandStateMRG32k3a curandStateMRG32k3a_t;

namespace cu2cl {
namespace curand_detail {

/* Salmon and others, "Parallel random numbers: as easy as 1, 2, 3", 2011. */
__CU2CL_RANDOM uint4 philox(uint4 counter, uint2 key) {
  for (int round = 0; round < 10; round++) {
    const unsigned long long low = 0xd2511f53ull * counter.x;
    const unsigned long long high = 0xcd9e8d57ull * counter.z;
    counter = make_uint4((unsigned)(high >> 32) ^ counter.y ^ key.x, (unsigned)high,
                         (unsigned)(low >> 32) ^ counter.w ^ key.y, (unsigned)low);
    key.x += 0x9e3779b9;
    key.y += 0xbb67ae85;
  }
  return counter;
}

/* Adds to the 128-bit counter, whose high half numbers the subsequences. */
__CU2CL_RANDOM void advance(unsigned long long high, unsigned long long low, curandStatePhilox4_32_10* state) {
  const uint4 old = state->ctr;
  const unsigned long long lowSum = ((unsigned long long)old.y << 32 | old.x) + low;
  const unsigned long long highSum = ((unsigned long long)old.w << 32 | old.z) + high + (lowSum < low);
  state->ctr = make_uint4((unsigned)lowSum, (unsigned)(lowSum >> 32), (unsigned)highSum, (unsigned)(highSum >> 32));
  state->output = philox(state->ctr, state->key);
}

/* In (0, 1]. */
__CU2CL_RANDOM float uniform(unsigned x) { return (float)x * (1 / 4294967296.0f) + 1 / 8589934592.0f; }
__CU2CL_RANDOM double uniform(unsigned x, unsigned y) {
  return ((double)(x ^ (unsigned long long)y << 21) + 0.5) * (1 / 9007199254740992.0);
}

__CU2CL_PRIMITIVE(effect, cu_fast_sincos) __CU2CL_RANDOM void sineAndCosine(float angle, float* sine, float* cosine) {
  *sine = ::sinf(angle);
  *cosine = ::cosf(angle);
}
__CU2CL_PRIMITIVE(effect, cu_sincospi) __CU2CL_RANDOM void sineAndCosinePi(double x, double* sine, double* cosine) {
  *sine = ::sin(x * 3.141592653589793);
  *cosine = ::cos(x * 3.141592653589793);
}

__CU2CL_RANDOM float2 boxMullerAtAngle(float level, float angle) {
  const float radius = ::sqrtf(-2 * ::logf(level));
  float sine, cosine;
  sineAndCosine(angle, &sine, &cosine);
  return make_float2(sine * radius, cosine * radius);
}

__CU2CL_RANDOM double2 boxMullerAtTurn(double level, double turn) {
  const double radius = ::sqrt(-2 * ::log(level));
  double sine, cosine;
  sineAndCosinePi(2 * turn, &sine, &cosine);
  return make_double2(sine * radius, cosine * radius);
}

constexpr float kTwoPi = 6.2831855f;

__CU2CL_RANDOM float2 boxMuller(unsigned x, unsigned y) {
  const float kStep = kTwoPi / 4294967296.0f;
  return boxMullerAtAngle(uniform(x), (float)y * kStep + kStep / 2);
}

__CU2CL_RANDOM double2 boxMuller(uint4 bits) {
  return boxMullerAtTurn(uniform(bits.x, bits.y), uniform(bits.z, bits.w));
}

__CU2CL_RANDOM float logNormal(float normal, float mean, float stddev) { return ::expf(mean + stddev * normal); }
__CU2CL_RANDOM double logNormal(double normal, double mean, double stddev) { return ::exp(mean + stddev * normal); }

/* Values of boxmuller_flag. A number kept for one distribution is not given to the other. */
enum Kept { kNothing, kNormal, kLogNormal };

template <class __State>
__CU2CL_RANDOM void forgetPairs(__State* state) {
  state->boxmuller_flag = state->boxmuller_flag_double = kNothing;
  state->boxmuller_extra = 0;
  state->boxmuller_extra_double = 0;
}

}  // namespace curand_detail
}  // namespace cu2cl

/* XORWOW. */
__CU2CL_RANDOM void skipahead(unsigned long long count, curandStateXORWOW* state) {
  cu2cl::xorwow::skip(count, state->v);
  state->d += cu2cl::xorwow::kWeylIncrement * (unsigned)count;
}

__CU2CL_RANDOM void skipahead_sequence(unsigned long long count, curandStateXORWOW* state) {
  cu2cl::xorwow::skipSubsequences(count, state->v);
}

/* The start is Marsaglia's, mixed with the scrambled halves of the seed. */
__CU2CL_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                                curandStateXORWOW* state) {
  const unsigned low = 1099087573u * ((unsigned)seed ^ 0xaad26b49u);
  const unsigned high = 2591861531u * ((unsigned)(seed >> 32) ^ 0xf7dcefddu);
  state->d = 6615241u + low + high;
  state->v[0] = 123456789u + low;
  state->v[1] = 362436069u ^ low;
  state->v[2] = 521288629u + high;
  state->v[3] = 88675123u ^ high;
  state->v[4] = 5783321u + low;
  skipahead_sequence(subsequence, state);
  skipahead(offset, state);
  cu2cl::curand_detail::forgetPairs(state);
}

__CU2CL_RANDOM unsigned curand(curandStateXORWOW* state) {
  cu2cl::xorwow::step(state->v);
  state->d += cu2cl::xorwow::kWeylIncrement;
  return state->v[4] + state->d;
}

__CU2CL_RANDOM double curand_uniform_double(curandStateXORWOW* state) {
  const unsigned first = curand(state);
  return cu2cl::curand_detail::uniform(first, curand(state));
}

__CU2CL_RANDOM double2 curand_normal2_double(curandStateXORWOW* state) {
  return cu2cl::curand_detail::boxMuller(uint4{curand(state), curand(state), curand(state), curand(state)});
}

/* Philox. */
__CU2CL_RANDOM void skipahead(unsigned long long count, curandStatePhilox4_32_10* state) {
  const unsigned used = state->STATE + (unsigned)(count % 4);
  state->STATE = used % 4;
  cu2cl::curand_detail::advance(0, count / 4 + used / 4, state);
}

__CU2CL_RANDOM void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10* state) {
  cu2cl::curand_detail::advance(count, 0, state);
}

__CU2CL_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                                curandStatePhilox4_32_10* state) {
  state->ctr = make_uint4(0, 0, (unsigned)subsequence, (unsigned)(subsequence >> 32));
  state->key = make_uint2((unsigned)seed, (unsigned)(seed >> 32));
  state->STATE = 0;
  skipahead(offset, state);
  cu2cl::curand_detail::forgetPairs(state);
}

__CU2CL_RANDOM unsigned curand(curandStatePhilox4_32_10* state) {
  const uint4 output = state->output;
  const unsigned used = state->STATE;
  state->STATE = (used + 1) % 4;
  if (used == 3) cu2cl::curand_detail::advance(0, 1, state);
  return used == 0 ? output.x : used == 1 ? output.y : used == 2 ? output.z : output.w;
}

__CU2CL_RANDOM uint4 curand4(curandStatePhilox4_32_10* state) {
  const uint4 old = state->output;
  cu2cl::curand_detail::advance(0, 1, state);
  const uint4 next = state->output;
  switch (state->STATE) {
  case 0: return old;
  case 1: return make_uint4(old.y, old.z, old.w, next.x);
  case 2: return make_uint4(old.z, old.w, next.x, next.y);
  default: return make_uint4(old.w, next.x, next.y, next.z);
  }
}

__CU2CL_RANDOM double curand_uniform_double(curandStatePhilox4_32_10* state) {
  return (curand(state) + 1.0) * (1 / 4294967296.0);
}

__CU2CL_RANDOM double2 curand_uniform2_double(curandStatePhilox4_32_10* state) {
  const uint4 bits = curand4(state);
  return make_double2(cu2cl::curand_detail::uniform(bits.x, bits.y), cu2cl::curand_detail::uniform(bits.z, bits.w));
}

__CU2CL_RANDOM double4 curand_uniform4_double(curandStatePhilox4_32_10* state) {
  const double2 low = curand_uniform2_double(state), high = curand_uniform2_double(state);
  return make_double4(low.x, low.y, high.x, high.y);
}

__CU2CL_RANDOM float4 curand_uniform4(curandStatePhilox4_32_10* state) {
  using cu2cl::curand_detail::uniform;
  const uint4 bits = curand4(state);
  return make_float4(uniform(bits.x), uniform(bits.y), uniform(bits.z), uniform(bits.w));
}

__CU2CL_RANDOM double2 curand_normal2_double(curandStatePhilox4_32_10* state) {
  return cu2cl::curand_detail::boxMuller(curand4(state));
}

__CU2CL_RANDOM float4 curand_normal4(curandStatePhilox4_32_10* state) {
  const uint4 bits = curand4(state);
  const float2 low = cu2cl::curand_detail::boxMuller(bits.x, bits.y);
  const float2 high = cu2cl::curand_detail::boxMuller(bits.z, bits.w);
  return make_float4(low.x, low.y, high.x, high.y);
}

__CU2CL_RANDOM float4 curand_log_normal4(curandStatePhilox4_32_10* state, float mean, float stddev) {
  using cu2cl::curand_detail::logNormal;
  const float4 v = curand_normal4(state);
  return make_float4(logNormal(v.x, mean, stddev), logNormal(v.y, mean, stddev), logNormal(v.z, mean, stddev),
                     logNormal(v.w, mean, stddev));
}

__CU2CL_RANDOM double4 curand_normal4_double(curandStatePhilox4_32_10* state) {
  const double2 low = curand_normal2_double(state), high = curand_normal2_double(state);
  return make_double4(low.x, low.y, high.x, high.y);
}

__CU2CL_RANDOM double4 curand_log_normal4_double(curandStatePhilox4_32_10* state, double mean, double stddev) {
  using cu2cl::curand_detail::logNormal;
  const double4 v = curand_normal4_double(state);
  return make_double4(logNormal(v.x, mean, stddev), logNormal(v.y, mean, stddev), logNormal(v.z, mean, stddev),
                      logNormal(v.w, mean, stddev));
}

#include "cu2cl/curand_mrg.h"

/* Any generator. */
template <class __State>
__CU2CL_RANDOM void skipahead_subsequence(unsigned long long count, __State* state) {
  skipahead_sequence(count, state);
}

template <class __State>
__CU2CL_RANDOM float curand_uniform(__State* state) {
  return cu2cl::curand_detail::uniform(curand(state));
}

template <class __State>
__CU2CL_RANDOM float2 curand_normal2(__State* state) {
  const unsigned first = curand(state);
  return cu2cl::curand_detail::boxMuller(first, curand(state));
}

/* The normal and log-normal numbers of type `real`, whose names end in `suffix`. As in cuRAND, a kept log-normal number
   has the mean and deviation of the call that made it. */
#define __CU2CL_KEEPING(real, suffix, kind, nextPair)                \
  if (state->boxmuller_flag##suffix == cu2cl::curand_detail::kind) { \
    state->boxmuller_flag##suffix = cu2cl::curand_detail::kNothing;  \
    return state->boxmuller_extra##suffix;                           \
  }                                                                  \
  const real##2 pair = nextPair;                                     \
  state->boxmuller_flag##suffix = cu2cl::curand_detail::kind;        \
  state->boxmuller_extra##suffix = pair.y;                           \
  return pair.x
#define __CU2CL_NORMALS(real, suffix)                                                           \
  template <class __State>                                                                      \
  __CU2CL_RANDOM real##2 curand_log_normal2##suffix(__State* state, real mean, real stddev) {   \
    using cu2cl::curand_detail::logNormal;                                                      \
    const real##2 pair = curand_normal2##suffix(state);                                         \
    return make_##real##2(logNormal(pair.x, mean, stddev), logNormal(pair.y, mean, stddev));    \
  }                                                                                             \
  template <class __State>                                                                      \
  __CU2CL_RANDOM real curand_normal##suffix(__State* state) {                                   \
    __CU2CL_KEEPING(real, suffix, kNormal, curand_normal2##suffix(state));                      \
  }                                                                                             \
  template <class __State>                                                                      \
  __CU2CL_RANDOM real curand_log_normal##suffix(__State* state, real mean, real stddev) {       \
    __CU2CL_KEEPING(real, suffix, kLogNormal, curand_log_normal2##suffix(state, mean, stddev)); \
  }
__CU2CL_NORMALS(float, )
__CU2CL_NORMALS(double, _double)

#include "cu2cl/poisson.h"
/* These build on it. */
#include "cu2cl/curand_inversion.h"
#include "cu2cl/curand_mtgp.h"
#include "cu2cl/curand_sobol.h"

#undef __CU2CL_INVERTING
#undef __CU2CL_NORMALS
#undef __CU2CL_KEEPING
#undef __CU2CL_RANDOM
