/* The published parameter sets of MTGP32. */
#pragma once

#include "curand_mtgp32.h"

namespace cu2cl {
namespace curand_detail {

struct MtgpSets {
  mtgp32_params_fast_t all[CURAND_NUM_MTGP32_PARAMS];

  /* Turns each matrix into the table of its products with all vectors. */
  MtgpSets() : all() {
    static const struct {
      int position, leftShift, rightShift;
      unsigned recursion[4], tempering[4];
    } kRows[] = {
#include "cu2cl/mtgp32_parameters.def"
    };
    for (int set = 0; set < CURAND_NUM_MTGP32_PARAMS; ++set) {
      mtgp32_params_fast_t& to = all[set];
      to.mexp = MTGPDC_MEXP;
      to.pos = kRows[set].position;
      to.sh1 = kRows[set].leftShift;
      to.sh2 = kRows[set].rightShift;
      to.mask = ~0u << (32 * MTGPDC_N - MTGPDC_MEXP);
      for (int vector = 0; vector < 16; ++vector) {
        for (int bit = 0; bit < 4; ++bit) {
          if ((vector >> bit & 1) == 0) continue;
          to.tbl[vector] ^= kRows[set].recursion[bit];
          to.tmp_tbl[vector] ^= kRows[set].tempering[bit];
        }
        to.flt_tmp_tbl[vector] = to.tmp_tbl[vector] >> 9 | 0x3f800000;
      }
    }
  }

  static MtgpSets& published() {
    static MtgpSets sets;
    return sets;
  }
};

}  // namespace curand_detail
}  // namespace cu2cl

#define mtgp32dc_params_fast_11213 (cu2cl::curand_detail::MtgpSets::published().all)
