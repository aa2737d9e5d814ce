/* Prepares the states of MTGP32 for kernels. */
#pragma once

#include <string.h>

#include <memory>
#include <vector>

#include "curand.h"
#include "curand_mtgp32.h"
#include "curand_mtgp32dc_p_11213.h"

namespace cu2cl {
namespace curand_detail {

inline std::unique_ptr<mtgp32_kernel_params> tablesOf(const mtgp32_params_fast_t* sets) {
  std::unique_ptr<mtgp32_kernel_params> tables(new mtgp32_kernel_params);
  tables->mask[0] = sets[0].mask;
  for (int set = 0; set < CURAND_NUM_MTGP32_PARAMS; ++set) {
    tables->pos_tbl[set] = sets[set].pos;
    tables->sh1_tbl[set] = sets[set].sh1;
    tables->sh2_tbl[set] = sets[set].sh2;
    memcpy(tables->param_tbl[set], sets[set].tbl, sizeof sets[set].tbl);
    memcpy(tables->temper_tbl[set], sets[set].tmp_tbl, sizeof sets[set].tmp_tbl);
    memcpy(tables->single_temper_tbl[set], sets[set].flt_tmp_tbl, sizeof sets[set].flt_tmp_tbl);
  }
  return tables;
}

inline std::vector<curandStateMtgp32> seededTwisters(const mtgp32_params_fast_t* sets, mtgp32_kernel_params* tables,
                                                     int count, unsigned long long seed) {
  std::vector<curandStateMtgp32> states(count);
  for (int set = 0; set < count; ++set) {
    unsigned* words = states[set].s;
    const unsigned hidden = sets[set].tbl[4] ^ sets[set].tbl[8] << 16;
    const unsigned folded = hidden + (hidden >> 16);
    memset(words, (unsigned char)(folded + (folded >> 8)), MTGPDC_N * sizeof *words);
    words[0] = (unsigned)(seed ^ seed >> 32) + set + 1;
    words[1] = hidden;
    for (unsigned i = 1; i < MTGPDC_N; ++i) words[i] ^= 1812433253u * (words[i - 1] ^ words[i - 1] >> 30) + i;
    states[set].pIdx = set;
    states[set].k = tables;
  }
  return states;
}

inline curandStatus_t upload(void* to, const void* from, size_t size) {
  const bool isDone = cudaMemcpy(to, from, size, cudaMemcpyHostToDevice) == cudaSuccess;
  return isDone ? CURAND_STATUS_SUCCESS : CURAND_STATUS_INITIALIZATION_FAILED;
}

}  // namespace curand_detail
}  // namespace cu2cl

inline curandStatus_t curandMakeMTGP32Constants(const mtgp32_params_fast_t* sets, mtgp32_kernel_params_t* tables) {
  return cu2cl::curand_detail::upload(tables, cu2cl::curand_detail::tablesOf(sets).get(), sizeof *tables);
}

inline curandStatus_t curandMakeMTGP32KernelState(curandStateMtgp32_t* states, const mtgp32_params_fast_t* sets,
                                                  mtgp32_kernel_params_t* tables, int count, unsigned long long seed) {
  if (count < 0 || count > CURAND_NUM_MTGP32_PARAMS) return CURAND_STATUS_OUT_OF_RANGE;
  return cu2cl::curand_detail::upload(states, cu2cl::curand_detail::seededTwisters(sets, tables, count, seed).data(),
                                      count * sizeof *states);
}
