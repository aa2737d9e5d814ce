// Warp operations and counting barriers in the lane form. For each NAME, the threads that are there give their operands
// to NAME_post, and NAME_across then works out all results.

#ifdef CU2CL_LANES

#define cu_own_result() cu_results[cu_lane_rank()]
#define CU2CL_POST(array, value) (array[cu_lane_rank()] = (value))

// A lane that is not there gives 0.
static CU2CL_INLINE void cu_permute_lanes(uint* results, const uint* values, const uint* sources, uint lanes) {
#if defined(__AVX512F__)
  const cu_sixteen_lanes* halves = (const cu_sixteen_lanes*)values;
  const int16 low = __builtin_ia32_selectd_512(lanes, halves[0], (int16)0);
  const int16 high = __builtin_ia32_selectd_512(lanes >> 16, halves[1], (int16)0);
#pragma unroll
  for (uint i = 0; i < 2; ++i)
    ((cu_sixteen_lanes*)results)[i] = __builtin_ia32_vpermi2vard512(low, ((const cu_sixteen_lanes*)sources)[i], high);
#elif defined(__AVX2__)
  for (uint i = 0; i < 4; ++i) {
    const int8 source = ((const cu_eight_lanes*)sources)[i] & 31;
    int8 result = 0;
#pragma unroll
    for (int part = 0; part < 4; ++part) {
      const int8 taken = __builtin_ia32_permvarsi256(((const cu_eight_lanes*)values)[part], source);
      result = source >> 3 == part ? taken : result;
    }
    ((cu_eight_lanes*)results)[i] = result & -((int8)lanes >> source & 1);
  }
#else
  CU2CL_FOR_EACH_LANE(lane, lanes) results[lane] = lanes >> sources[lane] & 1 ? values[sources[lane] % 32] : 0;
#endif
}

// Each copy of its loop would add to the time of a build.
static __attribute__((noinline)) void cu_shuffle_warps(const cu_lanes* lanes, uint* results, const uint* values,
                                                       const uint* sources) {
  CU2CL_FOR_EACH_WARP_IN(warp, lanes)
  cu_permute_lanes(results + 32 * warp, values + 32 * warp, sources + 32 * warp, lanes->ofWarp[warp]);
}

#define CU2CL_POST_SHUFFLE(source, value, operand, width) \
  (CU2CL_POST(cu_values, value), CU2CL_POST(cu_partners, source(cu_lane_rank() % 32, operand, width)))
#define cu_shfl_post(mask, value, operand, width) CU2CL_POST_SHUFFLE(cu_source_of_shfl, value, operand, width)
#define cu_shfl_up_post(mask, value, operand, width) CU2CL_POST_SHUFFLE(cu_source_of_shfl_up, value, operand, width)
#define cu_shfl_down_post(mask, value, operand, width) CU2CL_POST_SHUFFLE(cu_source_of_shfl_down, value, operand, width)
#define cu_shfl_xor_post(mask, value, operand, width) CU2CL_POST_SHUFFLE(cu_source_of_shfl_xor, value, operand, width)
#define cu_shfl_across(lanes) cu_shuffle_warps(lanes, cu_results, cu_values, cu_partners)
#define cu_shfl_up_across cu_shfl_across
#define cu_shfl_down_across cu_shfl_across
#define cu_shfl_xor_across cu_shfl_across

// The others have the mask of their partners.
#define CU2CL_POST_WITH_MASK(mask, value) (CU2CL_POST(cu_values, value), CU2CL_POST(cu_partners, mask))

static CU2CL_INLINE void cu_vote_in_warps(const cu_lanes* lanes, uint* results, const uint* votes, const uint* masks) {
  CU2CL_FOR_EACH_WARP_IN(warp, lanes) {
    const uint inFavour = cu_lanes_with(votes + 32 * warp, 1) & lanes->ofWarp[warp];
    for (uint lane = 0; lane < 32; ++lane)
      results[32 * warp + lane] = inFavour & (masks[32 * warp + lane] | 1u << lane);
  }
}
#define cu_ballot_post(mask, holds) CU2CL_POST_WITH_MASK(mask, (holds) != 0)
#define cu_ballot_across(lanes) cu_vote_in_warps(lanes, cu_results, cu_values, cu_partners)

static CU2CL_INLINE void cu_spread_masks(const cu_lanes* lanes, uint* results) {
  for (uint rank = 0; rank < cu_lane_count(); ++rank) results[rank] = lanes->ofWarp[rank / 32];
}
#define cu_activemask_across(lanes) cu_spread_masks(lanes, cu_results)

static void cu_match_in_warps(const cu_lanes* lanes, uint* results, const uint* lows, const uint* highs,
                              const uint* masks) {
  CU2CL_FOR_EACH_WARP_IN(warp, lanes) CU2CL_FOR_EACH_LANE(lane, lanes->ofWarp[warp]) {
    const uint first = 32 * warp, own = first + lane;
    const uint equal = cu_lanes_with(lows + first, lows[own]) & cu_lanes_with(highs + first, highs[own]);
    results[own] = equal & lanes->ofWarp[warp] & (masks[own] | 1u << lane);
  }
}
#define cu_match_any_post(mask, bits) \
  (CU2CL_POST_WITH_MASK(mask, bits), CU2CL_POST(cu_high_values, (ulong)(bits) >> 32))
#define cu_match_any_across(lanes) cu_match_in_warps(lanes, cu_results, cu_values, cu_high_values, cu_partners)

// Lanes that name the same partners share one result.
#define CU2CL_REDUCE_IN_WARPS(name, T, neutral, combined)                                                            \
  static void name(const cu_lanes* lanes, uint* results, const uint* values, const uint* masks) {                    \
    CU2CL_FOR_EACH_WARP(warp) for (uint left = lanes->ofWarp[warp], first = 32 * warp; left != 0;) {                 \
      const uint lowest = cu_lowest_lane(left);                                                                      \
      const uint group = (masks[first + lowest] | 1u << lowest) & left;                                              \
      T a = neutral;                                                                                                 \
      for (uint lane = 0; lane < 32; ++lane) {                                                                       \
        const T b = group & 1u << lane ? values[first + lane] : neutral;                                             \
        a = combined;                                                                                                \
      }                                                                                                              \
      for (uint lane = 0; lane < 32; ++lane) results[first + lane] = group & 1u << lane ? a : results[first + lane]; \
      left ^= group;                                                                                                 \
    }                                                                                                                \
  }
CU2CL_REDUCE_IN_WARPS(cu_add_in_warps, uint, 0, a + b)
CU2CL_REDUCE_IN_WARPS(cu_min_in_warps, int, INT_MAX, min(a, b))
CU2CL_REDUCE_IN_WARPS(cu_max_in_warps, int, INT_MIN, max(a, b))
CU2CL_REDUCE_IN_WARPS(cu_umin_in_warps, uint, UINT_MAX, min(a, b))
CU2CL_REDUCE_IN_WARPS(cu_umax_in_warps, uint, 0, max(a, b))
CU2CL_REDUCE_IN_WARPS(cu_and_in_warps, uint, UINT_MAX, a& b)
CU2CL_REDUCE_IN_WARPS(cu_or_in_warps, uint, 0, a | b)
CU2CL_REDUCE_IN_WARPS(cu_xor_in_warps, uint, 0, a ^ b)

#define cu_reduce_add_post CU2CL_POST_WITH_MASK
#define cu_reduce_add_across(lanes) cu_add_in_warps(lanes, cu_results, cu_values, cu_partners)
#define cu_reduce_min_post CU2CL_POST_WITH_MASK
#define cu_reduce_min_across(lanes) cu_min_in_warps(lanes, cu_results, cu_values, cu_partners)
#define cu_reduce_max_post CU2CL_POST_WITH_MASK
#define cu_reduce_max_across(lanes) cu_max_in_warps(lanes, cu_results, cu_values, cu_partners)
#define cu_reduce_umin_post CU2CL_POST_WITH_MASK
#define cu_reduce_umin_across(lanes) cu_umin_in_warps(lanes, cu_results, cu_values, cu_partners)
#define cu_reduce_umax_post CU2CL_POST_WITH_MASK
#define cu_reduce_umax_across(lanes) cu_umax_in_warps(lanes, cu_results, cu_values, cu_partners)
#define cu_reduce_and_post CU2CL_POST_WITH_MASK
#define cu_reduce_and_across(lanes) cu_and_in_warps(lanes, cu_results, cu_values, cu_partners)
#define cu_reduce_or_post CU2CL_POST_WITH_MASK
#define cu_reduce_or_across(lanes) cu_or_in_warps(lanes, cu_results, cu_values, cu_partners)
#define cu_reduce_xor_post CU2CL_POST_WITH_MASK
#define cu_reduce_xor_across(lanes) cu_xor_in_warps(lanes, cu_results, cu_values, cu_partners)

static CU2CL_INLINE int cu_count_votes(const cu_lanes* lanes, const uint* votes, uint vote) {
  int count = 0;
  CU2CL_FOR_EACH_WARP_IN(warp, lanes) count += popcount(cu_lanes_with(votes + 32 * warp, vote) & lanes->ofWarp[warp]);
  return count;
}
#define cu_syncthreads_count_post(holds) CU2CL_POST(cu_values, (holds) != 0)
#define cu_syncthreads_or_post cu_syncthreads_count_post
#define cu_syncthreads_and_post cu_syncthreads_count_post
#define cu_syncthreads_count_across(lanes) cu_count_votes(lanes, cu_values, 1)
#define cu_syncthreads_or_across(lanes) (cu_count_votes(lanes, cu_values, 1) != 0)
#define cu_syncthreads_and_across(lanes) (cu_count_votes(lanes, cu_values, 0) == 0)

#endif
