// The operands of products, where lanes run in step.

#ifdef CU2CL_WAVE_PRODUCTS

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

// mma.sync. Its operands and sums keep PTX's layouts. `words` has a lane's share of `rows` rows of A and then of B,
// each of `length` words.

static CU2CL_INLINE uint cu_product_word(const uint* words, uint rows, uint length, uint row, uint index) {
  return row < rows && index < length ? words[row * length + index] : 0;
}

// From four neighbouring sums of one row in each lane to PTX's layout. This lane's sums of an upper row are in lane
// `upperSource`, and those of the lower row `rowsApart` lanes on.
static CU2CL_INLINE uint4 cu_deal_sums(uint4 sums, bool hasLowerRow, uint upperSource, uint rowsApart) {
  // Odd lanes fetch their lower row first, so that no lane is asked for two sums at once.
  const bool isOdd = cu_lane_of_wave() % 2;
  const uint4 offered = hasLowerRow ? sums.zwxy : sums;
  const uint source = upperSource + isOdd * rowsApart;
  const uint4 fetched =
      (uint4)(cu_from_lane(offered.x, source), cu_from_lane(offered.y, source),
              cu_from_lane(offered.z, source ^ rowsApart), cu_from_lane(offered.w, source ^ rowsApart));
  return isOdd ? fetched.zwxy : fetched;
}

#endif
