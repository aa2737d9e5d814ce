// `wmma` of 16 x 16 x 16 in the layouts of AMD's matrix cores, for kernels that cannot tell. Lane `i` of a wave has
// part `i / 16` of row or column `i % 16`. On CDNA a matrix is spread over a whole wave, so the first half of a
// fragment holds a share of the first warp's matrix, and the second half one of the second warp's.

#if defined(CU2CL_HIDDEN_FRAGMENTS) && (CU2CL_RDNA || (CU2CL_CDNA > 1 && !defined(CU2CL_ODD_WARP)))

#define CU2CL_OWN_FRAGMENTS

#if CU2CL_RDNA
#define CU2CL_WARPS_IN_WAVE 1
#define cu_of_warp(warp, value) (value)
#else
#define CU2CL_WARPS_IN_WAVE 2
#define cu_of_warp(warp, value) ((uint)__builtin_amdgcn_readlane(value, 32 * (warp)))
#endif

// The words that a lane holds of each warp's factor. On RDNA 3 both halves of a warp need all, and halves have room for
// that.
static CU2CL_INLINE uint cu_factor_words(int kind) {
#if CU2CL_RDNA == 3
  if (kind == CU2CL_HALVES) return 8;
#endif
  return (kind == CU2CL_BYTES ? 2 : 4) / CU2CL_WARPS_IN_WAVE;
}

static CU2CL_INLINE uint2 cu_place_of_sum(uint index) {
  const uint part = cu_lane_of_wave() / 16, column = cu_lane_of_wave() % 16;
#if CU2CL_RDNA == 3
  const uint row = 2 * index + part;
#else
  const uint row = 8 / CU2CL_WARPS_IN_WAVE * part + index % (8 / CU2CL_WARPS_IN_WAVE);
#endif
  return (uint2)(row, column);
}

static CU2CL_INLINE uint2 cu_place_of_word(uint index, int kind, bool isOfA) {
  const uint count = cu_factor_words(kind);
  return (uint2)(cu_lane_of_wave() % 16, (count == 8 ? 0 : cu_lane_of_wave() / 16 * count) + index);
}
#define CU2CL_NEIGHBOURING_WORDS(count) min(count, 4u)

// A factor as the instruction takes it.
static CU2CL_INLINE uint8 cu_factor_in(const void* fragment, int kind, uint warp) {
  const uint count = cu_factor_words(kind);
  uint8 words = 0;
#pragma unroll
  for (uint i = 0; i < count; i++) {
    const uint own = ((const cu_bytes4*)fragment)[warp * count + i];
    words[i] = own;
#if CU2CL_RDNA == 3
    if (count == 8) continue;
    const uint other = cu_shfl_xor(~0u, own, 16, 32);
    words[i] = cu_lane_of_wave() < 16 ? own : other;
    words[count + i] = cu_lane_of_wave() < 16 ? other : own;
#endif
  }
  return words;
}

#if CU2CL_CDNA
static CU2CL_INLINE uint4 cu_mfma(int kind, uint2 a, uint2 b, uint4 c) {
#if CU2CL_CDNA == 3
  if (kind == CU2CL_BYTES)
    return as_uint4(__builtin_amdgcn_mfma_i32_16x16x32_i8(as_long(a), as_long(b), as_int4(c), 0, 0, 0));
#else
  if (kind == CU2CL_BYTES) return as_uint4(__builtin_amdgcn_mfma_i32_16x16x16i8(a.x, b.x, as_int4(c), 0, 0, 0));
#endif
  if (kind == CU2CL_BFLOAT16S)
    return as_uint4(__builtin_amdgcn_mfma_f32_16x16x16bf16_1k(as_short4(a), as_short4(b), as_float4(c), 0, 0, 0));
  return as_uint4(__builtin_amdgcn_mfma_f32_16x16x16f16(as_half4(a), as_half4(b), as_float4(c), 0, 0, 0));
}
#endif

static CU2CL_INLINE uint8 cu_multiply_fragments(int kind, const cu_bytes4* a, const cu_bytes4* b, uint8 sums) {
#if CU2CL_RDNA
  const cu_factors factors = {kind, true, true};
  return cu_wmma(factors, cu_factor_in(a, kind, 0), cu_factor_in(b, kind, 0), sums);
#else
  return (uint8)(cu_mfma(kind, cu_factor_in(a, kind, 0).s01, cu_factor_in(b, kind, 0).s01, sums.lo),
                 cu_mfma(kind, cu_factor_in(a, kind, 1).s01, cu_factor_in(b, kind, 1).s01, sums.hi));
#endif
}

#endif
