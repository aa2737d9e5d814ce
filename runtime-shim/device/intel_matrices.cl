// Products of matrices on Intel's GPUs, by DPAS. It reads its operands from the registers of a sub-group as they lie,
// element after element, and in each element lane after lane.
//
// CU2CL_DPAS  the columns of one instruction: 8 on Arc A, where each half of a warp runs one of its own, or 16

#ifdef CU2CL_DPAS

#define CU2CL_MATRIX_CORES

// The extension's own functions want sub-groups of 8 or 16.
#if CU2CL_DPAS == 8
typedef uint4 cu_dpas_rows;
#define CU2CL_DPAS_HALVES __builtin_IB_sub_group_fdpas_hf_hf_8_8
#define CU2CL_DPAS_BFLOAT16S __builtin_IB_sub_group_fdpas_bf_bf_8_8
#define CU2CL_DPAS_BYTES __builtin_IB_sub_group_idpas_s8_s8_8_8
#else
typedef uint2 cu_dpas_rows;
#define CU2CL_DPAS_HALVES __builtin_IB_sub_group32n16_fdpas_f_f_hf_hf_8_8
#define CU2CL_DPAS_BFLOAT16S __builtin_IB_sub_group32n16_fdpas_f_f_bf_bf_8_8
#define CU2CL_DPAS_BYTES __builtin_IB_sub_group32n16_idpas_s8_s8_8_8
#endif
CU2CL_CONVERGENT float4 CU2CL_DPAS_HALVES(float4 c, cu_dpas_rows a, uint4 b);
CU2CL_CONVERGENT float4 CU2CL_DPAS_BFLOAT16S(float4 c, cu_dpas_rows a, uint4 b);
CU2CL_CONVERGENT int4 CU2CL_DPAS_BYTES(int4 c, cu_dpas_rows a, uint4 b);

// Element `i` of B is word `2 * i + parity` of the lane's column, and element `i` of the sums is in that row of it.
static uint cu_dpas_parity(uint lane) { return lane / CU2CL_DPAS % 2; }
static uint cu_dpas_column(uint lane) { return CU2CL_DPAS == 8 ? lane / 16 * 8 + lane % 8 : lane % 16; }
static uint cu_lane_with_sums(uint column, uint parity) {
  return CU2CL_DPAS == 8 ? column / 8 * 16 + parity * 8 + column % 8 : parity * 16 + column;
}

// Multiplies 8 rows by 16 columns of 8 words. Element `i` of A is word `lane % 8` of row `4 * i + lane / 8`.
static CU2CL_INLINE uint4 cu_dpas(int kind, uint2 a, uint4 b, uint4 c) {
#if CU2CL_DPAS == 8
  const uint2 other = (uint2)(cu_shfl_xor(~0u, a.x, 16, 32), cu_shfl_xor(~0u, a.y, 16, 32));
  const uint4 both = (uint4)(a.x, other.x, a.y, other.y);
  const uint4 rows = cu_lane_of_wave() < 16 ? both : both.yxwz;
#else
  const uint2 rows = a;
#endif
  if (kind == CU2CL_BYTES) return as_uint4(CU2CL_DPAS_BYTES(as_int4(c), rows, b));
  if (kind == CU2CL_BFLOAT16S) return as_uint4(CU2CL_DPAS_BFLOAT16S(as_float4(c), rows, b));
  return as_uint4(CU2CL_DPAS_HALVES(as_float4(c), rows, b));
}

static CU2CL_INLINE bool cu_suits_matrix_cores(cu_factors factors) { return factors.aIsSigned && factors.bIsSigned; }

// It multiplies the transposes, whose shapes are the instruction's.
static CU2CL_INLINE uint4 cu_product_on_matrix_cores(cu_factors factors, const uint* words, uint rows, uint length) {
  const uint lane = cu_lane_of_wave();
  const uint row = cu_dpas_column(lane);
  uint4 sums = 0;
#pragma unroll
  for (uint first = 0; first < length; first += 2) {
    uint2 ofB;
#pragma unroll
    for (uint i = 0; i < 2; i++) {
      const uint line = 4 * i + lane / 8;
      const uint source = (line % 2 * 4 + line / 2) * 4 + lane % 4;
      const uint near = cu_from_lane(words[rows * length + first], source);
      const uint far = first + 1 < length ? cu_from_lane(words[rows * length + first + 1], source) : 0;
      ofB[i] = lane & 4 ? far : near;
    }
    uint4 ofA;
#pragma unroll
    for (uint i = 0; i < 4; i++) {
      const uint index = first + i / 2, source = row % 8 * 4 + i % 2 * 2 + cu_dpas_parity(lane);
      const uint upper = cu_from_lane(cu_product_word(words, rows, length, 0, index), source);
      const uint lower = cu_from_lane(cu_product_word(words, rows, length, 1, index), source);
      ofA[i] = row < 8 ? upper : lower;
    }
    sums = cu_dpas(factors.kind, ofB, ofA, sums);
  }
  return cu_deal_sums(sums, row >= 8, cu_lane_with_sums(lane / 4, lane % 4 / 2), cu_lane_with_sums(8, 0));
}

#endif
