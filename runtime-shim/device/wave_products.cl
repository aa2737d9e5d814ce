// mma.sync where lanes run in step: on matrix cores if the GPU has some that suit, or by packed dot products.

#ifdef CU2CL_WAVE_PRODUCTS

static CU2CL_INLINE uint cu_packed_dot(cu_factors factors, uint a, uint b, uint sum) {
  if (factors.kind == CU2CL_BYTES) {
    if (factors.aIsSigned == factors.bIsSigned) return factors.aIsSigned ? cu_dp4a(a, b, sum) : cu_udp4a(a, b, sum);
    return sum + cu_dot(a, 8, factors.aIsSigned, b, factors.bIsSigned);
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
#ifdef CU2CL_MATRIX_CORES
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
