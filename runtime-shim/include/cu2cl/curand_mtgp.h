/* Part of curand_kernel.h: MTGP32, from which all threads of a block draw at once. */
#pragma once

#include "../curand_mtgp32.h"

namespace cu2cl {
namespace curand_detail {

struct Twisted {
  unsigned word;
  unsigned tempering; /* The row of the tempering matrix's table. */
};

/* Makes the word that comes `index` after the newest of the ring. */
__CU2CL_RANDOM Twisted twist(curandStateMtgp32* state, unsigned index) {
  const mtgp32_kernel_params& sets = *state->k;
  const int set = state->pIdx;
  const unsigned at = state->offset + index;
  const unsigned far = at + sets.pos_tbl[set];
  const unsigned x = (state->s[at & MTGP32_STATE_MASK] & sets.mask[0]) ^ state->s[(at + 1) & MTGP32_STATE_MASK];
  const unsigned y = x ^ x << sets.sh1_tbl[set] ^ state->s[far & MTGP32_STATE_MASK] >> sets.sh2_tbl[set];
  const unsigned word = y ^ sets.param_tbl[set][y % 16];
  state->s[(at + MTGPDC_N) & MTGP32_STATE_MASK] = word;
  unsigned mixed = state->s[(far - 1) & MTGP32_STATE_MASK];
  mixed ^= mixed >> 16;
  mixed ^= mixed >> 8;
  return Twisted{word, mixed % 16};
}

__CU2CL_RANDOM unsigned tempered(const curandStateMtgp32* state, Twisted twisted) {
  return twisted.word ^ state->k->temper_tbl[state->pIdx][twisted.tempering];
}

__CU2CL_RANDOM void advance(unsigned count, curandStateMtgp32* state) {
  state->offset = (int)((state->offset + count) & MTGP32_STATE_MASK);
}

#ifdef __CUDACC__
inline __device__ Twisted twistTogether(curandStateMtgp32* state, unsigned index, unsigned count) {
  const Twisted twisted = twist(state, index);
  __syncthreads();
  if (index == 0) advance(count, state);
  __syncthreads();
  return twisted;
}

inline __device__ Twisted twistTogether(curandStateMtgp32* state) {
  return twistTogether(state, (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x,
                       blockDim.x * blockDim.y * blockDim.z);
}

/* In [1, 2). */
inline __device__ float temperedSingle(const curandStateMtgp32* state, Twisted twisted) {
  return __uint_as_float(twisted.word >> 9 ^ state->k->single_temper_tbl[state->pIdx][twisted.tempering]);
}
#endif

}  // namespace curand_detail
}  // namespace cu2cl

#ifdef __CUDACC__
inline __device__ unsigned curand(curandStateMtgp32* state) {
  return cu2cl::curand_detail::tempered(state, cu2cl::curand_detail::twistTogether(state));
}

inline __device__ unsigned curand_mtgp32_specific(curandStateMtgp32* state, unsigned char index, unsigned char count) {
  return cu2cl::curand_detail::tempered(state, cu2cl::curand_detail::twistTogether(state, index, count));
}

/* cuRAND numbers the threads differently here: none is the first, so the state stays where it is. */
inline __device__ float curand_mtgp32_single(curandStateMtgp32* state) {
  const unsigned index = blockDim.z * blockDim.y + threadIdx.x;
  return cu2cl::curand_detail::temperedSingle(state, cu2cl::curand_detail::twistTogether(state, index, 0));
}

inline __device__ float curand_mtgp32_single_specific(curandStateMtgp32* state, unsigned char index,
                                                      unsigned char count) {
  return cu2cl::curand_detail::temperedSingle(state, cu2cl::curand_detail::twistTogether(state, index, count));
}

__CU2CL_INVERTING(inline __device__, curandStateMtgp32)
#endif
