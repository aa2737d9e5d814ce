// `wmma` in a GPU's own layout, which the file of its maker gives:
//
// cu_factor_words           how many words a lane holds of each warp's factor
// cu_place_of_word          the row of A or the column of B that one of them is in, and its number there
// CU2CL_NEIGHBOURING_WORDS  how many of them follow each other there
// cu_place_of_sum           the row and the column of one of a lane's eight sums

#ifdef CU2CL_OWN_FRAGMENTS

#define cu_has_own_fragments() true

static CU2CL_INLINE CU2CL_OVERLOAD local uchar* cu_matrix_of_warp(uint warp, local const void* matrix) {
  return cu_shared_at((local const uchar*)matrix, cu_of_warp(warp, (uint)(size_t)matrix));
}
static CU2CL_INLINE CU2CL_OVERLOAD global uchar* cu_matrix_of_warp(uint warp, global const void* matrix) {
  const ulong address = (ulong)matrix;
  return (global uchar*)matrix +
         (upsample(cu_of_warp(warp, (uint)(address >> 32)), cu_of_warp(warp, (uint)address)) - address);
}

typedef uint4 __attribute__((may_alias)) cu_words4;
typedef uint2 __attribute__((may_alias)) cu_words2;

// `alongDepth` says whether the elements of a row of A, or of a column of B, are neighbours in memory.
#define CU2CL_LOAD_FACTOR(name, space, isOfA)                                                                   \
  static CU2CL_INLINE CU2CL_OVERLOAD void name(void* fragment, space const void* matrix, uint stride, int kind, \
                                               bool alongDepth) {                                               \
    const uint size = kind == CU2CL_BYTES ? 1 : 2, count = cu_factor_words(kind);                               \
    const uint neighbours = CU2CL_NEIGHBOURING_WORDS(count);                                                    \
    _Pragma("unroll") for (uint warp = 0; warp < CU2CL_WARPS_IN_WAVE; warp++) {                                 \
      space const uchar* start = cu_matrix_of_warp(warp, matrix);                                               \
      const uint pitch = cu_of_warp(warp, stride) * size;                                                       \
      _Pragma("unroll") for (uint i = 0; i < count; i++) {                                                      \
        const uint2 place = cu_place_of_word(alongDepth ? i - i % neighbours : i, kind, isOfA);                 \
        uint word = 0;                                                                                          \
        if (alongDepth) {                                                                                       \
          space const uchar* run = start + (place.x * pitch + 4 * place.y);                                     \
          word = neighbours == 4   ? (*(space const cu_words4*)run)[i % 4]                                      \
                 : neighbours == 2 ? (*(space const cu_words2*)run)[i % 2]                                      \
                                   : *(space const cu_bytes4*)run;                                              \
        } else {                                                                                                \
          _Pragma("unroll") for (uint byte = 0; byte < 4; byte += size) {                                       \
            space const uchar* element = start + ((4 * place.y + byte) / size * pitch + place.x * size);        \
            word |= (uint)(size == 1 ? *element : *(space const cu_bytes2*)element) << 8 * byte;                \
          }                                                                                                     \
        }                                                                                                       \
        ((cu_bytes4*)fragment)[warp * count + i] = word;                                                        \
      }                                                                                                         \
    }                                                                                                           \
  }
CU2CL_LOAD_FACTOR(cu_fragment_load_factor, global, true)
CU2CL_LOAD_FACTOR(cu_fragment_load_factor, local, true)
CU2CL_LOAD_FACTOR(cu_fragment_load_second_factor, global, false)
CU2CL_LOAD_FACTOR(cu_fragment_load_second_factor, local, false)

// Loads or stores sums of `size` bytes.
#define CU2CL_MOVE_SUMS(name, space)                                                                                   \
  static CU2CL_INLINE CU2CL_OVERLOAD void name(const void* fragment, space const void* matrix, uint stride, uint size, \
                                               bool byRows, bool stores) {                                             \
    _Pragma("unroll") for (uint i = 0; i < 8; i++) {                                                                   \
      const uint warp = i * CU2CL_WARPS_IN_WAVE / 8;                                                                   \
      const uint2 at = byRows ? cu_place_of_sum(i) : cu_place_of_sum(i).yx;                                            \
      space uchar* place = cu_matrix_of_warp(warp, matrix) + (at.x * cu_of_warp(warp, stride) + at.y) * size;          \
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

// Halves are summed as floats.
static CU2CL_INLINE void cu_fragment_multiply(void* d, const void* a, const void* b, const void* c, int kind,
                                              bool dIsHalf, bool cIsHalf) {
  uint8 sums;
#pragma unroll
  for (uint i = 0; i < 8; i++)
    sums[i] = cIsHalf ? as_uint(cu_half_to_float(((const cu_bytes2*)c)[i])) : ((const cu_bytes4*)c)[i];
  sums = cu_multiply_fragments(kind, a, b, sums);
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
#define cu_fragment_load_second_factor cu_fragment_load_factor
#define cu_fragment_move_sums(fragment, matrix, stride, size, byRows, stores)
#define cu_fragment_fill(fragment, word, count, distinct)
#define cu_fragment_multiply(d, a, b, c, kind, dIsHalf, cIsHalf)

#endif
