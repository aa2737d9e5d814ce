// `wmma` of 16 x 16 x 16 in the layouts of AMD's matrix cores, for kernels that cannot tell. Lane `i` of a wave has
// part `i / 16` of row or column `i % 16`. On CDNA a matrix is spread over a whole wave, so the first half of a
// fragment holds a share of the first warp's matrix, and the second half one of the second warp's.

#if defined(CU2CL_HIDDEN_FRAGMENTS) && (CU2CL_RDNA || (CU2CL_CDNA > 1 && !defined(CU2CL_ODD_WARP)))

#define cu_has_own_fragments() true

#if CU2CL_RDNA
#define CU2CL_WARPS_IN_WAVE 1
#define cu_of_warp(warp, value) (value)
#else
#define CU2CL_WARPS_IN_WAVE 2
#define cu_of_warp(warp, value) ((uint)__builtin_amdgcn_readlane(value, 32 * (warp)))
#endif

static CU2CL_INLINE CU2CL_OVERLOAD local uchar* cu_matrix_of_warp(uint warp, local const void* matrix) {
  return (local uchar*)matrix + (int)(cu_of_warp(warp, (uint)(size_t)matrix) - (uint)(size_t)matrix);
}
static CU2CL_INLINE CU2CL_OVERLOAD global uchar* cu_matrix_of_warp(uint warp, global const void* matrix) {
  const ulong address = (ulong)matrix;
  return (global uchar*)matrix +
         (upsample(cu_of_warp(warp, (uint)(address >> 32)), cu_of_warp(warp, (uint)address)) - address);
}

// The words that a lane holds of each warp's factor. On RDNA 3 both halves of a warp need all, and halves have room for
// that.
static CU2CL_INLINE uint cu_factor_words(int kind) {
#if CU2CL_RDNA == 3
  if (kind == CU2CL_HALVES) return 8;
#endif
  return (kind == CU2CL_BYTES ? 2 : 4) / CU2CL_WARPS_IN_WAVE;
}

// Where a lane's sum lies in its warp's matrix, counted in elements.
static CU2CL_INLINE uint cu_place_of_sum(uint index, uint stride, bool byRows) {
  const uint part = cu_lane_of_wave() / 16, column = cu_lane_of_wave() % 16;
#if CU2CL_RDNA == 3
  const uint row = 2 * index + part;
#else
  const uint row = 8 / CU2CL_WARPS_IN_WAVE * part + index % (8 / CU2CL_WARPS_IN_WAVE);
#endif
  return byRows ? row * stride + column : column * stride + row;
}

typedef uint4 __attribute__((may_alias)) cu_words4;
typedef uint2 __attribute__((may_alias)) cu_words2;

// `alongDepth` says whether the elements of a row of A, or of a column of B, are neighbours in memory.
#define CU2CL_LOAD_FACTOR(name, space)                                                                           \
  static CU2CL_INLINE CU2CL_OVERLOAD void name(void* fragment, space const void* matrix, uint stride, int kind,  \
                                               bool alongDepth) {                                                \
    const uint size = kind == CU2CL_BYTES ? 1 : 2, count = cu_factor_words(kind), line = cu_lane_of_wave() % 16; \
    const uint first = count == 8 ? 0 : cu_lane_of_wave() / 16 * count;                                          \
    _Pragma("unroll") for (uint warp = 0; warp < CU2CL_WARPS_IN_WAVE; warp++) {                                  \
      space const uchar* start = cu_matrix_of_warp(warp, matrix);                                                \
      const uint pitch = cu_of_warp(warp, stride) * size;                                                        \
      _Pragma("unroll") for (uint i = 0; i < count; i++) {                                                       \
        uint word = 0;                                                                                           \
        if (alongDepth) {                                                                                        \
          space const uchar* run = start + (line * pitch + 4 * first);                                           \
          word = count >= 4   ? ((space const cu_words4*)run)[i / 4][i % 4]                                      \
                 : count == 2 ? (*(space const cu_words2*)run)[i % 2]                                            \
                              : *(space const cu_bytes4*)run;                                                    \
        } else {                                                                                                 \
          _Pragma("unroll") for (uint byte = 0; byte < 4; byte += size) {                                        \
            space const uchar* element = start + ((4 * (first + i) + byte) / size * pitch + line * size);        \
            word |= (uint)(size == 1 ? *element : *(space const cu_bytes2*)element) << 8 * byte;                 \
          }                                                                                                      \
        }                                                                                                        \
        ((cu_bytes4*)fragment)[warp * count + i] = word;                                                         \
      }                                                                                                          \
    }                                                                                                            \
  }
CU2CL_LOAD_FACTOR(cu_fragment_load_factor, global)
CU2CL_LOAD_FACTOR(cu_fragment_load_factor, local)

// Loads or stores sums of `size` bytes.
#define CU2CL_MOVE_SUMS(name, space)                                                                                   \
  static CU2CL_INLINE CU2CL_OVERLOAD void name(const void* fragment, space const void* matrix, uint stride, uint size, \
                                               bool byRows, bool stores) {                                             \
    _Pragma("unroll") for (uint i = 0; i < 8; i++) {                                                                   \
      const uint warp = i * CU2CL_WARPS_IN_WAVE / 8;                                                                   \
      space uchar* place =                                                                                             \
          cu_matrix_of_warp(warp, matrix) + cu_place_of_sum(i, cu_of_warp(warp, stride), byRows) * size;               \
      if (stores && size == 2) *(space cu_bytes2*)place = ((cu_bytes2*)fragment)[i];                                   \
      if (stores && size == 4) *(space cu_bytes4*)place = ((cu_bytes4*)fragment)[i];                                   \
      if (!stores && size == 2) ((cu_bytes2*)fragment)[i] = *(space cu_bytes2*)place;                                  \
      if (!stores && size == 4) ((cu_bytes4*)fragment)[i] = *(space cu_bytes4*)place;                                  \
    }                                                                                                                  \
  }
CU2CL_MOVE_SUMS(cu_fragment_move_sums, global)
CU2CL_MOVE_SUMS(cu_fragment_move_sums, local)

// Of its `count` words, the first `distinct` hold all that the lane needs.
static CU2CL_INLINE void cu_fragment_fill(void* fragment, uint word, uint count, uint distinct) {
#pragma unroll
  for (uint i = 0; i < count; i++)
    ((cu_bytes4*)fragment)[i] = cu_of_warp(i % distinct * CU2CL_WARPS_IN_WAVE / distinct, word);
}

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

// Halves are summed as floats.
static CU2CL_INLINE void cu_fragment_multiply(void* d, const void* a, const void* b, const void* c, int kind,
                                              bool dIsHalf, bool cIsHalf) {
  uint8 sums;
#pragma unroll
  for (uint i = 0; i < 8; i++)
    sums[i] = cIsHalf ? as_uint(cu_half_to_float(((const cu_bytes2*)c)[i])) : ((const cu_bytes4*)c)[i];
#if CU2CL_RDNA
  const cu_factors factors = {kind, true, true};
  sums = cu_wmma(factors, cu_factor_in(a, kind, 0), cu_factor_in(b, kind, 0), sums);
#else
  sums.lo = cu_mfma(kind, cu_factor_in(a, kind, 0).s01, cu_factor_in(b, kind, 0).s01, sums.lo);
  sums.hi = cu_mfma(kind, cu_factor_in(a, kind, 1).s01, cu_factor_in(b, kind, 1).s01, sums.hi);
#endif
#pragma unroll
  for (uint i = 0; i < 8; i++) {
    if (dIsHalf) ((cu_bytes2*)d)[i] = as_ushort((half)as_float(sums[i]));
    if (!dIsHalf) ((cu_bytes4*)d)[i] = sums[i];
  }
}

#elif !defined(CU2CL_LANES)

// Their calls stand under this condition.
#define cu_has_own_fragments() false
#define cu_fragment_load_factor(fragment, matrix, stride, kind, alongDepth)
#define cu_fragment_move_sums(fragment, matrix, stride, size, byRows, stores)
#define cu_fragment_fill(fragment, word, count, distinct)
#define cu_fragment_multiply(d, a, b, c, kind, dIsHalf, cIsHalf)

#endif
