// Products of matrices on AMD's GPUs: by WMMA on RDNA 3 and 4, by MFMA on CDNA, and elsewhere by packed dot products.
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

// As mma.h numbers them.
#define CU2CL_HALVES 0
#define CU2CL_BFLOAT16S 1
#define CU2CL_BYTES 2

// The kind of a product's factors. Only bytes can be unsigned.
typedef struct {
  int kind;
  bool aIsSigned;
  bool bIsSigned;
} cu_factors;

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

// mma.sync. Its operands and sums keep PTX's layouts. `words` has a lane's share of `rows` rows of A and then of B,
// each of `length` words.

static CU2CL_INLINE uint cu_product_word(const uint* words, uint rows, uint length, uint row, uint index) {
  return row < rows && index < length ? words[row * length + index] : 0;
}

#if CU2CL_RDNA || CU2CL_CDNA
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

  // Odd lanes fetch their lower row first, so that no lane is asked for two sums at once.
  const uint4 offered = hasLowerRow ? sums.zwxy : sums;
  const uint source = lane % 4 / 2 * 16 + lane / 4 + lane % 2 * 8;
  const uint4 fetched = (uint4)(cu_from_lane(offered.x, source), cu_from_lane(offered.y, source),
                                cu_from_lane(offered.z, source ^ 8), cu_from_lane(offered.w, source ^ 8));
  return lane % 2 ? fetched.zwxy : fetched;
}
#endif

static CU2CL_INLINE uint cu_packed_dot(cu_factors factors, uint a, uint b, uint sum) {
  if (factors.kind == CU2CL_BYTES) {
    if (factors.aIsSigned == factors.bIsSigned) return factors.aIsSigned ? cu_dp4a(a, b, sum) : cu_udp4a(a, b, sum);
    return sum + cu_dot4(factors.aIsSigned ? cu_signed_bytes(a) : cu_unsigned_bytes(a),
                         factors.bIsSigned ? cu_signed_bytes(b) : cu_unsigned_bytes(b));
  }
  if (factors.kind == CU2CL_BFLOAT16S) {
    const float low = fma(cu_bfloat16_to_float(a), cu_bfloat16_to_float(b), as_float(sum));
    return as_uint(fma(cu_bfloat16_to_float(a >> 16), cu_bfloat16_to_float(b >> 16), low));
  }
#if CU2CL_AMD_HAS(fdot2)
  return as_uint(__builtin_amdgcn_fdot2(as_half2(a), as_half2(b), as_float(sum), false));
#else
  const float low = fma(cu_half_to_float(a), cu_half_to_float(b), as_float(sum));
  return as_uint(fma(cu_half_to_float(a >> 16), cu_half_to_float(b >> 16), low));
#endif
}

static CU2CL_INLINE uint4 cu_product_by_dots(cu_factors factors, const uint* words, uint rows, uint length) {
  const uint firstColumn = cu_lane_of_wave() % 4 * 2;
  uint4 sums = 0;
#pragma unroll
  for (uint i = 0; i < 4 * length; i++) {
#pragma unroll
    for (uint sum = 0; sum < 2 * rows; sum++) {
      const uint a = cu_from_quad(words[sum / 2 * length + i / 4], i % 4);
      const uint b = cu_from_lane(words[rows * length + i / 4], 4 * (firstColumn + sum % 2) + i % 4);
      sums[sum] = cu_packed_dot(factors, a, b, sums[sum]);
    }
  }
  return sums;
}

// The bits of a lane's share of A times B. `length` counts the words of a whole row.
static CU2CL_INLINE uint4 cu_product(cu_factors factors, const uint* words, uint rows, uint length) {
#if CU2CL_RDNA || CU2CL_CDNA
  if (cu_suits_matrix_cores(factors)) return cu_product_on_matrix_cores(factors, words, rows, length / 4);
#endif
  return cu_product_by_dots(factors, words, rows, length / 4);
}

#define CU2CL_PRODUCT_OF_REALS(name, kind)                                       \
  CU2CL_PRODUCT(name, float) {                                                   \
    const cu_factors factors = {kind, true, true};                               \
    const float4 product = as_float4(cu_product(factors, words, rows, length));  \
    _Pragma("unroll") for (uint i = 0; i < 2 * rows; i++) sums[i] += product[i]; \
  }
CU2CL_PRODUCT_OF_REALS(cu_multiply_f16, CU2CL_HALVES)
CU2CL_PRODUCT_OF_REALS(cu_multiply_bf16, CU2CL_BFLOAT16S)

static CU2CL_INLINE void cu_multiply_int(int* sums, const uint* words, uint lane, uint rows, uint length, int bits,
                                         int aIsSigned, int bIsSigned, int saturates) {
  if (bits != 8)
    return cu_multiply_int_by_shuffles(sums, words, lane, rows, length, bits, aIsSigned, bIsSigned, saturates);
  const cu_factors factors = {CU2CL_BYTES, aIsSigned, bIsSigned};
  const uint4 product = cu_product(factors, words, rows, length);
#pragma unroll
  for (uint i = 0; i < 2 * rows; i++) sums[i] = saturates ? add_sat(sums[i], (int)product[i]) : sums[i] + product[i];
}

#endif
