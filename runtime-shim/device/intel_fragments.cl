// `wmma` of 16 x 16 x 16 in the layouts of DPAS, for kernels that cannot tell. It takes two instructions, for the upper
// and the lower rows. A row of bytes has only four words, so one operand holds both halves of A side by side.

#if defined(CU2CL_HIDDEN_FRAGMENTS) && defined(CU2CL_DPAS)

#define CU2CL_OWN_FRAGMENTS
#define CU2CL_WARPS_IN_WAVE 1
#define cu_of_warp(warp, value) (value)

static CU2CL_INLINE uint cu_factor_words(int kind) { return kind == CU2CL_BYTES ? 2 : 4; }

static CU2CL_INLINE uint2 cu_place_of_sum(uint index) {
  const uint lane = cu_lane_of_wave();
  return (uint2)(2 * index + cu_dpas_parity(lane), cu_dpas_column(lane));
}

static CU2CL_INLINE uint2 cu_place_of_word(uint index, int kind, bool isOfA) {
  const uint lane = cu_lane_of_wave();
  if (!isOfA) return cu_place_of_sum(index).yx;
  const uint row = 4 * index + lane / 8;
  return kind == CU2CL_BYTES ? (uint2)(row + 2 * (lane & 4), lane % 4) : (uint2)(row, lane % 8);
}
#define CU2CL_NEIGHBOURING_WORDS(count) 1

static CU2CL_INLINE uint8 cu_multiply_fragments(int kind, const cu_bytes4* a, const cu_bytes4* b, uint8 sums) {
  const uint2 upper = (uint2)(a[0], a[1]), near = (uint2)(b[0], b[1]);
  if (kind == CU2CL_BYTES)
    return (uint8)(cu_dpas(kind, upper, (uint4)(near, 0, 0), sums.lo),
                   cu_dpas(kind, upper, (uint4)(0, 0, near), sums.hi));
  const uint4 columns = (uint4)(near, b[2], b[3]);
  return (uint8)(cu_dpas(kind, upper, columns, sums.lo), cu_dpas(kind, (uint2)(a[2], a[3]), columns, sums.hi));
}

#endif
