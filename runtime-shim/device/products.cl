// mma.sync as one operation, for devices that lack the instruction. Each product adds to a lane's `sums`, two in each
// of its `rows`. `words` is the lane's share of those rows of A, and then twice its share of a column of B. A whole row
// has `length` words. The last four arguments are the options of its dot product in ptx_matrices.cl, or 0.

#define CU2CL_PRODUCT(name, T)                                                                                      \
  static CU2CL_INLINE void name(T* sums, const uint* words, uint lane, uint rows, uint length, int w, int x, int y, \
                                int z)

// NAME_gathered is the second half of NAME: `words` then holds the lane's whole rows, and its two whole columns. The
// scheduled form calls it after shuffles of its own.
#define CU2CL_GATHERED(name, T, dot)                                                       \
  CU2CL_PRODUCT(name, T) {                                                                 \
    for (uint i = 0; i < 2 * rows; i++) {                                                  \
      const uint *row = words + i / 2 * length, *column = words + (rows + i % 2) * length; \
      sums[i] = dot;                                                                       \
    }                                                                                      \
  }
CU2CL_GATHERED(cu_multiply_f16_gathered, float, cu_mma_f16(row, column, length, sums[i], w))
CU2CL_GATHERED(cu_multiply_bf16_gathered, float, cu_mma_bf16(row, column, length, sums[i]))
CU2CL_GATHERED(cu_multiply_tf32_gathered, float, cu_mma_tf32(row, column, length, sums[i]))
CU2CL_GATHERED(cu_multiply_f8_gathered, float, cu_mma_f8(row, column, length, sums[i], w, x, y))
CU2CL_GATHERED(cu_multiply_int_gathered, int, cu_mma_int(row, column, length, sums[i], w, x, y, z))
CU2CL_GATHERED(cu_multiply_b1_gathered, int, cu_mma_b1(row, column, length, sums[i], w))
#if defined(cl_khr_fp64) || defined(CU2CL_SOFT_DOUBLE)
CU2CL_GATHERED(cu_multiply_f64_gathered, double, cu_mma_f64(row, column, length, sums[i], w))
#endif

#if defined(CU2CL_NVIDIA) || defined(CU2CL_WAVES)

static CU2CL_INLINE void cu_gather_lines(uint* gathered, const uint* words, uint lane, uint rows, uint length) {
#pragma unroll
  for (uint i = 0; i < (rows + 2) * length; i++)
    gathered[i] = cu_shfl(~0u, words[i / 4], cu_mma_source(lane, i, rows, length), 32);
}

// The longest lines are those of `double`, with 32 words.
#define CU2CL_BY_SHUFFLES(name, T, finish)                  \
  CU2CL_PRODUCT(name, T) {                                  \
    uint gathered[4 * 32];                                  \
    cu_gather_lines(gathered, words, lane, rows, length);   \
    finish(sums, gathered, lane, rows, length, w, x, y, z); \
  }
CU2CL_BY_SHUFFLES(cu_multiply_tf32, float, cu_multiply_tf32_gathered)
CU2CL_BY_SHUFFLES(cu_multiply_f8, float, cu_multiply_f8_gathered)
CU2CL_BY_SHUFFLES(cu_multiply_b1, int, cu_multiply_b1_gathered)
#if defined(cl_khr_fp64) || defined(CU2CL_SOFT_DOUBLE)
CU2CL_BY_SHUFFLES(cu_multiply_f64, double, cu_multiply_f64_gathered)
#endif
#ifdef CU2CL_WAVE_PRODUCTS
CU2CL_BY_SHUFFLES(cu_multiply_int_by_shuffles, int, cu_multiply_int_gathered)
#else
CU2CL_BY_SHUFFLES(cu_multiply_f16, float, cu_multiply_f16_gathered)
CU2CL_BY_SHUFFLES(cu_multiply_bf16, float, cu_multiply_bf16_gathered)
CU2CL_BY_SHUFFLES(cu_multiply_int, int, cu_multiply_int_gathered)
#endif

#endif
