// Work that the lane form does once for a warp, on what all its lanes hold.

#ifdef CU2CL_LANES

// A warp's second lane only shows how far apart the lanes' fragments lie. The first then does the work.
#define CU2CL_FOR_WARPS(lanes) \
  CU2CL_FOR_ROWS(32)           \
  if ((lanes)->ofWarp[cu_row] != 0) _Pragma("unroll") for (uint cu_column = 2; cu_column-- > 0;)

typedef struct {
  char* first;
  long step;
} cu_spread;

static CU2CL_INLINE cu_spread cu_spread_of(const void* fragment, const char** second, uint lane) {
  if (lane == 1) *second = (const char*)fragment;
  const cu_spread spread = {(char*)fragment, *second - (const char*)fragment};
  return spread;
}
#define CU2CL_SPREAD(fragment, index) cu_spread_of(fragment, &cu_second_lane[index], cu_column)
#define CU2CL_PIECE(T, spread, lane) (*(T*)(spread.first + (lane) * spread.step))

#define CU2CL_EACH_OF_16(i) _Pragma("unroll") for (uint i = 0; i < 16; ++i)
#define CU2CL_CONVERT __builtin_convertvector
#define CU2CL_BITS __builtin_astype

static CU2CL_INLINE void cu_widen_halves(uint16* words) {
#if defined(__AVX512F__)
  const short16 halves = CU2CL_CONVERT(*words, short16);
  *words = CU2CL_BITS(__builtin_ia32_vcvtph2ps512_mask(halves, (float16)0, -1, 4), uint16);
#elif defined(__F16C__)
  const short16 halves = CU2CL_CONVERT(*words, short16);
  words->lo = CU2CL_BITS(__builtin_ia32_vcvtph2ps256(halves.lo), uint8);
  words->hi = CU2CL_BITS(__builtin_ia32_vcvtph2ps256(halves.hi), uint8);
#else
  CU2CL_EACH_OF_16(i)(*words)[i] = as_uint(cu_half_to_float((*words)[i]));
#endif
}

#endif
