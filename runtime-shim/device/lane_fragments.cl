// `wmma` of 16 x 16 x 16 in the lane form, for kernels that cannot tell which lane holds which element. Lanes 2i and
// 2i + 1 hold row `i` of a sum, or the elements of a factor at depth `i`. Halves are widened as they are loaded.

#if defined(CU2CL_LANES) && defined(CU2CL_HIDDEN_FRAGMENTS)

#define cu_has_own_fragments() true

// As mma.h numbers them.
enum { CU2CL_FACTOR_OF_HALVES, CU2CL_FACTOR_OF_BFLOAT16S, CU2CL_FACTOR_OF_BYTES };

typedef uint8 __attribute__((may_alias, aligned(1))) cu_eight_words;
typedef ushort8 __attribute__((may_alias, aligned(1))) cu_eight_shorts;
typedef char8 __attribute__((may_alias, aligned(1))) cu_eight_bytes;
typedef uint16 __attribute__((may_alias, aligned(1))) cu_sixteen_words;
typedef ushort16 __attribute__((may_alias, aligned(1))) cu_sixteen_shorts;
typedef char16 __attribute__((may_alias, aligned(1))) cu_sixteen_bytes;

#define CU2CL_JOIN(a, b) __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#define CU2CL_ROW(T, spread, row) CU2CL_JOIN(CU2CL_PIECE(T, spread, 2 * (row)), CU2CL_PIECE(T, spread, 2 * (row) + 1))
#define CU2CL_SET_ROW(T, spread, row, value) \
  (CU2CL_PIECE(T, spread, 2 * (row)) = (value).lo, CU2CL_PIECE(T, spread, 2 * (row) + 1) = (value).hi)

// Four perfect shuffles.
static CU2CL_INLINE void cu_transpose(uint16* rows) {
#pragma unroll
  for (uint round = 0; round < 4; ++round) {
    uint16 mixed[16];
#pragma unroll
    for (uint i = 0; i < 8; ++i) {
      const uint16 a = rows[i], b = rows[i + 8];
      mixed[2 * i] = __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      mixed[2 * i + 1] = __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    }
    CU2CL_EACH_OF_16(i) rows[i] = mixed[i];
  }
}

static CU2CL_INLINE void cu_get_row(uint16* row, cu_spread fragment, uint index, uint size) {
  *row = size == 4   ? CU2CL_ROW(cu_eight_words, fragment, index)
         : size == 2 ? CU2CL_CONVERT(CU2CL_ROW(cu_eight_shorts, fragment, index), uint16)
                     : CU2CL_CONVERT(CU2CL_ROW(cu_eight_bytes, fragment, index), uint16);
}

static CU2CL_INLINE void cu_set_row(cu_spread fragment, uint index, uint size, const uint16* row) {
  if (size == 4) CU2CL_SET_ROW(cu_eight_words, fragment, index, *row);
  if (size == 2) CU2CL_SET_ROW(cu_eight_shorts, fragment, index, CU2CL_CONVERT(*row, ushort16));
  if (size == 1) CU2CL_SET_ROW(cu_eight_bytes, fragment, index, CU2CL_CONVERT(*row, char16));
}

static CU2CL_INLINE uint cu_size_in_factor(int kind) {
  return kind == CU2CL_FACTOR_OF_HALVES ? 4 : kind == CU2CL_FACTOR_OF_BFLOAT16S ? 2 : 1;
}

#define CU2CL_LOAD_MATRIX(name, space)                                                                                \
  static CU2CL_INLINE CU2CL_OVERLOAD void name(cu_spread fragment, space const void* matrix, ulong stride, uint size, \
                                               bool widens, bool transposes) {                                        \
    uint16 rows[16];                                                                                                  \
    CU2CL_EACH_OF_16(i) {                                                                                             \
      space const char* row = (space const char*)matrix + i * stride * size;                                          \
      rows[i] = size == 4   ? *(space const cu_sixteen_words*)row                                                     \
                : size == 2 ? CU2CL_CONVERT(*(space const cu_sixteen_shorts*)row, uint16)                             \
                            : CU2CL_CONVERT(*(space const cu_sixteen_bytes*)row, uint16);                             \
      if (widens) cu_widen_halves(&rows[i]);                                                                          \
    }                                                                                                                 \
    if (transposes) cu_transpose(rows);                                                                               \
    CU2CL_EACH_OF_16(i) cu_set_row(fragment, i, widens ? 4 : size, &rows[i]);                                         \
  }
CU2CL_LOAD_MATRIX(cu_load_matrix, global)
CU2CL_LOAD_MATRIX(cu_load_matrix, local)

#define CU2CL_MOVE_MATRIX(name, space)                                                                                \
  static CU2CL_INLINE CU2CL_OVERLOAD void name(cu_spread fragment, space const void* matrix, ulong stride, uint size, \
                                               bool byRows, bool stores) {                                            \
    if (!stores) return cu_load_matrix(fragment, matrix, stride, size, false, !byRows);                               \
    uint16 rows[16];                                                                                                  \
    CU2CL_EACH_OF_16(i) cu_get_row(&rows[i], fragment, i, size);                                                      \
    if (!byRows) cu_transpose(rows);                                                                                  \
    CU2CL_EACH_OF_16(i) {                                                                                             \
      space char* row = (space char*)matrix + i * stride * size;                                                      \
      if (size == 4) *(space cu_sixteen_words*)row = rows[i];                                                         \
      if (size == 2) *(space cu_sixteen_shorts*)row = CU2CL_CONVERT(rows[i], ushort16);                               \
    }                                                                                                                 \
  }
CU2CL_MOVE_MATRIX(cu_move_matrix, global)
CU2CL_MOVE_MATRIX(cu_move_matrix, local)

// Only a factor of halves has words that repeat others.
static CU2CL_INLINE void cu_fill_matrix(cu_spread fragment, uint word, uint count, uint distinct) {
  if (count != distinct) word = as_uint(cu_half_to_float(word));
  for (uint lane = 0; lane < 32; ++lane) {
    for (uint i = 0; i < count; ++i) (&CU2CL_PIECE(cu_bytes4, fragment, lane))[i] = word;
  }
}

// As many rows of sums as stay in registers.
#define CU2CL_ROWS_AT_ONCE (CU2CL_VECTOR_LANES == 16 ? 16 : 4)

// Halves are summed as floats.
static CU2CL_INLINE void cu_multiply_matrices(cu_spread d, cu_spread a, cu_spread b, cu_spread c, int kind,
                                              bool dIsHalf, bool cIsHalf) {
  for (uint first = 0; first < 16; first += CU2CL_ROWS_AT_ONCE) {
    uint16 sums[CU2CL_ROWS_AT_ONCE];
#pragma unroll
    for (uint i = 0; i < CU2CL_ROWS_AT_ONCE; ++i) {
      cu_get_row(&sums[i], c, first + i, cIsHalf ? 2 : 4);
      if (cIsHalf) cu_widen_halves(&sums[i]);
    }
#pragma nounroll
    for (uint k = 0; k < 16; ++k) {
      uint16 right;
      cu_get_row(&right, b, k, cu_size_in_factor(kind));
#pragma unroll
      for (uint i = 0; i < CU2CL_ROWS_AT_ONCE; ++i) {
        const char* piece = &CU2CL_PIECE(char, a, 2 * k + (first + i) / 8);
        const uint place = (first + i) % 8;
        if (kind == CU2CL_FACTOR_OF_BYTES) {
          sums[i] += (uint)piece[place] * right;
          continue;
        }
        const bool isWide = kind == CU2CL_FACTOR_OF_HALVES;
        const float left =
            as_float(isWide ? ((const cu_bytes4*)piece)[place] : (uint)((const cu_bytes2*)piece)[place] << 16);
        sums[i] =
            CU2CL_BITS(left * CU2CL_BITS(isWide ? right : right << 16, float16) + CU2CL_BITS(sums[i], float16), uint16);
      }
    }
#pragma unroll
    for (uint i = 0; i < CU2CL_ROWS_AT_ONCE; ++i) {
      if (dIsHalf) CU2CL_EACH_OF_16(j) sums[i][j] = cu_half_from_float(as_float(sums[i][j]));
      cu_set_row(d, first + i, dIsHalf ? 2 : 4, &sums[i]);
    }
  }
}

#define CU2CL_IN_FIRST_LANE(fragment, work)                  \
  {                                                          \
    const cu_spread cu_fragment = CU2CL_SPREAD(fragment, 0); \
    if (cu_column == 0) work;                                \
  }
#define cu_fragment_fill(fragment, word, count, distinct) \
  CU2CL_IN_FIRST_LANE(fragment, cu_fill_matrix(cu_fragment, word, count, distinct))
#define cu_fragment_load_factor(fragment, matrix, stride, kind, alongDepth)                                          \
  CU2CL_IN_FIRST_LANE(fragment, cu_load_matrix(cu_fragment, matrix, stride, (kind) == CU2CL_FACTOR_OF_BYTES ? 1 : 2, \
                                               (kind) == CU2CL_FACTOR_OF_HALVES, alongDepth))
#define cu_fragment_load_second_factor cu_fragment_load_factor
#define cu_fragment_move_sums(fragment, matrix, stride, size, byRows, stores) \
  CU2CL_IN_FIRST_LANE(fragment, cu_move_matrix(cu_fragment, matrix, stride, size, byRows, stores))
#define cu_fragment_multiply(d, a, b, c, kind, dIsHalf, cIsHalf)                                        \
  {                                                                                                     \
    const cu_spread cu_a = CU2CL_SPREAD(a, 1), cu_b = CU2CL_SPREAD(b, 2), cu_c = CU2CL_SPREAD(c, 3);    \
    CU2CL_IN_FIRST_LANE(d, cu_multiply_matrices(cu_fragment, cu_a, cu_b, cu_c, kind, dIsHalf, cIsHalf)) \
  }

#endif
