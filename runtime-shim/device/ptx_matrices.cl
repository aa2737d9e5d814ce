// The portable forms of PTX's matrix instructions. A lane first gathers words from others, and then computes alone.

// ldmatrix and stmatrix: the lane that has the address of the `i`th row that this lane needs. It needs one row of each
// 8x8 matrix, or two if the matrix is transposed.
static uint cu_matrix_row(uint lane, uint i) { return 8 * i + lane / 4; }
static uint cu_matrix_transposed_row(uint lane, uint i) { return 8 * (i / 2) + 2 * (lane % 4) + i % 2; }

static CU2CL_ON_SHARED CU2CL_OVERLOAD uint cu_matrix_load(local const uchar* row, uint lane) {
  return ((local const cu_bytes4*)row)[lane % 4];
}
static CU2CL_ON_SHARED CU2CL_OVERLOAD uint cu_matrix_load(local const uchar* upper, local const uchar* lower,
                                                          uint lane) {
  return upsample(((local const cu_bytes2*)lower)[lane / 4], ((local const cu_bytes2*)upper)[lane / 4]);
}
static CU2CL_ON_SHARED CU2CL_OVERLOAD void cu_matrix_store(local uchar* row, uint lane, uint pair) {
  ((local cu_bytes4*)row)[lane % 4] = pair;
}
static CU2CL_ON_SHARED CU2CL_OVERLOAD void cu_matrix_store(local uchar* upper, local uchar* lower, uint lane,
                                                           uint pair) {
  ((local cu_bytes2*)upper)[lane / 4] = pair;
  ((local cu_bytes2*)lower)[lane / 4] = pair >> 16;
}

// movmatrix.
static uint cu_matrix_transposed_source(uint lane, uint i) { return 4 * cu_matrix_transposed_row(lane, i) + lane / 8; }
static uint cu_matrix_column(const uint* pairs, uint lane) {
  const uint shift = 16 * (lane / 4 % 2);
  return upsample((ushort)(pairs[1] >> shift), (ushort)(pairs[0] >> shift));
}

// mma: a lane gathers its `rows` of A, and then two columns of B, each of `length` words.
static uint cu_mma_source(uint lane, uint i, uint rows, uint length) {
  const uint line = i / length;
  return (line < rows ? lane & 28 : 8 * (lane % 4) + 4 * (line - rows)) + i % 4;
}

static uint cu_mma_element(const uint* words, int bits, int k) {
  return bits == 32 ? words[k] : words[k * bits / 32] >> k * bits % 32 & ((1u << bits) - 1);
}

static int cu_mma_int(const uint* row, const uint* column, int length, int c, int bits, bool rowIsSigned,
                      bool columnIsSigned, bool saturates) {
  int sum = 0;
  for (int k = 0; k < 32 * length / bits; k++) {
    const int a = cu_mma_element(row, bits, k), b = cu_mma_element(column, bits, k);
    sum += (rowIsSigned ? cu_ptx_bfe(a, 0, bits) : a) * (columnIsSigned ? cu_ptx_bfe(b, 0, bits) : b);
  }
  return saturates ? add_sat(c, sum) : (uint)c + sum;
}

static int cu_mma_b1(const uint* row, const uint* column, int length, int c, bool differ) {
  uint sum = c;
  for (int i = 0; i < length; i++) sum += popcount(differ ? row[i] ^ column[i] : row[i] & column[i]);
  return sum;
}

#ifdef cl_khr_fp64
// The low words of four numbers come before their high ones.
static double cu_mma_f64(const uint* row, const uint* column, int length, double c, int mode) {
  for (int k = 0; k < length / 2; k++) {
    const int low = k / 4 * 8 + k % 4;
    const double a = as_double(upsample(row[low + 4], row[low])), b = as_double(upsample(column[low + 4], column[low]));
    c = mode == CU2CL_NEAREST ? fma(a, b, c) : cu_rounded_fma(a, b, c, mode);
  }
  return c;
}
#elif defined(CU2CL_SOFT_DOUBLE)
static ulong cu_mma_f64(const uint* row, const uint* column, int length, ulong c, int mode) {
  for (int k = 0; k < length / 2; k++) {
    const int low = k / 4 * 8 + k % 4;
    c = cu_double_fma(upsample(row[low + 4], row[low]), upsample(column[low + 4], column[low]), c, mode);
  }
  return c;
}
#endif

// A dot product as the tensor cores of Hopper compute it. The products are exact. They and `c` are lined up under the
// largest exponent and cut to 25 bits below it. Their sum is cut to a float, or rounded to a half. `least` is the
// exponent of the factors' subnormal numbers.
#define CU2CL_MMA_DEPTH 16
static int cu_mma_exponent(float a, int least) { return max((int)(as_uint(a) >> 23 & 255) - 127, least); }
static long cu_mma_significand(float a) { return (as_uint(a) & 0x7fffff) | (as_uint(a) & 0x7f800000 ? 0x800000 : 0); }
// `magnitude` has its unit at bit 46, and the result at bit 25.
static long cu_mma_aligned(long magnitude, int below, bool negative) {
  magnitude >>= min(21 + below, 63);
  return negative ? -magnitude : magnitude;
}
// A sum that underflows loses its sign.
static float cu_mma_result(float a) { return as_uint(a) == 0x80000000 ? 0 : a; }
static __attribute__((noinline)) float cu_mma_dot(const float* a, const float* b, int count, float c, int least,
                                                  bool toHalf) {
  float special = isfinite(c) ? 0 : c;
  int largest = c != 0 ? cu_mma_exponent(c, toHalf ? -14 : -126) : -133;
  for (int k = 0; k < count; k++) {
    if (!isfinite(a[k]) || !isfinite(b[k])) special += a[k] * b[k];
    if (a[k] != 0 && b[k] != 0) largest = max(largest, cu_mma_exponent(a[k], least) + cu_mma_exponent(b[k], least));
  }
  if (special != 0) return isnan(special) ? as_float(0x7fffffff) : special;

  long sum = c == 0 ? 0 : cu_mma_aligned(cu_mma_significand(c) << 23, largest - cu_mma_exponent(c, -126), c < 0);
  for (int k = 0; k < count; k++) {
    if (a[k] == 0 || b[k] == 0) continue;
    const int exponent = cu_mma_exponent(a[k], -126) + cu_mma_exponent(b[k], -126);
    sum += cu_mma_aligned(cu_mma_significand(a[k]) * cu_mma_significand(b[k]), largest - exponent,
                          (a[k] < 0) != (b[k] < 0));
  }
  if (toHalf)
    return cu_mma_result(cu_half_to_float(cu_soft_round(CU2CL_HALF, sum < 0, abs(sum), largest - 25, CU2CL_NEAREST)));
  if (sum != 0 && largest - 25 + 63 - (int)clz(abs(sum)) > 127) return sum < 0 ? -INFINITY : INFINITY;
  return cu_mma_result(as_float((uint)cu_soft_round(CU2CL_FLOAT, sum < 0, abs(sum), largest - 25, CU2CL_TO_ZERO)));
}

// `widen` makes a float of an element's bits, `x`.
#define CU2CL_MMA_DOT(bits, widen, least, toHalf)  \
  float a[CU2CL_MMA_DEPTH], b[CU2CL_MMA_DEPTH];    \
  const int count = 32 * length / bits;            \
  for (int k = 0; k < count; k++) {                \
    a[k] = widen(cu_mma_element(row, bits, k));    \
    b[k] = widen(cu_mma_element(column, bits, k)); \
  }                                                \
  return cu_mma_dot(a, b, count, c, least, toHalf)

static float cu_mma_from_tf32(uint a) { return as_float(a & ~0x1fffu); }
static float cu_mma_f16(const uint* row, const uint* column, int length, float c, bool toHalf) {
  CU2CL_MMA_DOT(16, cu_half_to_float, -14, toHalf);
}
static float cu_mma_bf16(const uint* row, const uint* column, int length, float c) {
  CU2CL_MMA_DOT(16, cu_bfloat16_to_float, -126, false);
}
static float cu_mma_tf32(const uint* row, const uint* column, int length, float c) {
  CU2CL_MMA_DOT(32, cu_mma_from_tf32, -126, false);
}

// Hopper widens the 8-bit formats to halves. It multiplies the low half of each word, then the high half, and adds `c`
// last.
static float cu_mma_from_f8(uchar a, bool isE5m2) { return isE5m2 ? cu_ptx_from_e5m2(a) : cu_ptx_from_e4m3(a); }
static float cu_mma_f8(const uint* row, const uint* column, int length, float c, bool rowIsE5m2, bool columnIsE5m2,
                       bool toHalf) {
  float sum = 0;
  for (int shift = 0; shift < 32; shift += 16) {
    float a[CU2CL_MMA_DEPTH], b[CU2CL_MMA_DEPTH];
    for (int k = 0; k < 2 * length; k++) {
      a[k] = cu_mma_from_f8(row[k / 2] >> (shift + k % 2 * 8), rowIsE5m2);
      b[k] = cu_mma_from_f8(column[k / 2] >> (shift + k % 2 * 8), columnIsE5m2);
    }
    sum = cu_mma_dot(a, b, 2 * length, sum, -14, toHalf);
  }
  return sum + c;
}

// m8n8k4 on halves, which Hopper computes with its ordinary arithmetic.
// Lanes 4q to 4q + 3, and those 16 above them, gather each other's two words of A and two of B.
static uint cu_mma_quad_pair_source(uint lane, uint i) { return (lane & 12) + i % 4 + (i & 4) * 4; }

// Element `k` of a row of A or a column of B. Each lane has either such a line, or one element of four lines.
static float cu_mma_quad_pair_element(const uint* words, uint line, uint k, bool inLines) {
  const uint lane = inLines ? line : (line & 4) + k;
  const uint index = inLines ? k : line % 4;
  return cu_half_to_float(words[index / 2 * 8 + lane] >> 16 * (index % 2));
}
static float cu_mma_quad_pair(const uint* words, uint lane, uint i, float c, bool aInRows, bool bInColumns,
                              bool toHalf) {
  const uint row = lane / 16 * 4 + (toHalf ? lane % 4 : (lane & 1) + (i & 2));
  const uint column = toHalf ? i : (i & 4) + (lane & 2) + (i & 1);
  float sum = toHalf ? -0.0f : 0.0f;
  for (uint k = 0; k < 4; k++)
    sum = fma(cu_mma_quad_pair_element(words, row, k, aInRows),
              cu_mma_quad_pair_element(words + 16, column, k, bInColumns), sum);
  return sum + c;
}
