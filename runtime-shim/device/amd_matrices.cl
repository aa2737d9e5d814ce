// Products of matrices on AMD's GPUs: by WMMA on RDNA 3 and 4, and by MFMA on CDNA.
//
// CU2CL_UNISON            all threads of a block come to each product together
// CU2CL_HIDDEN_FRAGMENTS  the kernel cannot tell which lane holds which element of a `wmma` fragment
// CU2CL_ODD_WARP          the block's last wave of 64 lanes has only one warp

#ifdef CU2CL_AMD

#if CU2CL_AMD_HAS(wmma_f32_16x16x16_f16_w32_gfx12)
#define CU2CL_RDNA 4
#elif CU2CL_AMD_HAS(wmma_f32_16x16x16_f16_w32)
#define CU2CL_RDNA 3
// MFMA writes to all lanes, even to those of a warp that is elsewhere.
#elif CU2CL_AMD_HAS(mfma_f32_4x4x4f16) && defined(CU2CL_UNISON)
#define CU2CL_CDNA (CU2CL_AMD_HAS(cvt_f32_fp8) ? 3 : CU2CL_AMD_HAS(global_atomic_fadd_f64) ? 2 : 1)
#endif

#if CU2CL_RDNA
// One instruction, on the chip's own layouts. Sums are passed as their bits.
static CU2CL_INLINE uint8 cu_wmma(cu_factors factors, uint8 a, uint8 b, uint8 c) {
#if CU2CL_RDNA == 4
  if (factors.kind == CU2CL_BYTES)
    return as_uint8(__builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(true, as_int2(a.s01), true, as_int2(b.s01),
                                                                     as_int8(c), false));
  if (factors.kind == CU2CL_BFLOAT16S)
    return as_uint8(__builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(as_short8(a.lo), as_short8(b.lo), as_float8(c)));
  return as_uint8(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(as_half8(a.lo), as_half8(b.lo), as_float8(c)));
#else
  if (factors.kind == CU2CL_BYTES)
    return as_uint8(
        __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, as_int4(a.lo), true, as_int4(b.lo), as_int8(c), false));
  if (factors.kind == CU2CL_BFLOAT16S)
    return as_uint8(__builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(as_short16(a), as_short16(b), as_float8(c)));
  return as_uint8(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32(as_half16(a), as_half16(b), as_float8(c)));
#endif
}
#endif

#if CU2CL_RDNA || CU2CL_CDNA
#define CU2CL_MATRIX_CORES

static CU2CL_INLINE bool cu_suits_matrix_cores(cu_factors factors) {
#if CU2CL_CDNA == 1
  if (factors.kind == CU2CL_BFLOAT16S) return false;
#endif
  return factors.aIsSigned && factors.bIsSigned;
}

// Multiplies 16 deep. A lane gives a row of A and a column of B, and gets four neighbouring sums of its row.
static CU2CL_INLINE uint4 cu_multiply_lines(cu_factors factors, uint8 row, uint8 column, uint4 sums) {
#if CU2CL_RDNA
  return cu_wmma(factors, column, row, (uint8)(sums, (uint4)0)).lo;
#else
#pragma unroll
  for (int i = 0; i < 4; i++) {
    const uint2 a = (uint2)(column[2 * i], column[2 * i + 1]), b = (uint2)(row[2 * i], row[2 * i + 1]);
    if (factors.kind == CU2CL_BYTES)
      sums = as_uint4(__builtin_amdgcn_mfma_i32_4x4x4i8(column[i], row[i], as_int4(sums), 0, 0, 0));
#if CU2CL_CDNA > 1
    if (factors.kind == CU2CL_BFLOAT16S)
      sums = as_uint4(__builtin_amdgcn_mfma_f32_4x4x4bf16_1k(as_short4(a), as_short4(b), as_float4(sums), 0, 0, 0));
#endif
    if (factors.kind == CU2CL_HALVES) {
      sums = as_uint4(__builtin_amdgcn_mfma_f32_4x4x4f16(as_half4(a), as_half4(b), as_float4(sums), 0, 0, 0));
    }
  }
  return sums;
#endif
}

// The column of B that a lane must give, so that lanes 0 to 15 get the first four columns and the others the rest.
static uint cu_column_of(uint lane) {
#if CU2CL_RDNA == 4
  return lane / 8 % 2 * 4 + lane % 4;
#elif CU2CL_RDNA == 3
  return lane % 2 * 4 + lane / 2 % 4;
#else
  return lane / 16 * 4 + lane % 4;
#endif
}

static CU2CL_INLINE uint4 cu_product_on_matrix_cores(cu_factors factors, const uint* words, uint rows, uint length) {
  const uint lane = cu_lane_of_wave() % 32;
  const bool hasLowerRow = lane / 8 % 2;
  const uint registersInStep = factors.kind == CU2CL_BYTES ? 1 : 2;
#if CU2CL_RDNA == 4
  // Each half of the warp gives half of the depth.
  const uint sources = 2, firstSource = lane / 16 * 2;
#else
  const uint sources = 4, firstSource = 0;
#endif
  uint4 sums = 0;
#pragma unroll
  for (uint first = 0; first < length; first += registersInStep) {
    uint8 row = 0, column = 0;
#pragma unroll
    for (uint i = 0; i < sources * min(registersInStep, length); i++) {
      const uint index = first + i / sources, source = firstSource + i % sources;
      const uint upper = cu_from_lane(cu_product_word(words, rows, length, 0, index), lane % 8 * 4 + source);
      const uint lower =
          rows == 1 ? 0 : cu_from_lane(cu_product_word(words, rows, length, 1, index), lane % 8 * 4 + source);
      row[i] = hasLowerRow ? lower : upper;
      column[i] = cu_from_lane(words[rows * length + index], cu_column_of(lane) * 4 + source);
    }
    sums = cu_multiply_lines(factors, row, column, sums);
  }
  return cu_deal_sums(sums, hasLowerRow, lane % 4 / 2 * 16 + lane / 4, 8);
}
#endif

#endif
