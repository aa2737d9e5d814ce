/* Part of curand_kernel.h: the generators that make each number from one draw, by inverting its distribution. */
#pragma once

namespace cu2cl {
namespace curand_detail {

__CU2CL_RANDOM float uniform(unsigned long long x) { return uniform((unsigned)(x >> 32)); }
__CU2CL_RANDOM double uniformDouble(unsigned x) { return (x + 1.0) * (1 / 4294967296.0); }
__CU2CL_RANDOM double uniformDouble(unsigned long long x) {
  return ((double)(x >> 11) + 0.5) * (1 / 9007199254740992.0);
}

/* The middle of the interval of probabilities for which the bits stand. */
__CU2CL_RANDOM double probability(unsigned x) { return (x + 0.5) * (1 / 4294967296.0); }
__CU2CL_RANDOM double probability(unsigned long long x) { return uniformDouble(x); }

__CU2CL_PRIMITIVE(pure, cu_normcdfinv) __CU2CL_RANDOM float normalQuantileFloat(float probability) {
  return (float)host_math::normcdfinv(probability);
}

/* The upper half is mirrored, since numbers near 1 have few bits. */
__CU2CL_RANDOM float normalByInversion(unsigned x) {
  return x > 0x80000000u ? -normalQuantileFloat(uniform(~x)) : normalQuantileFloat(uniform(x));
}
__CU2CL_RANDOM float normalByInversion(unsigned long long x) { return normalByInversion((unsigned)(x >> 32)); }

template <class __Bits>
__CU2CL_RANDOM double normalDoubleByInversion(__Bits x) {
  return x > ~(__Bits)0 / 2 + 1 ? -normalQuantile(probability(~x)) : normalQuantile(probability(x));
}

/* It grows with the bits, so that quasirandom numbers stay evenly spread. */
template <class __Bits>
__CU2CL_RANDOM unsigned poissonInOrder(__Bits x, double lambda) {
  const double kLargestMeanForSums = 1000;
  if (lambda >= kLargestMeanForSums) return poissonOfNormal(normalDoubleByInversion(x), lambda);
  unsigned count = (unsigned)::fmax(lambda - 10 * ::sqrt(lambda), 0.0);
  double term = ::exp(count * ::log(lambda) - lambda - ::lgamma(count + 1.0));
  for (double rest = probability(x) - term; rest > 0 && term > 0; rest -= term) term *= lambda / ++count;
  return count;
}

}  // namespace curand_detail
}  // namespace cu2cl

/* Programs call these, though cuRAND's manual does not list them. */
__CU2CL_RANDOM float _curand_uniform(unsigned x) { return cu2cl::curand_detail::uniform(x); }
__CU2CL_RANDOM float _curand_uniform(unsigned long long x) { return cu2cl::curand_detail::uniform(x); }
__CU2CL_RANDOM float4 _curand_uniform4(uint4 x) {
  return make_float4(_curand_uniform(x.x), _curand_uniform(x.y), _curand_uniform(x.z), _curand_uniform(x.w));
}
__CU2CL_RANDOM double _curand_uniform_double(unsigned x) { return cu2cl::curand_detail::uniformDouble(x); }
__CU2CL_RANDOM double _curand_uniform_double(unsigned long long x) { return cu2cl::curand_detail::uniformDouble(x); }
__CU2CL_RANDOM double _curand_uniform_double_hq(unsigned x, unsigned y) { return cu2cl::curand_detail::uniform(x, y); }
__CU2CL_RANDOM float2 _curand_box_muller(unsigned x, unsigned y) { return cu2cl::curand_detail::boxMuller(x, y); }
__CU2CL_RANDOM double2 _curand_box_muller_double(unsigned x0, unsigned x1, unsigned y0, unsigned y1) {
  return cu2cl::curand_detail::boxMuller(make_uint4(x0, x1, y0, y1));
}
__CU2CL_RANDOM float _curand_normal_icdf(unsigned x) { return cu2cl::curand_detail::normalByInversion(x); }
__CU2CL_RANDOM double _curand_normal_icdf_double(unsigned x) {
  return cu2cl::curand_detail::normalDoubleByInversion(x);
}

#define __CU2CL_INVERTING(QUALIFIERS, State)                                                                      \
  QUALIFIERS float curand_uniform(State* state) { return _curand_uniform(curand(state)); }                        \
  QUALIFIERS double curand_uniform_double(State* state) { return _curand_uniform_double(curand(state)); }         \
  QUALIFIERS float curand_normal(State* state) { return cu2cl::curand_detail::normalByInversion(curand(state)); } \
  QUALIFIERS double curand_normal_double(State* state) {                                                          \
    return cu2cl::curand_detail::normalDoubleByInversion(curand(state));                                          \
  }                                                                                                               \
  QUALIFIERS float curand_log_normal(State* state, float mean, float stddev) {                                    \
    return cu2cl::curand_detail::logNormal(curand_normal(state), mean, stddev);                                   \
  }                                                                                                               \
  QUALIFIERS double curand_log_normal_double(State* state, double mean, double stddev) {                          \
    return cu2cl::curand_detail::logNormal(curand_normal_double(state), mean, stddev);                            \
  }                                                                                                               \
  QUALIFIERS unsigned curand_poisson(State* state, double lambda) {                                               \
    return cu2cl::curand_detail::poissonInOrder(curand(state), lambda);                                           \
  }                                                                                                               \
  QUALIFIERS unsigned curand_discrete(State* state, curandDiscreteDistribution_t distribution) {                  \
    return curand_poisson(state, distribution->lambda);                                                           \
  }
