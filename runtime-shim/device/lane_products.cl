// mma.sync in the lane form, with the arguments of products.cl and the results of ptx_matrices.cl. A vector holds one
// element from each of 16 rows.

#ifdef CU2CL_LANES

#define CU2CL_COLUMNS 8

typedef struct {
  cu_spread sums, words;
  uint rows, length;
} cu_product;

// One lane at a time, for the rare kinds of product and for unusual numbers. The longest lines have 32 words.
#define CU2CL_BY_LANES(name, T, finish)                                                                         \
  static CU2CL_OUT_OF_LINE void name(const cu_product* p, int w, int x, int y) {                                \
    for (uint lane = 0; lane < 32; ++lane) {                                                                    \
      uint words[4 * 32];                                                                                       \
      for (uint i = 0; i < (p->rows + 2) * p->length; ++i)                                                      \
        words[i] = (&CU2CL_PIECE(cu_bytes4, p->words, cu_mma_source(lane, i, p->rows, p->length)))[i / 4];      \
      finish(&CU2CL_PIECE(T, p->sums, lane), words, lane, p->rows, p->length, w, x, y, 0);                      \
    }                                                                                                           \
  }
CU2CL_BY_LANES(cu_multiply_f16_by_lanes, float, cu_multiply_f16_gathered)
CU2CL_BY_LANES(cu_multiply_bf16_by_lanes, float, cu_multiply_bf16_gathered)
CU2CL_BY_LANES(cu_multiply_tf32_by_lanes, float, cu_multiply_tf32_gathered)
CU2CL_BY_LANES(cu_multiply_f8_by_lanes, float, cu_multiply_f8_gathered)
CU2CL_BY_LANES(cu_multiply_b1_by_lanes, int, cu_multiply_b1_gathered)
#if defined(cl_khr_fp64) || defined(CU2CL_SOFT_DOUBLE)
CU2CL_BY_LANES(cu_multiply_f64_by_lanes, double, cu_multiply_f64_gathered)
#endif

// A word from each of the 8 lines that start at `first`, and then from the 8 at `second`.
static CU2CL_INLINE void cu_words_of_lines(uint16* words, const cu_product* p, uint first, uint second, uint index) {
  CU2CL_EACH_OF_16(i) {
    const cu_bytes4* own = &CU2CL_PIECE(cu_bytes4, p->words, 4 * (i % 8) + index % 4);
    (*words)[i] = own[(i < 8 ? first : second) * (p->length / 4) + index / 4];
  }
}

static CU2CL_INLINE cu_bytes4* cu_sum_at(const cu_product* p, uint row, uint column) {
  return &CU2CL_PIECE(cu_bytes4, p->sums, 4 * (row % 8) + column / 2) + row / 8 * 2 + column % 2;
}

static CU2CL_INLINE void cu_get_column(uint16* sums, const cu_product* p, uint column) {
  CU2CL_EACH_OF_16(i)(*sums)[i] = *cu_sum_at(p, p->rows == 2 ? i : i % 8, column);
}

static CU2CL_INLINE void cu_set_column(const cu_product* p, uint column, const uint16* sums) {
  CU2CL_EACH_OF_16(i) *cu_sum_at(p, p->rows == 2 ? i : i % 8, column) = (*sums)[i];
}

static CU2CL_OUT_OF_LINE void cu_multiply_integers(const cu_product* p, int bits, bool rowIsSigned, bool columnIsSigned,
                                                   bool saturates) {
  int16 dots[CU2CL_COLUMNS] = {0};
  for (uint index = 0; index < p->length; ++index) {
    uint16 left, right;
    cu_words_of_lines(&left, p, 0, p->rows - 1, index);
    cu_words_of_lines(&right, p, p->rows, p->rows, index);
    for (int above = 0; above < 32; above += bits) {
      const int16 a = CU2CL_BITS(left << above, int16) >> (32 - bits) & (rowIsSigned ? -1 : (1 << bits) - 1);
      const int16 b = CU2CL_BITS(right << above, int16) >> (32 - bits) & (columnIsSigned ? -1 : (1 << bits) - 1);
#pragma unroll
      for (uint column = 0; column < CU2CL_COLUMNS; ++column) dots[column] += a * b[column];
    }
  }
  for (uint column = 0; column < CU2CL_COLUMNS; ++column) {
    uint16 addends;
    cu_get_column(&addends, p, column);
    uint16 sums = addends + CU2CL_BITS(dots[column], uint16);
    const int16 overflows = CU2CL_BITS((sums ^ addends) & (sums ^ CU2CL_BITS(dots[column], uint16)), int16) < 0;
    if (saturates) sums = overflows ? (addends >> 31) + (uint)INT_MAX : sums;
    cu_set_column(p, column, &sums);
  }
}

// A number is `significand * 2^exponent`, with the exponent by which cu_mma_dot lines it up.
typedef struct {
  float16 significand;
  int16 exponent;
} cu_numbers;

#define CU2CL_EXPONENT_OF_ZERO (-1000)
#define CU2CL_POWER_OF_2(exponents) CU2CL_BITS(((exponents) + 127) << 23, float16)
#define CU2CL_LARGER(a, b) ((a) > (b) ? (a) : (b))

// Sets `isUnusual` for an infinity or a NaN.
static CU2CL_INLINE void cu_take_apart(cu_numbers* numbers, const uint16* floats, int least, int16* isUnusual) {
  const int16 bits = CU2CL_BITS(*floats, int16);
  const int16 field = bits >> 23 & 255;
  const int16 digits = (bits & 0x7fffff) | ((field != 0) & 0x800000);
  const int16 own = digits == 0 ? least : CU2CL_LARGER(field - 127, (int16)(-126));
  const int16 exponent = CU2CL_LARGER(own, (int16)least);
  numbers->significand = CU2CL_CONVERT(bits < 0 ? -digits : digits, float16) * CU2CL_POWER_OF_2(own - exponent - 23);
  numbers->exponent = digits == 0 ? CU2CL_EXPONENT_OF_ZERO : exponent;
  *isUnusual |= field == 255;
}

enum { CU2CL_OF_HALVES, CU2CL_OF_BFLOAT16S, CU2CL_OF_TF32S };

static CU2CL_INLINE void cu_get_factors(cu_numbers* factors, const cu_product* p, uint first, uint second, int kind,
                                        int16* isUnusual) {
  const uint inWord = kind == CU2CL_OF_TF32S ? 1 : 2;
  for (uint index = 0; index < p->length; ++index) {
    uint16 words;
    cu_words_of_lines(&words, p, first, second, index);
    for (uint part = 0; part < inWord; ++part) {
      uint16 floats = words >> 16 * part;
      if (kind == CU2CL_OF_HALVES) cu_widen_halves(&floats);
      if (kind == CU2CL_OF_BFLOAT16S) floats <<= 16;
      if (kind == CU2CL_OF_TF32S) floats &= ~0x1fffu;
      cu_take_apart(factors++, &floats, kind == CU2CL_OF_HALVES ? -14 : -126, isUnusual);
    }
  }
}

// In units of 2^-25 of the largest exponent, which is `below` above this one.
#define CU2CL_LINED_UP(significand, below) \
  CU2CL_CONVERT((significand)*CU2CL_POWER_OF_2(CU2CL_LARGER(25 - (below), (int16)(-5))), int16)

// Cuts `(dot + addend) * 2^unit` to a float, and sets `isUnusual` if that is not a normal one or 0. A float that is
// bound for a half is made odd if it is inexact, so that it rounds as the sum would.
static CU2CL_INLINE void cu_cut_sums(uint16* floats, const int16* dot, const int16* addend, const int16* unit,
                                     bool toHalf, int16* isUnusual) {
  // The sum may take all 32 bits without its sign.
  const uint16 wrapped = CU2CL_BITS(*dot, uint16) + CU2CL_BITS(*addend, uint16);
  const int16 isNegative = ((*dot & *addend) | ((*dot | *addend) & CU2CL_BITS(wrapped, int16))) < 0;
  const uint16 magnitude = isNegative ? -wrapped : wrapped;
  const float16 nearest = CU2CL_CONVERT(magnitude, float16);
  const uint16 rounded = CU2CL_CONVERT(nearest, uint16);
  const int16 cut = (CU2CL_BITS(nearest, int16) + (rounded > magnitude)) | ((rounded != magnitude) & (int)toHalf);
  const int16 field = (cut >> 23) + *unit;
  const int16 size = (magnitude != 0) & (field << 23 | (cut & 0x7fffff));
  const int16 keepsSign = isNegative & (size > (toHalf ? as_int(0x1p-25f) : 0));
  *floats = CU2CL_BITS((keepsSign & INT_MIN) | size, uint16);
  *isUnusual |= (magnitude != 0) & ((field < 1) | (field > 254));
}

// Returns false, and changes nothing, if it meets an unusual number.
static CU2CL_OUT_OF_LINE bool cu_multiply_reals(const cu_product* p, int kind, bool toHalf) {
  const uint depth = kind == CU2CL_OF_TF32S ? p->length : 2 * p->length;
  int16 isUnusual = 0;
  cu_numbers a[CU2CL_MMA_DEPTH], b[CU2CL_MMA_DEPTH];
  cu_get_factors(a, p, 0, 1, kind, &isUnusual);
  cu_get_factors(b, p, 2, 2, kind, &isUnusual);

  uint16 sums[CU2CL_COLUMNS];
  for (uint column = 0; column < CU2CL_COLUMNS; ++column) {
    cu_numbers c;
    cu_get_column(&sums[column], p, column);
    cu_take_apart(&c, &sums[column], toHalf ? -14 : -126, &isUnusual);
    int16 largest = CU2CL_LARGER(c.exponent, (int16)(-133));
    for (uint k = 0; k < depth; ++k) {
      const int16 exponent = a[k].exponent + ((const int*)&b[k].exponent)[column];
      largest = CU2CL_LARGER(largest, exponent);
    }
    int16 dot = 0;
    for (uint k = 0; k < depth; ++k) {
      const int16 exponent = a[k].exponent + ((const int*)&b[k].exponent)[column];
      dot += CU2CL_LINED_UP(a[k].significand * ((const float*)&b[k].significand)[column], largest - exponent);
    }
    const int16 addend = CU2CL_LINED_UP(c.significand, largest - c.exponent);
    const int16 unit = largest - 25;
    cu_cut_sums(&sums[column], &dot, &addend, &unit, toHalf, &isUnusual);
  }

  int anyIsUnusual = 0;
  CU2CL_EACH_OF_16(i) anyIsUnusual |= isUnusual[i];
  if (anyIsUnusual) return false;
  for (uint column = 0; column < CU2CL_COLUMNS; ++column) cu_set_column(p, column, &sums[column]);
  return true;
}

#define CU2CL_FOR_PRODUCT(sums, words, rows, length, work)                                     \
  {                                                                                            \
    const cu_product cu_whole = {CU2CL_SPREAD(sums, 0), CU2CL_SPREAD(words, 1), rows, length}; \
    if (cu_column == 0) work;                                                                  \
  }
#define CU2CL_REALS(kind, toHalf, byLanes) \
  if (!cu_multiply_reals(&cu_whole, kind, toHalf)) byLanes(&cu_whole, toHalf, 0, 0)

#define cu_fragment_multiply_f16(sums, words, lane, rows, length, w, x, y, z) \
  CU2CL_FOR_PRODUCT(sums, words, rows, length, CU2CL_REALS(CU2CL_OF_HALVES, w, cu_multiply_f16_by_lanes))
#define cu_fragment_multiply_bf16(sums, words, lane, rows, length, w, x, y, z) \
  CU2CL_FOR_PRODUCT(sums, words, rows, length, CU2CL_REALS(CU2CL_OF_BFLOAT16S, false, cu_multiply_bf16_by_lanes))
#define cu_fragment_multiply_tf32(sums, words, lane, rows, length, w, x, y, z) \
  CU2CL_FOR_PRODUCT(sums, words, rows, length, CU2CL_REALS(CU2CL_OF_TF32S, false, cu_multiply_tf32_by_lanes))
#define cu_fragment_multiply_int(sums, words, lane, rows, length, w, x, y, z) \
  CU2CL_FOR_PRODUCT(sums, words, rows, length, cu_multiply_integers(&cu_whole, w, x, y, z))
#define cu_fragment_multiply_f8(sums, words, lane, rows, length, w, x, y, z) \
  CU2CL_FOR_PRODUCT(sums, words, rows, length, cu_multiply_f8_by_lanes(&cu_whole, w, x, y))
#define cu_fragment_multiply_b1(sums, words, lane, rows, length, w, x, y, z) \
  CU2CL_FOR_PRODUCT(sums, words, rows, length, cu_multiply_b1_by_lanes(&cu_whole, w, x, y))
#define cu_fragment_multiply_f64(sums, words, lane, rows, length, w, x, y, z) \
  CU2CL_FOR_PRODUCT(sums, words, rows, length, cu_multiply_f64_by_lanes(&cu_whole, w, x, y))

#endif
